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

/** @type {Element | null} */
let lastClicked = null;

// The second click of a double click counts only on the same button, and only on one that is
// meant to be pressed again and again. What appears beneath the first click is safe from it.
addEventListener("click", (event) => {
  const control = within(event, "button, a, .cell");
  const isStray = event.detail > 1 && control && !(control === lastClicked && control.closest(".steps, [data-repeats]"));
  lastClicked = control;
  if (!isStray && control?.getAttribute("aria-disabled") !== "true") return;
  event.preventDefault();
  event.stopPropagation();
}, true);

for (const button of document.querySelectorAll("dialog .cancel")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
