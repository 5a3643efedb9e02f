import { byId, setText } from "../../formats/html/assets/dom.js";
import { Problem, ask, isServerGone } from "./requests.js";

/** @typedef {{script: string, game: number | null, title: string, words: string}} Draft */

const LINES_WORTH_KEEPING = 3;

/** Whether most of a script's lines are gone, as when another is pasted over it. @param {string} old @param {string} script */
function isOverwritten(old, script) {
  const linesOf = (/** @type {string} */ text) => new Set(text.split("\n").map((line) => line.trim()).filter(Boolean));
  const before = [...linesOf(old)], after = linesOf(script), gone = before.filter((line) => !after.has(line)).length;
  return gone >= Math.max(LINES_WORTH_KEEPING, before.length / 2);
}

/** Keeps one script in the state folder as it changes. Only its latest draft is sent. */
export class Autosave {
  /** @param {Source} source @param {() => void} onKept */
  constructor({ name = "", key, version, origin, script }, onKept) {
    this.name = name;
    this.slot = { key, version, origin };
    /** What the slot holds. */
    this.kept = script;
    this.onKept = onKept;
    /** @type {Draft | null} */
    this.draft = null;
    /** Whether the script has changed since it was opened. */
    this.isUsed = false;
    this.sending = Promise.resolve();
    byId("unkept").hidden = true;
  }

  /** Saves the draft, and gives whether nothing is left unsaved. @param {Draft} [draft] */
  async keep(draft) {
    // An emptied box is not worth the game that it would replace.
    if (draft?.script.trim()) Object.assign(this, { draft, isUsed: true });
    await (this.sending = this.sending.then(() => this.send()));
    return !this.draft;
  }

  async send() {
    const { draft, name } = this;
    if (!draft) return;
    try {
      // A script that was written over stays in its slot, and its successor gets another.
      const slot = isOverwritten(this.kept, draft.script) ? undefined : this.slot;
      this.slot = { origin: slot?.origin, ...(await ask("keep", { ...draft, ...slot, name })) };
      this.kept = draft.script;
      if (this.draft === draft) this.draft = null;
      byId("unkept").hidden = true;
      this.onKept();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      setText("unkept", error.message);
      byId("unkept").hidden = isServerGone();
    }
  }
}
