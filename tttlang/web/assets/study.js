import { setText } from "../../formats/html/assets/dom.js";
import { gameTitle, playerWords } from "../../formats/html/assets/names.js";
import { Replay } from "../../formats/html/assets/replay.js";
import { Tree, choicesTo, routeTo } from "../../formats/html/assets/tree.js";
import { Autosave } from "./autosave.js";
import { Editor } from "./editor.js";
import { UndoHistory } from "./history.js";
import { showError, showNotice, stoppable } from "./messages.js";
import { ask } from "./requests.js";
import { Visit, signature } from "./visit.js";

const PAUSE_BETWEEN_BOTS = 300;
const PAUSE_AFTER_TYPING = 200;
const PAUSE_BEFORE_BUSY = 400;
/** @type {State} */
const NOT_RUN = {
  script: "", game: 1, line: 1, games: [], view: null, route: null, playable: false, bots: [], undo: false, advice: [], diagnostics: [],
  move_lines: [], explanations: {}, rewritten: "",
};

/**
 * The script that the page is working on. The text in the editor is the truth, and the board
 * shows what the server made of it. Changes wait their turn, so none is ever dropped. Bots think
 * only while no change waits.
 */
export class Study extends EventTarget {
  /** @param {Editor} editor @param {Replay} replay */
  constructor(editor, replay) {
    super();
    this.editor = editor;
    this.replay = replay;
    this.state = NOT_RUN;
    /** The text that `state` came of. Null if the script is yet to be run. @type {string | null} */
    this.ran = null;
    /** The game to show; null is the last. @type {number | null} */
    this.game = null;
    /** The position to show after the next run. @type {number[] | "end" | undefined} */
    this.wanted = undefined;
    this.seed = 0;
    /** Whether bots move without being told to. */
    this.running = false;
    this.history = new UndoHistory({ script: "", game: null });
    this.autosave = new Autosave({ script: "" }, () => {});
    this.queue = Promise.resolve();
    this.waiting = 0;
    this.request = new AbortController();
    this.botSearch = new AbortController();
    /** Ends when the bots have made their moves, or were stopped. */
    this.botsTurn = Promise.resolve();
    this.visit = new Visit();
    this.typingTimer = 0;
    editor.box.addEventListener("input", () => this.onInput());
    editor.box.addEventListener("blur", () => this.writeInBotMoves());
    addEventListener("pagehide", () => this.remember());
    document.addEventListener("visibilitychange", () => this.typingTimer && this.keep());
  }

  get isFresh() {
    return this.ran === this.editor.text;
  }

  get isPlayable() {
    return this.state.playable && this.isFresh;
  }

  /** The fields with which every request about this game starts. */
  get gameFields() {
    return { script: this.state.script, game: this.state.game, seed: this.seed };
  }

  /** The fields with which every request about the position shown starts. */
  get positionFields() {
    return { ...this.gameFields, route: routeTo(this.replay.node) };
  }

  /** Ends the visit if the board has moved on. Each drawing of the board begins with this. */
  followBoard() {
    const { tree, node } = this.replay, { game, playable } = this.state;
    const key = tree && playable ? `${game} ${tree.mover(node)} ${node.id in tree.view.endings} ${signature(tree.view, choicesTo(node))}` : "";
    if (key !== this.visit.key) this.beginVisit(key);
  }

  beginVisit(key = "") {
    const old = this.visit;
    this.visit = new Visit(key);
    old.end();
  }

  /** Waits for what has been typed and clicked, and for the bots' answers to that. */
  async personsTurn() {
    await (this.isFresh ? this.queue : this.enqueue());
    const { replay, state } = this, hasPerson = state.bots.length < (state.view?.players.length ?? 0);
    if (hasPerson && replay.node === replay.tree?.end) await this.botsTurn;
    if (this.waiting) await this.personsTurn();
  }

  /** The number of the bot whose turn it is at the end of the main line, or 0. */
  get dueBot() {
    const { tree } = this.replay;
    const mover = this.isPlayable && tree && !tree.view.endings[tree.end.id] ? tree.mover(tree.end) : 0;
    return this.state.bots.includes(mover) ? mover : 0;
  }

  /** Keeps all that has been typed and clicked. */
  async settle() {
    if (this.typingTimer) this.keep();
    if (this.isFresh) await this.queue;
    await this.autosave.keep();
  }

  /** Leaves this script for another, once it is kept. Gives whether it did. @param {Source} source */
  async loadScript(source) {
    await this.settle();
    this.interrupt();
    if (!(await this.autosave.keep()) && !confirm("This game could not be kept. Leave it all the same?")) return false;
    const { script, game = null, route, running = false, seed = Math.floor(Math.random() * 2 ** 32) } = source;
    this.autosave = new Autosave(source, () => this.remember());
    if (!source.isUndoable) this.history = new UndoHistory({ script: source.original ?? script, game });
    if (source.isUndoable || source.original) this.history.add({ script, game }, "click");
    this.editor.text = script;
    this.beginVisit();
    showNotice("");
    setText("rewritten", "");
    Object.assign(this, { game, seed, running, ran: null, wanted: route ?? "end" });
    this.dispatchEvent(new Event("source"));
    if (source.unkept) this.keep();
    await this.enqueue();
    return true;
  }

  /** Shows another game of the script. @param {number} game */
  pick(game) {
    Object.assign(this, { running: false });
    return this.enqueue(async (signal) => {
      Object.assign(this, { game, ran: null, wanted: "end" });
      await this.run(signal);
      this.editor.scrollTo(this.state.line);
    });
  }

  /**
   * Queues work, which runs after the changes before it, once the script has been run as it stands.
   * @param {(signal: AbortSignal) => Promise<void> | void} [work]
   */
  enqueue(work) {
    this.botSearch.abort();
    this.waiting++;
    const turn = () => stoppable(async (signal, doing) => {
      setTimeout(doing, PAUSE_BEFORE_BUSY, "Running the script");
      if (!this.isFresh) await this.run(signal);
      await work?.(signal);
    }, (this.request = new AbortController()));
    const done = this.queue.then(turn).catch(showError).finally(() => {
      if (!--this.waiting) this.letBotsMove();
      this.dispatchEvent(new Event("change"));
    });
    this.queue = done.catch(reportError);
    return done;
  }

  /**
   * Asks the server for a change, and shows the result. Only work in the queue may call this.
   * @param {Change} action @param {object} fields @param {AbortSignal} signal
   * @param {import("./history.js").Cause} cause
   */
  async change(action, fields, signal, cause = "click") {
    const state = await ask(action, { ...this.gameFields, ...fields }, signal);
    this.history.notePosition(this.game, routeTo(this.replay.node));
    const isChanged = state.script !== this.editor.text;
    this.editor.text = this.ran = state.script;
    this.history.add({ script: state.script, game: state.game }, cause);
    this.showState(state, cause === "note" ? undefined : state.route ?? undefined);
    if (isChanged) this.keep();
    if (state.words) showNotice(state.words, { kind: "answer" });
  }

  /** @param {AbortSignal} signal */
  async run(signal) {
    const script = this.editor.text;
    try {
      const state = await ask("run", { script, game: this.game, seed: this.seed }, signal);
      this.ran = script;
      this.showState(state, this.wanted ?? (state.game === this.state.game ? undefined : "end"));
      this.wanted = undefined;
    } catch (error) {
      if (script === this.editor.text) this.showState({ ...NOT_RUN, game: this.game ?? 0, games: this.state.games });
      throw error;
    }
    if (document.activeElement !== this.editor.box) this.writeInBotMoves();
    if (this.autosave.isUsed) this.keep();
  }

  /** @param {State} state @param {number[] | "end"} [route] */
  showState(state, route) {
    const { replay } = this, wasAtEnd = !replay.tree || replay.node === replay.tree.end;
    Object.assign(this, { state, game: state.game || null });
    this.editor.report(state.diagnostics, state.advice);
    this.dispatchEvent(new Event("state"));
    if (state.view) {
      const tree = new Tree(state.view);
      const node = Array.isArray(route) ? tree.follow(route) : route || wasAtEnd ? tree.end : tree.nearest(replay.node);
      replay.show(tree, node, state.bots);
    } else if (replay.tree && this.wanted !== "end" && (state.diagnostics.length || !this.isFresh)) {
      replay.draw(); // The last good board stays while the script is being mended.
    } else replay.showNothing(this.isFresh ? "The script has no game to show." : "The script has not been run.");
    this.remember();
  }

  /** Writes in what came of the script's bots and its draw. That waits while the user types, and after an undo. */
  writeInBotMoves() {
    if (!this.isFresh || this.state.script === this.ran || this.history.has(1)) return;
    const { script, diagnostics, advice, rewritten } = this.state, words = rewritten && `${rewritten} Ctrl-Z shows your own lines again.`;
    this.editor.text = this.ran = script;
    this.editor.report(diagnostics, advice);
    this.history.add({ script, game: this.game }, "click");
    this.keep();
    setText("rewritten", words);
    if (words) showNotice(rewritten, { kind: "answer" });
  }

  /** Adds comment lines at the end of the script, which takes no server. @param {string} text */
  addComment(text) {
    this.editor.text = `${this.editor.text.replace(/\n?$/, "\n")}${text.replace(/^/gm, "# ")}\n`;
    this.history.add({ script: this.editor.text, game: this.game }, "click");
    this.keep();
  }

  onInput() {
    this.interrupt();
    setText("rewritten", "");
    Object.assign(this, { running: false, game: this.editor.game, ran: null });
    this.history.add({ script: this.editor.text, game: this.game }, "typing");
    this.dispatchEvent(new Event("change"));
    this.typingTimer = setTimeout(() => {
      this.typingTimer = 0;
      this.keep();
      this.enqueue();
    }, PAUSE_AFTER_TYPING);
  }

  /** Undoes a change to the script, or with 1 redoes one. @param {number} direction */
  async stepHistory(direction) {
    if (this.isFresh) await this.queue;
    if (this.isFresh) this.history.notePosition(this.game, routeTo(this.replay.node));
    const version = this.history.step(direction);
    if (!version) return;
    this.interrupt();
    this.editor.text = version.script;
    setText("rewritten", "");
    Object.assign(this, { running: false, game: version.game, wanted: version.route, ran: null });
    this.keep();
    await this.enqueue();
  }

  interrupt() {
    clearTimeout(this.typingTimer);
    this.typingTimer = 0;
    this.request.abort();
    this.botSearch.abort();
  }

  letBotsMove() {
    if (!this.running || !this.dueBot) return;
    this.botsTurn = stoppable(async (signal, doing) => {
      while (this.dueBot && this.state.view) {
        doing(`${playerWords(this.state.view, this.dueBot)} is thinking`);
        await new Promise((done) => setTimeout(done, PAUSE_BETWEEN_BOTS));
        await this.change("bot", {}, signal, "bot");
      }
    }, (this.botSearch = new AbortController())).catch(showError);
  }

  keep() {
    const { view, games, playable } = this.state;
    const title = view ? gameTitle(view) : "A script";
    const facts = [games.length > 1 && `Game ${this.state.game} of ${games.length}`, view?.rule, playable ? view?.result : "It has an error"];
    const script = this.isFresh && !this.history.has(1) ? this.state.script : this.editor.text;
    this.autosave.keep({ script, game: this.game, title, words: facts.filter(Boolean).join(". ") });
    this.dispatchEvent(new Event("work"));
  }

  /** Stores what a reload of this tab needs. */
  remember() {
    const { game, seed, running, autosave: { name, slot, draft } } = this;
    const route = this.replay.tree && this.replay.node !== this.replay.tree.end ? routeTo(this.replay.node) : undefined;
    const source = { ...slot, name, game, seed, running, route, unkept: Boolean(draft || this.typingTimer) };
    try {
      sessionStorage.setItem("study", JSON.stringify({ ...source, script: this.editor.text }));
    } catch {
      sessionStorage.removeItem("study"); // It is too long, but Recent has it.
    }
  }
}
