import { element } from "./dom.js";
import { cellName, columnLetters, playerWords, seatClass } from "./names.js";

/** How one cell is drawn, and what a screen reader says of it. @typedef {[classes: string, text: string, number: number, words: string]} Look */
/** @type {Look} */
const FREE = ["", "", 0, "free"];

/** Draws a position as the interpreter described it. It knows none of the rules. */
export class BoardView {
  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.frame = frame;
    this.root = element("div");
    this.width = 0;
    this.height = 0;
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

  /** Shows a position, and repaints only the cells that changed. @param {View} view @param {Scene} scene */
  draw(view, { position, choices = [], line = [], forbidden = [], marks = [] }) {
    if (this.width !== view.width || this.height !== view.height) this.build(view.width, view.height);
    this.root.classList.toggle("stones", view.stones);
    const winning = new Set(line.map(([x, y]) => this.cell(x, y)));
    /** @type {Map<HTMLElement, Look>} */
    const wanted = new Map();
    const fouls = forbidden.map(([x, y, kind]) => ({ x, y, text: "", kind: "forbidden", words: `forbidden: ${kind}` }));
    for (const { x, y, text, kind, words } of [...marks, ...fouls]) {
      const [classes, earlier, , said] = wanted.get(this.cell(x, y)) ?? FREE;
      wanted.set(this.cell(x, y), [`${classes} ${text && "note"} ${kind}`, text || earlier, 0, `${said}, ${words}`]);
    }
    // The stones of the starting position have no number.
    [...position, ...choices].forEach(([player, x, y], index) => {
      const number = Math.max(0, index + 1 - position.length);
      const cell = this.cell(x, y);
      const classes = ["taken", seatClass(player), player === view.black && "black",
        number && number === choices.length && "last", winning.has(cell) && "winning"];
      const words = `${playerWords(view, player)}, ${number ? `move ${number}` : "from the start"}${winning.has(cell) ? ", winning line" : ""}`;
      wanted.set(cell, [classes.filter(Boolean).join(" "), view.players[player - 1].sign, number, words]);
    });
    for (const cell of this.drawn.keys()) if (!wanted.has(cell)) this.paint(cell, FREE);
    for (const [cell, look] of wanted) if (String(this.drawn.get(cell)) !== String(look)) this.paint(cell, look);
    this.drawn = wanted;
    const [, x, y] = choices.at(-1) ?? [0, (view.width + 1) >> 1, (view.height + 1) >> 1];
    if (this.latest !== this.cell(x, y)) this.reveal((this.latest = this.cell(x, y)));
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
    cell.setAttribute("aria-label", `${cell.dataset.name}, ${words}`);
  }

  /** Scrolls the board to a cell, and never the page. @param {HTMLElement} cell */
  reveal(cell) {
    const box = cell.getBoundingClientRect(), frame = this.frame.getBoundingClientRect(), edge = 20;
    if (box.left < frame.left + edge || box.right > frame.right) this.frame.scrollLeft += box.left - frame.left - frame.width / 2;
    if (box.top < frame.top + edge || box.bottom > frame.bottom) this.frame.scrollTop += box.top - frame.top - frame.height / 2;
  }

  /** Makes an empty board of this size. @param {number} width @param {number} height */
  build(width, height) {
    Object.assign(this, { width, height, cells: [], drawn: new Map() });
    const label = (text = "") => element("div", { class: "label", "aria-hidden": true }, text);
    const letters = element("div", { class: "letters", role: "row", "aria-hidden": true }, label());
    for (let x = 1; x <= width; x++) letters.append(label(columnLetters(x)));
    const style = `--columns: ${width}; --rows: ${height}`;
    this.root = element("div", { class: "board", role: "grid", "aria-label": `Board, ${width} by ${height}`, style }, letters);
    this.root.classList.toggle("large", Math.max(width, height) > 26);
    for (let y = 1; y <= height; y++) {
      const row = element("div", { role: "row", "aria-rowindex": y, class: y === height ? "bottom" : "" }, label(`${y}`));
      for (let x = 1; x <= width; x++) {
        const cell = element("div", { role: "gridcell", "data-name": cellName(x, y), "data-x": x, "data-y": y });
        this.paint(cell, FREE);
        this.cells.push(cell);
        row.append(cell);
      }
      this.root.append(row);
    }
    this.frame.replaceChildren(this.root);
  }
}
