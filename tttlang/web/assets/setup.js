const PRESETS = {
  "Tic-tac-toe": { columns: 3, rows: 3, line: 3, count: 2, exact: false },
  "Three players on 5x5": { columns: 5, rows: 5, line: 3, count: 3, exact: false },
  Gomoku: { columns: 15, rows: 15, line: 5, count: 2, exact: false },
};
const SEAT_KINDS = {
  human: "A person", random: "Weak bot", medium: "Medium bot", strong: "Strong bot", rules: "Rules bot", mcts: "MCTS bot",
};

// The form for a new game. It only writes statements; the interpreter judges them.
class Setup {
  constructor(start) {
    this.fields = byId("setup-form").elements;
    for (const name of Object.keys(PRESETS)) {
      const button = element("button", { type: "button" }, name);
      button.onclick = () => this.use(PRESETS[name]);
      byId("presets").append(button);
    }
    this.fields.count.oninput = () => this.fields.count.validity.valid && this.listSeats();
    byId("cancel").onclick = () => byId("setup").close();
    byId("new").onclick = () => byId("setup").showModal();
    byId("setup-form").onsubmit = async (event) => {
      event.preventDefault();
      const fault = await start(this.script());
      byId("setup-fault").textContent = fault ?? "";
      if (!fault) byId("setup").close();
    };
    this.use(PRESETS["Tic-tac-toe"]);
  }

  use({ exact, ...numbers }) {
    for (const [name, value] of Object.entries(numbers)) this.fields[name].value = value;
    this.fields.exact.checked = exact;
    this.listSeats();
  }

  listSeats() {
    const seats = byId("seats"), count = this.fields.count.valueAsNumber;
    while (seats.children.length > count) seats.lastChild.remove();
    for (let number = seats.children.length + 1; number <= count; number++) {
      const kind = element("select", { "aria-label": `Who plays seat ${number}` },
        ...Object.entries(SEAT_KINDS).map(([spec, words]) => new Option(words, spec)));
      kind.value = number === 1 ? "human" : "medium";
      seats.append(element("div", { class: "seat" },
        element("input", { "aria-label": `Sign of player ${number}`, placeholder: "Sign" }),
        element("input", { "aria-label": `Name of player ${number}`, placeholder: `Player ${number}` }), kind));
    }
    const numbers = [...seats.children].map((_, index) => new Option(`Player ${index + 1}`, index + 1));
    this.fields.starter.replaceChildren(...numbers, new Option("Draw lots", "RANDOM"));
  }

  script() {
    const { columns, rows, line, count, exact, starter } = this.fields;
    const lines = [`GAME ${columns.valueAsNumber}x${rows.valueAsNumber}`];
    if (count.valueAsNumber !== 2) lines.push(`PLAYERS ${count.valueAsNumber}`);
    lines.push(`WIN_LENGTH ${line.valueAsNumber}${exact.checked ? " EXACT" : ""}`);
    [...byId("seats").children].forEach((seat, index) => {
      const [sign, typedName, kind] = [...seat.children].map((field) => field.value.trim());
      const name = typedName || (kind === "human" ? "" : SEAT_KINDS[kind]);
      if (name) lines.push(`PLAYER_NAME ${index + 1} ${JSON.stringify(name)}`);
      if (sign) lines.push(`PLAYER_SIGN ${index + 1} ${JSON.stringify(sign)}`);
      if (kind !== "human") lines.push(`TAG bot${index + 1} ${kind}`);
    });
    if (starter.value !== "1") lines.push(`FIRST_PLAYER ${starter.value}`);
    return [...lines, "START"].join("\n");
  }
}
