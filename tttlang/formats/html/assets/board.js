import { boxBetween, gridLines, isStraight, stroke } from "./board_lines.js";
import { element } from "./dom.js";
import { cellName, columnLetters, playerChip, playerWords, rowNumber, seatClass } from "./names.js";

/** How one cell is drawn, and what a screen reader says of it. @typedef {[classes: string, text: string, number: number, words: string]} Look */
/** @type {Look} */
const FREE = ["", "", 0, "free"];
/** The pixels that a layer's labels take beside its cells, and above them, as in board.css. */
const LABELS_BESIDE = 22, LABELS_ABOVE = 40;

/** Draws a position as the interpreter described it. It knows none of the rules. */
export class BoardView {
  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.frame = frame;
    this.root = element("div");
    this.width = 0;
    this.height = 0;
    this.layers = 1;
    /** How many layers stand in a row. The rest go below them. */
    this.across = 1;
    /** Holds what lies over the cells: the outlines of the regions, and the deciding line. */
    this.overlay = element("div", { class: "overlay", "aria-hidden": true });
    this.drawOverlay = () => {};
    /** @type {HTMLElement[]} */
    this.cells = [];
    /** @type {Map<HTMLElement, Look>} */
    this.drawn = new Map();
    /** The cell of the latest move, or else the centre. @type {HTMLElement} */
    this.latest = this.root;
    // An observer may not resize what it observes, so the work waits for the next frame.
    const rearrange = () => requestAnimationFrame(() => this.arrange() && this.drawOverlay());
    new ResizeObserver(rearrange).observe(frame);
    addEventListener("resize", rearrange);
  }

  /** @param {number} x @param {number} y */
  cell(x, y) {
    return this.cells[(y - 1) * this.width + x - 1];
  }

  /** The cell that is drawn next to one, in whichever layer, or itself at the edge. @param {number} x @param {number} y @param {Cell} step */
  neighbour(x, y, [dx, dy]) {
    const band = this.across * (this.width / this.layers), bands = Math.floor((y + dy - 1) / this.height);
    const column = x + dx + bands * band;
    return column >= 1 && column <= this.width ? this.cell(column, y + dy - bands * this.height) : this.cell(x, y);
  }

  /** The cell of a column that may be taken, if the position shown has one. @param {number} x */
  landing(x) {
    return Array.from({ length: this.height }, (_, row) => this.cell(x, row + 1)).findLast((cell) => !cell.matches(".taken, .barred, .blocked"));
  }

  /** Shows a position, and repaints only the cells that changed. @param {View} view @param {Scene} scene @param {Mark[]} marks */
  draw(view, scene, marks = []) {
    const { width, height, layers = 1 } = view;
    const isNew = this.width !== width || this.height !== height || this.layers !== layers;
    if (isNew) this.build(view);
    this.root.classList.toggle("stones", view.stones);
    this.root.classList.toggle("drops", Boolean(view.drops));
    const [, x, y] = scene.latest ?? [0, (width + 1) >> 1, (height + 1) >> 1];
    const wasFree = !isNew && !this.cell(x, y).matches(".taken");
    const wanted = this.looks(view, scene, marks);
    for (const cell of this.drawn.keys()) if (!wanted.has(cell)) this.paint(cell, FREE);
    for (const [cell, look] of wanted) if (String(this.drawn.get(cell)) !== String(look)) this.paint(cell, look);
    this.drawn = wanted;
    if (view.drops && wasFree) this.cell(x, y).querySelector(".piece")?.setAttribute("style", `--fall: ${y}`);
    this.arrange();
    this.drawOverlay = () => this.overlay.replaceChildren(...(scene.regions ?? []).map((region) => this.outline(view, region)), ...this.strokes(scene));
    this.drawOverlay();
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
    const style = boxBetween(this.spot(left, top, 0), this.spot(right, bottom, 1));
    return element("div", { class: `region ${status} ${winner ? seatClass(winner) : ""}`, style }, winner ? playerChip(view, winner) : "");
  }

  /** The strokes through the cells that decided the game, or through their regions, if they lie in a line. @param {Scene} scene */
  strokes({ ending, regions = [] }) {
    const line = ending?.line ?? [], columns = this.width / this.layers;
    const deciding = regions.filter(([left, top]) => line.some(([x, y]) => x === left && y === top));
    const points = deciding.length ? deciding.map(([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2]) : [...line];
    points.sort(([x, y], [otherX, otherY]) => x - otherX || y - otherY);
    const reach = deciding.length ? deciding[0][2] - deciding[0][0] + 1 : 1;
    if (!isStraight(points.map(([x, y]) => [(x - 1) % columns, y, this.layerOf(x)]), reach)) return [];
    const spots = points.map(([x, y]) => this.spot(x, y, 0.5));
    return spots.slice(1).map((spot, index) => stroke(spots[index], spot));
  }

  /** A spot in a cell, from its top left corner at 0 to the opposite one at 1. @param {number} x @param {number} y @param {number} part @returns {Spot} */
  spot(x, y, part) {
    const before = this.layerOf(x) - 1, column = x - 1 - before * (this.width / this.layers);
    return { across: [before % this.across, column + part], down: [Math.floor(before / this.across), y - 1 + part] };
  }

  /** Puts as many layers in a row as makes the cells largest, and returns whether that is a change. */
  arrange() {
    const { layers, across: before } = this;
    this.across = 1;
    if (layers > 1) {
      const { clientWidth, clientHeight } = this.frame, room = parseFloat(getComputedStyle(this.frame).maxHeight) || clientHeight;
      const cellSize = (/** @type {number} */ across) =>
        Math.min((clientWidth / across - LABELS_BESIDE) / (this.width / layers), (room / Math.ceil(layers / across) - LABELS_ABOVE) / this.height);
      for (let across = 2; across <= layers; across++) if (cellSize(across) > cellSize(this.across)) this.across = across;
      // In one row a line through the layers is straight, which is worth slightly smaller cells.
      if (cellSize(layers) > 0.85 * cellSize(this.across)) this.across = layers;
    }
    this.root.style.setProperty("--across", `${this.across}`);
    this.root.style.setProperty("--down", `${Math.ceil(layers / this.across)}`);
    return this.across !== before;
  }

  /** The layer that a column is in, from 1. @param {number} x */
  layerOf(x) {
    return Math.ceil((x * this.layers) / this.width);
  }

  clear() {
    Object.assign(this, { width: 0, height: 0, layers: 1, across: 1 });
    this.frame.replaceChildren();
  }

  /** @param {HTMLElement} cell @param {Look} look */
  paint(cell, [classes, text, number, words]) {
    cell.className = `cell ${classes}`;
    const piece = classes.startsWith("taken") && element("span", { class: "piece", "data-number": number || "" }, text);
    const old = cell.firstElementChild;
    // A piece that is the same is left alone, so that the next move does not cut its fall short.
    if (!piece || old?.textContent !== text || old.getAttribute("data-number") !== piece.dataset.number) cell.replaceChildren(piece || text);
    const layer = this.layers > 1 ? `layer ${this.layerOf(Number(cell.dataset.x))}, ` : "";
    cell.setAttribute("aria-label", `${cell.dataset.name}, ${layer}${words}`);
  }

  /** Scrolls the board to a cell, and never the page. @param {HTMLElement} cell */
  reveal(cell) {
    const box = cell.getBoundingClientRect(), frame = this.frame.getBoundingClientRect(), edge = 20;
    if (box.left < frame.left + edge || box.right > frame.right) this.frame.scrollLeft += box.left - frame.left - frame.width / 2;
    if (box.top < frame.top + edge || box.bottom > frame.bottom) this.frame.scrollTop += box.top - frame.top - frame.height / 2;
  }

  /** Makes an empty board for this game. @param {View} view */
  build(view) {
    const { width, height, layers = 1 } = view;
    Object.assign(this, { width, height, layers, cells: Array(width * height), drawn: new Map() });
    const columns = width / layers, size = `${layers > 1 ? `${layers} layers of ` : ""}${columns} by ${height}`;
    this.root = element("div", { class: "board", role: "grid", "aria-label": `Board, ${size}`, style: `--columns: ${columns}; --rows: ${height}` });
    this.root.classList.toggle("large", Math.max(columns, height) > 26);
    this.root.classList.toggle("layered", layers > 1);
    for (let number = 1; number <= layers; number++) this.root.append(this.buildLayer(view, number));
    this.root.append(this.overlay);
    this.frame.replaceChildren(this.root);
  }

  /** Makes one layer, with its own grid, letters and numbers. @param {View} view @param {number} number */
  buildLayer(view, number) {
    const columns = this.width / this.layers, xs = Array.from({ length: columns }, (_, index) => (number - 1) * columns + index + 1);
    const label = (text = "") => element("div", { class: "label", "aria-hidden": true }, text);
    const layer = element("div", { class: "layer", role: "rowgroup" }, gridLines(columns, this.height));
    if (this.layers > 1) layer.append(element("div", { class: "layer-name", "aria-hidden": true }, `${columns > 2 ? "Layer " : ""}${number}`));
    layer.append(element("div", { class: "letters", role: "row", "aria-hidden": true }, label(), ...xs.map((x) => label(columnLetters(x)))));
    for (let y = 1; y <= this.height; y++) {
      const row = element("div", { role: "row", "aria-rowindex": (number - 1) * this.height + y }, label(`${rowNumber(view, y)}`));
      for (const x of xs) {
        const cell = element("div", { role: "gridcell", "data-name": cellName(view, x, y), "data-x": x, "data-y": y });
        this.paint(cell, FREE);
        row.append((this.cells[(y - 1) * this.width + x - 1] = cell));
      }
      layer.append(row);
    }
    return layer;
  }
}
