import type { Sentence, Skipped } from "../protocol";
import { inUnits } from "./units";
import { puzzles } from "./english-puzzles";

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const SKIPS = {
  undoes: "it takes the last move back",
  detour: "with the last move, that does what fewer moves do",
  reordering: "that and the last move are tried in the other order",
  other: "the solver can tell beforehand that no new solution within the bound goes that way",
};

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
    [
      "nearest",
      { help: "h adds up the pushes that each box needs to its nearest goal, with no other box in its way." },
    ],
    [
      "pairs",
      {
        help: "h is the greater of the matching's pushes, and the steps that the hardest two boxes need, from a table.",
      },
    ],
    ["manhattan", { help: "h adds up the rows and columns between each tile and its home." }],
    ["partial", { help: "h comes from pattern databases: tables of exact distances for a part of the board." }],
    ["small-patterns", { help: "h comes from small pattern databases: tables of exact distances for a few pieces." }],
    ["patterns", { help: "h comes from pattern databases: tables of exact distances for groups of pieces." }],
    [
      "breakpoints",
      {
        help: "h counts the pieces that stand side by side here but not in the goal, divided by the most such pairs that one move separates.",
      },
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
  howToWalk: "Use the arrow keys, or swipe. Tap a free square to walk there, and a box beside you to push it.",
  noWalk: "You cannot walk there. To push a box, stand beside it first.",
  refused: (reason: string) => `Not allowed: ${reason}.`,
  lost: (reason: string) => `This can no longer be solved${reason && `: ${reason}`}. Undo, or restart.`,
  level: (number: number) => `Level ${number}`,
  levelMenu: "The boards that you pasted",
  next: "Next",
  wholeGoal: "all solved",
  ownGoal: "your own",
  goalName: (name: string) => name,
  boardIsPartial: "This board does not say where its other pieces are. Scramble first, or paste a scramble.",
  before: "before",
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
  noWay: (reason: string, canChangeGoal: boolean) =>
    `No moves reach the goal${reason && `: ${reason}`}.${canChangeGoal ? " “Bring a board” takes another goal." : ""}`,

  searching: "Searching…",
  shortest: (count: number) => `Shortest solution: ${counted(count, "move")}`,
  provedBound: "Proved: at least",
  bestSoFar: "Best found",
  nodes: "Nodes",
  again: "Search again",
  start: "start",
  step: (step: number, steps: number, move: string) =>
    step === 0 ? "The start." : `Move ${step} of ${steps}: ${move}.`,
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
  pushesAreBranches: " Each branch of the tree is a walk to a box, and one push.",
  tree: "The search tree",
  g: "moves made",
  h: "estimate",
  f: "total",
  bound: "bound",
  iteration: (bound: number, nodes: number | undefined, isOver: boolean) =>
    `Bound ${bound}${nodes === undefined ? "" : ` · ${counted(nodes, "node")}${isOver ? "" : " so far"}`}`,
  seen: "seen",
  detour: "detour",
  allSkipped: "all skipped",
  noMove: "no move",
  reached: "goal",
  firstBound: (h: number) =>
    `The estimate says that the start needs at least ${counted(h, "move")}, so that is the first bound.`,
  newBound: (bound: number, hasTable: boolean) =>
    `Start again with the bound ${bound}. The last tree is not kept, and is searched again.${hasTable ? " Only a table is kept, of the fewest moves in which some boards were reached." : ""}`,
  within: (move: string, f: number, bound: number) =>
    `After ${move}, f = ${f} is within the bound ${bound}, so the search goes deeper.`,
  over: (move: string, f: number, bound: number) =>
    `After ${move}, any solution takes at least ${counted(f, "move")}. That is over the bound ${bound}: cut off, and go back.`,
  repeats: (move: string, f: number, bound: number) =>
    `After ${move}, f = ${f} is within the bound ${bound}, but this board has been reached before in as few moves. It is a transposition: drop it, and go back.`,
  leaf: (move: string, f: number, bound: number, hasMoves: boolean) =>
    `After ${move}, f = ${f} is within the bound ${bound}, but ${hasMoves ? "no move from here is worth trying" : "there is no move from here"}. Go back.`,
  repeatsEarlier: (move: string, g: number, earlier: number) =>
    `After ${move}, this board is ${counted(g, "move")} from the start. The table says that it was reached in ${earlier} under an earlier bound, so this way is a detour: drop it, and go back.`,
  skipped: ({ reason, names, count }: Skipped) =>
    count === 0
      ? " Any push would put a box where it can reach no goal."
      : ` Skipped ${names.join(", ")}${count > names.length ? ` and ${count - names.length} more` : ""}: ${SKIPS[reason ?? "other"]}.`,
  searchedAll: "The search ends here, as the goal is not among the boards that moves can reach.",
  deadEnd: (move: string) => `After ${move}, no goal can be reached: cut off.`,
  exhausted: (bound: number, next: number, isMarked: boolean) =>
    `Every branch has ended, which proves that no solution has ${counted(bound, "move")} or fewer. The least f that was cut off${isMarked ? ", marked ▲," : ""} is ${next}: the next bound.`,
  found: (g: number) =>
    `The goal, in ${counted(g, "move")}. Every smaller bound has been ruled out, so no solution is shorter.`,
  truncated: (nodes: number) =>
    `Only the first ${counted(nodes, "node")} are shown. A stronger heuristic or an easier board gets further.`,
  comparison: "IDA*, A* and breadth-first search, and each heuristic",
  comparisonLesson:
    "All give the same answer for this board. Only the work and the memory differ. The bars have a logarithmic scale.",
  algorithmLesson:
    "IDA* holds only its path, and in some puzzles a table of boards, and so searches boards again. A* and breadth-first search hold every board that they reach. Where very many ways lead to each board, as with sliding blocks, that saves most of the work.",
  heuristicLesson: "IDA* with each heuristic: a better estimate nearly always gives a smaller tree.",
  compare: "Compare them",
  algorithm: "Algorithm",
  algorithms: { ida: "IDA*", astar: "A*", bfs: "Breadth-first" },
  memory: "Memory",
  bytes: (bytes: number) => inUnits(bytes, "bytes"),
  result: "Result",
  solvedIn: (count: number) => `solved in ${count}`,
  needsAtLeast: (count: number) => `gave up: at least ${counted(count, "move")}`,
  outOfMemory: (count: number) => `out of memory: at least ${counted(count, "move")}`,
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
  answersFor: (puzzle: string, goal?: string) => `Answers for: ${puzzle}${goal ? `, with the goal ${goal}` : ""}.`,
  problemsOwnGoal: (problem: string) =>
    `${problem} has a goal of its own. For the goal that you gave, take “The chosen puzzle” from the menu.`,
  contestRuns: "Your contest input is being answered.",
  contestEnded: "The run on your contest input has ended.",
  showContest: "Show its output",
  contestDropped: "The run was stopped, as its input has changed.",
  bringBack: "Bring back what you typed before",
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
