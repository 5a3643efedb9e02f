// What view_data.py gives a page. Players count from 1, and positions as view_data says.

type Cell = [x: number, y: number];
type Stone = [player: number, x: number, y: number];
type Foul = [x: number, y: number, kind: string];

/** What a list of games shows of one. */
interface Heading {
  players: { name: string; sign: string }[];
  stones: boolean;
  /** Whether stones fall: they are discs, and a column stands for the one of its cells that may be taken. */
  drops: boolean;
  black: number;
  rule: string;
  result: string;
  /** The winner's number, 0 for a draw, and null while there is no result. */
  winner: number | null;
  tags: Record<string, string>;
}

/** All that is needed to replay a game. */
interface View extends Heading {
  width: number;
  height: number;
  /** Whether row 1 is shown at the bottom. The data still counts from the top. */
  from_bottom?: boolean;
  position: Stone[];
  choices: Stone[];
  variations: [after: number, choices: Stone[]][];
  /** Who can move in the last position of each line. In any other, the next move says so. */
  movers: Record<number, number | undefined>;
  notes: Record<number, string | undefined>;
  endings: Record<number, Ending | undefined>;
  /** A result that the record claims and the moves do not show. */
  recorded: string | null;
  forbidden: Record<number, Foul[] | undefined>;
  review?: Review | null;
  /** Whether an exported page hides the moves until they are asked for. */
  puzzle?: boolean;

  // Only a variant has the rest.
  /** The statements that give its rules. */
  variant?: string[];
  /** How many layers stand side by side in `width`. */
  layers?: number;
  changes?: Record<number, PositionChange | undefined>;
}

interface Ending {
  words: string;
  /** The cells that decided the game, which need not lie in a line. */
  line: Cell[];
  /** Whether they lost it for the player who completed them. */
  lost?: boolean;
}

/** A rectangle that is marked as a whole. Its winner is 0 if it has none. */
type Region = [left: number, top: number, right: number, bottom: number, status?: string, winner?: number];

/** How a position differs from the one before, besides the new stone. */
interface PositionChange {
  lifted?: Cell[];
  /** A cell without a mark has lost the one that it had, and so has a region without a status. */
  marks?: [x: number, y: number, mark?: string][];
  regions?: Region[];
  /** Runs of cells in reading order, which from now on may be taken if free (1), or may not (0). */
  allowed?: [firstX: number, firstY: number, lastX: number, lastY: number, isAllowed: number][];
  remarks?: string[];
}

/** What a review found: an entry of each list for each move of the main line. */
interface Review {
  symbols: string[];
  words: string[];
  summary: string;
  better: (Cell | null)[];
  /** Black's chance of winning after each move, where it is known. */
  chances: (number | null)[];
}

/** A position in a game's tree. Its first child is the move that its line goes on with. */
interface TreeNode {
  id: number;
  count: number;
  isMain: boolean;
  choice?: Stone;
  parent?: TreeNode;
  children: TreeNode[];
}

/** Something drawn in a free cell. */
interface Mark {
  x: number;
  y: number;
  text: string;
  kind: string;
  words: string;
}

/** A point of the board as it is drawn: how many whole layers lie before it, and then how many cells. */
interface Spot {
  across: [layers: number, cells: number];
  down: [layers: number, cells: number];
}

/** A stone on the board, with the number of its move. One of the starting position has 0. */
type NumberedStone = [player: number, x: number, y: number, move: number];

/** What stands on the board in one position. */
interface Scene {
  stones: NumberedStone[];
  /** The move that led here. */
  latest?: NumberedStone;
  /** The stones that it took off the board. */
  lifted?: NumberedStone[];
  /** The cells that the rules mark, as "blocked" or "vanishing". */
  marked?: [x: number, y: number, mark: string][];
  /** The free cells that may not be taken now, other than blocked ones. */
  barred?: Cell[];
  regions?: Region[];
  remarks?: string[];
  ending?: Ending;
  forbidden?: Foul[];
}
