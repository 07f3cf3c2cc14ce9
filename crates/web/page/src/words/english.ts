import type { Sentence } from "../protocol";
import { puzzles } from "./english-puzzles";

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const TABLES = new Map([
  ["", "a table of all positions"],
  ["fallback", "a table for a first solution"],
]);

export const english = {
  tag: "en",
  title: "idastar: shortest solutions, and how IDA* finds them",
  tagline: "Shortest solutions, proved",
  otherLanguage: "中文",
  theme: "Light or dark",
  puzzle: "Puzzle",
  builtIn: "Classics",
  shipped: "More puzzles",
  ownPuzzle: "Your own",
  puzzles,
  problem: (_name: string, title: string) => title,
  /** The solver's own words are in English. */
  translated: (sentence: Sentence) => (typeof sentence === "string" ? sentence : sentence.english),
  heuristics: new Map([
    ["none", { help: "h is always 0, which makes this plain iterative deepening." }],
    ["misplaced", { help: "h counts the pieces that are not at home, divided by the most that one move can mend." }],
    [
      "distance",
      { help: "h adds up the moves that pieces need on an empty board, each to the nearest place that suits it." },
    ],
    ["matching", { help: "h gives each knight a home of its own, in the cheapest way, and adds up the jumps." }],
    ["manhattan", { help: "h adds up the rows and columns between each tile and its home." }],
    ["partial", { help: "h comes from pattern databases: tables of exact distances for a part of the board." }],
    ["small-patterns", { help: "h comes from small pattern databases: tables of exact distances for a few pieces." }],
    ["patterns", { help: "h comes from pattern databases: tables of exact distances for groups of pieces." }],
    [
      "breakpoints",
      { help: "h counts the neighbours that are none in the goal, divided by the most that one move parts." },
    ],
    [
      "perimeter",
      { help: "h comes from a table of the boards near the goal. Any other board is farther than they are." },
    ],
    ["colourings", { help: "h comes from a table of exact distances for the puzzle with fewer colours." }],
    ["exact", { help: "h is the true distance, from a table of every position, so no wrong move is followed." }],
  ]),
  heuristicName: (name: string) => name,
  building: (heuristic: string, percent: number) =>
    `Building ${TABLES.get(heuristic) ?? `the table of the heuristic “${heuristic}”`}: ${percent}%`,
  play: "Play",
  solve: "Solve",
  watch: "Watch IDA*",
  bring: "Bring a board",
  stop: "Stop",
  stopped: "Stopped.",
  working: "Working…",
  moves: (count: number) => counted(count, "move"),
  crashed: (reason: string) => `The solver failed, most likely for want of memory (${reason}).`,
  limits: (mebibytes: number) =>
    `All of this runs in your browser, and nothing is sent anywhere. A search's tables take up to ${mebibytes} MiB, and a text up to a million characters.`,

  board: "The board. Arrow keys and Enter make moves.",
  howToPlay:
    "Tap or drag a piece, or type a move's name. Arrow keys move the blank of a tile puzzle, and else choose a piece for Enter. Point at a move's button, or hold it, to see what it does.",
  row: (number: number, pieces: string[]) => `Row ${number}: ${pieces.join(", ")}.`,
  atCursor: (cell: number, piece: string) => `Cell ${cell}: ${piece}`,
  played: (move: string) => `Played ${move}.`,
  undone: "Undone.",
  restarted: "Restarted.",
  goal: "Goal",
  key: "What each move does",
  legalMoves: "Moves",
  undo: "Undo",
  restart: "Restart",
  hint: "Hint",
  scramble: "Scramble",
  distance: "Moves to scramble by",
  scrambling: (count: number) => `Looking for a board ${counted(count, "move")} from the goal…`,
  pasteScramble: "Paste a scramble: the names of moves, to be made from the goal",
  applyScramble: "Play from there",
  measuring: "Measuring the distance…",
  measuringFrom: (least: number) => `Measuring: at least ${counted(least, "move")}…`,
  noSuchMove: (name: string) => `No move that can be made here is named ${name}.`,
  unmeasured: "Distance unknown",
  away: (count: number) => `${counted(count, "move")} from the goal`,
  awayBetween: (least: number, most?: number) =>
    `${most ? `${least} to ${most}` : `At least ${least}`} moves from the goal`,
  won: "★ Solved!",
  made: (count: number) => `${counted(count, "move")} made`,
  tryMove: (move: string) => `Try ${move}.`,
  noHint: "No way to the goal is known yet. Solve searches for longer.",
  cannotMove: "That piece cannot move now.",
  cannotGo: "By the rules, that piece cannot go there in this move.",
  whereTo: "Now choose where it goes.",
  unsolvable: "No solution",
  noWay: (reason: string, goal: string | null) =>
    `No moves reach the goal${reason && `: ${reason}`}.${goal ? ` The goal here is ${goal}; “Bring a board” takes another.` : ""}`,

  searching: "Searching…",
  shortest: (count: number) => `Shortest solution: ${counted(count, "move")}`,
  provedBound: "Proved: at least",
  bestSoFar: "Best found",
  nodes: "Nodes",
  again: "Search again",
  start: "start",
  first: "To the start",
  back: "Step back",
  playPause: "Play or pause",
  forward: "Step forward",
  last: "To the end",
  position: "Step",
  speed: "Speed",

  lesson:
    "IDA* searches depth first, under a bound. At each board it adds g, the moves made, to h, an estimate that never exceeds the moves still needed. If the sum f is over the bound, it cuts that branch off. If no goal turns up, the bound rises and it starts again.",
  heuristic: "Heuristic",
  tree: "The search tree",
  g: "moves made",
  h: "estimate",
  f: "total",
  bound: "bound",
  iteration: (bound: number, nodes: number | undefined, isOver: boolean) =>
    `Bound ${bound}${nodes === undefined ? "" : ` · ${counted(nodes, "node")}${isOver ? "" : " so far"}`}`,
  seen: "seen",
  noMove: "no move",
  reached: "goal",
  firstBound: (h: number) =>
    `The estimate says that the start needs at least ${counted(h, "move")}, so that is the first bound.`,
  newBound: (bound: number) => `Start again with the bound ${bound}. The last tree is not kept, and is searched again.`,
  within: (move: string, f: number, bound: number) =>
    `After ${move}, f = ${f} is within the bound ${bound}, so the search goes deeper.`,
  over: (move: string, f: number, bound: number) =>
    `After ${move}, any solution takes at least ${counted(f, "move")}. That is over the bound ${bound}: cut off, and go back.`,
  repeats: (move: string, f: number, bound: number) =>
    `After ${move}, f = ${f} is within the bound ${bound}, but this board has been reached before in as few moves. It is a transposition: drop it, and go back.`,
  leaf: (move: string, f: number, bound: number) =>
    `After ${move}, f = ${f} is within the bound ${bound}, but no move from here is worth trying: any that there is takes the last one back, repeats another order of moves, or is sure to pass the bound. Go back.`,
  searchedAll: "The search ends here, as the goal is not among the boards that moves can reach.",
  deadEnd: (move: string) => `After ${move}, no goal can be reached: cut off.`,
  exhausted: (bound: number, next: number, isMarked: boolean) =>
    `Every branch has ended, which proves that no solution has ${counted(bound, "move")} or fewer. The least f that was cut off${isMarked ? ", marked ▲," : ""} is ${next}: the next bound.`,
  found: (g: number) =>
    `The goal, in ${counted(g, "move")}. Every smaller bound has been ruled out, so no solution is shorter.`,
  truncated: (nodes: number) =>
    `Only the first ${counted(nodes, "node")} are shown. A stronger heuristic or an easier board gets further.`,
  comparison: "A better estimate, a smaller tree",
  comparisonLesson:
    "Every heuristic gives the same answer for this board. Only the work differs. The bars have a logarithmic scale.",
  compare: "Compare the heuristics",
  firstEstimate: "First bound",
  iterations: "Iterations",
  gaveUp: (nodes: number) => `over ${nodes.toLocaleString("en")}`,
  tooLarge: "its table is past the memory limit",

  ownBoard: "A board",
  ownBoardHelp:
    "For the puzzle chosen above, in any form that the command line reads: rows, one line, a list, with or without a count.",
  otherGoal: "Its goal, with / between rows",
  load: "Play this board",
  choose: (total: number, shown: number) =>
    `${counted(total, "board")}. Choose ${shown < total ? `among the first ${shown}` : "one"}:`,
  noBoard: "There is no board.",
  sketch: "Draw a board",
  sketchHelp:
    "Drag over cells to draw a block, and tap a block to remove it. With keys: Enter on one corner, and Shift-Enter on the other.",
  playSketch: "Play this drawing",
  clear: "Clear",
  walls: "Draw walls",
  contest: "A contest input",
  contestHelp: "Paste a whole input file, to get the judge's output.",
  problemMenu: "Problem",
  puzzleAsProblem: "The chosen puzzle: the least moves, or -1",
  judge: "Answer",
  output: "Output",
  done: "Done.",
  definition: "A puzzle of your own",
  definitionHelp:
    "Edit this definition, or paste a .tws file. Each puzzle under “More puzzles” is another example: empty this box, and choose one.",
  define: "Play this puzzle",
  fields: {
    board: "Board",
    goal: "Goal",
    definition: "Definition",
    puzzle: "Puzzle",
    contest: "Input",
    scramble: "Scramble",
    sketch: "Drawing",
  },
  at: (field: string, line?: number, column?: number) =>
    `${field}${line ? `, line ${line}` : ""}${column ? `, column ${column}` : ""}: `,
  tooLong: "This text has over a million characters, which is the limit here. The command line takes more.",
  badLink: "This link cannot be opened. ",
  noPuzzle: "It names no puzzle.",
  linkText: "The link's text",
  longLink: (length: number) =>
    `A link to this would have ${counted(length, "character")}, and is too long to share. Send a file to paste into “Bring a board” instead:`,
  save: "save it",
};

export type Words = typeof english;
