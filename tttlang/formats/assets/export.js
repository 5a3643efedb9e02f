const games = document.querySelectorAll('script[type="application/json"]');
const replay = new Replay(new BoardView(byId("board")));

function openGame() {
  const number = Math.max(1, Math.min(games.length, Number(location.hash.slice(1)) | 0));
  const view = JSON.parse(games[number - 1].textContent);
  const tags = Object.entries(view.tags);
  byId("game").value = number;
  byId("about").hidden = !tags.length;
  byId("tags").replaceChildren(...tags.flatMap(([key, value]) => [element("dt", {}, key), element("dd", {}, value)]));
  describeGame(view);
  replay.show(view);
}

byId("picker").hidden = games.length < 2;
byId("games").textContent = `of ${games.length}`;
byId("game").max = games.length;
byId("game").onchange = (event) => (location.hash = event.target.value);
addEventListener("hashchange", () => {
  openGame();
  byId("players").scrollIntoView();
});
openGame();
