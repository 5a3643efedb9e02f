import { pathTo } from "./tree.js";

/**
 * What stands on the board in a position: the moves on the way to it, and what the view says that each changed.
 * @param {View} view @param {TreeNode} node @returns {Required<Omit<Scene, "latest" | "ending">> & Scene}
 */
export function sceneAt(view, node) {
  const place = (/** @type {number} */ x, /** @type {number} */ y) => (y - 1) * view.width + x - 1;
  /** @type {Map<number, NumberedStone>} */
  const stones = new Map(view.position.map(([player, x, y]) => [place(x, y), [player, x, y, 0]]));
  /** @type {Map<number, [number, number, string]>} */
  const marked = new Map();
  /** @type {Map<string, Region>} */
  const regions = new Map();
  const allowed = new Uint8Array(view.width * view.height).fill(1);
  /** @type {NumberedStone | undefined} */
  let latest;
  /** @type {NumberedStone[]} */
  let lifted = [];
  /** @type {string[]} */
  let remarks = [];

  for (const { id, count, choice } of [{ id: 0, count: 0, choice: undefined }, ...pathTo(node)]) {
    const change = view.changes?.[id] ?? {};
    if (choice) stones.set(place(choice[1], choice[2]), (latest = [...choice, count]));
    lifted = (change.lifted ?? []).map(([x, y]) => stones.get(place(x, y)) ?? [0, x, y, 0]);
    for (const [, x, y] of lifted) stones.delete(place(x, y));
    for (const [x, y, mark] of change.marks ?? []) {
      if (mark) marked.set(place(x, y), [x, y, mark]);
      else marked.delete(place(x, y));
    }
    for (const region of change.regions ?? []) regions.set(`${region.slice(0, 4)}`, region);
    for (const [x, y, lastX, lastY, flag] of change.allowed ?? []) allowed.fill(flag, place(x, y), place(lastX, lastY) + 1);
    remarks = change.remarks ?? remarks;
  }

  const ending = view.endings[node.id], isOver = ending && !view.movers[node.id];
  /** @type {Cell[]} */
  const barred = [];
  for (let at = isOver ? -1 : allowed.indexOf(0); at >= 0; at = allowed.indexOf(0, at + 1)) {
    if (!stones.has(at) && marked.get(at)?.[2] !== "blocked") barred.push([(at % view.width) + 1, Math.floor(at / view.width) + 1]);
  }
  return {
    stones: [...stones.values()], latest, lifted, marked: [...marked.values()], barred, remarks, ending,
    regions: [...regions.values()].filter(([, , , , status]) => status), forbidden: view.forbidden[node.id] ?? [],
  };
}
