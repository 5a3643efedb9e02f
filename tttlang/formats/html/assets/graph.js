import { byId, clamp } from "./dom.js";
import { percent, playerWords } from "./names.js";

/** Black's chance of winning through a reviewed game. Move n stands at x = n. */
export class Graph {
  /** @param {(count: number) => void} onPick */
  constructor(onPick) {
    this.picture = byId("graph");
    this.length = 0;
    /** @param {MouseEvent} event */
    const pick = (event) => {
      const { left, width } = this.picture.getBoundingClientRect();
      onPick(clamp(Math.round(((event.clientX - left) / width) * this.length), 0, this.length));
    };
    this.picture.onclick = pick;
    this.picture.onmousemove = (event) => event.buttons === 1 && pick(event);
  }

  /** @param {View | undefined} view */
  show(view) {
    const chances = view?.review?.chances ?? [];
    const known = chances.flatMap((chance, index) => (chance === null ? [] : [{ x: index + 1, y: 1 - chance }]));
    byId("chances").hidden = !known.length;
    if (!view || !known.length) return;
    this.length = chances.length;
    const curve = [{ x: 0, y: known[0].y }, ...known].map(({ x, y }) => `${x} ${y}`).join("L");
    const mistakes = known.filter(({ x }) => ["?", "??"].includes(view.review?.symbols[x - 1] ?? ""));
    this.picture.setAttribute("viewBox", `0 0 ${this.length} 1`);
    this.picture.classList.toggle("stones", view.stones);
    this.picture.classList.toggle("discs", view.drops);
    byId("graph-area").setAttribute("d", `M0 1L${curve}V1Z`);
    byId("graph-middle").setAttribute("d", `M0 .5H${this.length}`);
    byId("graph-slips").setAttribute("d", mistakes.map(({ x, y }) => `M${x} ${y}h0`).join(""));
  }

  /** Points out the present move, and gives its chance in words. @param {View} view @param {TreeNode} node */
  mark(view, node) {
    const chance = node.isMain ? view.review?.chances[node.count - 1] : null;
    byId("graph-now").setAttribute("d", node.isMain ? `M${node.count} 0V1` : "");
    const value = typeof chance === "number" ? `: ${percent(chance)}` : "";
    byId("graph-words").textContent = `Chance of winning for ${playerWords(view, view.black)}${value}`;
  }
}
