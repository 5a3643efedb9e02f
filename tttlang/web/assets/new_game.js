import { BoardView } from "../../formats/html/assets/board.js";
import { byId, element, setText } from "../../formats/html/assets/dom.js";
import { sceneAt } from "../../formats/html/assets/scene.js";
import { Tree } from "../../formats/html/assets/tree.js";
import { dialogById } from "./buttons.js";
import { showError } from "./messages.js";
import { Problem, ask } from "./requests.js";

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

/** The form for a new game, with the board that it describes. The server judges it. */
export class NewGameForm {
  /** @param {Answers["opening"]} opening @param {(source: Source) => void} start */
  constructor({ kinds, presets, form }, start) {
    this.board = new BoardView(byId("preview"));
    /** Ends what was asked about the form as it was. */
    this.request = new AbortController();
    /** How often the solver has run out of time on this game. */
    this.effort = 0;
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
      dialogById("setup").showModal();
      this.onChange()?.focus();
    };
    dialogById("setup").onclose = () => {
      this.request.abort();
      this.board.clear();
    };
    byId("setup-solve").onclick = () => this.solve().catch((error) => this.showProblem(error));
    this.form.onsubmit = async (event) => {
      event.preventDefault();
      try {
        const source = await this.source();
        if (!dialogById("setup").open) return;
        await ask("keep_form", { form: this.values() });
        dialogById("setup").close();
        start(source);
      } catch (error) {
        this.showProblem(error);
      }
    };
    const game = form ?? FIRST_GAME;
    this.variant = game.variant ?? null;
    fillReadOptions(this.form, game);
    byId("seats").append(...game.seats.map((seat, index) => this.seatRow(seat, index + 1)));
    this.showSeats(game.seats.length);
    named(this.form, "first").value = `${game.first ?? ""}`;
  }

  /** @returns {Promise<Source>} */
  async source(game = this.values()) {
    return { script: (await ask("new", game)).script, running: true };
  }

  firstSource() {
    return this.source(FIRST_GAME);
  }

  /** @returns {NewGame} */
  values() {
    const seats = [...byId("seats").querySelectorAll("div")].filter((row) => !row.hidden).map((row) => {
      const [name, sign, kind] = ["name", "sign", "kind"].map((field) => named(row, field).value.trim());
      return { name, sign, kind };
    });
    return { ...readOptionsOf(this.form), variant: this.variant, seats, first: Number(named(this.form, "first").value) || null };
  }

  /** Draws the empty board of the game that the form describes. */
  async preview() {
    const { view } = await ask("new", this.values(), this.newRequest());
    this.board.draw(view, sceneAt(view, new Tree(view).root));
    setText("preview-rule", view.rule);
  }

  /** Says who wins the game that the form describes. */
  async solve() {
    const signal = this.newRequest(), { script } = await ask("new", this.values(), signal);
    setText("setup-answer", "Working out who wins…");
    const { point, words } = await ask("solve", { script, route: [], effort: this.effort }, signal).finally(() => setText("setup-answer", ""));
    if (!point) this.effort++;
    setText("setup-answer", words);
  }

  newRequest() {
    this.request.abort();
    return (this.request = new AbortController()).signal;
  }

  /** Shows the game that the form now describes, and marks and gives its button. */
  onChange() {
    const { seats, ...given } = this.values(), buttons = [...byId("presets").querySelectorAll("button")];
    // A variant stays chosen on another board, because its rules still hold.
    const chosen = this.presets.findIndex(({ variant, options, count }) => variant === this.variant
      && (variant || (count === seats.length && JSON.stringify({ ...given, ...options }) === JSON.stringify(given))));
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", String(index === chosen)));
    this.effort = 0;
    setText("setup-answer", "");
    this.showProblem(null);
    this.preview().catch((error) => this.showProblem(error));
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
    return element("div", { class: "seat" }, sign, name, kind);
  }

  /** Shows a problem, or with null clears the last. @param {unknown} problem */
  showProblem(problem) {
    if (problem !== null && !(problem instanceof Problem)) return showError(problem);
    byId("preview").classList.toggle("stale", Boolean(problem));
    setText("setup-fault", problem?.message ?? "");
    [...byId("seats").children].forEach((row, index) => row.classList.toggle("wrong", index + 1 === problem?.details.seat));
  }
}
