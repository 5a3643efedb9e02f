// Puts the page together.
import { byId, within } from "../../formats/html/assets/dom.js";
import { GameList } from "../../formats/html/assets/games.js";
import { gameTitle } from "../../formats/html/assets/names.js";
import { Replay } from "../../formats/html/assets/replay.js";
import { Analysis } from "./analysis.js";
import { enable } from "./buttons.js";
import { Cursor } from "./cursor.js";
import { Editor } from "./editor.js";
import { Opener, Recents, offerDownloads } from "./files.js";
import { activity, complain, say } from "./messages.js";
import { Placing } from "./placing.js";
import { Play } from "./play.js";
import { ask, watchServer } from "./requests.js";
import { Setup } from "./setup.js";
import { Study } from "./study.js";
import { Suggestions } from "./suggestions.js";

const { opening, statements, kinds } = await ask("opening");
const replay = new Replay();
const study = new Study(new Editor(statements), replay);
const play = new Play(study);
const analysis = new Analysis(study, (x, y) => play.choose(x, y));
const cursor = new Cursor(replay.board, (x, y) => (placing.view ? placing.place(x, y) : play.choose(x, y)));
const placing = new Placing(study, () => document.activeElement === study.editor.box || cursor.focus());
const games = new GameList((number) => study.pick(number));
const setup = new Setup(kinds, takeUp);
const recents = new Recents(study, takeUp);
new Suggestions(study.editor);
new Opener(study, takeUp);
offerDownloads(study);
watchServer();

/** Leaves the keys where they are of use: on the board of a game to play, or in the moves of one that is over. @param {Source} source */
async function takeUp(source) {
  if (!(await study.takeUp(source))) return false;
  const move = byId("moves").querySelector('[tabindex="0"]');
  if (study.state.games.length > 1) study.editor.scrollTo(study.state.line);
  if (document.activeElement === study.editor.box) return true;
  if (move instanceof HTMLElement && replay.tree?.view.endings[replay.tree.end.id]) move.focus({ preventScroll: true });
  else if (replay.tree) cursor.focus();
  return true;
}

function update() {
  play.update();
  enable("earlier", study.versions.has(-1));
  enable("later", study.versions.has(1));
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
  const cell = study.isPlayable && (await analysis.hint().catch(complain));
  if (cell) cursor.focus(cell);
};
byId("earlier").onclick = () => study.travel(-1);
byId("later").onclick = () => study.travel(1);
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key) || within(event, "dialog, #search")) return;
  event.preventDefault();
  study.travel(key === "y" || event.shiftKey ? 1 : -1);
});
// The same, from a menu or a phone's keyboard.
study.editor.box.addEventListener("beforeinput", (event) => {
  if (!event.inputType.startsWith("history")) return;
  event.preventDefault();
  study.travel(event.inputType === "historyRedo" ? 1 : -1);
});

const remembered = JSON.parse(sessionStorage.getItem("study") ?? "null");
await takeUp(remembered ?? (opening.script === undefined ? await setup.firstSource() : opening));
if (!remembered && opening.words?.length) say(opening.words.join(" "), "fault");
if (!remembered) await recents.offer().catch(complain);
