// The page's entry point: makes its parts, and wires them together.
import { byId, fieldById, within } from "../../formats/html/assets/dom.js";
import { GameList } from "../../formats/html/assets/games.js";
import { gameTitle } from "../../formats/html/assets/names.js";
import { Replay } from "../../formats/html/assets/replay.js";
import { offerAdvice } from "./advice.js";
import { Analysis } from "./analysis.js";
import { enable } from "./buttons.js";
import { CellPicker } from "./cell_picker.js";
import { Editor } from "./editor.js";
import { Explorer } from "./explorer.js";
import { FileOpener, RecentGames, offerDownloads } from "./files.js";
import { activity, showError, showNotice, shownNotice } from "./messages.js";
import { NewGameForm } from "./new_game.js";
import { Play } from "./play.js";
import { PositionEditor } from "./position_editor.js";
import { ask, connection, watchServer } from "./requests.js";
import { Reviewer } from "./review.js";
import { tieMovesToLines } from "./script_lines.js";
import { Study } from "./study.js";
import { Suggestions } from "./suggestions.js";

const given = await ask("opening"), { opening, statements } = given;
const replay = new Replay();
const study = new Study(new Editor(statements), replay);
const play = new Play(study);
const analysis = new Analysis(study, (x, y) => play.choose(x, y));
const reviewer = new Reviewer(study);
const picker = new CellPicker(replay.board, choose);
const positionEditor = new PositionEditor(study, () => document.activeElement === study.editor.box || picker.focus());
const games = new GameList((number) => study.pick(number));
const newGameForm = new NewGameForm(given, loadScript);
const recents = new RecentGames(study, loadScript);
new Suggestions(study.editor);
new FileOpener(study, loadScript);
if (given.collection) new Explorer(study, given.collection, (x, y) => play.choose(x, y), loadScript);
offerDownloads(study);
offerAdvice(study, (cell) => picker.focus(cell));
tieMovesToLines(study);
watchServer();

/** Places a stone, or plays a cell. The review's ring stands for a move in place of the one shown. @param {number} x @param {number} y */
function choose(x, y) {
  if (positionEditor.view) return positionEditor.place(x, y);
  const { ringed } = reviewer;
  // A label in the ring, such as a hint, is about the position shown.
  const isRing = ringed?.[0] === x && (ringed[1] === y || study.state.view?.drops) && !replay.board.cell(...ringed).matches(".note");
  play.choose(x, y, isRing ? replay.node.parent : undefined);
}

/** Loads a script, and focuses the board or, if the game is over, its moves. @param {Source} source */
async function loadScript(source) {
  if (!(await study.loadScript(source))) return false;
  const move = byId("moves").querySelector('[tabindex="0"]');
  if (study.state.games.length > 1) study.editor.scrollTo(study.state.line);
  if (document.activeElement === study.editor.box) return true;
  revealBoard();
  if (move instanceof HTMLElement && replay.tree?.view.endings[replay.tree.end.id]) move.focus({ preventScroll: true });
  else if (replay.tree) picker.focus();
  return true;
}

/** Scrolls a small window to the board and its message, where the answer to a click appears. */
function revealBoard() {
  for (const id of ["board", "message"]) byId(id).scrollIntoView({ block: "nearest" });
}

function update() {
  const history = positionEditor.view ? positionEditor : study.history;
  play.update();
  enable("earlier", history.has(-1));
  enable("later", history.has(1));
  markConcernedCells();
}

function markConcernedCells() {
  const { board } = replay;
  for (const cell of board.frame.querySelectorAll("[data-concerned]")) cell.removeAttribute("data-concerned");
  for (const [x, y] of shownNotice().cells ?? []) board.cell(x, y)?.setAttribute("data-concerned", "");
}

/** Undoes a change, or with 1 redoes one: to the stones during Set up, and otherwise to the script. @param {number} direction */
const stepHistory = (direction) => (positionEditor.view ? positionEditor : study).stepHistory(direction);

replay.onDraw = () => {
  study.followBoard();
  play.explain();
  reviewer.update();
  update();
  return [...analysis.marks(), ...study.visit.marks];
};
replay.board.frame.addEventListener("drawn", markConcernedCells);
activity.addEventListener("change", update);
connection.addEventListener("change", update);
study.addEventListener("source", () => (fieldById("search").value = ""));
study.addEventListener("change", () => {
  update();
  replay.draw();
});
study.addEventListener("state", () => {
  const { view, games: headings, game } = study.state;
  games.show(headings, game);
  if (view) byId("from-top").hidden = !view.from_bottom;
  document.title = view ? `${gameTitle(view)} · tttlang` : "tttlang";
});

addEventListener("click", (event) => within(event, "#analysis button, #explorer li button, #game-list li") && revealBoard());
byId("earlier").onclick = () => stepHistory(-1);
byId("later").onclick = () => stepHistory(1);
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key) || within(event, "dialog, [type=search]")) return;
  event.preventDefault();
  stepHistory(key === "y" || event.shiftKey ? 1 : -1);
});
// Undo and redo again, from a menu or a phone's keyboard.
study.editor.box.addEventListener("beforeinput", (event) => {
  if (!event.inputType.startsWith("history")) return;
  event.preventDefault();
  stepHistory(event.inputType === "historyRedo" ? 1 : -1);
});

const remembered = JSON.parse(sessionStorage.getItem("study") ?? "null");
await loadScript(remembered ?? (opening.script === undefined ? await newGameForm.firstSource() : opening));
if (!remembered && opening.words?.length) showNotice(opening.words.join(" "), { kind: "fault" });
if (!remembered && !given.collection) await recents.offer().catch(showError);
