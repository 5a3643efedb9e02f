import { byId, element, fieldById, setText } from "../../formats/html/assets/dom.js";
import { cellName, playerChip, playerWords } from "../../formats/html/assets/names.js";
import { sceneAt } from "../../formats/html/assets/scene.js";
import { showNotice } from "./messages.js";
import { Study } from "./study.js";

/** Sets up a position by placing stones. The script hears of it only at Done. */
export class PositionEditor {
  /** @param {Study} study @param {() => void} onSwitch */
  constructor(study, onSwitch) {
    this.study = study;
    this.onSwitch = onSwitch;
    /** Null unless stones are being placed. @type {View | null} */
    this.view = null;
    /** @type {Stone[]} */
    this.stones = [];
    /** The blocked cells, and the outlines of the regions. @type {Omit<Scene, "stones">} */
    this.background = {};
    this.brush = 1;
    byId("set-up").onclick = () => study.enqueue(() => this.begin());
    byId("clear").onclick = () => this.draw([]);
    byId("leave-placing").onclick = () => this.end();
    byId("placed").onclick = () => study.enqueue(async (signal) => {
      const stones = this.stones.map(([player, x, y]) => ({ player, x, y }));
      if (this.view) await study.change("position", { stones, first: Number(fieldById("next-player").value) }, signal);
    });
    study.addEventListener("state", () => this.end());
  }

  begin() {
    const { replay } = this.study, { tree, node } = replay;
    if (!tree || !this.study.isPlayable) return;
    // In a position, Black is player 1. The stones keep their colours.
    const seat = (/** @type {number} */ player) => (tree.view.stones && tree.view.black === 2 ? 3 - player : player);
    const view = (this.view = { ...tree.view, black: 1 });
    const brushes = view.players.map((_, index) => {
      const button = element("button", { "aria-label": `Place for ${playerWords(view, index + 1)}` }, playerChip(view, index + 1));
      button.onclick = () => this.use(index + 1);
      return button;
    });
    byId("brushes").replaceChildren(...brushes);
    byId("next-player").replaceChildren(...view.players.map(({ sign }, index) =>
      new Option(`${view.stones ? ["Black", "White"][index] : sign} to move`, `${index + 1}`)));
    fieldById("next-player").value = `${seat(tree.mover(node) || 1)}`;
    this.use(1);
    this.study.running = false;
    replay.pause();
    this.switchTo(true);
    const { stones, marked, regions } = sceneAt(view, node);
    this.background = {
      marked: marked.filter(([, , mark]) => mark === "blocked"),
      regions: regions.map(([left, top, right, bottom]) => [left, top, right, bottom, "waiting"]),
    };
    this.draw(stones.map(([player, x, y]) => [seat(player), x, y]));
    setText("standing", "");
    setText("status", "Click a cell to place a stone, and again to take it away.");
  }

  end() {
    if (!this.view) return;
    this.view = null;
    this.switchTo(false);
    this.study.replay.draw();
  }

  /** @param {boolean} isOn */
  switchTo(isOn) {
    this.study.replay.isSuspended = isOn;
    document.body.classList.toggle("placing", isOn);
    for (const card of document.querySelectorAll("#analysis, #moves-card")) card.toggleAttribute("inert", isOn);
    this.onSwitch();
  }

  /** @param {number} player */
  use(player) {
    this.brush = player;
    [...byId("brushes").children].forEach((button, index) => button.setAttribute("aria-pressed", String(index + 1 === player)));
  }

  /** @param {number} x @param {number} y */
  place(x, y) {
    if (this.background.marked?.some((cell) => cell[0] === x && cell[1] === y)) return showNotice(`${cellName(x, y)} is blocked.`, "fault");
    const old = this.stones.find((stone) => stone[1] === x && stone[2] === y);
    const others = this.stones.filter((stone) => stone !== old);
    this.draw(old?.[0] === this.brush ? others : [...others, [this.brush, x, y]]);
  }

  /** @param {Stone[]} position */
  draw(position) {
    this.stones = position;
    if (this.view) this.study.replay.board.draw(this.view, { ...this.background, stones: position.map((stone) => [...stone, 0]) });
  }
}
