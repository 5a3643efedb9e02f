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
    /** The stones after each change, and which of these is shown. @type {Stone[][]} */
    this.versions = [];
    this.index = 0;
    /** The blocked cells, and the outlines of the regions. @type {Omit<Scene, "stones">} */
    this.background = {};
    this.brush = 1;
    byId("set-up").onclick = () => study.enqueue(() => this.begin());
    byId("clear").onclick = () => this.change([]);
    byId("leave-placing").onclick = () => this.end();
    byId("placed").onclick = () => study.enqueue(async (signal) => {
      const stones = this.stones.map(([player, x, y]) => ({ player, x, y }));
      if (this.view) await study.change("position", { stones, first: Number(fieldById("next-player").value) }, signal);
    });
    study.addEventListener("state", () => this.end());
  }

  get stones() {
    return this.versions[this.index];
  }

  begin() {
    const { replay } = this.study, { tree, node } = replay;
    if (!tree || !this.study.isPlayable) return;
    const view = (this.view = tree.view);
    const brushes = view.players.map((_, index) => {
      const button = element("button", { "aria-label": `Place for ${playerWords(view, index + 1)}` }, playerChip(view, index + 1));
      button.onclick = () => this.use(index + 1);
      return button;
    });
    byId("brushes").replaceChildren(...brushes);
    byId("next-player").replaceChildren(...view.players.map(({ sign }, index) =>
      new Option(`${view.stones ? (index + 1 === view.black ? "Black" : "White") : sign} to move`, `${index + 1}`)));
    fieldById("next-player").value = `${tree.mover(node) || 1}`;
    this.use(view.stones ? view.black : 1);
    this.study.running = false;
    replay.pause();
    this.switchTo(true);
    const { stones, marked, regions } = sceneAt(view, node);
    this.background = {
      marked: marked.filter(([, , mark]) => mark === "blocked"),
      regions: regions.map(([left, top, right, bottom]) => [left, top, right, bottom, "waiting"]),
    };
    Object.assign(this, { versions: [], index: -1 });
    this.change(stones.map(([player, x, y]) => [player, x, y]));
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
    this.study.beginVisit();
    document.body.classList.toggle("placing", isOn);
    // Any change made through these would end Set up, and lose its stones.
    for (const part of document.querySelectorAll("#analysis, #explorer, #moves-card, #games, #editor, #diagnostics")) part.toggleAttribute("inert", isOn);
    this.onSwitch();
  }

  /** @param {number} player */
  use(player) {
    this.brush = player;
    [...byId("brushes").children].forEach((button, index) => button.setAttribute("aria-pressed", String(index + 1 === player)));
  }

  /** @param {number} x @param {number} y */
  place(x, y) {
    const isBlocked = this.background.marked?.some((cell) => cell[0] === x && cell[1] === y);
    if (this.view && isBlocked) return showNotice(`${cellName(this.view, x, y)} is blocked.`, { kind: "fault" });
    const old = this.stones.find((stone) => stone[1] === x && stone[2] === y);
    const others = this.stones.filter((stone) => stone !== old);
    this.change(old?.[0] === this.brush ? others : [...others, [this.brush, x, y]]);
  }

  /** @param {Stone[]} stones */
  change(stones) {
    this.versions.splice(this.index + 1, Infinity, stones);
    this.stepHistory(1);
  }

  /** Whether there is a change to undo, or with 1 to redo. @param {number} direction */
  has(direction) {
    return this.index + direction in this.versions;
  }

  /** Undoes a change to the stones, or with 1 redoes one. @param {number} direction */
  stepHistory(direction) {
    if (!this.view || !this.has(direction)) return;
    this.index += direction;
    this.study.replay.board.draw(this.view, { ...this.background, stones: this.stones.map((stone) => [...stone, 0]) });
    this.study.dispatchEvent(new Event("change"));
  }
}
