// Picks the part of a long script that the text box holds. A browser lays out all of a text box
// at each change, which takes seconds for a thousand games.
const LONGEST_WHOLE = 60_000;
const REACH = 10_000;

/** The offsets of the GAME lines. @param {string} text */
export const gameStarts = (text) => Array.from(text.matchAll(/(?<=^|\n)[^\S\n]*GAME\b/gi), ({ index }) => index);

/** @param {string} text @param {number} offset */
export const lineAt = (text, offset) => text.slice(0, offset).split("\n").length;

/** @param {string} text @param {number} line */
export const offsetOf = (text, line) => Math.min(text.length, text.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, 0));

/** The start and end of the whole games around an offset. @param {string} script @param {number} offset */
export function excerpt(script, offset) {
  const starts = script.length > LONGEST_WHOLE ? gameStarts(script).slice(1) : [];
  const next = starts.find((start) => start > offset + REACH);
  // The last line break stays outside, so that nothing typed can run into the next game.
  return [starts.findLast((start) => start < offset - REACH) ?? 0, next ? next - 1 : script.length];
}
