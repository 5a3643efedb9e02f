import { BoardView } from "../../formats/html/assets/board.js";
import { within } from "../../formats/html/assets/dom.js";

/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Chooses cells, by the mouse, a finger, or the arrow keys and Enter. */
export class CellPicker {
  /** @param {BoardView} board @param {(x: number, y: number) => void} onChoose */
  constructor(board, onChoose) {
    this.board = board;
    this.cell = board.latest;
    /** The column that the mouse or the keys were last in, or 0. */
    this.column = 0;
    /** The cell of the latest move, when the board was last drawn. */
    this.latest = board.latest;
    board.frame.addEventListener("drawn", () => this.followBoard());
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

  /** Keeps the cursor on a board that has been made anew, or has scrolled to the latest move. */
  followBoard() {
    const { board } = this, hasMoved = this.latest !== board.latest;
    this.latest = board.latest;
    if (!this.cell.isConnected) {
      // A browser moves a tap to the nearest thing that takes the focus, so every cell must take it.
      for (const cell of board.cells) cell.tabIndex = -1;
      this.put(board.latest);
    } else if (hasMoved && !this.isInSight()) {
      if (document.activeElement === this.cell) this.focus();
      else this.put(board.latest);
    }
    this.aim(this.column);
  }

  isInSight() {
    const box = this.cell.getBoundingClientRect(), frame = this.board.frame.getBoundingClientRect();
    return box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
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
    this.cell.tabIndex = -1;
    this.cell = cell;
    cell.tabIndex = 0;
  }

  focus(cell = this.board.latest) {
    this.put(cell);
    cell.focus({ preventScroll: true });
    this.board.reveal(cell);
  }
}
