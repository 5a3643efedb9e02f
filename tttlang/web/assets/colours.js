import { element } from "../../formats/html/assets/dom.js";
import { ask } from "./requests.js";

const REMEMBERED_LINES = 5000;

/** Colours lines as the grammar cuts them. The server is asked once for each line that comes into sight. */
export class Colours {
  /** @param {() => void} onFetched */
  constructor(onFetched) {
    this.onFetched = onFetched;
    /** @type {Map<string, Piece[]>} */
    this.known = new Map();
    /** How the lines in sight were last cut, by their numbers. @type {Map<number, Piece[]>} */
    this.drawn = new Map();
    this.isAsking = false;
  }

  /** @param {string[]} lines @param {number} first */
  spans(lines, first) {
    const cut = lines.map((line, index) => this.known.get(line) ?? provisionalPieces(this.drawn.get(first + index) ?? [], line));
    this.drawn = new Map(cut.map((pieces, index) => [first + index, pieces]));
    this.fetchColours(lines.filter((line) => !this.known.has(line)));
    return cut.map((pieces) => pieces.map(([kind, text]) => element("span", { class: kind ?? "" }, text)));
  }

  /** @param {string[]} lines */
  async fetchColours(lines) {
    if (this.isAsking || !lines.length) return;
    this.isAsking = true;
    // Without a server, new lines just stay plain.
    const answer = await ask("colours", { lines: lines.join("\n") }).catch(() => null);
    this.isAsking = false;
    if (!answer) return;
    if (this.known.size > REMEMBERED_LINES) this.known.clear();
    lines.forEach((line, index) => this.known.set(line, answer.lines[index]));
    this.onFetched();
  }
}

/** The colours that a line being typed had before, to use until its own come. @param {Piece[]} old @param {string} line */
function provisionalPieces(old, line) {
  /** @type {Piece[]} */
  const kept = [];
  let rest = line;
  for (const piece of old) {
    if (!rest.startsWith(piece[1])) break;
    kept.push(piece);
    rest = rest.slice(piece[1].length);
  }
  kept.push([(old[kept.length] ?? old.at(-1))?.[0] ?? null, rest]);
  return kept;
}
