/**
 * Makes an element. Users' text only ever goes in as text nodes and attribute values.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Finds an element that has a value, such as an input. @param {string} id */
export const fieldById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** The nearest element that matches, from the event's target up. @param {Event} event @param {string} selector */
export function within(event, selector) {
  return event.target instanceof Element ? /** @type {HTMLElement | null} */ (event.target.closest(selector)) : null;
}

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** Scrolls a list to its item, and never the page. @param {HTMLElement} list @param {HTMLElement} item */
export function scrollToItem(list, item) {
  const box = item.getBoundingClientRect(), frame = list.getBoundingClientRect();
  if (box.top < frame.top || box.bottom > frame.bottom) list.scrollTop += box.top - frame.top - (frame.height - box.height) / 2;
}

/** Sets an element's text only if it has changed, so that it is not read out again. @param {string} id @param {string} text */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
