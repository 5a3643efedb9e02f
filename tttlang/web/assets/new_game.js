import { byId, element, setText } from "../../formats/html/assets/dom.js";
import { dialogById } from "./buttons.js";
import { Problem, ask } from "./requests.js";

/** @typedef {{name: string, sign: string, kind: string, isChosen?: boolean}} Seat */
/** @typedef {ReadOptions & {variant?: string | null, seats: Seat[], first: number | null}} NewGame */

/** @type {NewGame} */
const FIRST_GAME = {
  width: 3, height: 3, win_length: 3, first: 1, seats: [{ name: "", sign: "", kind: "human" }, { name: "", sign: "", kind: "medium" }],
};

/** @param {ParentNode} form @param {string} name */
const named = (form, name) => /** @type {HTMLInputElement} */ (form.querySelector(`[name=${name}]`));

/** The size and rule that a form gives. @param {HTMLElement} form @returns {ReadOptions} */
export function readOptionsOf(form) {
  const number = (/** @type {string} */ name) => named(form, name).valueAsNumber || null;
  const [width, height, win_length] = ["width", "height", "win_length"].map(number);
  return { width, height, win_length, exact: named(form, "exact").checked, rule: named(form, "rule").value || null };
}

/** @param {HTMLElement} form @param {ReadOptions} reading */
export function fillReadOptions(form, { width, height, win_length, exact, rule }) {
  for (const [name, value] of Object.entries({ width, height, win_length, rule })) named(form, name).value = `${value ?? ""}`;
  named(form, "exact").checked = Boolean(exact);
}

/** The form for a new game. The server judges it. */
export class NewGameForm {
  /** @param {Record<string, string>} kinds @param {Preset[]} presets @param {(source: Source) => void} start */
  constructor(kinds, presets, start) {
    this.kinds = kinds;
    this.presets = presets;
    /** The named game whose further rules the fields add to. @type {string | null} */
    this.variant = null;
    this.form = byId("setup-form");
    for (const name of ["width", "height", "win_length"]) named(this.form, name).required = true;
    presets.forEach((preset, index) => {
      const summary = element("small", { id: `preset${index}` }, preset.summary);
      const button = element("button", { type: "button", "aria-label": preset.label, "aria-describedby": summary.id }, preset.label, summary);
      button.onclick = () => {
        this.variant = preset.variant;
        fillReadOptions(this.form, preset.options);
        this.showSeats(preset.count);
        this.onChange();
      };
      byId("presets").append(button);
    });
    const count = named(this.form, "count");
    count.oninput = () => count.validity.valid && this.showSeats(count.valueAsNumber);
    this.form.oninput = () => this.onChange();
    byId("new").onclick = () => {
      const chosen = this.onChange();
      dialogById("setup").showModal();
      chosen?.focus();
    };
    this.form.onsubmit = async (event) => {
      event.preventDefault();
      try {
        const source = await this.source();
        if (!dialogById("setup").open) return;
        localStorage.setItem("table", JSON.stringify(this.values()));
        dialogById("setup").close();
        start(source);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        this.showProblem(error);
      }
    };
    /** @type {NewGame} */
    const game = JSON.parse(localStorage.getItem("table") ?? "null") ?? FIRST_GAME;
    this.variant = game.variant ?? null;
    fillReadOptions(this.form, game);
    byId("seats").append(...game.seats.map((seat, index) => this.seatRow(seat, index + 1)));
    this.showSeats(game.seats.length);
    named(this.form, "first").value = `${game.first ?? ""}`;
  }

  /** @returns {Promise<Source>} */
  async source(game = this.values()) {
    return { ...(await ask("new", game)), running: true };
  }

  firstSource() {
    return this.source(FIRST_GAME);
  }

  /** @returns {NewGame} */
  values() {
    const seats = [...byId("seats").querySelectorAll("div")].filter((row) => !row.hidden).map((row) => {
      const [name, sign, kind] = ["name", "sign", "kind"].map((field) => named(row, field).value.trim());
      return { name, sign, kind, isChosen: "chosen" in row.dataset };
    });
    return { ...readOptionsOf(this.form), variant: this.variant, seats, first: Number(named(this.form, "first").value) || null };
  }

  /** Clears the last problem, and marks and gives the button of the game that the form now describes. */
  onChange() {
    const { seats, ...given } = this.values(), buttons = [...byId("presets").querySelectorAll("button")];
    // A variant stays chosen on another board, because its rules still hold.
    const chosen = this.presets.findIndex(({ variant, options, count }) => variant === this.variant
      && (variant || (count === seats.length && JSON.stringify({ ...given, ...options }) === JSON.stringify(given))));
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", String(index === chosen)));
    this.showProblem(null);
    return chosen < 0 ? null : buttons[chosen];
  }

  /** Shows this many seats. The others are only hidden, so what was typed in them stays. @param {number} count */
  showSeats(count) {
    const seats = byId("seats"), first = named(this.form, "first"), chosen = first.value;
    named(this.form, "count").value = `${count}`;
    while (seats.children.length < count) seats.append(this.seatRow({ name: "", sign: "", kind: "human" }, seats.children.length + 1));
    seats.querySelectorAll("div").forEach((row, index) => (row.hidden = index >= count));
    first.replaceChildren(...Array.from({ length: count }, (_, index) => new Option(`Player ${index + 1}`, `${index + 1}`)), new Option("Draw lots", ""));
    first.value = Number(chosen) <= count ? chosen : "1";
  }

  /** @param {Seat} seat @param {number} number */
  seatRow(seat, number) {
    const sign = element("input", { name: "sign", value: seat.sign, "aria-label": `Sign of player ${number}`, placeholder: "Sign" });
    const name = element("input", { name: "name", value: seat.name, "aria-label": `Name of player ${number}`, placeholder: `Player ${number}` });
    const kind = element("select", { name: "kind", "aria-label": `Who plays seat ${number}` },
      ...Object.entries(this.kinds).map(([spec, words]) => new Option(words, spec, false, spec === seat.kind)));
    const row = element("div", { class: "seat" }, sign, name, kind);
    row.toggleAttribute("data-chosen", Boolean(seat.isChosen));
    kind.onchange = () => (row.dataset.chosen = "");
    // Someone with a name is a person, unless the user has said otherwise.
    name.oninput = () => "chosen" in row.dataset || (kind.value = "human");
    return row;
  }

  /** @param {Problem | null} problem */
  showProblem(problem) {
    setText("setup-fault", problem?.message ?? "");
    [...byId("seats").children].forEach((row, index) => row.classList.toggle("wrong", index + 1 === problem?.seat));
  }
}
