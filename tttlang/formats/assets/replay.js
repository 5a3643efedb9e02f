// Steps through a game with the buttons, the slider, the keys and the move list.
class Replay {
  constructor(board, onDraw = () => {}) {
    Object.assign(this, { board, onDraw, view: null, count: 0, notes: [], notesAt: 0, timer: null, listed: [] });
    const steps = {
      first: () => 0, back: () => this.count - 1, forward: () => this.count + 1,
      last: () => this.view.choices.length,
    };
    const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };
    for (const [id, target] of Object.entries(steps)) byId(id).onclick = () => this.go(target());
    byId("slider").oninput = (event) => this.go(event.target.valueAsNumber);
    byId("autoplay").onclick = () => (this.timer ? this.pause() : this.play());
    byId("moves").onclick = (event) => {
      const button = event.target.closest("button");
      if (button) this.go(Number(button.dataset.count));
    };
    document.addEventListener("keydown", (event) => {
      const busy = event.defaultPrevented || event.altKey || event.metaKey || event.ctrlKey
        || event.target.closest("input, select, textarea, dialog");
      if (busy || !keys[event.key] || !this.view) return;
      event.preventDefault();
      this.go(steps[keys[event.key]]());
    });
  }

  get atEnd() {
    return this.count === this.view.choices.length;
  }

  show(view, count = view.choices.length) {
    this.view = view;
    this.listMoves();
    byId("slider").max = view.choices.length;
    this.go(count);
  }

  go(count) {
    this.pause();
    this.draw(count);
  }

  play() {
    if (this.atEnd) this.draw(0);
    byId("autoplay").setAttribute("aria-pressed", true);
    this.timer = setInterval(() => (this.atEnd ? this.pause() : this.draw(this.count + 1)), 700);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    byId("autoplay").setAttribute("aria-pressed", false);
  }

  draw(wanted = this.count) {
    const { view } = this;
    const count = (this.count = Math.max(0, Math.min(wanted, view.choices.length)));
    this.board.draw(view, count, count === this.notesAt ? this.notes : []);
    byId("slider").value = count;
    byId("status").textContent = this.atEnd ? `${asDrawn(view, view.result)}.` : this.moveWords();
    byId("verdict").hidden = !view.review;
    byId("verdict").textContent = [view.review?.words[count - 1], this.atEnd && asDrawn(view, view.review?.summary ?? "")].filter(Boolean).join(". ");
    byId("remark").hidden = !view.notes[count];
    byId("remark").textContent = view.notes[count] ?? "";
    const list = byId("moves");
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = list.children[count - 1];
    if (item) {
      item.firstChild.setAttribute("aria-current", true);
      const hidden = item.offsetTop < list.scrollTop || item.offsetTop + 30 > list.scrollTop + list.clientHeight;
      if (hidden) list.scrollTop = item.offsetTop - list.clientHeight / 2;
    }
    this.onDraw();
  }

  moveWords() {
    if (!this.count) return this.view.position.length ? "The starting position" : "The empty board";
    const [player, x, y] = this.view.choices[this.count - 1];
    return `Move ${this.count} of ${this.view.choices.length}: ${playerWords(this.view, player)} takes ${cellName(x, y)}`;
  }

  // Keeps the items that have not changed, so that a growing game costs one item a move.
  listMoves() {
    const { view } = this, list = byId("moves");
    const keys = view.choices.map((choice, index) =>
      `${choice} ${view.stones} ${view.black} ${index + 1 in view.notes} ${view.players[choice[0] - 1].sign} ${view.review?.words[index]}`);
    let kept = 0;
    while (kept < keys.length && keys[kept] === this.listed[kept]) kept++;
    for (let extra = this.listed.length - kept; extra > 0; extra--) list.lastChild.remove();
    view.choices.slice(kept).forEach(([player, x, y], offset) => {
      const count = kept + offset + 1;
      const button = element("button", { "data-count": count },
        element("span", { class: "count" }, `${count}.`), " ", playerChip(view, player), " ",
        element("span", { class: count in view.notes ? "noted" : "" }, cellName(x, y)));
      if (view.review) {
        button.title = view.review.words[count - 1];
        button.append(element("span", { class: "mark" }, view.review.symbols[count - 1]));
      }
      list.append(element("li", {}, button));
    });
    this.listed = keys;
  }
}

function describeGame(view) {
  byId("rule").textContent = view.rule;
  byId("players").replaceChildren(...view.players.flatMap(({ number, name }) =>
    [number > 1 ? " · " : "", playerChip(view, number), " ", element("bdi", {}, name)]));
}
