import { byId, element } from "../../formats/assets/dom.js";

// As in gui.css.
const LINE_HEIGHT = 20;
const TAKES_TEXT = ["NOTE", "TAG", "PLAYER_NAME", "ROW", "PLAYER_SIGN"];

/**
 * The script, with its diagnostics at their lines.
 * The text box is transparent, over a coloured copy of the lines that are in sight.
 */
export class Editor {
  /** @param {Usage[]} statements */
  constructor(statements) {
    this.box = /** @type {HTMLTextAreaElement} */ (byId("script"));
    this.keywords = new Set(statements.map(({ form }) => form.split(" ")[0]));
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
    this.changed();
    this.reveal(script.slice(0, end).split("\n").length);
  }

  /** The number of the game that the caret is in. */
  get game() {
    const end = `${this.text}\n`.indexOf("\n", this.box.selectionEnd);
    return this.text.slice(0, end).match(/^[^\S\n]*GAME\b/gim)?.length ?? 1;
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
    byId("colours").replaceChildren(...shown.map((line, index) => element("div", { class: severity(index) }, ...this.coloured(line))));
    byId("gutter").style.translate = `0 ${base * LINE_HEIGHT - scrollTop}px`;
    byId("colours").style.translate = `${-scrollLeft}px ${base * LINE_HEIGHT - scrollTop}px`;
  }

  /** Only the colours are guessed here; the server says what a line means. @param {string} line */
  coloured(line) {
    const [head, word] = /** @type {RegExpMatchArray} */ (line.match(/^\s*(\w*)/)), keyword = word.toUpperCase();
    const rest = line.slice(head.length), isText = TAKES_TEXT.includes(keyword);
    // In a text, a # starts a comment only as a word of its own, and a sign may be a # itself.
    const code = keyword === "PLAYER_SIGN" ? /^\s*\d*\s*("(\\.|[^"\\])*"|\S)?[^#]*/ : isText ? /^(\s*\S*\s*)??"(\\.|[^"\\])*"\s*|^.*?(?=\s#(\s|$)|$)/ : /^[^#]*/;
    const values = rest.match(code)?.[0] ?? rest;
    return [
      element("span", { class: this.keywords.has(keyword) ? "keyword" : "" }, head),
      element("span", { class: isText ? "text" : "" }, values),
      element("span", { class: "comment" }, rest.slice(values.length)),
    ];
  }

  /** @param {Diagnostic[]} diagnostics @param {string[]} advice */
  report(diagnostics, advice) {
    this.diagnostics = diagnostics;
    this.paint();
    const items = diagnostics.map((diagnostic) => {
      const { line, severity, message, help } = diagnostic;
      const button = element("button", { class: severity }, element("strong", {}, `Line ${line}, ${severity}: `),
        message, element("div", { class: "soft" }, help ?? ""));
      button.onclick = () => this.select(diagnostic);
      return button;
    });
    byId("diagnostics").replaceChildren(...[...items, ...advice].map((item) => element("li", {}, item)));
  }

  /** @param {Diagnostic} diagnostic */
  select({ line, column, length }) {
    const start = this.lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    // Columns count characters, but a selection counts UTF-16 units.
    const offset = (/** @type {number} */ count) => start + [...(this.lines[line - 1] ?? "")].slice(0, count).join("").length;
    this.box.focus();
    this.box.setSelectionRange(offset(column - 1), offset(column - 1 + length));
    this.reveal(line);
  }
}
