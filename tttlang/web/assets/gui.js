// The page's entry point: makes its parts, and wires them together.
import { byId, within } from "../../formats/html/assets/dom.js";
import { GameList } from "../../formats/html/assets/games.js";
import { gameTitle } from "../../formats/html/assets/names.js";
import { Replay } from "../../formats/html/assets/replay.js";
import { Analysis } from "./analysis.js";
import { enable } from "./buttons.js";
import { CellPicker } from "./cell_picker.js";
import { Editor } from "./editor.js";
import { FileOpener, RecentGames, offerDownloads } from "./files.js";
import { activity, showError, showNotice } from "./messages.js";
import { NewGameForm } from "./new_game.js";
import { Play } from "./play.js";
import { PositionEditor } from "./position_editor.js";
import { ask, watchServer } from "./requests.js";
import { Study } from "./study.js";
import { Suggestions } from "./suggestions.js";

const { opening, statements, kinds, presets } = await ask("opening");
const replay = new Replay();
const study = new Study(new Editor(statements), replay);
const play = new Play(study);
const analysis = new Analysis(study, (x, y) => play.choose(x, y));
const picker = new CellPicker(replay.board, (x, y) => (positionEditor.view ? positionEditor.place(x, y) : play.choose(x, y)));
const positionEditor = new PositionEditor(study, () => document.activeElement === study.editor.box || picker.focus());
const games = new GameList((number) => study.pick(number));
const newGameForm = new NewGameForm(kinds, presets, loadScript);
const recents = new RecentGames(study, loadScript);
new Suggestions(study.editor);
new FileOpener(study, loadScript);
offerDownloads(study);
watchServer();

/** Loads a script, and focuses the board or, if the game is over, its moves. @param {Source} source */
async function loadScript(source) {
  if (!(await study.loadScript(source))) return false;
  const move = byId("moves").querySelector('[tabindex="0"]');
  if (study.state.games.length > 1) study.editor.scrollTo(study.state.line);
  if (document.activeElement === study.editor.box) return true;
  if (move instanceof HTMLElement && replay.tree?.view.endings[replay.tree.end.id]) move.focus({ preventScroll: true });
  else if (replay.tree) picker.focus();
  return true;
}

function update() {
  play.update();
  enable("earlier", study.history.has(-1));
  enable("later", study.history.has(1));
}

replay.onDraw = () => {
  update();
  return analysis.marks();
};
activity.addEventListener("change", update);
study.addEventListener("change", () => {
  update();
  replay.draw();
});
study.addEventListener("state", () => {
  const { view, games: headings, game } = study.state;
  games.show(headings, game);
  document.title = view ? `${gameTitle(view)} · tttlang` : "tttlang";
});

byId("hint").onclick = async () => {
  await study.queue;
  const cell = study.isPlayable && (await analysis.hint().catch(showError));
  if (cell) picker.focus(cell);
};
byId("earlier").onclick = () => study.stepHistory(-1);
byId("later").onclick = () => study.stepHistory(1);
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key) || within(event, "dialog, #search")) return;
  event.preventDefault();
  study.stepHistory(key === "y" || event.shiftKey ? 1 : -1);
});
// Undo and redo again, from a menu or a phone's keyboard.
study.editor.box.addEventListener("beforeinput", (event) => {
  if (!event.inputType.startsWith("history")) return;
  event.preventDefault();
  study.stepHistory(event.inputType === "historyRedo" ? 1 : -1);
});

const remembered = JSON.parse(sessionStorage.getItem("study") ?? "null");
await loadScript(remembered ?? (opening.script === undefined ? await newGameForm.firstSource() : opening));
if (!remembered && opening.words?.length) showNotice(opening.words.join(" "), "fault");
if (!remembered) await recents.offer().catch(showError);
