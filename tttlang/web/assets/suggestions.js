import { byId, element } from "../../formats/html/assets/dom.js";
import { Editor } from "./editor.js";
import { ask } from "./requests.js";

/** Offers what may come next, below the script. Tab takes the first, and Esc puts them away. */
export class Suggestions {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.row = byId("suggestions");
    this.request = new AbortController();
    editor.box.addEventListener("input", () => this.offer());
    for (const type of ["blur", "pointerdown", "replaced"]) editor.box.addEventListener(type, () => this.dismiss());
    editor.box.addEventListener("keydown", (event) => {
      const first = this.row.querySelector("button");
      if (event.key !== "Tab" || event.shiftKey || !first) return this.dismiss();
      event.preventDefault();
      first.click();
    });
    // The caret stays in the script.
    this.row.onmousedown = (event) => event.preventDefault();
  }

  dismiss() {
    this.request.abort();
    this.row.replaceChildren();
  }

  async offer() {
    this.dismiss();
    const { editor } = this, caret = editor.box.selectionEnd, text = editor.gameUpToCaret;
    if (/(^|\n)[^\S\n]*$/.test(text) || /\S/.test(editor.box.value[caret] ?? "")) return;
    const answer = await ask("suggest", { text }, (this.request = new AbortController()).signal).catch(() => null);
    if (!answer) return;
    this.row.replaceChildren(...answer.suggestions.filter((each) => each.text !== answer.word).map((each) => {
      const button = element("button", { title: each.meaning, tabindex: -1 }, each.text);
      button.onclick = () => editor.type(caret - answer.word.length, caret, each.text);
      return button;
    }));
  }
}
