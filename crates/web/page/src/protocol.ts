// What the solver is asked, and what it says. The other side is in ../../src.

export type Point = [x: number, y: number];
export type Shift = [from: number, to: number];
/** What the solver says to the visitor: plain text, or a sentence of some kind, which each language renders in its way. */
export type Sentence = string | { kind: string; arguments: Record<string, Sentence>; english: string };
export type Warning = [line: number, message: Sentence];
/** The heuristic that a table is for, if any, and the share of it that is built. */
export type Building = [heuristic: string, share: number];

export interface Catalogue {
  puzzles: string[];
  problems: [name: string, title: string, puzzle: string][];
}

/** A puzzle by name, or else by its definition, and perhaps with another goal. */
export interface Source {
  puzzle: string;
  definition?: string;
  goal?: string;
}

export type Field = keyof Source;

/** A move, and the cells that its pieces go between. */
export interface Move {
  move: string;
  shifts: Shift[];
}

export interface Piece {
  markup: string | null;
  /** Whether it is the player, or of the block that the goal asks for. */
  isMain: boolean;
  /** For a screen reader. */
  name: Sentence;
}

export interface Scenery {
  size: Point;
  cell: number;
  corners: Point[];
  handles: [move: string, middle: Point][];
  background: string;
  key: [markup: string, size: Point] | null;
}

export interface Frames {
  pieces: Piece[];
  frames: (Move & { board: string; isGoal: boolean; turn: Sentence | null; cells: number[] })[];
}

/** What holds for all boards of a puzzle. */
export interface Description {
  goalPicture: string | null;
  goalNames: string[];
  hasBlocks: boolean;
  hasPlayer: boolean;
  isTwisty: boolean;
  note: Sentence | null;
}

/** What holds for one board, and all that it leads to. */
export interface Setting {
  scenery: Scenery | null;
  /** The last step before a car leaves the board. */
  exit: Shift | null;
  goal: Frames;
}

export interface Choice {
  number: number;
  board: string;
  title: string | null;
}

/** What a player has tried in vain: a name, or the piece on a cell and perhaps a place for it. */
export type Attempt = { name: string } | { from: number; to?: number };

export interface Standing {
  lower_bound: number | null;
  nodes: number;
  best?: { moves: string[] } | null;
}

export interface Answer extends Standing {
  status: "solved" | "unsolvable" | "stopped";
  moves: string[] | null;
  obstacle: Sentence | null;
}

export interface Visit {
  depth: number;
  g: number;
  h: number | null;
  bound: number;
  solves: boolean;
  repeats: boolean;
  skipped: Skipped[];
}

/** Legal moves that the search does not try, of which the first few are named. For pushes, none is counted or named. */
export interface Skipped {
  reason: "undoes" | "detour" | "reordering" | null;
  names: string[];
  count: number;
}

export interface Effort extends Standing {
  status: Answer["status"];
}

export interface Trial extends Effort {
  estimate: number | null;
  iterations: unknown[];
}

export interface Comparison extends Effort {
  name: "ida" | "astar" | "bfs";
  heuristic: string;
  bytes: number;
}

/** Each request: its arguments, its reply, and what it tells on the way. */
export interface Requests {
  open: [Source, null, never];
  judge: [{ problem: string; source: Source; text: string }, null, { output: string; warnings: Warning[] }];
  rules: [object, Description, never];
  read: [
    { text: string; most: number; isScramble: boolean; keepsGoing?: boolean },
    { choices: Choice[]; total: number },
    never,
  ];
  scramble: [{ distance: number }, string | null, never];
  sample: [{ distance: number }, string, never];
  about: [{ board: string; question: object }, unknown, never];
}

/** The same for each question about a board. */
export interface Questions {
  setting: [object, Setting, never];
  moves: [object, Move[], never];
  replay: [{ moves: string[] }, Frames, never];
  refusal: [{ attempt: Attempt }, Sentence | null, never];
  walk: [{ to: number }, string[] | null, never];
  obstacle: [object, Sentence | null, never];
  like: [{ distance: number }, string, never];
  solve: [{ nodes?: number }, Answer, Standing];
  heuristics: [object, { all: [name: string, help: Sentence | null][]; classic: string }, never];
  trace: [{ heuristic: string; nodes: number }, { visits: Visit[]; boards: Frames; isWhole: boolean }, never];
  trial: [
    { heuristic: string; nodes: number; withAlgorithms: boolean },
    { trial: Trial; algorithms: Comparison[] },
    never,
  ];
}

export type Message =
  | { value: unknown }
  | { progress: unknown }
  | { refusal: { message: Sentence; place: [line: number, column: number] | null; field: Field | null } }
  | { building: Building }
  | { crash: string };
