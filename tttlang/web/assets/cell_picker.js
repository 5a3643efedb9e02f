import { BoardView } from "../../formats/html/assets/board.js";
import { within } from "../../formats/html/assets/dom.js";

/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Chooses cells, by the mouse or by the arrow keys and Enter. */
export class CellPicker {
  /** @param {BoardView} board @param {(x: number, y: number) => void} onChoose */
  constructor(board, onChoose) {
    this.board = board;
    this.cell = board.latest;
    /** The column that the mouse or the keys were last in, or 0. */
    this.column = 0;
    board.frame.addEventListener("drawn", () => {
      if (!this.cell.isConnected) this.put(board.latest);
      this.aim(this.column);
    });
    board.frame.onmouseover = (event) => this.aim(Number(within(event, ".cell")?.dataset.x ?? 0));
    board.frame.onmouseleave = () => this.aim(0);
    board.frame.onclick = (event) => {
      const cell = within(event, ".cell");
      if (!cell) return;
      this.focus(cell);
      onChoose(Number(cell.dataset.x), Number(cell.dataset.y));
    };
    board.frame.onkeydown = (event) => {
      const x = Number(this.cell.dataset.x), y = Number(this.cell.dataset.y), step = ARROWS[event.key];
      // With Shift, the arrows are the replay's.
      if (event.shiftKey || event.altKey || event.metaKey || !(step || event.key === "Enter" || event.key === " ")) return;
      event.preventDefault();
      if (step) this.focus(board.neighbour(x, y, step));
      else if (!event.repeat) onChoose(x, y);
      this.aim(Number(this.cell.dataset.x));
    };
  }

  /** Where stones fall, shows where one would land in this column. @param {number} x */
  aim(x) {
    const { root, width } = this.board;
    this.column = x;
    if (!root.matches(".drops")) return;
    root.querySelector("[data-aimed]")?.removeAttribute("data-aimed");
    if (x && x <= width) this.board.landing(x)?.setAttribute("data-aimed", "");
  }

  /** @param {HTMLElement} cell */
  put(cell) {
    this.cell.removeAttribute("tabindex");
    this.cell = cell;
    cell.tabIndex = 0;
  }

  focus(cell = this.board.latest) {
    this.put(cell);
    cell.focus({ preventScroll: true });
    this.board.reveal(cell);
  }
}
