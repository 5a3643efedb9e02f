// Sends the script and what the user did, and draws what the session made of them.
const TOKEN = new URLSearchParams(location.search).get("token");
const PAUSE_BETWEEN_BOTS = 300;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const board = new BoardView(byId("board"));
const replay = new Replay(board, afterDrawing);
const editor = new Editor(edited);
let state = { playable: false, bots: [] };
let job = null; // The one piece of work under way. Starting another drops it, which stops its search.
let valuesJob = null;
let valuesFor = "";
let cursor = null;
let warnedOf = null; // The forbidden cell that was chosen once already.

function say(words, kind = "") {
  byId("message").textContent = words;
  byId("message").className = `message ${kind}`;
}

async function ask(action, fields, signal) {
  const body = JSON.stringify({ script: state.script, ...fields });
  const response = await fetch(`/api/${action}`, { method: "POST", headers: { "X-Token": TOKEN }, body, signal });
  if (!response.ok) throw new Error(await response.text());
  const answer = await response.json();
  if (answer.problem) throw new Error(answer.problem);
  return answer;
}

function complain(error) {
  if (error.name === "AbortError") return;
  say(error instanceof TypeError ? "The server does not answer. Is ttt gui still running?" : error.message, "fault");
}

function stop() {
  job?.abort();
  job = null;
}

async function work(steps, kind = "") {
  stop();
  const mine = (job = Object.assign(new AbortController(), { kind }));
  updateButtons();
  try {
    return await steps((action, fields) => ask(action, fields, mine.signal));
  } catch (error) {
    complain(error);
  } finally {
    if (job === mine) job = null;
    updateButtons();
  }
}

const botIsDue = () => state.playable && state.bots.includes(state.view.to_move);

function remember(running) {
  try {
    sessionStorage.setItem(TOKEN, JSON.stringify({ script: editor.text, running }));
  } catch {
    say("This browser will not keep the game over a reload.", "fault");
  }
}

// While the user types, the script box is theirs. Otherwise it shows the script that was run.
function adopt(answer, { typed = false, running = true } = {}) {
  state = answer;
  warnedOf = null;
  if (!typed) editor.text = state.script;
  editor.report(state.diagnostics, state.advice);
  say("");
  remember(running);
  replay.notes = [];
  valuesFor = null;
  if (!state.view) return;
  describeGame(state.view);
  replay.show(state.view);
}

async function letBotsMove(request) {
  while (botIsDue()) {
    job.kind = "bots";
    updateButtons();
    say(`${playerWords(state.view, state.view.to_move)} is thinking`, "busy");
    const mine = job, pause = new Promise((done) => setTimeout(done, PAUSE_BETWEEN_BOTS));
    const [answer] = await Promise.all([request("bot"), pause]);
    mine.signal.throwIfAborted();
    adopt(answer);
  }
}

function send(action, fields) {
  return work(async (request) => {
    const running = action !== "undo";
    adopt(await request(action, fields), { running });
    if (running) await letBotsMove(request);
  }, "move");
}

function load(script, running) {
  editor.text = script;
  return work(async (request) => {
    say("Running the script", "busy");
    adopt(await request("run", { script }), { typed: true, running });
    if (running) await letBotsMove(request);
  }, "move");
}

function edited() {
  remember(false);
  state.playable = false;
  work(async (request) => {
    await new Promise((done) => setTimeout(done, 250));
    const [script, mine] = [editor.text, job];
    const slow = setTimeout(() => job === mine && job && say("Running the script", "busy"), 400);
    const answer = await request("run", { script }).finally(() => clearTimeout(slow));
    adopt(answer, { typed: true, running: false });
  }, "move");
}

function startGame(script) {
  return new Promise((done) => work(async (request) => {
    const answer = await request("new", { script }).catch((error) => ({ diagnostics: [error] }));
    const fault = answer.diagnostics[0];
    done(fault && [fault.message, fault.help].filter(Boolean).join(": "));
    if (fault) return;
    byId("picker").hidden = true;
    adopt(answer);
    await letBotsMove(request);
  }, "move"));
}

function canMove() {
  return state.playable && state.view.to_move && !botIsDue() && replay.atEnd && job?.kind !== "move";
}

function updateButtons() {
  const live = state.playable && state.view.to_move;
  byId("undo").disabled = !(state.playable && state.undo);
  byId("hint").disabled = !live || botIsDue();
  byId("values").disabled = !state.playable;
  byId("review").disabled = !(state.playable && state.view.choices.length);
  byId("resign").disabled = !(live && state.view.players.length === 2 && state.bots.length < 2);
  byId("resume").hidden = Boolean(job) || !botIsDue();
  byId("stop").hidden = !byId("resume").hidden;
  byId("stop").disabled = !job;
  board.root?.setAttribute("aria-readonly", !canMove());
}

function afterDrawing() {
  if (!cursor?.isConnected) moveCursor(board.revealed);
  updateButtons();
  showValues();
}

function showNotes(notes) {
  replay.notes = notes;
  replay.notesAt = replay.count;
  replay.draw();
}

async function showValues() {
  const isOn = byId("values").getAttribute("aria-pressed") === "true" && state.playable;
  const wanted = isOn && !(botIsDue() && replay.atEnd) ? `${replay.count} ${state.script}` : "";
  if (wanted === valuesFor) return;
  valuesFor = wanted;
  valuesJob?.abort();
  if (!wanted) return;
  valuesJob = new AbortController();
  try {
    const { notes, words } = await ask("values", { count: replay.count }, valuesJob.signal);
    showNotes(notes);
    if (!job) say(asDrawn(state.view, words));
  } catch (error) {
    complain(error);
  }
}

function moveCursor(cell, focus = false) {
  cursor?.removeAttribute("tabindex");
  cursor = cell;
  cell.tabIndex = 0;
  if (focus) {
    cell.focus({ preventScroll: true });
    board.reveal(cell);
  }
}

// A double click must not play a foul before its warning can be read.
function choose(cell, isRepeat = false) {
  moveCursor(cell, true);
  const [x, y] = [Number(cell.dataset.x), Number(cell.dataset.y)];
  const foul = state.view?.forbidden?.[replay.count]?.find((each) => each[0] === x && each[1] === y);
  if (canMove() && foul && (warnedOf !== cell || isRepeat)) {
    warnedOf = cell;
    say(`Careful: ${cellName(x, y)} is a foul (${foul[2]}), and would lose the game. Choose it again to play it.`, "fault");
  } else if (canMove()) send("play", { x, y });
  else if (!replay.atEnd) say("Go to the last position to play on.");
}

byId("board").onclick = (event) => event.target.matches(".cell") && choose(event.target, event.detail > 1);
byId("board").onkeydown = (event) => {
  const { x, y } = event.target.dataset, step = ARROWS[event.key];
  if (!x || !(step || event.key === "Enter" || event.key === " ")) return;
  event.preventDefault();
  if (!step) return choose(event.target, event.repeat);
  const within = (value, side) => Math.max(1, Math.min(side, value));
  moveCursor(board.cell(within(+x + step[0], board.width), within(+y + step[1], board.height)), true);
};

byId("undo").onclick = () => send("undo");
byId("resign").onclick = () => send("resign");
byId("resume").onclick = () => work(letBotsMove);
byId("stop").onclick = () => {
  stop();
  remember(false);
  say("Stopped.");
  updateButtons();
};
byId("hint").onclick = () => work(async (request) => {
  say("Looking for a move", "busy");
  const { point: [x, y], words } = await request("hint");
  replay.go(Infinity);
  showNotes([...(replay.notesAt === replay.count ? replay.notes : []), { x, y, text: "★", kind: "hinted", words: "suggested" }]);
  moveCursor(board.cell(x, y), true);
  say(asDrawn(state.view, words));
});
byId("values").onclick = ({ target }) => {
  const turnOn = target.getAttribute("aria-pressed") !== "true";
  target.setAttribute("aria-pressed", turnOn);
  if (!job) say(...(turnOn && !botIsDue() ? ["Working out the values", "busy"] : [""]));
  showNotes([]);
};
byId("review").onclick = () => work(async (request) => {
  say("Reviewing the game", "busy");
  state.view.review = await request("review");
  say("Step through the moves to read their marks.");
  replay.show(state.view);
});

byId("download").onclick = async () => {
  const format = byId("format").value;
  try {
    // A script with errors is still the user's work, so it can be saved as it stands.
    const { text, words } = format === "ttt" ? { text: state.playable ? state.script : editor.text } : await ask("export", { format });
    const link = element("a", { download: `game.${format}`, href: URL.createObjectURL(new Blob([text])) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    if (words) say(`Saved, but ${words}.`);
  } catch (error) {
    complain(error);
  }
};

async function openFile(game) {
  const [file] = byId("file").files;
  if (!file) return;
  if (file.size > 1e6) return say("That file is over 1 MB. Pick a game from it with ttt gui FILE --game N.", "fault");
  const data = btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
  const opened = await work((request) => request("open", { script: "", name: file.name, data, game }));
  if (!opened) return;
  byId("picker").hidden = opened.games < 2;
  Object.assign(byId("game"), { max: opened.games, value: Math.min(game, opened.games) });
  await load(opened.script, false);
  if (opened.words) say(opened.words, "fault");
}

byId("open").onclick = () => {
  byId("file").value = "";
  byId("picker").hidden = true;
  byId("file").click();
};
byId("file").onchange = () => openFile(1);
byId("game").onchange = ({ target }) => openFile(target.valueAsNumber | 0);

async function begin() {
  const setup = new Setup(startGame);
  const kept = JSON.parse(sessionStorage.getItem(TOKEN)) ?? (await work((request) => request("opening")));
  if (kept?.script === undefined) startGame(setup.script());
  else await load(kept.script, kept.running ?? false);
  if (kept?.words) say(kept.words, "fault");
}

begin();
