// What cells and players are called, and how a player is shown.
import { element } from "./dom.js";

/** @param {number} x @returns {string} */
export function columnLetters(x) {
  return (x > 26 ? columnLetters(Math.floor((x - 1) / 26)) : "") + String.fromCharCode(97 + ((x - 1) % 26));
}

/** The number that the reader gives a row. @param {View} view @param {number} y */
export const rowNumber = (view, y) => (view.from_bottom ? view.height + 1 - y : y);

/** @param {View} view @param {number} x @param {number} y */
export const cellName = (view, x, y) => columnLetters(x) + rowNumber(view, y);

/** @param {number} number */
export const seatClass = (number) => `seat${(number - 1) % 6}`;

/** @param {number} chance */
export const percent = (chance) => `${Math.round(100 * chance)}%`;

/** The colour of a player's stones. @param {Heading} game @param {number} number */
export const colourOf = (game, number) => (number === game.black ? "black" : "white");

/** A player's name, with their sign or the colour of their stones. @param {Heading} game @param {number} number */
export function playerWords(game, number) {
  const { name, sign } = game.players[number - 1];
  const shown = game.stones ? colourOf(game, number) : sign;
  return game.stones && name.toLowerCase() === shown ? name : `${name} (${shown})`;
}

/** @param {Heading} game */
export const gameTitle = (game) => game.players.map(({ name }) => name).join(" against ");

/** Rewords a text that names players by signs, which a board of stones does not show. @param {Heading} game @param {string} words */
export function asDrawn(game, words) {
  return game.players.reduce((text, { name, sign }, seat) => text.split(`${name} (${sign})`).join(playerWords(game, seat + 1)), words);
}

/** A player's sign or stone, as a small picture. @param {Heading} game @param {number} number */
export function playerChip(game, number) {
  if (!game.stones) return element("span", { class: `chip ${game.drops ? "disc " : ""}${seatClass(number)}` }, game.players[number - 1].sign);
  const colour = colourOf(game, number);
  return element("span", { class: `chip stone ${colour}`, role: "img", "aria-label": colour });
}

/** A label for each player, in which the sign stays on a line with the name. @param {Heading} game @param {number[]} bots */
export function playerLabels(game, bots = []) {
  return game.players.flatMap(({ name }, seat) => {
    const label = element("span", { class: "player" }, playerChip(game, seat + 1), " ", element("bdi", { title: name }, name));
    if (bots.includes(seat + 1) && !/\bbot$/i.test(name)) label.append(" ", element("small", { class: "badge" }, "bot"));
    return seat ? [" · ", label] : [label];
  });
}
