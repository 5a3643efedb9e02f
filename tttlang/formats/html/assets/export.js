// A page that holds its games. The number after # in its address picks one.
import { byId, clamp, setText } from "./dom.js";
import { GameList } from "./games.js";
import { Replay } from "./replay.js";
import { Tree } from "./tree.js";

/** @type {View[]} */
const views = [...document.querySelectorAll('script[type="application/json"]')].map((data) => JSON.parse(data.textContent ?? ""));
const replay = new Replay();
const games = new GameList((number) => {
  if (location.hash !== `#${number}`) history.pushState(null, "", `#${number}`);
  openGame();
});

function openGame() {
  if (!views.length) return replay.showNothing("No game was played.");
  const number = clamp(Number(location.hash.slice(1)) | 0, 1, views.length);
  replay.pause();
  games.show(views, number);
  replay.show(new Tree(views[number - 1]));
  if (location.hash) byId("replay").scrollIntoView();
}

replay.onDraw = () => {
  const note = replay.tree?.view.notes[replay.node.id] ?? "";
  byId("remark").hidden = !note;
  setText("remark", note);
  byId("review-card").hidden = byId("reviewed").hidden;
  return [];
};
addEventListener("hashchange", openGame);
openGame();
