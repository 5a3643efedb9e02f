// A page that holds its games. The number after # in its address picks one.
import { byId, clamp, setText } from "./dom.js";
import { GameList } from "./games.js";
import { Replay } from "./replay.js";
import { Tree } from "./tree.js";

/** @type {View[]} */
const views = [...document.querySelectorAll('script[type="application/json"]')].map((data) => JSON.parse(data.textContent ?? ""));
/** Each game as it is shown, which for a puzzle is without its moves until they are asked for. */
const shown = views.map((view) => (view.puzzle ? withoutSolution(view) : view));
const replay = new Replay();
const games = new GameList((number) => {
  if (location.hash !== `#${number}`) history.pushState(null, "", `#${number}`);
  openGame();
});

/** A puzzle as far as its starting position. @param {View} view @returns {View} */
function withoutSolution(view) {
  const [[mover]] = view.choices, task = view.notes[0];
  return {
    ...view, choices: [], variations: [], movers: { 0: mover }, endings: {}, recorded: null,
    notes: task ? { 0: task } : {}, tags: {}, result: task?.split("\n")[0] ?? "A puzzle", winner: null,
  };
}

const gameNumber = () => clamp(Number(location.hash.slice(1)) | 0, 1, views.length);

function openGame() {
  if (!views.length) return replay.showNothing("No game was played.");
  const number = gameNumber(), tree = new Tree(shown[number - 1]), isHidden = tree.view !== views[number - 1];
  replay.pause();
  games.show(shown, number);
  replay.show(tree, tree.view.puzzle ? tree.root : tree.end);
  byId("reveal").hidden = !isHidden;
  byId("moves-card").hidden = byId("steps").hidden = isHidden;
  if (location.hash) byId("replay").scrollIntoView();
}

replay.onDraw = () => {
  const notes = replay.tree?.view.notes ?? {};
  byId("remark").hidden = !Object.keys(notes).length;
  setText("remark", notes[replay.node.id] ?? "");
  byId("review-card").hidden = byId("reviewed").hidden;
  return [];
};
byId("reveal").onclick = () => {
  shown[gameNumber() - 1] = views[gameNumber() - 1];
  openGame();
  byId("forward").focus({ preventScroll: true });
};
addEventListener("hashchange", openGame);
openGame();
