import { byId, element, setText } from "../../formats/html/assets/dom.js";
import { cellName, percent, playerChip } from "../../formats/html/assets/names.js";
import { enable, isPressed } from "./buttons.js";
import { showError } from "./messages.js";
import { ask } from "./requests.js";
import { Study } from "./study.js";

// Stepping quickly through a game starts no search.
const PAUSE_BEFORE_ANALYSIS = 120;
// As in analysis.py.
export const MAX_EFFORT = 3;
// Among this many values, one that this many cells share is summed up and not drawn.
const MANY_VALUES = 26, COMMON_VALUE = 9;

/** Leaves out the values that would hide a large board, and sums them up. @param {Mark[]} marks @returns {[Mark[], string]} */
function tellingValues(marks) {
  const groups = [...new Set(marks.map(({ text }) => text))].map((text) => marks.filter((mark) => mark.text === text));
  const common = marks.length < MANY_VALUES ? [] : groups.filter((group) => group.length >= COMMON_VALUE);
  const sums = common.map((group) => `${group.length} cells, each ${group[0].words}`);
  return [groups.filter((group) => !common.includes(group)).flat(), sums.length ? ` Not marked: ${sums.join("; ")}.` : ""];
}

/** Analyse and Values, which follow the position shown for as long as they are on. */
export class Analysis {
  /** @param {Study} study @param {(x: number, y: number) => void} play */
  constructor(study, play) {
    this.study = study;
    this.play = play;
    this.asked = "";
    this.effort = 0;
    this.search = new AbortController();
    /** @type {Record<"lines" | "values", Mark[]>} */
    this.found = { lines: [], values: [] };
    for (const id of ["analyse", "values"]) {
      byId(id).onclick = () => {
        byId(id).setAttribute("aria-pressed", String(!isPressed(id)));
        study.replay.draw();
      };
    }
    byId("longer").onclick = () => this.start(this.effort + 1);
  }

  /** Follows the board, and gives what is known of its position. */
  marks() {
    const { visit, replay: { tree, node } } = this.study;
    const isBotsTurn = this.study.running && this.study.dueBot && node === tree?.end;
    const asked = visit.key && tree?.mover(node) && !isBotsTurn ? `${isPressed("analyse")} ${isPressed("values")} ${visit.key}` : "";
    if (asked !== this.asked) {
      this.asked = asked;
      this.found.values = [];
      setText("values-words", "");
      this.showLines({ lines: [], words: "", is_final: true });
      this.start(0);
    }
    byId("live").hidden = !isPressed("analyse");
    byId("longer").hidden = !isPressed("analyse") && !isPressed("values");
    return [...this.found.lines, ...this.found.values];
  }

  /** @param {number} effort */
  async start(effort) {
    this.search.abort();
    const { signal } = (this.search = new AbortController()), { replay } = this.study;
    const actions = this.asked ? /** @type {const} */ (["analyse", "values"]).filter(isPressed) : [];
    this.effort = effort;
    enable("longer", actions.length && effort < MAX_EFFORT);
    byId("analysis").setAttribute("aria-busy", String(actions.length > 0));
    if (!actions.length) return;
    await new Promise((done) => setTimeout(done, PAUSE_BEFORE_ANALYSIS));
    const fields = { ...this.study.positionFields, effort };
    /** @param {Answers["analyse" | "values"]} answer */
    const show = (answer) => {
      if (signal.aborted) return true;
      if ("lines" in answer) this.showLines(answer);
      else {
        const [marks, rest] = tellingValues(answer.marks);
        this.found.values = marks;
        setText("values-words", answer.words + rest);
      }
      replay.draw();
      return answer.is_final;
    };
    const areFinal = await Promise.all(actions.map((action) => ask(action, fields, signal, show).then(show, showError)));
    if (signal.aborted) return;
    byId("analysis").setAttribute("aria-busy", "false");
    enable("longer", !areFinal.every(Boolean));
  }

  /** @param {Lines} answer */
  showLines({ lines, words }) {
    const { tree, node } = this.study.replay, mover = tree?.mover(node) ?? 0, best = lines[0]?.chance ?? null;
    // The bar takes the same side as the review's graph. Each line is for the player who would choose it.
    const chance = best === null || mover === tree?.view.black ? best : 1 - best;
    const side = tree && chance !== null ? [playerChip(tree.view, tree.view.black), " ", element("b", {}, percent(chance)), " "] : [];
    byId("lines-words").replaceChildren(...side, words);
    byId("meter").style.visibility = chance === null && lines.length ? "hidden" : "";
    byId("meter").style.setProperty("--chance", percent(chance ?? 0));
    this.found.lines = lines.map(({ cells: [[x, y]], chance }, rank) =>
      ({ x, y, text: chance === null ? "?" : percent(chance), kind: `candidate rank${rank}`, words: `choice ${rank + 1}` }));
    // The buttons stay, so that news between press and release does not lose the click.
    [...byId("lines").querySelectorAll("button")].forEach((button, rank) => {
      const line = lines[rank];
      button.style.visibility = line ? "" : "hidden";
      if (!line || !tree) return button.replaceChildren();
      button.replaceChildren(element("b", {}, playerChip(tree.view, mover), " ", line.chance === null ? "?" : percent(line.chance)),
        element("span", { class: "soft" }, line.chance === null ? "" : line.score), line.cells.map((cell) => cellName(tree.view, ...cell)).join(" "));
      button.onclick = () => this.play(...line.cells[0]);
    });
  }
}
