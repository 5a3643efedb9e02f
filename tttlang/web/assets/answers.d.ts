// What the server answers, for each request of web/actions.py.

interface Diagnostic {
  line: number;
  column: number;
  length: number;
  severity: string;
  message: string;
  help: string | null;
  fix: { column: number; length: number; text: string } | null;
}

type Piece = [kind: string | null, text: string];

/** A script that has been run. */
interface State {
  script: string;
  game: number;
  /** Where that game's text starts. */
  line: number;
  games: (Heading | null)[];
  view: View | null;
  route: number[] | null;
  /** The line of each move, depth first. */
  move_lines: number[];
  /** Why a move lost or did not win, by the number of the position after it. */
  explanations: Record<number, [words: string, cells: Cell[]] | undefined>;
  /** What `script` has in place of statements that the user wrote. */
  rewritten: string;
  /** What else a change did, that the user should know. */
  words?: string;
  playable: boolean;
  bots: number[];
  undo: boolean;
  advice: string[];
  diagnostics: Diagnostic[];
}

/** What a problem is about. */
interface ProblemDetails {
  seat?: number | null;
  cells?: Cell[];
  /** Whether the request would be carried out if it said that the user is sure. */
  is_warning?: boolean;
}

/** A script to load, and where it is kept. */
interface Source {
  script: string;
  game?: number | null;
  name?: string;
  key?: string;
  version?: string;
  seed?: number;
  route?: number[];
  running?: boolean;
  /** Whether it has changes that the state folder lacks. */
  unkept?: boolean;
  /** Whether an undo should lead back to the script that it replaces. */
  isUndoable?: boolean;
  /** Identifies the collection's game that it is a copy of. */
  origin?: string;
  /** That game's own script, if the copy has been changed. An undo leads back to it. */
  original?: string;
}

interface ReadOptions {
  width?: number | null;
  height?: number | null;
  win_length?: number | null;
  exact?: boolean;
  rule?: string | null;
}

/** What is chosen under New game. `variant` is the named game whose further rules the options add to. */
interface NewGame extends ReadOptions {
  variant?: string | null;
  seats: Seat[];
  first: number | null;
}

interface Seat {
  name: string;
  sign: string;
  kind: string;
}

/** A game that New game offers. `variant` is its name if `options` do not give all of its rules. */
interface Preset {
  label: string;
  summary: string;
  variant: string | null;
  options: ReadOptions;
  count: number;
}

interface Usage {
  form: string;
  example: string;
  meaning: string;
}

interface Lines {
  lines: { score: string; chance: number | null; cells: Cell[] }[];
  words: string;
  is_final: boolean;
}

interface Recent {
  key: string;
  time: number;
  name?: string;
  title?: string;
  words?: string;
}

/** A move that the collection's games played next, with the mover's results. */
interface NextMove {
  point: Cell;
  games: number;
  wins: number;
  draws: number;
  losses: number;
}

interface FoundGame {
  source: string;
  number: number;
  /** The version of the file in which the game has that number. */
  stamp: string;
  players: string[];
  date: string | null;
  result: string;
}

type Change = "run" | "play" | "undo" | "resign" | "bot" | "promote" | "delete" | "note" | "position" | "rematch";

interface Answers extends Record<Change, State> {
  alive: {};
  opening: {
    opening: Partial<Source> & { words?: string[] };
    statements: Usage[];
    kinds: Record<string, string>;
    presets: Preset[];
    form: NewGame | null;
    /** The name of the folder or file to explore. */
    collection: string | null;
  };
  keep_form: {};
  colours: { lines: Piece[][] };
  suggest: { word: string; suggestions: { text: string; meaning: string }[] };
  new: { script: string; view: View };
  open: Source & { is_record: boolean; words: string[]; fault: string; suggested: ReadOptions | null };
  export: { text: string; words: string };
  hint: { point: Cell; words: string };
  solve: { point: Cell | null; words: string };
  weigh: { chance: number | null };
  values: { marks: Mark[]; words: string; is_final: boolean };
  analyse: Lines;
  review: Review;
  explore: {
    next: NextMove[];
    games: FoundGame[];
    count: number;
    total: number;
    has_more: boolean;
    /** An empty board for each set of rules that the collection has. */
    boards: [rules: string, script: string][];
    faults: string[];
  };
  found_game: Source;
  keep: { key: string; version: string };
  recent: { recent: Recent[] };
  recall: Source;
}
