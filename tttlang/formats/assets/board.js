"use strict";

// Users' text only ever goes in as text nodes and attribute values.
function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const byId = (id) => document.getElementById(id);

function columnLetters(x) {
  return (x > 26 ? columnLetters(Math.floor((x - 1) / 26)) : "") + String.fromCharCode(97 + ((x - 1) % 26));
}

const cellName = (x, y) => columnLetters(x) + y;
const seatClass = (number) => `seat${(number - 1) % 6}`;

function playerWords(view, number) {
  const { name, sign } = view.players[number - 1];
  return `${name} (${view.stones ? (number === view.black ? "black" : "white") : sign})`;
}

// The interpreter names players by their signs, which a board of stones does not show.
function asDrawn(view, words) {
  return view.players.reduce((text, { number, name, sign }) => text.split(`${name} (${sign})`).join(playerWords(view, number)), words);
}

function playerChip(view, number) {
  if (!view.stones) return element("span", { class: `chip ${seatClass(number)}` }, view.players[number - 1].sign);
  const colour = number === view.black ? "black" : "white";
  return element("span", { class: `chip stone ${colour}`, role: "img", "aria-label": colour });
}

// Draws a game as the interpreter described it. It knows none of the rules.
class BoardView {
  constructor(frame) {
    this.frame = frame;
    this.shape = "";
    this.cells = [];
    this.drawn = new Map();
  }

  cell(x, y) {
    return this.cells[(y - 1) * this.width + x - 1];
  }

  // `notes` are {x, y, text, kind, words}, shown in free cells.
  draw(view, count, notes = []) {
    if (this.shape !== `${view.width}x${view.height}`) this.build(view);
    this.root.classList.toggle("stones", view.stones);
    const line = count === view.choices.length && view.line ? view.line : [];
    const winning = new Set(line.map(([x, y]) => this.cell(x, y)));
    const wanted = new Map();
    for (const { x, y, text, kind, words } of notes) {
      wanted.set(this.cell(x, y), [`note ${kind}`, text, "", `free, ${words}`]);
    }
    for (const [x, y, kind] of view.forbidden[count] ?? []) {
      const [classes = "", text = "", , words = "free"] = wanted.get(this.cell(x, y)) ?? [];
      wanted.set(this.cell(x, y), [`${classes} forbidden`, text, "", `${words}, forbidden: ${kind}`]);
    }
    // The stones of the starting position have no number.
    [...view.position, ...view.choices.slice(0, count)].forEach(([player, x, y], index) => {
      const number = Math.max(0, index + 1 - view.position.length);
      const cell = this.cell(x, y);
      const classes = ["taken", seatClass(player), player === view.black && "black",
        number && number === count && "last", winning.has(cell) && "winning"];
      const words = `${playerWords(view, player)}, ${number ? `move ${number}` : "from the start"}${winning.has(cell) ? ", winning line" : ""}`;
      wanted.set(cell, [classes.filter(Boolean).join(" "), view.players[player - 1].sign, number, words]);
    });
    for (const cell of this.drawn.keys()) if (!wanted.has(cell)) this.paint(cell, "", "", "", "free");
    for (const [cell, look] of wanted) if (String(this.drawn.get(cell)) !== String(look)) this.paint(cell, ...look);
    this.drawn = wanted;
    this.strike(line);
    const [, x, y] = view.choices[count - 1] ?? [0, (view.width + 1) >> 1, (view.height + 1) >> 1];
    if (this.revealed !== this.cell(x, y)) this.reveal((this.revealed = this.cell(x, y)));
  }

  paint(cell, classes, text, number, words) {
    cell.className = `cell ${classes}`;
    cell.textContent = text;
    if (number) cell.dataset.number = number;
    else delete cell.dataset.number;
    cell.setAttribute("aria-label", `${cell.dataset.name}, ${words}`);
  }

  strike(line) {
    this.overlay.replaceChildren();
    if (!line.length) return;
    const stroke = document.createElementNS(this.overlay.namespaceURI, "line");
    const [[x1, y1], [x2, y2]] = [line[0], line.at(-1)];
    for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) stroke.setAttribute(name, value - 0.5);
    this.overlay.append(stroke);
  }

  // Scrolls the board, never the page.
  reveal(cell) {
    const box = cell.getBoundingClientRect(), frame = this.frame.getBoundingClientRect(), edge = 22;
    if (box.left < frame.left + edge || box.right > frame.right) this.frame.scrollLeft += box.left - frame.left - frame.width / 2;
    if (box.top < frame.top + edge || box.bottom > frame.bottom) this.frame.scrollTop += box.top - frame.top - frame.height / 2;
  }

  build({ width, height }) {
    Object.assign(this, { width, height, shape: `${width}x${height}`, cells: [], drawn: new Map() });
    const label = (text) => element("div", { class: "label", "aria-hidden": true }, text);
    const letters = element("div", { class: "letters", role: "row", "aria-hidden": true }, label(""));
    for (let x = 1; x <= width; x++) letters.append(label(columnLetters(x)));
    this.root = element("div", { class: "board", role: "grid", "aria-label": `Board, ${width} by ${height}` }, letters);
    this.root.classList.toggle("large", height > 30);
    this.root.style.setProperty("--columns", width);
    this.root.style.setProperty("--rows", height);
    for (let y = 1; y <= height; y++) {
      const row = element("div", { role: "row", "aria-rowindex": y, class: y === height ? "bottom" : "" }, label(y));
      for (let x = 1; x <= width; x++) {
        const cell = element("div", { role: "gridcell", "data-name": cellName(x, y), "data-x": x, "data-y": y });
        this.paint(cell, "", "", "", "free");
        this.cells.push(cell);
        row.append(cell);
      }
      this.root.append(row);
    }
    this.overlay = byId("strike").content.firstElementChild.cloneNode();
    this.overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.root.append(this.overlay);
    this.frame.replaceChildren(this.root);
  }
}
