import { byId, element, scrollToItem, within } from "./dom.js";
import { cellName, playerChip } from "./names.js";
import { Tree } from "./tree.js";

/** The main line, with each variation set in below the move that it replaces. */
export class MoveList {
  /** @param {(id: number) => void} onPick */
  constructor(onPick) {
    this.list = byId("moves");
    /** What each item shows, so that a growing game costs one item a move. @type {string[]} */
    this.keys = [];
    this.hadFocus = false;
    /** The button that was last marked, and whether the user had scrolled away from it when the game grew. @type {HTMLElement | null} */
    this.marked = null;
    this.isScrolledAway = false;
    this.height = 0;
    new ResizeObserver(() => this.onResize()).observe(this.list);
    this.list.onclick = (event) => {
      const button = within(event, "button");
      if (button) onPick(Number(button.dataset.id));
    };
  }

  /** Keeps the marked move in sight, unless the user had scrolled away from it. */
  onResize() {
    const { marked, list } = this, frame = list.getBoundingClientRect(), box = marked?.getBoundingClientRect();
    const wasInSight = !this.height || (box && box.bottom > frame.top && box.top < frame.top + this.height);
    this.height = frame.height;
    if (marked?.isConnected && wasInSight) scrollToItem(list, marked);
  }

  /** @param {Tree | null} tree */
  show(tree) {
    this.hadFocus = this.list.contains(document.activeElement);
    const items = tree ? mainItems(tree) : [], box = this.marked?.getBoundingClientRect(), frame = this.list.getBoundingClientRect();
    while (this.list.children.length > items.length) this.list.lastChild?.remove();
    const old = [...this.list.children];
    items.forEach(({ key, make }, index) => {
      if (index >= old.length) this.list.append(make());
      else if (key !== this.keys[index]) old[index].replaceWith(make());
    });
    this.isScrolledAway = Boolean(this.marked?.isConnected && box && (box.bottom < frame.top || box.top > frame.bottom));
    this.keys = items.map(({ key }) => key);
    setNote(this.list, tree?.view.notes[0]);
  }

  /** Highlights the current move, which is the only stop for Tab. @param {TreeNode} node */
  mark(node) {
    const follows = this.hadFocus || this.list.contains(document.activeElement);
    this.hadFocus = false;
    for (const old of this.list.querySelectorAll('[tabindex="0"]')) {
      old.removeAttribute("aria-current");
      old.setAttribute("tabindex", "-1");
    }
    const button = this.list.querySelector(`[data-id="${node.id || 1}"]`);
    if (!(button instanceof HTMLElement)) return;
    button.tabIndex = 0;
    if (node.id) button.setAttribute("aria-current", "true");
    if (follows) button.focus({ preventScroll: true });
    if (button !== this.marked && !this.isScrolledAway) scrollToItem(this.list, button);
    Object.assign(this, { marked: button, isScrolledAway: false });
  }
}

/** The list's items, each with a key that changes when it must be made again. @param {Tree} tree */
function mainItems({ view, nodes, end }) {
  const looks = JSON.stringify([view.stones, view.drops, view.black, view.players.map(({ sign }) => sign)]);
  return nodes.slice(1, end.id + 1).flatMap((node) => [
    {
      key: `${looks} ${node.id} ${node.choice} ${view.notes[node.id]} ${view.review?.words[node.id - 1]}`,
      make: () => moveItem(view, node),
    },
    // A variation's positions are numbered anew at each edit, so it is always made again.
    ...alternativesTo(node).map((first) => ({ key: `${Math.random()}`, make: () => variationItem(view, first) })),
  ]);
}

/** The first move of each variation that replaces this move. @param {TreeNode} node */
const alternativesTo = (node) => (node.parent?.children[0] === node ? node.parent.children.slice(1) : []);

/** @param {View} view @param {TreeNode} first @returns {HTMLElement} */
function variationItem(view, first) {
  const line = element("ol", { "aria-label": "Variation" });
  for (let node = first; node; node = node.children[0]) {
    line.append(moveItem(view, node), ...alternativesTo(node).map((other) => variationItem(view, other)));
  }
  return element("li", { class: "variation" }, line);
}

/** Gives an element the words that are printed with it. @param {HTMLElement} item @param {string | undefined} words */
function setNote(item, words) {
  if (words) item.dataset.note = words;
  else delete item.dataset.note;
}

/** @param {View} view @param {TreeNode} node */
function moveItem(view, node) {
  const [player, x, y] = /** @type {Stone} */ (node.choice);
  const button = element("button", { "data-id": node.id, tabindex: -1 },
    element("span", { class: "count" }, `${node.count}.`), " ", playerChip(view, player), " ",
    element("span", { class: node.id in view.notes ? "noted" : "" }, cellName(view, x, y)));
  const item = element("li", {}, button);
  if (view.review && node.isMain) {
    button.title = view.review.words[node.id - 1];
    button.append(element("span", { class: "mark" }, view.review.symbols[node.id - 1]));
  }
  const verdict = button.querySelector(".mark")?.textContent && button.title;
  setNote(item, [verdict, view.notes[node.id]].filter(Boolean).join("\n"));
  return item;
}
