import { byId, setText } from "../../formats/assets/dom.js";
import { Problem, ask } from "./requests.js";

/** @typedef {{script: string, game: number | null, title: string, words: string}} Draft */

/** Keeps one script in the state folder as it changes. Only its latest draft is sent. */
export class Keeper {
  /** @param {Source} source @param {() => void} onKept */
  constructor({ name = "", key, version }, onKept) {
    this.name = name;
    this.slot = { key, version };
    this.onKept = onKept;
    /** @type {Draft | null} */
    this.draft = null;
    /** Whether the script has changed since it was opened. */
    this.isUsed = false;
    this.sending = Promise.resolve();
    byId("unkept").hidden = true;
  }

  /** Gives whether all is kept. @param {Draft} [draft] */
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
      this.slot = await ask("keep", { ...draft, ...this.slot, name });
      if (this.draft === draft) this.draft = null;
      byId("unkept").hidden = true;
      this.onKept();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      setText("unkept", error.message);
      byId("unkept").hidden = !byId("gone").hidden;
    }
  }
}
