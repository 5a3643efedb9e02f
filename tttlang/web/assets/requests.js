// Sends requests to the server, and notices when it has stopped.
import { byId } from "../../formats/html/assets/dom.js";

const TOKEN = new URLSearchParams(location.search).get("token") ?? "";
// Only a request below 64 KiB may outlive its page.
const KEEPALIVE_LENGTH = 20_000;

/** What the server had to say in place of an answer. */
export class Problem extends Error {
  /** @param {string} words @param {ProblemDetails} details */
  constructor(words, details = {}) {
    super(words);
    this.details = details;
  }
}

/** Whether the last request found no server. */
export const isServerGone = () => !byId("gone").hidden;
/** Tells when the server has gone or come back. */
export const connection = new EventTarget();

/**
 * Sends a request, and gives its answer. Aborting `signal` stops the server's search.
 * @template {keyof Answers} Action
 * @param {Action} action
 * @param {object} fields
 * @param {AbortSignal} [signal]
 * @param {(news: any) => void} [onNews] hears what comes before the answer
 * @returns {Promise<Answers[Action]>}
 */
export async function ask(action, fields = {}, signal, onNews) {
  const body = JSON.stringify(fields), keepalive = action === "keep" && body.length < KEEPALIVE_LENGTH;
  let answer;
  try {
    const response = await fetch(`/page/${action}`, { method: "POST", headers: { "X-Token": TOKEN }, body, signal, keepalive });
    // A server that refuses our token is another one, on the same port.
    if (response.ok) answer = await lastLine(response, onNews);
    else if (response.status !== 403) answer = { problem: await response.text() };
  } catch {
    // It was either dropped by us, or cut off.
  }
  signal?.throwIfAborted();
  const isGone = !answer || Boolean(answer.gone);
  if (isGone !== isServerGone()) {
    byId("gone").hidden = !isGone;
    connection.dispatchEvent(new Event("change"));
  }
  if (isGone) throw new Problem("The server has stopped.");
  if (answer.problem) throw new Problem(answer.problem, answer);
  return answer;
}

/** The answer, which is the last line of the response. @param {Response} response @param {(news: any) => void} [onNews] */
async function lastLine(response, onNews) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "", answer;
  for (let piece; (piece = await reader?.read()) && !piece.done; ) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop() ?? "";
    for (const data of lines.map((line) => JSON.parse(line))) {
      if ("news" in data) onNews?.(data.news);
      else answer = data;
    }
  }
  return answer;
}

export function watchServer() {
  const look = () => document.hidden || isServerGone() || ask("alive").catch(() => {});
  setInterval(look, 3000);
}
