import { byId, fieldById, setText } from "../../formats/html/assets/dom.js";
import { cellName } from "../../formats/html/assets/names.js";
import { choicesTo, routeTo } from "../../formats/html/assets/tree.js";
import { enable } from "./buttons.js";
import { isBusy, showNotice, stopAll } from "./messages.js";
import { Study } from "./study.js";

/** Moves, and the buttons that change the game. Each acts on the position that is shown. */
export class Play {
  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    this.replay = study.replay;
    /** The foul that was chosen once already. */
    this.warnedOf = "";
    /** Notes that were typed and are not in the script yet. @type {{route: number[], note: string, isSent?: boolean}[]} */
    this.drafts = [];
    /** A note that no script can hold stays in its box, to be mended. */
    this.refused = { place: "", note: "" };
    byId("undo").onclick = () => this.act(() => this.undoAction());
    byId("resign").onclick = () => this.act(() => this.canResign && "resign");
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

  /** Plays a cell in the position shown or, where stones fall, its column. @param {number} x @param {number} y */
  choose(x, y) {
    const { study, replay } = this;
    // A click that cannot count must not make the bot start its search again.
    if (study.dueBot && this.isAtEnd && isBusy()) return;
    study.enqueue(async (signal) => {
      const refusal = this.refusal(x, y), wasAtEnd = this.isAtEnd;
      if (refusal) return showNotice(refusal, "fault");
      replay.pause();
      await study.change("play", { x, y, route: routeTo(replay.node) }, signal);
      study.running ||= wasAtEnd;
    });
  }

  /** Why this cell is not to be played now, or "". What the rules refuse, the server explains. @param {number} x @param {number} y */
  refusal(x, y) {
    const { tree, node, board } = this.replay, warnedOf = this.warnedOf;
    this.warnedOf = "";
    if (!tree || !this.study.isPlayable) return "Mend the script first.";
    if (!tree.mover(node)) return "The game is over. Step back to try another move.";
    if (this.study.dueBot && this.isAtEnd) return this.study.running ? "It is the bot's turn." : "It is the bot's turn. Press Go on.";
    const name = tree.view.drops ? board.landing(x)?.dataset.name : cellName(x, y), choices = choicesTo(node);
    const foul = tree.view.forbidden[node.id]?.find((each) => cellName(each[0], each[1]) === name);
    if (!foul || warnedOf === `${name} ${choices}`) return "";
    this.warnedOf = `${name} ${choices}`;
    return `Careful: ${name} is a foul (${foul[2]}), and would lose the game. Choose it again to play it.`;
  }

  /** Queues the note for the script. Keys that come while it waits go with it. */
  onNoteInput() {
    const route = routeTo(this.replay.node), note = fieldById("note").value.replaceAll("\t", " ");
    const latest = this.drafts.at(-1);
    if (latest && !latest.isSent && `${latest.route}` === `${route}`) return void (latest.note = note);
    const draft = { route, note, isSent: false };
    this.drafts.push(draft);
    this.study.enqueue(async (signal) => {
      draft.isSent = true;
      this.refused = { place: `${route} ${this.study.editor.text}`, note: draft.note };
      await this.study.change("note", draft, signal, "note");
      this.refused = { place: "", note: "" };
    }).finally(() => this.drafts.splice(this.drafts.indexOf(draft), 1));
  }

  update() {
    const { study, replay: { tree, node, isSuspended } } = this, isLive = study.isPlayable && tree && !isSuspended;
    enable("undo", isLive && this.undoAction());
    enable("resign", isLive && this.canResign);
    enable("promote", isLive && !node.isMain);
    enable("delete", isLive && node.id);
    for (const id of ["analyse", "values", "set-up"]) enable(id, isLive);
    // A hint that follows a click at once is for the position after that click.
    enable("hint", isLive && tree.mover(node));
    const isWaiting = !isBusy() && !study.waiting && !study.typingTimer && (study.dueBot || !study.isFresh);
    setText("stop", isWaiting ? "Go on" : "Stop");
    byId("stop").classList.toggle("primary", Boolean(isWaiting));
    enable("stop", isWaiting || isBusy());
    byId("board").dataset.ready = String(Boolean(isLive) && !study.waiting && !(study.dueBot && this.isAtEnd));
    byId("broken").hidden = study.state.playable || !tree;

    const box = fieldById("note"), note = tree?.view.notes[node.id] ?? "", route = `${routeTo(node)}`;
    box.readOnly = !isLive;
    box.placeholder = node.choice && tree ? `A note on ${node.count}. ${cellName(node.choice[1], node.choice[2])}` : "A note on the game";
    const wanted = this.drafts.findLast((draft) => `${draft.route}` === route)?.note
      ?? (this.refused.place && this.refused.place === `${route} ${study.editor.text}` ? this.refused.note : note);
    if (box.value !== wanted) box.value = wanted;
  }
}
