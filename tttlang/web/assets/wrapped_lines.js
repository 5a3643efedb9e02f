import { byId, element } from "../../formats/html/assets/dom.js";

/** A copy of a text box's lines that lies beneath it, wrapped as they are. It knows where each line is. */
export class WrappedLines {
  /** @param {HTMLTextAreaElement} box */
  constructor(box) {
    this.box = box;
    this.sheet = byId("colours");
    /** @type {string[]} */
    this.lines = [];
    /** @type {HTMLElement[]} */
    this.rows = [];
  }

  /** Takes up the box's text, and makes again only the rows that differ. */
  update() {
    const old = this.lines, lines = (this.lines = this.box.value.split("\n")), most = Math.min(old.length, lines.length);
    let start = 0, kept = 0;
    while (start < most && old[start] === lines[start]) start++;
    while (kept < most - start && old.at(-1 - kept) === lines.at(-1 - kept)) kept++;
    const rows = lines.slice(start, lines.length - kept).map((line) => element("div", {}, line)), fragment = new DocumentFragment();
    for (const row of rows) fragment.append(row);
    for (const row of this.rows.slice(start, old.length - kept)) row.remove();
    this.sheet.insertBefore(fragment, this.rows[old.length - kept] ?? null);
    this.rows = this.rows.slice(0, start).concat(rows, this.rows.slice(old.length - kept));
  }

  /** Follows the box's width and scrolling, and gives the indexes of the first line in sight and of the one after the last. */
  align() {
    const { scrollTop, clientHeight, clientWidth } = this.box;
    Object.assign(this.sheet.style, { width: `${clientWidth}px`, translate: `0 ${-scrollTop}px` });
    return [Math.max(0, this.countAbove(scrollTop) - 1), this.countAbove(scrollTop + clientHeight)];
  }

  /** How many lines start above this height. @param {number} height */
  countAbove(height) {
    let [low, high] = [0, this.rows.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.rows[middle].offsetTop < height) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
