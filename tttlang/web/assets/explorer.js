import { byId, element, fieldById, setText } from "../../formats/html/assets/dom.js";
import { cellName, colourOf, percent, playerChip, seatClass } from "../../formats/html/assets/names.js";
import { showError, showNotice, stoppable } from "./messages.js";
import { Problem, ask } from "./requests.js";
import { Study } from "./study.js";

// Stepping quickly through a game starts no search.
const PAUSE_BEFORE_EXPLORING = 80;
const FIRST_LISTED = 20;
// As in layout.css.
const WIDE = matchMedia("(orientation: landscape) and (min-width: 1200px) and (min-height: 501px)");
// A smaller part of a bar has no room for its figure.
const LEAST_LABELLED = 0.16;

/** The opening explorer: what a collection's games played in the position shown, and those games. */
export class Explorer {
  /**
   * @param {Study} study @param {string} name the collection's
   * @param {(x: number, y: number) => void} play @param {(source: Source) => Promise<boolean>} loadScript
   */
  constructor(study, name, play, loadScript) {
    Object.assign(byId("explorer-name"), { textContent: name, title: name });
    this.study = study;
    this.play = play;
    this.loadScript = loadScript;
    this.panel = byId("explorer");
    this.panel.hidden = false;
    this.search = new AbortController();
    /** The key of the position that was last asked about. @type {string | null} */
    this.asked = null;
    this.most = FIRST_LISTED;
    byId("explorer-player").oninput = () => this.start();
    byId("explorer-more").onclick = () => this.start(this.most * 2);
    const boards = fieldById("explorer-boards");
    boards.onchange = () => {
      loadScript({ script: boards.value });
      boards.value = "";
    };
    // Rows that are about to be replaced are about another position.
    this.panel.addEventListener("click", (event) => this.panel.ariaBusy === "true" && event.stopPropagation(), true);
    new ResizeObserver(() => this.panel.style.setProperty("--height", `${this.panel.getBoundingClientRect().height}px`)).observe(this.panel);
    // Above the script there is room for either the explorer or the script's own list of games.
    const place = () => {
      const [above, beside] = WIDE.matches ? [this.panel, byId("games")] : [byId("games"), this.panel];
      byId("source").prepend(above);
      byId(WIDE.matches ? "moves-card" : "analysis").after(beside);
    };
    WIDE.onchange = place;
    place();
    study.replay.board.frame.addEventListener("drawn", () => this.follow());
    study.addEventListener("source", () => (this.asked = null));
    study.addEventListener("change", () => this.follow());
  }

  follow() {
    if (this.asked === this.study.visit.key) return;
    this.asked = this.study.visit.key;
    this.start();
  }

  /** @param {number} most how many games to list */
  async start(most = FIRST_LISTED) {
    this.search.abort();
    const { signal } = (this.search = new AbortController()), isLonger = most > FIRST_LISTED;
    this.most = most;
    this.panel.ariaBusy = "true";
    this.point();
    await new Promise((done) => setTimeout(done, PAUSE_BEFORE_EXPLORING));
    if (!this.asked || signal.aborted) return;
    const fields = this.study.positionFields, player = fieldById("explorer-player").value;
    try {
      this.show(await ask("explore", { ...fields, player, most }, signal, showIndexing), fields);
    } catch (error) {
      if (!(error instanceof Problem)) return showError(error);
      showIndexing(null);
      return setText("explorer-words", error.message);
    }
    if (!isLonger) for (const id of ["explorer-moves", "explorer-games"]) byId(id).scrollTop = 0;
  }

  /** @param {Answers["explore"]} answer @param {object} fields those of the position that it is about */
  show({ next, games, count, total, has_more, boards, faults }, fields) {
    const { tree, node } = this.study.replay, focused = this.panel.querySelector("li button:focus")?.closest("ol");
    if (!tree) return;
    const { view } = tree, mover = tree.mover(node);
    this.panel.ariaBusy = "false";
    showIndexing(null);
    setText("explorer-words", `${count.toLocaleString()} of ${total.toLocaleString()} ${total === 1 ? "game" : "games"}`);
    byId("explorer-key").replaceChildren(...(next.length && mover ? [playerChip(view, mover), " wins, draws, losses"] : []));
    byId("explorer-moves").replaceChildren(...(mover ? next : []).map((move) => element("li", {}, this.moveRow(view, mover, move))));
    byId("explorer-list").replaceChildren(...games.map((game) => element("li", {}, this.gameRow(game, fields))));
    byId("explorer-more").hidden = !has_more;
    byId("explorer-boards").replaceChildren(new Option("Empty board", ""), ...boards.map(([rules, script]) => new Option(rules, script)));
    byId("explorer-faults").hidden = !faults.length;
    byId("explorer-fault-list").replaceChildren(...faults.map((fault) => element("li", {}, fault)));
    focused?.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {View} view @param {number} mover @param {NextMove} move */
  moveRow(view, mover, { point, games, wins, draws, losses }) {
    const name = cellName(view, ...point), known = wins + draws + losses, other = view.players.length === 2 ? 3 - mover : 0;
    const colour = (/** @type {number} */ player) => (view.stones ? colourOf(view, player) : player ? seatClass(player) : "white");
    const parts = /** @type {const} */ ([[wins, colour(mover)], [draws, "drawn"], [losses, colour(other)]]).filter(([count]) => count);
    const bar = parts.map(([count, kind]) =>
      element("span", { class: kind, style: `flex-grow: ${count}` }, count / known < LEAST_LABELLED ? "" : percent(count / known)));
    const words = `${name}: ${games} played, ${wins} won, ${draws} drawn, ${losses} lost`;
    const button = element("button", { title: words, "aria-label": words },
      element("b", {}, name), element("span", {}, games.toLocaleString()), element("span", { class: "bar" }, ...(known ? bar : ["no result"])));
    button.onclick = () => this.play(...point);
    button.onmouseenter = button.onfocus = () => this.panel.ariaBusy === "true" || this.point(point);
    button.onmouseleave = button.onblur = () => this.point();
    return button;
  }

  /** @param {FoundGame} game @param {object} fields */
  gameRow({ source, number, stamp, players, date, result }, fields) {
    const labels = players.every((name) => /^Player \d+$/.test(name)) ? [`${source.split(/[/\\]/).at(-1)}, game ${number}`] : players;
    const names = labels.flatMap((name, seat) => [seat ? " – " : "", element("bdi", {}, name)]);
    const button = element("button", { title: `${players.join(" against ")}\n${source}, game ${number}` },
      element("span", {}, ...names), element("b", {}, result), element("span", { class: "soft" }, date?.slice(0, 4) ?? ""));
    button.onclick = () => this.open({ ...fields, source, number, stamp }).catch((error) => {
      showError(error);
      this.start(); // The collection may have changed.
    });
    return button;
  }

  /** Opens a listed game, or the user's copy of it. @param {object} fields */
  async open(fields) {
    await this.study.settle(); // The game on the board may be that copy.
    const source = await stoppable((signal, doing) => ask("found_game", fields, signal, () => doing("Opening the game")));
    if ((await this.loadScript(source)) && source.original) showNotice("This is your copy, with the changes that you made.", { kind: "answer" });
  }

  /** Marks a cell of the board as the one that a row stands for, or else none. @param {Cell} [cell] */
  point(cell) {
    const { board } = this.study.replay;
    board.frame.querySelector("[data-pointed]")?.removeAttribute("data-pointed");
    if (cell) board.cell(...cell)?.setAttribute("data-pointed", "");
  }
}

/** Shows how far the indexing has come, or with null that there is none. @param {{part: number, doing: string} | null} news */
function showIndexing(news) {
  Object.assign(byId("explorer-progress"), { hidden: !news, value: news?.part ?? 0 });
  if (news) setText("explorer-words", `${percent(news.part)}: ${news.doing}`);
}
