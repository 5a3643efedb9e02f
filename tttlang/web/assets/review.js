import { byId, setText, within } from "../../formats/html/assets/dom.js";
import { cellName, percent, playerWords } from "../../formats/html/assets/names.js";
import { pathTo } from "../../formats/html/assets/tree.js";
import { enable } from "./buttons.js";
import { showError, stoppable } from "./messages.js";
import { ask } from "./requests.js";
import { MAX_EFFORT } from "./analysis.js";
import { Study } from "./study.js";
import { signature } from "./visit.js";

const REMEMBERED_REVIEWS = 20;
// Two estimates of a chance that are closer than this do not tell the moves apart.
const CLEAR_GAIN = 0.1;

/** Reviews the main line, leads from one mistake to the next, and judges what is tried in its place. */
export class Reviewer {
  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    /** By the signature of the game, the latest last. @type {Map<string, {review: Review, effort: number}>} */
    this.reviews = new Map(JSON.parse(sessionStorage.getItem("reviews") ?? "[]"));
    this.reviewing = { game: "", control: new AbortController() };
    byId("review").onclick = () => study.enqueue(() => void this.review().catch(showError));
    byId("mistake").onclick = () => this.nextMistake();
    addEventListener("keydown", (event) => {
      const isTaken = event.ctrlKey || event.metaKey || event.altKey || within(event, "input, select, textarea, dialog");
      if (event.key.toLowerCase() === "n" && !isTaken) this.nextMistake();
    });
    study.addEventListener("state", () => {
      const { view } = study.state;
      if (view) view.review = this.reviews.get(this.game)?.review;
      if (this.game !== this.reviewing.game) this.reviewing.control.abort();
    });
    study.addEventListener("played", () => this.judge().catch(showError));
    study.replay.showsBetter = () => Boolean(this.ringed);
  }

  /** The signature of the main line. */
  get game() {
    const { view } = this.study.state;
    return view ? signature(view, view.choices) : "";
  }

  /** The positions just after each mistake. */
  get mistakes() {
    const { tree } = this.study.replay;
    return tree?.view.review?.symbols.flatMap((symbol, index) => (["?", "??"].includes(symbol) ? [tree.nodes[index + 1]] : [])) ?? [];
  }

  /** The cell to ring as better than the move shown. Once it is a variation, it is a cell like any other. */
  get ringed() {
    const { replay: { tree, node }, visit } = this.study, better = node.isMain && tree?.view.review?.better[node.count - 1];
    const isTried = node.parent?.children.some(({ choice }) => `${choice?.slice(1)}` === `${better}`);
    return better && !isTried && !visit.isExercise ? better : null;
  }

  update() {
    const { isPlayable, state: { view } } = this.study, effort = this.reviews.get(this.game)?.effort;
    setText("review", effort === undefined ? "Review" : "Review deeper");
    enable("review", isPlayable && view?.choices.length && effort !== MAX_EFFORT);
    byId("analysis").classList.toggle("exercise", this.study.visit.isExercise);
    byId("mistake").hidden = !this.mistakes.length;
  }

  async review() {
    const { game, study: { gameFields, replay } } = this, effort = (this.reviews.get(game)?.effort ?? -1) + 1;
    if (!game) return;
    this.study.running = false;
    this.reviewing.control.abort();
    this.reviewing = { game, control: new AbortController() };
    const review = await stoppable((signal, doing) => {
      doing("Reviewing the game");
      return ask("review", { ...gameFields, effort }, signal, (part) => doing(`Reviewing the game: ${percent(part)}`));
    }, this.reviewing.control);
    this.reviews.delete(game);
    this.reviews.set(game, { review, effort });
    if (replay.tree) replay.tree.view.review = review;
    replay.showReview();
    replay.draw();
    try {
      sessionStorage.setItem("reviews", JSON.stringify([...this.reviews].slice(-REMEMBERED_REVIEWS)));
    } catch {
      // The tab's storage is full, so a reload will lose this one.
    }
  }

  /** Goes to the position before the next mistake, or else the first, and asks for a better move. */
  nextMistake() {
    const { study, mistakes } = this, { replay } = study, { tree, node } = replay;
    const passed = node.isMain && !study.visit.isExercise ? node.count : 1 + pathTo(node).filter(({ isMain }) => isMain).length;
    const mistake = mistakes.find(({ count }) => count > passed) ?? mistakes[0];
    if (!tree || !mistake?.choice || replay.isSuspended) return;
    const [player, x, y] = mistake.choice, text = tree.view.review?.symbols[mistake.count - 1] ?? "";
    replay.go(mistake.parent);
    Object.assign(study.visit, { isExercise: true, marks: [{ x, y, text, kind: "mistake", words: "the mistake" }] });
    replay.draw();
    const which = `Mistake ${mistakes.indexOf(mistake) + 1} of ${mistakes.length}`;
    study.visit.say(`${which}: ${playerWords(tree.view, player)} played ${cellName(tree.view, x, y)} here. Try a better move.`, { kind: "answer" });
  }

  /** If the move just played replaces a mistake, says whether it is better. */
  async judge() {
    const { visit, positionFields, replay: { tree, node } } = this.study, mistake = node.parent?.children[0];
    if (!tree?.view.review || !node.choice || !mistake?.choice || !this.mistakes.includes(mistake)) return;
    const { view } = tree, { better, chances } = tree.view.review, [player, x, y] = node.choice;
    const tried = cellName(view, x, y), played = cellName(view, mistake.choice[1], mistake.choice[2]);
    if (node === mistake) return visit.say(`${tried} is the mistake that was played.`, { kind: "fault" });
    if (`${better[node.count - 1]}` === `${[x, y]}`) return visit.say(`Yes: ${tried} is better than ${played}. It is the review's own choice.`, { kind: "praise" });
    const { chance } = await visit.search(`Weighing ${tried}`, (signal) => ask("weigh", { ...positionFields, effort: 0 }, signal));
    /** The player's chance after so many moves of the main line. @param {number} count */
    const chanceAfter = (count, blacks = chances[count - 1] ?? null) => (blacks === null || player === view.black ? blacks : 1 - blacks);
    const old = chanceAfter(node.count), best = chanceAfter(node.count - 1) ?? 0;
    if (chance === null || (old === null && chance > 0 && chance < 1)) return visit.say(`Whether ${tried} is better than ${played} could not be told. The review chose another move.`);
    const effect = ["It loses.", "It draws.", "It wins."][2 * chance] ?? `Its chance of winning is about ${percent(chance)}.`;
    if (chance < (old ?? 0) + CLEAR_GAIN) return visit.say(`No: ${tried} is no better than ${played}. ${effect} Step back to try again.`, { kind: "fault" });
    visit.say(`Yes: ${tried} is better than ${played}. ${effect}${chance < best - CLEAR_GAIN ? " There is a better move still." : ""}`, { kind: "praise" });
  }
}
