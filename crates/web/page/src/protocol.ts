// What the solver is asked, and what it says. The other side is in ../../src.

export type Point = [x: number, y: number];
export type Shift = [from: number, to: number];
/** What the solver says to the visitor: plain text, or a sentence of some kind, which each language renders in its way. */
export type Sentence = string | { kind: string; arguments: Record<string, Sentence>; english: string };
export type Warning = [line: number, message: Sentence];

/** A puzzle by name, or else by its definition, and perhaps with another goal. */
export interface Source {
  puzzle: string;
  definition?: string;
  goal?: string;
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
  sprites: (string | null)[];
  frames: { board: string; isGoal: boolean; cells: number[]; move: string | null; shifts: Shift[] }[];
}

export interface Description {
  scenery: Scenery | null;
  goal: Frames;
  goalPicture: string | null;
  note: Sentence | null;
  heuristics: string[];
  classicHeuristic: string;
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
}

export interface Trial {
  estimate: number | null;
  status: Answer["status"];
  nodes: number;
  iterations: unknown[];
}

/** Each request: its arguments, its reply, and what it tells on the way. */
export interface Requests {
  catalogue: [object, { puzzles: string[]; problems: [name: string, title: string][]; memory: number }, never];
  open: [Source, null, never];
  judge: [{ problem: string; text: string }, null, { output: string; warnings: Warning[] }];
  describe: [object, Description, never];
  read: [{ text: string; most: number }, { boards: string[]; total: number }, never];
  position: [{ board: string }, Frames, never];
  replay: [{ board: string; moves: string[] }, Frames, never];
  scramble: [{ distance: number }, string, never];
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
  | { refusal: { message: Sentence; place: [line: number, column: number] | null } }
  | { crash: string };
