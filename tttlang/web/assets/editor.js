import { byId, element } from "../../formats/html/assets/dom.js";
import { Colours } from "./colours.js";
import { excerpt, gameStarts, lineAt, offsetOf } from "./excerpt.js";
import { WrappedLines } from "./wrapped_lines.js";

/**
 * The script, with its diagnostics at their lines.
 * The text box is transparent, over a copy of its lines, in which those in sight are coloured.
 */
export class Editor {
  /** @param {Usage[]} statements */
  constructor(statements) {
    this.box = /** @type {HTMLTextAreaElement} */ (byId("script"));
    this.colours = new Colours(() => this.paint());
    this.whole = "";
    /** What the box leaves out of a long script. */
    this.above = "";
    this.below = "";
    this.copy = new WrappedLines(this.box);
    /** The numbers of the box's first line, and of the line of the move shown or 0. */
    this.firstLine = 1;
    this.moveLine = 0;
    /** @type {Diagnostic[]} */
    this.diagnostics = [];
    this.box.addEventListener("input", () => {
      this.whole = this.above + this.box.value + this.below;
      this.diagnostics = [];
      this.changed();
    });
    this.box.onscroll = () => this.paint();
    new ResizeObserver(() => this.paint()).observe(this.box);
    byId("statements").append(...statements.flatMap(({ form, example, meaning }) =>
      [element("dt", { title: example }, form), element("dd", {}, meaning)]));
  }

  get text() {
    return this.whole;
  }

  /** Replaces the script, puts the caret after what differs, and brings that into sight. */
  set text(script) {
    const old = this.whole;
    if (script === old) return;
    let start = 0, kept = 0;
    while (start < old.length && old[start] === script[start]) start++;
    while (kept < Math.min(old.length, script.length) - start && old.at(-1 - kept) === script.at(-1 - kept)) kept++;
    const end = script.length - kept;
    this.whole = script;
    this.diagnostics = [];
    this.fill(end);
    this.reveal(lineAt(script, end));
  }

  /** The number of the game that the caret is in. */
  get game() {
    const end = `${this.whole}\n`.indexOf("\n", this.above.length + this.box.selectionEnd);
    return gameStarts(this.whole.slice(0, end)).length || 1;
  }

  get caretLine() {
    return lineAt(this.whole, this.above.length + this.box.selectionEnd);
  }

  get gameUpToCaret() {
    const text = this.box.value.slice(0, this.box.selectionEnd);
    return text.slice(gameStarts(text).at(-1));
  }

  /** Gives the box the games around this offset, and puts the caret there. @param {number} offset */
  fill(offset) {
    const { box, whole } = this, [start, end] = excerpt(whole, offset), top = box.scrollTop;
    Object.assign(this, { above: whole.slice(0, start), below: whole.slice(end), firstLine: lineAt(whole, start) });
    box.value = whole.slice(start, end);
    box.setSelectionRange(offset - start, offset - start);
    box.scrollTop = top;
    box.dispatchEvent(new Event("replaced"));
    this.changed();
  }

  changed() {
    this.copy.update();
    const lastLine = this.firstLine + this.copy.lines.length - 1;
    byId("editor").style.setProperty("--digits", `${Math.max(2, `${lastLine}`.length)}`);
    byId("excerpt").hidden = !this.above && !this.below;
    this.paint();
  }

  /** Marks the line of the move shown, and brings it into sight unless the user is typing. @param {number} line */
  follow(line) {
    if (line === this.moveLine) return;
    this.moveLine = line;
    if (document.activeElement === this.box) this.paint();
    else this.reveal(line);
  }

  /** @param {number} line */
  reveal(line) {
    const row = this.copy.rows[line - this.firstLine], { scrollTop, clientHeight } = this.box;
    const isHidden = row && (row.offsetTop < scrollTop || row.offsetTop + row.offsetHeight > scrollTop + clientHeight);
    if (isHidden) this.box.scrollTop = row.offsetTop - clientHeight / 2;
    this.paint();
  }

  /** @param {number} line */
  scrollTo(line) {
    this.fill(offsetOf(this.whole, line));
    this.box.scrollTop = this.copy.rows[line - this.firstLine]?.offsetTop ?? 0;
    this.paint();
  }

  paint() {
    const [first, end] = this.copy.align();
    this.colours.spans(this.copy.lines.slice(first, end), first).forEach((spans, index) => {
      const row = this.copy.rows[first + index], number = this.firstLine + first + index;
      row.replaceChildren(...spans);
      row.dataset.line = `${number}`;
      row.className = this.diagnostics.find(({ line }) => line === number)?.severity ?? "";
    });
    this.copy.sheet.querySelector(".shown")?.classList.remove("shown");
    this.copy.rows[this.moveLine - this.firstLine]?.classList.add("shown");
  }

  /** Lists the diagnostics, and puts the first error beside the board. @param {Diagnostic[]} diagnostics @param {string[]} advice */
  report(diagnostics, advice) {
    this.diagnostics = diagnostics;
    this.paint();
    const error = diagnostics.find(({ severity }) => severity === "error");
    byId("broken").replaceChildren(...(error ? [this.link(error)] : []));
    byId("diagnostics").replaceChildren(...diagnostics.map((each) => this.item(each)), ...advice.map((words) => element("li", {}, words)));
  }

  /** A button that gives a diagnostic, and goes to its place in the script. @param {Diagnostic} diagnostic */
  link(diagnostic) {
    const { line, severity, message, help } = diagnostic;
    const button = element("button", { class: severity }, element("strong", {}, `Line ${line}, ${severity}: `),
      message, element("div", { class: "soft" }, help ?? ""));
    button.onclick = () => {
      this.box.focus();
      this.box.setSelectionRange(...this.range(line, diagnostic));
      this.reveal(line);
    };
    return button;
  }

  /** @param {Diagnostic} diagnostic */
  item(diagnostic) {
    const { line, fix } = diagnostic, button = this.link(diagnostic);
    if (!fix) return element("li", {}, button);
    const mend = element("button", { class: "fix", "aria-label": `Fix line ${line}` }, "Fix");
    // After an edit, the fix would be for another text.
    mend.onclick = () => this.diagnostics.includes(diagnostic) && this.type(...this.range(line, fix), fix.text);
    return element("li", {}, button, mend);
  }

  /** Where a stretch of a line is in the box, which gets that line if it lacks it.
   * @param {number} line @param {{column: number, length: number}} stretch @returns {[number, number]} */
  range(line, { column, length }) {
    if (!(line - this.firstLine in this.copy.lines)) this.scrollTo(line);
    const start = offsetOf(this.whole, line) - this.above.length, characters = [...(this.copy.lines[line - this.firstLine] ?? "")];
    // Columns count characters, but a selection counts UTF-16 units.
    const offset = (/** @type {number} */ count) => start + characters.slice(0, count).join("").length;
    return [offset(column - 1), offset(column - 1 + length)];
  }

  /** Replaces a stretch of the box, as if the user had typed the text. @param {number} start @param {number} end @param {string} text */
  type(start, end, text) {
    this.box.focus();
    this.box.setRangeText(text, start, end, "end");
    this.box.dispatchEvent(new Event("input"));
  }
}
