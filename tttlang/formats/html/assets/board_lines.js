// The lines of a board: its grid, and the stroke through the cells that decided the game.

/** A picture that stretches to its box. @param {string} kind @param {string} viewBox @param {Record<string, string>} paths by their classes */
function picture(kind, viewBox, paths) {
  const make = (/** @type {string} */ tag, /** @type {Record<string, string>} */ attributes) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  };
  const svg = make("svg", { class: kind, viewBox, preserveAspectRatio: "none", "aria-hidden": "true" });
  svg.append(...Object.entries(paths).map(([name, d]) => make("path", { class: name, d })));
  return svg;
}

/** The grid of one layer, in both forms: round the cells for signs, and through them for stones. @param {number} columns @param {number} rows */
export function gridLines(columns, rows) {
  const lines = (/** @type {number} */ inset) => [
    ...Array.from({ length: columns + 1 - 2 * inset }, (_, x) => `M${x + inset} ${inset}V${rows - inset}`),
    ...Array.from({ length: rows + 1 - 2 * inset }, (_, y) => `M${inset} ${y + inset}H${columns - inset}`),
  ].join("");
  const corners = columns > 12 && rows > 12 ? [3.5, columns - 3.5].flatMap((x) => [`M${x} 3.5h0`, `M${x} ${rows - 3.5}h0`]) : [];
  const centre = columns % 2 && rows % 2 ? `M${columns / 2} ${rows / 2}h0` : "";
  return picture("grid", `0 0 ${columns} ${rows}`, { squares: lines(0), crossings: lines(0.5), stars: corners.join("") + centre });
}

/** Whether places follow each other in equal steps no longer than `reach`, as those of a shape or a wrapped line do not. @param {number[][]} places @param {number} reach */
export function isStraight(places, reach) {
  const steps = places.slice(1).map((place, index) => place.map((value, axis) => value - places[index][axis]));
  return new Set(steps.map(String)).size === 1 && steps[0].every((length) => Math.abs(length) <= reach);
}

/** A stroke between two spots of the board. It stays on them at any size. @param {Spot} from @param {Spot} to */
export function stroke(from, to) {
  const signOf = (/** @type {number[]} */ start, /** @type {number[]} */ end) => Math.sign(end[0] - start[0] || end[1] - start[1]);
  const [dx, dy] = [signOf(from.across, to.across), signOf(from.down, to.down)];
  const svg = picture("stroke", "-1 -1 2 2", { line: `M${-dx} ${-dy}L${dx} ${dy}` });
  svg.setAttribute("style", boxBetween(from, to));
  return svg;
}

/** The style that lays an element between two spots, as board.css reads it. @param {Spot} from @param {Spot} to */
export function boxBetween(from, to) {
  const x = (/** @type {Spot} */ { across: [layers, cells] }) => `calc(var(--edge) + ${layers} * var(--layer-width) + ${cells} * var(--cell))`;
  const y = (/** @type {Spot} */ { down: [layers, cells] }) => `calc(var(--head) + ${layers} * var(--layer-height) + ${cells} * var(--cell))`;
  return `--x1: ${x(from)}; --y1: ${y(from)}; --x2: ${x(to)}; --y2: ${y(to)}`;
}
