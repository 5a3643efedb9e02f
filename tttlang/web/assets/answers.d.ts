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
  playable: boolean;
  bots: number[];
  undo: boolean;
  advice: string[];
  diagnostics: Diagnostic[];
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
}

interface ReadOptions {
  width?: number | null;
  height?: number | null;
  win_length?: number | null;
  exact?: boolean;
  rule?: string | null;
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

type Change = "run" | "play" | "undo" | "resign" | "bot" | "promote" | "delete" | "note" | "position";

interface Answers extends Record<Change, State> {
  alive: {};
  opening: { opening: Partial<Source> & { words?: string[] }; statements: Usage[]; kinds: Record<string, string>; presets: Preset[] };
  colours: { lines: Piece[][] };
  suggest: { word: string; suggestions: { text: string; meaning: string }[] };
  new: Source;
  open: Source & { is_record: boolean; words: string[]; fault: string; suggested: ReadOptions | null };
  export: { text: string; words: string };
  hint: { point: Cell; words: string };
  values: { marks: Mark[]; words: string; is_final: boolean };
  analyse: Lines;
  review: Review;
  keep: { key: string; version: string };
  recent: { recent: Recent[] };
  recall: Source;
}
