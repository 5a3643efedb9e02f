import { byId, element } from "../../formats/html/assets/dom.js";
import { Colours } from "./colours.js";
import { excerpt, gameStarts, lineAt, offsetOf } from "./excerpt.js";

// As in gui.css.
const LINE_HEIGHT = 20;

/**
 * The script, with its diagnostics at their lines.
 * The text box is transparent, over a coloured copy of the lines that are in sight.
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
    /** The box's lines, and the number of the first. */
    this.lines = [""];
    this.firstLine = 1;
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
    this.lines = this.box.value.split("\n");
    const lastLine = this.firstLine + this.lines.length - 1;
    byId("editor").style.setProperty("--digits", `${Math.max(2, `${lastLine}`.length)}`);
    byId("excerpt").hidden = !this.above && !this.below;
    this.paint();
  }

  /** @param {number} line */
  reveal(line) {
    const top = LINE_HEIGHT * (line - this.firstLine), { scrollTop, clientHeight } = this.box;
    if (top < scrollTop || top + 2 * LINE_HEIGHT > scrollTop + clientHeight) this.box.scrollTop = top - clientHeight / 2;
    this.paint();
  }

  /** @param {number} line */
  scrollTo(line) {
    this.fill(offsetOf(this.whole, line));
    this.box.scrollTop = LINE_HEIGHT * (line - this.firstLine);
    this.paint();
  }

  paint() {
    const { scrollTop, scrollLeft, clientHeight } = this.box, first = Math.floor(scrollTop / LINE_HEIGHT);
    const shown = this.lines.slice(Math.max(0, first - 1), first + clientHeight / LINE_HEIGHT + 2), base = Math.max(0, first - 1);
    const severity = (/** @type {number} */ index) => this.diagnostics.find(({ line }) => line === this.firstLine + base + index)?.severity ?? "";
    byId("gutter").replaceChildren(...shown.map((_, index) => element("div", { class: severity(index) }, `${this.firstLine + base + index}`)));
    byId("colours").replaceChildren(...this.colours.spans(shown, base).map((spans, index) => element("div", { class: severity(index) }, ...spans)));
    byId("gutter").style.translate = `0 ${base * LINE_HEIGHT - scrollTop}px`;
    byId("colours").style.translate = `${-scrollLeft}px ${base * LINE_HEIGHT - scrollTop}px`;
  }

  /** @param {Diagnostic[]} diagnostics @param {string[]} advice */
  report(diagnostics, advice) {
    this.diagnostics = diagnostics;
    this.paint();
    byId("diagnostics").replaceChildren(...diagnostics.map((each) => this.item(each)), ...advice.map((words) => element("li", {}, words)));
  }

  /** @param {Diagnostic} diagnostic */
  item(diagnostic) {
    const { line, severity, message, help, fix } = diagnostic;
    const button = element("button", { class: severity }, element("strong", {}, `Line ${line}, ${severity}: `),
      message, element("div", { class: "soft" }, help ?? ""));
    button.onclick = () => {
      this.box.focus();
      this.box.setSelectionRange(...this.range(line, diagnostic));
      this.reveal(line);
    };
    if (!fix) return element("li", {}, button);
    const mend = element("button", { class: "fix", "aria-label": `Fix line ${line}` }, "Fix");
    // After an edit, the fix would be for another text.
    mend.onclick = () => this.diagnostics.includes(diagnostic) && this.type(...this.range(line, fix), fix.text);
    return element("li", {}, button, mend);
  }

  /** Where a stretch of a line is in the box, which gets that line if it lacks it.
   * @param {number} line @param {{column: number, length: number}} stretch @returns {[number, number]} */
  range(line, { column, length }) {
    if (!(line - this.firstLine in this.lines)) this.scrollTo(line);
    const start = offsetOf(this.whole, line) - this.above.length, characters = [...(this.lines[line - this.firstLine] ?? "")];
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
