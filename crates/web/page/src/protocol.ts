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
  frames: (Move & { board: string; isGoal: boolean; cells: number[] })[];
}

export interface Description {
  scenery: Scenery | null;
  goal: Frames;
  goalPicture: string | null;
  hasBlocks: boolean;
  isTwisty: boolean;
  note: Sentence | null;
}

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
}

export interface Trial {
  estimate: number | null;
  status: Answer["status"];
  nodes: number;
  iterations: unknown[];
}

/** Each request: its arguments, its reply, and what it tells on the way. */
export interface Requests {
  open: [Source, null, never];
  judge: [{ problem: string; source: Source; text: string }, null, { output: string; warnings: Warning[] }];
  describe: [object, Description, never];
  heuristics: [object, { all: string[]; classic: string }, never];
  read: [{ text: string; most: number }, { boards: string[]; total: number }, never];
  moves: [{ board: string }, Move[], never];
  replay: [{ board: string; moves: string[] }, Frames, never];
  scramble: [{ distance: number }, string | null, never];
  sample: [{ distance: number }, string, never];
  solve: [{ board: string; nodes?: number }, Answer, Standing];
  trace: [
    { board: string; heuristic: string; nodes: number },
    { visits: Visit[]; boards: Frames; isWhole: boolean },
    never,
  ];
  trial: [{ board: string; heuristic: string; nodes: number }, Trial, never];
}

export type Message =
  | { value: unknown }
  | { progress: unknown }
  | { refusal: { message: Sentence; place: [line: number, column: number] | null; field: Field | null } }
  | { building: Building }
  | { crash: string };
