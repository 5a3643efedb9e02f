import { BoardView } from "./board.js";
import { byId, clamp, element, fieldById, setText, within } from "./dom.js";
import { Graph } from "./graph.js";
import { MoveList } from "./moves.js";
import { asDrawn, cellName, playerLabels, playerWords } from "./names.js";
import { sceneAt } from "./scene.js";
import { Tree, endOfLine, pathTo } from "./tree.js";

/** @type {Record<string, (node: TreeNode, tree: Tree) => TreeNode | undefined>} */
const STEPS = {
  first: (_, tree) => tree.root,
  back: (node) => node.parent,
  forward: (node) => node.children[0],
  last: (node, tree) => (node.children.length ? endOfLine(node) : tree.end),
  above: (node) => node.parent?.children[node.parent.children.indexOf(node) - 1],
  below: (node) => node.parent?.children[node.parent.children.indexOf(node) + 1],
};
/** @type {Record<string, string | undefined>} */
const STEP_KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", ArrowUp: "above", ArrowDown: "below" };

/** Shows one position of a game, and steps through it with the buttons, slider, keys, list and graph. */
export class Replay {
  constructor() {
    this.board = new BoardView(byId("board"));
    this.moves = new MoveList((id) => this.go(this.tree?.nodes[id]));
    this.graph = new Graph((count) => this.go(this.tree?.nodes[count]));
    /** @type {Tree | null} */
    this.tree = null;
    /** @type {TreeNode} */
    this.node = { id: 0, count: 0, isMain: true, children: [] };
    /** The positions that the slider runs through. @type {TreeNode[]} */
    this.line = [];
    this.timer = 0;
    /** While this is set, the board is someone else's to draw. */
    this.isSuspended = false;
    /** Called as each position is drawn, for more to draw on it. @type {() => Mark[]} */
    this.onDraw = () => [];
    /** Whether to ring the review's better move in the position shown. */
    this.showsBetter = () => true;
    /** The numbers of the players that are bots. @type {number[]} */
    this.bots = [];

    for (const id of ["first", "back", "forward", "last"]) byId(id).onclick = () => this.step(id);
    byId("slider").oninput = () => {
      this.pause();
      this.node = this.line[clamp(fieldById("slider").valueAsNumber, 0, this.line.length - 1)] ?? this.node;
      this.draw();
    };
    byId("autoplay").onclick = () => (this.timer ? this.pause() : this.play());
    document.addEventListener("keydown", (event) => {
      const name = STEP_KEYS[event.key];
      const isTaken = event.defaultPrevented || event.altKey || event.metaKey || event.ctrlKey || within(event, "input, select, textarea, dialog");
      // Where there is no other variation, up and down scroll the page.
      if (name && !isTaken && (this.step(name) || !["above", "below"].includes(name))) event.preventDefault();
    });
  }

  /** @param {Tree} tree @param {TreeNode} node @param {number[]} bots */
  show(tree, node = tree.end, bots = []) {
    const { view } = (this.tree = tree);
    this.bots = bots;
    const tags = Object.entries(view.tags).filter(([, value]) => value);
    byId("rule").textContent = view.rule;
    byId("players").replaceChildren(...playerLabels(view, bots));
    byId("about").hidden = !tags.length;
    // Room is kept for the most remarks that any position has, so that the board stays where it is.
    const remarks = Object.values(view.changes ?? {}).reduce((most, change) => Math.max(most, change?.remarks?.length ?? 0), 0);
    byId("standing").hidden = !remarks;
    document.body.style.setProperty("--remarks", `${remarks}`);
    byId("tags").replaceChildren(...tags.flatMap(([key, value]) => [element("dt", {}, key), element("dd", {}, value)]));
    this.showReview();
    this.showPosition(node);
  }

  /** Clears away the last game, and shows a message in its place. @param {string} words */
  showNothing(words) {
    this.pause();
    this.tree = null;
    this.board.clear();
    this.showReview();
    for (const id of ["rule", "verdict"]) setText(id, "");
    byId("about").hidden = byId("standing").hidden = true;
    setText("players", "No game");
    setText("status", words);
    this.onDraw();
  }

  showReview() {
    const view = this.tree?.view;
    this.moves.show(this.tree);
    this.graph.show(view);
    byId("reviewed").hidden = !view?.review;
    setText("summary", view?.review ? asDrawn(view, view.review.summary) : "");
  }

  /** Takes one of STEPS, and returns whether there was a position to go to. @param {string} name */
  step(name) {
    const node = this.tree && STEPS[name](this.node, this.tree);
    this.go(node);
    return Boolean(node);
  }

  /** Goes to the position that the user picked, and stops playing. @param {TreeNode | null | undefined} node */
  go(node) {
    this.pause();
    if (node && !this.isSuspended) this.showPosition(node);
  }

  /** Shows a position, and sets the slider to run through its line. @param {TreeNode} node */
  showPosition(node) {
    this.node = node;
    this.line = this.tree ? [this.tree.root, ...pathTo(endOfLine(node))] : [];
    this.draw();
  }

  play() {
    if (!this.node.children.length) this.step("first");
    byId("autoplay").setAttribute("aria-pressed", "true");
    this.timer = setInterval(() => (this.node.children.length ? this.showPosition(this.node.children[0]) : this.pause()), 700);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    byId("autoplay").setAttribute("aria-pressed", "false");
  }

  draw() {
    if (!this.tree || this.isSuspended) return;
    const { node, tree: { view } } = this;
    const review = node.isMain ? view.review : null;
    const better = this.showsBetter() && review?.better[node.count - 1];
    const scene = sceneAt(view, node);
    this.board.draw(view, scene, [...(better ? [{ x: better[0], y: better[1], text: "", kind: "better", words: "the better move" }] : []), ...this.onDraw()]);
    setText("standing", scene.remarks.map((remark) => `${remark}.`).join("\n"));
    Object.assign(fieldById("slider"), { max: this.line.length - 1, value: node.count });
    setText("status", this.statusText(this.tree));
    setText("verdict", review && node.choice ? `${node.count}. ${cellName(view, node.choice[1], node.choice[2])}: ${review.words[node.count - 1]}` : "");
    this.graph.mark(view, node);
    this.moves.mark(node);
    this.board.frame.dispatchEvent(new Event("drawn"));
  }

  /** The sentence that says how the game stands in the present position. @param {Tree} tree */
  statusText(tree) {
    const { node } = this, { view } = tree, ending = view.endings[node.id];
    const where = node.isMain ? "" : "Variation: ";
    if (ending) return `${where}${ending.words}.`;
    const turn = `${playerWords(view, tree.mover(node))} is to move.`;
    if (node === tree.end && view.recorded) return `${view.recorded}.`;
    if (!node.isMain && !node.children.length && this.bots.includes(tree.mover(node))) return `${where}${turn} Here you play every side.`;
    if (!node.children.length) return where + turn;
    if (!node.choice) return `The start. ${turn}`;
    const [player, x, y] = node.choice;
    return `${where}Move ${node.count} of ${this.line.length - 1}: ${playerWords(view, player)} takes ${cellName(view, x, y)}`;
  }
}
