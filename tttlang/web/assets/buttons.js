// Enables and disables buttons, and guards them against double clicks.
import { byId, within } from "../../formats/html/assets/dom.js";

/** Enables or disables a button by ARIA alone, so that it keeps the focus. @param {string} id @param {unknown} isEnabled */
export function enable(id, isEnabled) {
  byId(id).setAttribute("aria-disabled", String(!isEnabled));
}

/** @param {string} id */
export const isPressed = (id) => byId(id).getAttribute("aria-pressed") === "true";

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

const REPEATING = ".steps, [data-repeats]";
/** @type {Element | null} */
let lastClicked = null;

// The second click of a double click counts only on the same button, and only on one that is
// meant to be pressed again and again. What appears beneath the first click is safe from it.
addEventListener("click", (event) => {
  const control = within(event, "button, a, .cell");
  // Two quick taps count as a double click even on neighbouring cells, where both are meant.
  const isNextCell = event instanceof PointerEvent && event.pointerType === "touch" && control !== lastClicked
    && control?.matches(".cell") && lastClicked?.matches(".cell");
  const isStray = event.detail > 1 && control && !isNextCell && !(control === lastClicked && control.closest(REPEATING));
  lastClicked = control;
  if (!isStray && control?.getAttribute("aria-disabled") !== "true") return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// Nor does a key that is held down press a button again.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && within(event, "button") && !within(event, REPEATING)) event.preventDefault();
}, true);

for (const button of document.querySelectorAll("dialog .cancel")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
