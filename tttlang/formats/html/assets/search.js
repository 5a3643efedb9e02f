// Which games a search of the list asks for.
import { colourOf, playerWords } from "./names.js";

const WON = /^(wins?|won)$/, LOST = /^(loses?|lost)$/, DRAWN = /^(draws?|drawn)$/;

/**
 * Whether a game fits every word of a search. A word such as #2 is its number, and "Ann wins", "Ann loses"
 * and "draw" are about its result. A game with an error has no heading.
 * @param {Heading | null} game @param {number} number @param {string[]} words in lower case
 */
export function fitsSearch(game, number, words) {
  const facts = game ? [...game.players.map(({ name }) => name), game.result, game.rule, ...Object.values(game.tags)] : ["error"];
  const text = facts.join("\n").toLowerCase();
  // From the end, so that a verb takes the name before it out of the words that are left.
  for (const left = [...words]; left.length; ) {
    const word = /** @type {string} */ (left.pop());
    if (game && (WON.test(word) || LOST.test(word))) {
      const isOfTheRule = left.length && game.rule.toLowerCase().includes(`${left.at(-1)} ${word}`);
      if (isOfTheRule) continue;
      const named = takePlayers(game, left);
      if (!game.winner || !named.some((player) => (player === game.winner) === WON.test(word))) return false;
    } else if (DRAWN.test(word)) {
      if (game?.winner !== 0) return false;
    } else if (/^#\d+$/.test(word) ? word !== `#${number}` : !text.includes(word)) return false;
  }
  return true;
}

/** Takes the longest name off the end of the words, and gives the players who go by it. Without words, that is all of them. @param {Heading} game @param {string[]} words */
function takePlayers(game, words) {
  const players = game.players.map((_, seat) => seat + 1);
  if (!words.length) return players;
  const spellings = (/** @type {number} */ player) => {
    const { name, sign } = game.players[player - 1];
    return [name, sign, playerWords(game, player), game.stones ? colourOf(game, player) : ""].map((each) => each.toLowerCase());
  };
  for (let start = 0; start < words.length; start++) {
    const wanted = words.slice(start).join(" ");
    // "strong" is not "strong:time=1" in a game that has both.
    const exactly = players.filter((player) => spellings(player).includes(wanted));
    const named = exactly.length ? exactly : players.filter((player) => spellings(player)[0].includes(wanted));
    if (!named.length) continue;
    words.length = start;
    return named;
  }
  return [];
}
