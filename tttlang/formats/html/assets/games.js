import { byId, element, fieldById, scrollToItem, setText, within } from "./dom.js";
import { playerLabels } from "./names.js";
import { fitsSearch } from "./search.js";

const GAMES_AT_A_TIME = 100;

/** The games of a file, to search and pick from. A game with an error has no heading. */
export class GameList {
  /** @param {(number: number) => void} onPick */
  constructor(onPick) {
    /** @type {(Heading | null)[]} */
    this.headings = [];
    this.current = 0;
    this.limit = GAMES_AT_A_TIME;
    this.list = byId("game-list");
    this.list.onclick = (event) => {
      const link = within(event, "a");
      if (!link) return;
      event.preventDefault();
      onPick(Number(link.dataset.number));
    };
    byId("search").oninput = () => {
      this.limit = GAMES_AT_A_TIME;
      this.draw();
    };
    byId("search").onkeydown = ({ key }) => {
      if (key === "Enter") this.list.querySelector("a")?.click();
    };
    byId("more-games").onclick = () => {
      this.limit *= 2;
      this.draw();
    };
  }

  /** @param {(Heading | null)[]} headings @param {number} current */
  show(headings, current) {
    const isAnother = current !== this.current;
    Object.assign(this, { headings, current });
    byId("games").hidden = headings.length < 2;
    this.draw();
    const link = this.list.querySelector("[aria-current]");
    if (isAnother && link instanceof HTMLElement) scrollToItem(this.list, link);
  }

  draw() {
    const wanted = fieldById("search").value.toLowerCase().split(/\s+/).filter(Boolean);
    const numbers = this.headings.map((_, index) => index + 1).filter((number) => !wanted.length || fitsSearch(this.headings[number - 1], number, wanted));
    const shown = numbers.filter((number, index) => index < this.limit || number === this.current);
    const focused = this.list.querySelector("a:focus")?.getAttribute("href");
    this.list.replaceChildren(...shown.map((number) => element("li", {}, this.link(number))));
    const again = this.list.querySelector(`[href="${focused}"]`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
    byId("more-games").hidden = shown.length === numbers.length;
    setText("game-count", wanted.length ? `${numbers.length} of ${this.headings.length}` : `${numbers.length}`);
  }

  /** @param {number} number */
  link(number) {
    const game = this.headings[number - 1];
    const link = element("a", { href: `#${number}`, "data-number": number }, element("span", { class: "count" }, `${number}.`),
      element("span", {}, ...(game ? playerLabels(game) : []),
        element("small", { class: game ? "soft" : "fault" }, game?.result ?? "This game has an error")));
    if (number === this.current) link.setAttribute("aria-current", "true");
    return link;
  }
}
