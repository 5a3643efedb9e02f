// The script beside the board, with its diagnostics at their lines.
class Editor {
  constructor(onEdit) {
    this.box = byId("script");
    this.box.oninput = () => {
      this.numberLines([]);
      onEdit();
    };
    this.box.onscroll = () => (byId("gutter").scrollTop = this.box.scrollTop);
  }

  get text() {
    return this.box.value;
  }

  set text(script) {
    if (script === this.box.value) return;
    this.box.value = script;
    this.numberLines([]);
    this.box.scrollTop = this.box.scrollHeight;
  }

  numberLines(diagnostics) {
    const numbers = this.text.split("\n").map((_, index) => index + 1).join("\n");
    const marks = diagnostics.map(({ line, severity }) =>
      element("b", { class: severity, style: `top: ${8 + 20 * (line - 1)}px` }, line));
    byId("gutter").replaceChildren(numbers, ...marks);
    this.box.onscroll();
  }

  report(diagnostics, advice) {
    this.numberLines(diagnostics);
    const items = diagnostics.map((diagnostic) => {
      const { line, severity, message, help } = diagnostic;
      const button = element("button", { class: severity }, element("strong", {}, `Line ${line}, ${severity}: `),
        message, element("div", { class: "soft" }, help ?? ""));
      button.onclick = () => this.select(diagnostic);
      return button;
    });
    byId("diagnostics").replaceChildren(...[...items, ...advice].map((item) => element("li", {}, item)));
  }

  select({ line, column, length }) {
    const lines = this.text.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    // Columns count characters, but a selection counts UTF-16 units.
    const offset = (count) => start + [...(lines[line - 1] ?? "")].slice(0, count).join("").length;
    this.box.focus();
    this.box.setSelectionRange(offset(column - 1), offset(column - 1 + length));
    this.box.scrollTop = 20 * (line - 3);
  }
}
