// The line beside the board. It shows a notice until the user next does anything. Without one it
// shows what is under way, or else a remark on the position.
import { byId, setText, within } from "../../formats/html/assets/dom.js";
import { Problem } from "./requests.js";

/**
 * @typedef {object} Notice
 * @property {string} words
 * @property {string} [kind]
 * @property {Cell[]} [cells] the cells concerned, which the board marks while the words show
 * @property {string} [question] names what the user would confirm by doing it again
 * @property {AbortSignal} [until] ends the notice early
 */

/** @type {Notice} */
const NO_NOTICE = { words: "" };
let notice = NO_NOTICE, remark = NO_NOTICE;
/** The notice that was up when the user's present action began. */
let dismissed = NO_NOTICE;
/** @type {Map<AbortController, string>} */
const underWay = new Map();
export const activity = new EventTarget();

/** What the line says now. @returns {Notice} */
export function shownNotice() {
  const doing = [...underWay.values()].findLast(Boolean);
  return notice.words ? notice : doing ? { words: doing, kind: "busy" } : remark;
}

function drawMessage() {
  const { words, kind = "" } = shownNotice();
  setText("message", words);
  byId("message").className = `message ${kind}`;
  activity.dispatchEvent(new Event("change"));
}

/** @param {string} words @param {Omit<Notice, "words">} details */
export function showNotice(words, details = {}) {
  const shown = (notice = { words, ...details });
  details.until?.addEventListener("abort", () => notice === shown && showNotice(""));
  drawMessage();
}

/** Sets what the line says when it has nothing else to say. @param {Notice} [wanted] */
export function showRemark(wanted = NO_NOTICE) {
  if (JSON.stringify(wanted) === JSON.stringify(remark)) return;
  remark = wanted;
  drawMessage();
}

/** Whether the user is doing this for the second time running, and has been warned. @param {string} question */
export const isConfirmed = (question) => [notice, dismissed].some((each) => each.question === question && !each.until?.aborted);

/** @param {unknown} error */
export function showError(error) {
  if (error instanceof Problem) showNotice(error.message, { kind: "fault" });
  else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}

/**
 * Runs work that Stop can end. What it is doing shows for as long as it runs.
 * @template Result
 * @param {(signal: AbortSignal, doing: (words: string) => void) => Promise<Result>} work
 */
export async function stoppable(work, control = new AbortController()) {
  /** @param {string} words */
  const doing = (words) => {
    if (control.signal.aborted) return;
    underWay.set(control, words);
    drawMessage();
  };
  control.signal.addEventListener("abort", () => {
    underWay.delete(control);
    drawMessage();
  });
  try {
    return await work(control.signal, doing);
  } finally {
    control.abort();
  }
}

export const isBusy = () => underWay.size > 0;

export function stopAll() {
  for (const control of underWay.keys()) control.abort();
}

// A change of notice redraws the page, which at "input" would write over the text just entered.
for (const type of ["click", "keydown", "beforeinput"]) {
  addEventListener(type, (event) => {
    // The second click of two goes with the first, and a click that a key makes goes with the key.
    const isSameAction = event instanceof MouseEvent && event.detail !== 1;
    if (!event.isTrusted || isSameAction || within(event, "#message")) return;
    dismissed = notice;
    if (notice.words) showNotice("");
  }, true);
}
