// Hint and Who wins, each of which answers once about the position shown.
import { byId } from "../../formats/html/assets/dom.js";
import { showError } from "./messages.js";
import { ask } from "./requests.js";
import { Study } from "./study.js";

/** @param {Study} study @param {(cell: HTMLElement) => void} onPointed */
export function offerAdvice(study, onPointed) {
  /** @param {"hint" | "solve"} action @param {string} doing */
  async function advise(action, doing) {
    await study.personsTurn();
    const { visit, replay } = study;
    if (!study.isPlayable) return;
    const { point, words } = await visit.search(doing, (signal) => ask(action, { ...study.positionFields, effort: visit.effort }, signal));
    if (point) {
      visit.marks = [{ x: point[0], y: point[1], text: "★", kind: "hinted", words: "suggested" }];
      replay.draw();
      onPointed(replay.board.cell(point[0], point[1]));
    } else visit.effort++;
    visit.say(words, { kind: "answer" });
  }

  byId("hint").onclick = () => advise("hint", "Looking for a move").catch(showError);
  byId("solve").onclick = () => advise("solve", "Working out who wins").catch(showError);
}
