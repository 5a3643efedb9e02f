/** A game's positions, linked. A route is the number of the child taken at each move. */
export class Tree {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    /** @type {TreeNode} */
    this.root = { id: 0, count: 0, isMain: true, children: [] };
    this.nodes = [this.root];
    /** @type {View["variations"]} */
    const lines = [[0, view.choices], ...view.variations];
    for (const [after, choices] of lines) {
      let parent = this.nodes[after];
      for (const choice of choices) {
        const id = this.nodes.length;
        const node = { id, count: parent.count + 1, isMain: id <= view.choices.length, choice, parent, children: [] };
        parent.children.push(node);
        this.nodes.push((parent = node));
      }
    }
    /** The end of the main line. */
    this.end = this.nodes[view.choices.length];
  }

  /** Who can move here, or 0. A resignation does not keep anyone from trying a move. @param {TreeNode} node */
  mover(node) {
    return node.children[0]?.choice?.[0] ?? this.view.movers[node.id] ?? 0;
  }

  /** The position at the end of a route, skipping any step that the tree lacks. @param {number[]} route */
  follow(route) {
    return route.reduce((node, index) => node.children[index] ?? node, this.root);
  }

  /** The position of another tree's, or the last on the way to it that this one has. @param {TreeNode} other */
  nearest(other) {
    let node = this.root;
    for (const step of pathTo(other)) {
      const same = [node.children[childIndex(step)], ...node.children].find((child) => `${child?.choice}` === `${step.choice}`);
      if (!same) break;
      node = same;
    }
    return node;
  }
}

/** The positions after each move on the way. @param {TreeNode} node */
export function pathTo(node) {
  const path = [];
  for (let step = node; step.parent; step = step.parent) path.push(step);
  return path.reverse();
}

/** Which of its parent's children a position is. @param {TreeNode} node */
const childIndex = (node) => node.parent?.children.indexOf(node) ?? 0;

/** @param {TreeNode} node */
export const routeTo = (node) => pathTo(node).map(childIndex);

/** @param {TreeNode} node */
export const choicesTo = (node) => pathTo(node).map((step) => /** @type {Stone} */ (step.choice));

/** The last position of the line that goes on from this one. @param {TreeNode} node */
export function endOfLine(node) {
  while (node.children.length) node = node.children[0];
  return node;
}
