// Ties each move to its line of the script, so that the board and the script follow each other.
import { Study } from "./study.js";

/** @param {Study} study */
export function tieMovesToLines(study) {
  const { editor, replay } = study;
  /** @type {Map<TreeNode, number>} */
  let lines = new Map();
  /** @type {State | null} */
  let stateOfLines = null;

  /** The line of each move, while the script is the one that was run. */
  function moveLines() {
    const { state } = study;
    if (editor.text !== state.script || !state.playable || replay.tree?.view !== state.view) return new Map();
    if (state !== stateOfLines) {
      [stateOfLines, lines] = [state, new Map()];
      const waiting = replay.tree.root.children.toReversed();
      for (let node; (node = waiting.pop()); waiting.push(...node.children.toReversed())) lines.set(node, state.move_lines[lines.size]);
    }
    return lines;
  }

  const follow = () => editor.follow(moveLines().get(replay.node) ?? 0);
  replay.board.frame.addEventListener("drawn", follow);
  editor.box.addEventListener("input", follow);
  editor.box.addEventListener("click", () => {
    const { caretLine } = editor, found = [...moveLines()].find(([, line]) => line === caretLine);
    if (found) replay.go(found[0]);
  });
}
