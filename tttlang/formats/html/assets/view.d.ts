// What view_data.py gives a page. Players count from 1, and positions as view_data says.

type Cell = [x: number, y: number];
type Stone = [player: number, x: number, y: number];
type Foul = [x: number, y: number, kind: string];

/** What a list of games shows of one. */
interface Heading {
  players: { name: string; sign: string }[];
  stones: boolean;
  black: number;
  rule: string;
  result: string;
  tags: Record<string, string>;
}

/** All that is needed to replay a game. */
interface View extends Heading {
  width: number;
  height: number;
  /** Who moves first, and then who follows each player. */
  turns: number[];
  position: Stone[];
  choices: Stone[];
  variations: { after: number; choices: Stone[] }[];
  notes: Record<number, string | undefined>;
  endings: Record<number, { words: string; line: Cell[]; resigned: boolean } | undefined>;
  /** A result that the record claims and the moves do not show. */
  recorded: string | null;
  forbidden: Record<number, Foul[] | undefined>;
  review?: Review | null;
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

/** What stands on the board in one position. */
interface Scene {
  position: Stone[];
  choices?: Stone[];
  line?: Cell[];
  forbidden?: Foul[];
  marks?: Mark[];
}
