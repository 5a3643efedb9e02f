import { byId, fieldById, setText } from "../../formats/html/assets/dom.js";
import { cellName } from "../../formats/html/assets/names.js";
import { routeTo } from "../../formats/html/assets/tree.js";
import { enable } from "./buttons.js";
import { isBusy, isConfirmed, showNotice, showRemark, shownNotice, stopAll } from "./messages.js";
import { Problem, isServerGone } from "./requests.js";
import { Study } from "./study.js";

/** Moves, and the buttons that change the game. Each acts on the position that is shown. */
export class Play {
  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    this.replay = study.replay;
    /** Notes that were typed and are not in the script yet. @type {{route: number[], note: string, isSent?: boolean}[]} */
    this.drafts = [];
    /** A note that no script can hold stays in its box, to be mended. */
    this.refused = { place: "", note: "" };
    byId("undo").onclick = () => this.act(() => this.undoAction());
    byId("resign").onclick = () => (this.isOver ? this.rematch() : this.resign());
    byId("promote").onclick = () => this.act(() => !this.replay.node.isMain && "promote");
    byId("delete").onclick = () => this.act(() => this.replay.node.id > 0 && "delete");
    byId("stop").onclick = () => {
      study.running = !isBusy();
      if (study.running) return study.enqueue();
      stopAll();
      showNotice("Stopped.");
    };
    byId("note").oninput = () => this.onNoteInput();
  }

  get isAtEnd() {
    return this.replay.node === this.replay.tree?.end;
  }

  /** Whether the main line has a result, by its moves or by its record. */
  get isOver() {
    const { tree } = this.replay;
    return Boolean(tree && (tree.view.endings[tree.end.id] || tree.view.recorded));
  }

  get canResign() {
    const { view, bots } = this.study.state;
    return this.isAtEnd && view?.players.length === 2 && bots.length < 2 && !view.endings[this.replay.node.id];
  }

  /** The request that Undo makes here. Only the last move of a line can be taken back. @returns {Change | false} */
  undoAction() {
    return this.isAtEnd ? this.study.state.undo && "undo" : !this.replay.node.children.length && "delete";
  }

  /** Queues a change, which `decide` names once its turn has come. @param {() => Change | false} decide */
  act(decide) {
    return this.study.enqueue(async (signal) => {
      const action = this.study.isPlayable && decide();
      if (!action) return;
      this.study.running = false;
      await this.study.change(action, { route: routeTo(this.replay.node) }, signal);
    });
  }

  resign() {
    if (isConfirmed("resign")) this.act(() => this.canResign && "resign");
    else this.study.visit.say("Press Confirm to give up the game.", { kind: "fault", question: "resign" });
  }

  rematch() {
    this.study.enqueue(async (signal) => {
      if (!this.study.isPlayable || !this.isOver) return;
      await this.study.change("rematch", {}, signal);
      this.study.running = true;
    });
  }

  /**
   * Plays a cell or, where stones fall, its column.
   * @param {number} x @param {number} y @param {TreeNode} [from] the position, if it is not the one shown
   */
  choose(x, y, from) {
    const { study, replay } = this, question = `play ${x},${y}`, is_sure = isConfirmed(question);
    if (from) replay.go(from);
    // A click that cannot count must not make the bot start its search again.
    if (study.dueBot && this.isAtEnd && isBusy()) return;
    study.enqueue(async (signal) => {
      const { visit } = study, refusal = this.refusal(), wasAtEnd = this.isAtEnd;
      if (refusal) return visit.say(refusal, { kind: "fault" });
      replay.pause();
      try {
        await study.change("play", { x, y, is_sure, route: routeTo(replay.node) }, signal);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        const { cells, is_warning } = error.details;
        return visit.say(error.message, { kind: "fault", cells, question: is_warning ? question : "" });
      }
      study.running ||= wasAtEnd;
      study.dispatchEvent(new Event("played"));
    });
  }

  /** Why no cell is to be played now, or "". What the rules refuse, the server explains. */
  refusal() {
    const { tree, node } = this.replay;
    if (!tree || !this.study.isPlayable) return "Mend the script first.";
    if (!tree.mover(node)) return "The game is over. Step back to try another move.";
    if (this.study.dueBot && this.isAtEnd) return this.study.running ? "It is the bot's turn." : "It is the bot's turn. Press Go on.";
    return "";
  }

  /** Says why the move shown lost or did not win. A bot's quick answer does not take the words away. */
  explain() {
    const { node } = this.replay, { explanations, bots } = this.study.state;
    const found = explanations[node.id] ?? (node.parent && bots.includes(node.choice?.[0] ?? 0) ? explanations[node.parent.id] : undefined);
    showRemark(found && !this.replay.isSuspended ? { words: found[0], cells: found[1], kind: "answer" } : undefined);
  }

  /** Queues the note for the script. Keys that come while it waits go with it. */
  onNoteInput() {
    const route = routeTo(this.replay.node), note = fieldById("note").value.replaceAll("\t", " ");
    const latest = this.drafts.at(-1);
    if (latest && !latest.isSent && `${latest.route}` === `${route}`) return void (latest.note = note);
    const draft = { route, note, isSent: false }, place = fieldById("note").placeholder;
    let isWritten = false;
    this.drafts.push(draft);
    this.study.enqueue(async (signal) => {
      draft.isSent = true;
      this.refused = { place: `${route} ${this.study.editor.text}`, note: draft.note };
      await this.study.change("note", draft, signal, "note");
      this.refused = { place: "", note: "" };
      isWritten = true;
    }).finally(() => {
      this.drafts.splice(this.drafts.indexOf(draft), 1);
      if (isWritten || !isServerGone() || this.drafts.some((later) => `${later.route}` === `${route}`)) return;
      this.study.addComment(`${place}: ${draft.note}`);
      showNotice("The note is kept as a comment at the end of the script.", { kind: "fault" });
    });
  }

  update() {
    const { study, replay: { tree, node, isSuspended } } = this, isLive = study.isPlayable && tree && !isSuspended;
    enable("undo", isLive && this.undoAction());
    enable("resign", isLive && (this.isOver || this.canResign));
    const isAsking = shownNotice().question === "resign";
    setText("resign", this.isOver ? "Rematch" : isAsking ? "Confirm" : "Resign");
    byId("resign").className = this.isOver ? "primary" : isAsking ? "danger" : "";
    enable("promote", isLive && !node.isMain);
    enable("delete", isLive && node.id);
    for (const id of ["analyse", "values", "set-up"]) enable(id, isLive);
    // A hint that follows a click at once is for the position after that click.
    enable("hint", isLive && tree.mover(node));
    enable("solve", !isSuspended && (!study.isFresh || (isLive && tree.mover(node))));
    const isWaiting = !isBusy() && !study.waiting && !study.typingTimer && (study.dueBot || !study.isFresh);
    setText("stop", isWaiting ? "Go on" : "Stop");
    byId("stop").classList.toggle("primary", Boolean(isWaiting));
    enable("stop", isWaiting || isBusy());
    byId("board").dataset.ready = String(Boolean(isLive) && !study.waiting && !(study.dueBot && this.isAtEnd));
    byId("board").classList.toggle("stale", Boolean(tree && !study.state.view));

    const box = fieldById("note"), note = tree?.view.notes[node.id] ?? "", route = `${routeTo(node)}`;
    box.readOnly = !isLive || isServerGone();
    box.placeholder = node.choice && tree ? `A note on ${node.count}. ${cellName(tree.view, node.choice[1], node.choice[2])}` : "A note on the game";
    const wanted = this.drafts.findLast((draft) => `${draft.route}` === route)?.note
      ?? (this.refused.place && this.refused.place === `${route} ${study.editor.text}` ? this.refused.note : note);
    if (box.value !== wanted) box.value = wanted;
  }
}
