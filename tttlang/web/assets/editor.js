import { byId, element } from "../../formats/assets/dom.js";
import { Colours } from "./colours.js";

// As in gui.css.
const LINE_HEIGHT = 20;
const GAME_LINE = /^[^\S\n]*GAME\b/gim;

/**
 * The script, with its diagnostics at their lines.
 * The text box is transparent, over a coloured copy of the lines that are in sight.
 */
export class Editor {
  /** @param {Usage[]} statements */
  constructor(statements) {
    this.box = /** @type {HTMLTextAreaElement} */ (byId("script"));
    this.colours = new Colours(() => this.paint());
    this.lines = [""];
    /** @type {Diagnostic[]} */
    this.diagnostics = [];
    this.box.addEventListener("input", () => this.changed());
    this.box.onscroll = () => this.paint();
    new ResizeObserver(() => this.paint()).observe(this.box);
    byId("statements").append(...statements.flatMap(({ form, example, meaning }) =>
      [element("dt", { title: example }, form), element("dd", {}, meaning)]));
  }

  get text() {
    return this.box.value;
  }

  /** Puts the caret after what differs, and brings that into sight. */
  set text(script) {
    const old = this.box.value;
    if (script === old) return;
    let start = 0, kept = 0;
    while (start < old.length && old[start] === script[start]) start++;
    while (kept < Math.min(old.length, script.length) - start && old.at(-1 - kept) === script.at(-1 - kept)) kept++;
    const top = this.box.scrollTop, end = script.length - kept;
    this.box.value = script;
    this.box.setSelectionRange(end, end);
    this.box.scrollTop = top;
    this.box.dispatchEvent(new Event("replaced"));
    this.changed();
    this.reveal(script.slice(0, end).split("\n").length);
  }

  /** The number of the game that the caret is in. */
  get game() {
    const end = `${this.text}\n`.indexOf("\n", this.box.selectionEnd);
    return this.text.slice(0, end).match(GAME_LINE)?.length ?? 1;
  }

  get gameUpToCaret() {
    const text = this.text.slice(0, this.box.selectionEnd);
    return text.slice([...text.matchAll(GAME_LINE)].at(-1)?.index);
  }

  changed() {
    this.lines = this.text.split("\n");
    this.diagnostics = [];
    byId("editor").style.setProperty("--digits", `${Math.max(2, `${this.lines.length}`.length)}`);
    this.paint();
  }

  /** @param {number} line */
  reveal(line) {
    const top = LINE_HEIGHT * (line - 1), { scrollTop, clientHeight } = this.box;
    if (top < scrollTop || top + 2 * LINE_HEIGHT > scrollTop + clientHeight) this.box.scrollTop = top - clientHeight / 2;
    this.paint();
  }

  /** @param {number} line */
  scrollTo(line) {
    this.box.scrollTop = LINE_HEIGHT * (line - 1);
    this.paint();
  }

  paint() {
    const { scrollTop, scrollLeft, clientHeight } = this.box, first = Math.floor(scrollTop / LINE_HEIGHT);
    const shown = this.lines.slice(Math.max(0, first - 1), first + clientHeight / LINE_HEIGHT + 2), base = Math.max(0, first - 1);
    const severity = (/** @type {number} */ index) => this.diagnostics.find(({ line }) => line === base + index + 1)?.severity ?? "";
    byId("gutter").replaceChildren(...shown.map((_, index) => element("div", { class: severity(index) }, `${base + index + 1}`)));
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

  /** @param {number} line @param {{column: number, length: number}} stretch @returns {[number, number]} */
  range(line, { column, length }) {
    const start = this.lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    // Columns count characters, but a selection counts UTF-16 units.
    const offset = (/** @type {number} */ count) => start + [...(this.lines[line - 1] ?? "")].slice(0, count).join("").length;
    return [offset(column - 1), offset(column - 1 + length)];
  }

  /** As if the user had typed it. @param {number} start @param {number} end @param {string} text */
  type(start, end, text) {
    this.box.focus();
    this.box.setRangeText(text, start, end, "end");
    this.box.dispatchEvent(new Event("input"));
  }
}
