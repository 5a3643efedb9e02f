import { element } from "./dom.js";
import { cellName, columnLetters, playerChip, playerWords, seatClass } from "./names.js";

/** How one cell is drawn, and what a screen reader says of it. @typedef {[classes: string, text: string, number: number, words: string]} Look */
/** @type {Look} */
const FREE = ["", "", 0, "free"];
/** The gap between two layers, in cells. */
const LAYER_GAP = 0.5;

/** Draws a position as the interpreter described it. It knows none of the rules. */
export class BoardView {
  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.frame = frame;
    this.root = element("div");
    this.width = 0;
    this.height = 0;
    this.layers = 1;
    /** Holds the outlines of the regions, which lie over the cells. */
    this.regions = element("div", { "aria-hidden": true });
    /** @type {HTMLElement[]} */
    this.cells = [];
    /** @type {Map<HTMLElement, Look>} */
    this.drawn = new Map();
    /** The cell of the latest move, or else the centre. @type {HTMLElement} */
    this.latest = this.root;
  }

  /** @param {number} x @param {number} y */
  cell(x, y) {
    return this.cells[(y - 1) * this.width + x - 1];
  }

  /** The cell of a column that may be taken, if the position shown has one. @param {number} x */
  landing(x) {
    return Array.from({ length: this.height }, (_, row) => this.cell(x, row + 1)).findLast((cell) => !cell.matches(".taken, .barred, .blocked"));
  }

  /** Shows a position, and repaints only the cells that changed. @param {View} view @param {Scene} scene @param {Mark[]} marks */
  draw(view, scene, marks = []) {
    const { width, height, layers = 1 } = view;
    if (this.width !== width || this.height !== height || this.layers !== layers) this.build(width, height, layers);
    this.root.classList.toggle("stones", view.stones);
    this.root.classList.toggle("drops", Boolean(view.drops));
    const wanted = this.looks(view, scene, marks);
    for (const cell of this.drawn.keys()) if (!wanted.has(cell)) this.paint(cell, FREE);
    for (const [cell, look] of wanted) if (String(this.drawn.get(cell)) !== String(look)) this.paint(cell, look);
    this.drawn = wanted;
    this.regions.replaceChildren(...(scene.regions ?? []).map((region) => this.outline(view, region)));
    const [, x, y] = scene.latest ?? [0, (width + 1) >> 1, (height + 1) >> 1];
    if (this.latest !== this.cell(x, y)) this.reveal((this.latest = this.cell(x, y)));
  }

  /** The look of each cell that is more than just free. @param {View} view @param {Scene} scene @param {Mark[]} marks */
  looks(view, { stones, latest, lifted = [], marked = [], barred = [], regions = [], ending, forbidden = [] }, marks) {
    /** @type {Map<HTMLElement, Look>} */
    const looks = new Map();
    /** @param {number} x @param {number} y @param {string} kind @param {string} words */
    const add = (x, y, kind, words, text = "") => {
      const [classes, earlier, number, said] = looks.get(this.cell(x, y)) ?? FREE;
      looks.set(this.cell(x, y), [`${classes} ${kind}`, text || earlier, number, `${said}, ${words}`]);
    };
    const owner = (/** @type {number} */ player) => `${seatClass(player)}${player === view.black ? " black" : ""}`;

    for (const [player, x, y, move] of stones) {
      const classes = `taken ${owner(player)}${move === latest?.[3] ? " last" : ""}`;
      const words = `${playerWords(view, player)}, ${move ? `move ${move}` : "from the start"}`;
      looks.set(this.cell(x, y), [classes, view.players[player - 1].sign, move, words]);
    }
    for (const [x, y, mark] of marked) {
      if (mark === "blocked") looks.set(this.cell(x, y), [mark, "", 0, mark]);
      else add(x, y, mark, mark === "vanishing" ? "vanishes next" : mark);
    }
    for (const [player, x, y] of lifted) {
      if (player) add(x, y, `lifted ${owner(player)}`, `a stone of ${playerWords(view, player)} was just lifted`);
    }
    for (const [x, y] of barred) add(x, y, "barred", "may not be taken now");
    for (const [left, top, right, bottom, status, winner] of regions) {
      const words = winner ? `in a small board won by ${playerWords(view, winner)}` : status === "open" && "in an open small board";
      for (let y = top; words && y <= bottom; y++) for (let x = left; x <= right; x++) add(x, y, "", words);
    }
    const deciding = ending?.lost ? "losing" : "winning";
    for (const [x, y] of ending?.line ?? []) add(x, y, deciding, `${deciding} line`);
    for (const { x, y, text, kind, words } of marks) {
      // A mark may be for the position before, in which its cell was still free.
      if (!looks.get(this.cell(x, y))?.[0].startsWith("taken")) add(x, y, `${text && "note"} ${kind}`, words, text);
    }
    for (const [x, y, kind] of forbidden) add(x, y, "forbidden", `forbidden: ${kind}`);
    return looks;
  }

  /** The frame round a region, with the sign of its winner across it. @param {View} view @param {Region} region */
  outline(view, [left, top, right, bottom, status, winner]) {
    const offset = (/** @type {number} */ x) => x - 1 + LAYER_GAP * (this.layerOf(x) - 1);
    const style = `--left: ${offset(left)}; --top: ${top - 1}; --wide: ${offset(right) - offset(left) + 1}; --high: ${bottom - top + 1}`;
    return element("div", { class: `region ${status} ${winner ? seatClass(winner) : ""}`, style }, winner ? playerChip(view, winner) : "");
  }

  /** The layer that a column is in, from 1. @param {number} x */
  layerOf(x) {
    return Math.ceil((x * this.layers) / this.width);
  }

  clear() {
    this.width = this.height = 0;
    this.frame.replaceChildren();
  }

  /** @param {HTMLElement} cell @param {Look} look */
  paint(cell, [classes, text, number, words]) {
    cell.className = `cell ${classes}`;
    cell.textContent = text;
    if (number) cell.dataset.number = String(number);
    else delete cell.dataset.number;
    const layer = this.layers > 1 ? `layer ${this.layerOf(Number(cell.dataset.x))}, ` : "";
    cell.setAttribute("aria-label", `${cell.dataset.name}, ${layer}${words}`);
  }

  /** Scrolls the board to a cell, and never the page. @param {HTMLElement} cell */
  reveal(cell) {
    const box = cell.getBoundingClientRect(), frame = this.frame.getBoundingClientRect(), edge = 20;
    if (box.left < frame.left + edge || box.right > frame.right) this.frame.scrollLeft += box.left - frame.left - frame.width / 2;
    if (box.top < frame.top + edge || box.bottom > frame.bottom) this.frame.scrollTop += box.top - frame.top - frame.height / 2;
  }

  /** Makes an empty board of this size. @param {number} width @param {number} height @param {number} layers */
  build(width, height, layers) {
    Object.assign(this, { width, height, layers, cells: [], drawn: new Map() });
    const layerWidth = width / layers;
    /** Which edges of its layer a column is at. @param {number} x */
    const edges = (x) => ({ ...((x - 1) % layerWidth ? {} : { "data-left": "" }), ...(x % layerWidth ? {} : { "data-right": "" }) });
    const label = (text = "", attributes = {}) => element("div", { class: "label", "aria-hidden": true, ...attributes }, text);
    const letters = element("div", { class: "letters", role: "row", "aria-hidden": true }, label());
    for (let x = 1; x <= width; x++) letters.append(label(columnLetters(x), edges(x)));
    const style = `--columns: ${width + LAYER_GAP * (layers - 1)}; --rows: ${height}; --layer: ${layerWidth}; --gap: ${LAYER_GAP}`;
    const size = layers > 1 ? `${layers} layers of ${layerWidth} by ${height}, side by side` : `${width} by ${height}`;
    this.root = element("div", { class: "board", role: "grid", "aria-label": `Board, ${size}`, style }, letters);
    this.root.classList.toggle("large", Math.max(width, height) > 26);
    for (let y = 1; y <= height; y++) {
      const row = element("div", { role: "row", "aria-rowindex": y, class: y === height ? "bottom" : "" }, label(`${y}`));
      for (let x = 1; x <= width; x++) {
        const cell = element("div", { role: "gridcell", "data-name": cellName(x, y), "data-x": x, "data-y": y, ...edges(x) });
        this.paint(cell, FREE);
        this.cells.push(cell);
        row.append(cell);
      }
      this.root.append(row);
    }
    if (layers > 1) {
      const names = Array.from({ length: layers }, (_, index) => element("div", {}, `${layerWidth > 2 ? "Layer " : ""}${index + 1}`));
      this.root.append(element("div", { class: "layer-names", "aria-hidden": true }, ...names));
      this.root.classList.add("layered");
    }
    this.root.append(this.regions);
    this.frame.replaceChildren(this.root);
  }
}
