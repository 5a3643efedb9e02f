import { byId, element, setText } from "../../formats/html/assets/dom.js";
import { cellName, percent, playerChip } from "../../formats/html/assets/names.js";
import { choicesTo, routeTo } from "../../formats/html/assets/tree.js";
import { enable, isPressed } from "./buttons.js";
import { showError, showNotice, stoppable, hideNotice } from "./messages.js";
import { ask } from "./requests.js";
import { Study } from "./study.js";

// Stepping quickly through a game starts no search.
const PAUSE_BEFORE_ANALYSIS = 120;
// As in analysis.py.
const MAX_EFFORT = 3;

/** A key that is equal for the same game, so that no answer is shown for another. @param {View} view @param {Stone[]} choices */
const signature = (view, choices) => JSON.stringify([view.rule, view.variant, view.players, view.black, view.position, choices]);

/** Analyse, Values and Hint, for the position shown; and Review, for the main line. */
export class Analysis {
  /** @param {Study} study @param {(x: number, y: number) => void} play */
  constructor(study, play) {
    this.study = study;
    this.play = play;
    this.position = "";
    this.asked = "";
    this.hintWords = "";
    this.effort = 0;
    this.search = new AbortController();
    /** @type {Record<"lines" | "values" | "hint", Mark[]>} */
    this.found = { lines: [], values: [], hint: [] };
    /** @type {Map<string, {review: Review, effort: number}>} */
    this.reviews = new Map();
    this.reviewing = { game: "", control: new AbortController() };
    for (const id of ["analyse", "values"]) {
      byId(id).onclick = () => {
        byId(id).setAttribute("aria-pressed", String(!isPressed(id)));
        study.replay.draw();
      };
    }
    byId("longer").onclick = () => this.start(this.effort + 1);
    byId("review").onclick = () => study.enqueue(() => void this.review().catch(showError));
    study.addEventListener("state", () => {
      const { view } = study.state, game = view ? signature(view, view.choices) : "";
      if (view) view.review = this.reviews.get(game)?.review;
      if (game !== this.reviewing.game) this.reviewing.control.abort();
    });
  }

  /** Follows the board, and gives what is known of its position. */
  marks() {
    const { tree, node } = this.study.replay, { playable, view } = this.study.state;
    const position = tree && playable && tree.mover(node) ? `${tree.mover(node)} ${signature(tree.view, choicesTo(node))}` : "";
    const isBotsTurn = this.study.running && this.study.dueBot && node === tree?.end;
    const asked = position && !isBotsTurn ? `${isPressed("analyse")} ${isPressed("values")} ${position}` : "";
    if (position !== this.position) {
      this.found.hint = [];
      hideNotice(this.hintWords);
    }
    this.position = position;
    if (asked !== this.asked) {
      this.asked = asked;
      this.found.values = [];
      setText("values-words", "");
      this.showLines({ lines: [], words: "", is_final: true });
      this.start(0);
    }
    const effort = view ? this.reviews.get(signature(view, view.choices))?.effort : undefined;
    setText("review", effort === undefined ? "Review" : "Review deeper");
    enable("review", playable && view?.choices.length && effort !== MAX_EFFORT);
    byId("live").hidden = !isPressed("analyse");
    byId("longer").hidden = !isPressed("analyse") && !isPressed("values");
    return [...this.found.lines, ...this.found.values, ...this.found.hint];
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
    const fields = { ...this.study.gameFields, route: routeTo(replay.node), effort };
    /** @param {Answers["analyse" | "values"]} answer */
    const show = (answer) => {
      if (signal.aborted) return true;
      if ("lines" in answer) this.showLines(answer);
      else {
        this.found.values = answer.marks;
        setText("values-words", answer.words);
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
    const { tree, node } = this.study.replay, chance = lines[0]?.chance ?? null;
    const mover = tree && chance !== null ? [playerChip(tree.view, tree.mover(node)), " ", element("b", {}, percent(chance)), " "] : [];
    byId("lines-words").replaceChildren(...mover, words);
    byId("meter").style.visibility = chance === null && lines.length ? "hidden" : "";
    byId("meter").style.setProperty("--chance", percent(chance ?? 0));
    this.found.lines = lines.map(({ cells: [[x, y]], chance }, rank) =>
      ({ x, y, text: chance === null ? "?" : percent(chance), kind: `candidate rank${rank}`, words: `choice ${rank + 1}` }));
    // The buttons stay, so that news between press and release does not lose the click.
    [...byId("lines").querySelectorAll("button")].forEach((button, rank) => {
      const line = lines[rank];
      button.style.visibility = line ? "" : "hidden";
      if (!line) return button.replaceChildren();
      button.replaceChildren(element("b", {}, line.chance === null ? "?" : percent(line.chance)),
        element("span", { class: "soft" }, line.chance === null ? "" : line.score), line.cells.map((cell) => cellName(...cell)).join(" "));
      button.onclick = () => this.play(...line.cells[0]);
    });
  }

  /** Marks a hinted move and gives its cell, unless the board has moved on meanwhile. */
  async hint() {
    const { position, study: { gameFields, replay } } = this;
    const { point: [x, y], words } = await stoppable((signal, doing) => {
      doing("Looking for a move");
      return ask("hint", { ...gameFields, route: routeTo(replay.node) }, signal);
    });
    if (position !== this.position) return null;
    this.found.hint = [{ x, y, text: "★", kind: "hinted", words: "suggested" }];
    replay.draw();
    showNotice((this.hintWords = words));
    return replay.board.cell(x, y);
  }

  async review() {
    const { gameFields, replay, state: { view } } = this.study;
    if (!view) return;
    const game = signature(view, view.choices), effort = (this.reviews.get(game)?.effort ?? -1) + 1;
    this.study.running = false;
    this.reviewing.control.abort();
    this.reviewing = { game, control: new AbortController() };
    const review = await stoppable((signal, doing) => {
      doing("Reviewing the game");
      return ask("review", { ...gameFields, effort }, signal, (part) => doing(`Reviewing the game: ${percent(part)}`));
    }, this.reviewing.control);
    this.reviews.set(game, { review, effort });
    if (replay.tree) replay.tree.view.review = review;
    replay.showReview();
    replay.draw();
  }
}
