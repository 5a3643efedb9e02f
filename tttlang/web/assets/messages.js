// The line below the board. It shows a notice until the user next does anything, and else what is under way.
import { byId, setText, within } from "../../formats/html/assets/dom.js";
import { Problem } from "./requests.js";

let notice = { words: "", kind: "" };
/** @type {Map<AbortController, string>} */
const underWay = new Map();
export const activity = new EventTarget();

function drawMessage() {
  const doing = [...underWay.values()].findLast(Boolean) ?? "";
  setText("message", notice.words || doing);
  byId("message").className = `message ${notice.words ? notice.kind : doing && "busy"}`;
}

/** @param {string} words */
export function showNotice(words, kind = "") {
  notice = { words, kind };
  drawMessage();
}

/** Takes a notice away, if it is still up. @param {string} words */
export function hideNotice(words) {
  if (words && notice.words === words) showNotice("");
}

/** @param {unknown} error */
export function showError(error) {
  if (error instanceof Problem) showNotice(error.message, "fault");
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
    activity.dispatchEvent(new Event("change"));
  };
  const finish = () => {
    underWay.delete(control);
    drawMessage();
    activity.dispatchEvent(new Event("change"));
  };
  control.signal.addEventListener("abort", finish);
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

for (const type of ["click", "keydown", "input"]) {
  addEventListener(type, (event) => {
    const isRepeat = event instanceof MouseEvent && event.detail > 1;
    if (event.isTrusted && !isRepeat && !within(event, "#message")) showNotice("");
  }, true);
}
