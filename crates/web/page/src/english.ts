import type { Sentence } from "./protocol";

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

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
  /** Of puzzles and problems. One that is not here goes by the solver's name for it. */
  names: new Map([
    ["knights", "Knights (SCOI2005)"],
    ["rotation", "The Rotation Game"],
    ["eight", "Eight puzzle"],
    ["fifteen", "Fifteen puzzle"],
    ["twenty-four", "Twenty-four puzzle"],
    ["klotski", "Klotski"],
    ["rush-hour", "Rush Hour"],
    ["booksort", "Booksort"],
    ["cube", "3x3x3 cube"],
    ["pyraminx", "Pyraminx"],
    ["skewb", "Skewb"],
    ["bishops", "Dudeney's bishops"],
    ["guarini", "Guarini's knights"],
    ["korf", "Korf's fifteen puzzle"],
    ["loopover", "Loopover"],
    ["magic-squares", "Magic Squares"],
    ["pancakes", "Pancakes"],
    ["pocket-cube", "2x2x2 cube"],
    ["rings", "Two rings"],
    ["seven-by-seven", "Knights, 7x7"],
    ["six-by-six", "Knights, 6x6"],
    ["six-knights", "Six knights"],
    ["ten-squares", "Ten squares"],
    ["top-spin", "Top Spin"],
  ]),
  /** The solver's own words are in English. */
  translated: (sentence: Sentence) => (typeof sentence === "string" ? sentence : sentence.english),
  heuristics: new Map([
    ["none", "h is always 0, which makes this plain iterative deepening."],
    ["misplaced", "h counts the pieces that are not at home, divided by the most that one move can mend."],
    ["distance", "h adds up each knight's jumps to the nearest home of its colour."],
    ["matching", "h gives each knight a home of its own, in the cheapest way, and adds up the jumps."],
    ["manhattan", "h adds up the rows and columns between each tile and its home."],
    ["partial", "h comes from pattern databases: tables of exact distances for a part of the board."],
    ["small-patterns", "h comes from small pattern databases: tables of exact distances for a few pieces."],
    ["patterns", "h comes from pattern databases: tables of exact distances for groups of pieces."],
    ["exact", "h is the true distance, from a table of every position, so no wrong move is followed."],
  ]),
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
  howToPlay: "Tap or drag a piece, or type a move's letter. Arrow keys push a tile, or else choose a piece for Enter.",
  goal: "Goal",
  key: "What each move does",
  legalMoves: "Moves",
  undo: "Undo",
  restart: "Restart",
  hint: "Hint",
  scramble: "Scramble",
  distance: "Moves from the goal",
  away: (count: number) => `${counted(count, "move")} from the goal`,
  awayBetween: (least: number, most?: number) =>
    `${most ? `${least} to ${most}` : `At least ${least}`} moves from the goal`,
  won: "★ Solved!",
  made: (count: number) => `${counted(count, "move")} made`,
  tryMove: (move: string) => `Try ${move}.`,
  noHint: "No way to the goal is known yet. Solve searches for longer.",
  cannotMove: "That piece cannot move now.",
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
  iteration: (bound: number, nodes: number, isWhole: boolean) =>
    `Bound ${bound} · ${nodes}${isWhole ? "" : "+"} node${nodes === 1 ? "" : "s"}`,
  reached: "goal",
  firstBound: (h: number) =>
    `The estimate says that the start needs at least ${counted(h, "move")}, so that is the first bound.`,
  newBound: (bound: number) =>
    `Start again with the bound ${bound}. Nothing is kept from the last tree: only one path is ever in memory.`,
  within: (move: string, f: number, bound: number) =>
    `After ${move}, f = ${f} is within the bound ${bound}, so the search goes deeper.`,
  over: (move: string, f: number, bound: number) =>
    `After ${move}, any solution takes at least ${counted(f, "move")}. That is over the bound ${bound}: cut off, and go back.`,
  deadEnd: (move: string) => `After ${move}, no goal can be reached: cut off.`,
  exhausted: (bound: number, next: number) =>
    `Every branch has ended, which proves that no solution has ${counted(bound, "move")} or fewer. The least f that was cut off, marked ▲, is ${next}: the next bound.`,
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
  contest: "A contest input",
  contestHelp: "Paste a whole input file, to get the judge's output.",
  problem: "Problem",
  judge: "Answer",
  output: "Output",
  done: "Done.",
  definition: "A puzzle of your own",
  definitionHelp:
    "Edit this definition. Each puzzle under “More puzzles” is another example: empty this box, and choose one.",
  define: "Play this puzzle",
  at: (line: number, column?: number) => `Line ${line}${column ? `, column ${column}` : ""}: `,
  tooLong: "This text has over a million characters, which is the limit here. The command line takes more.",
  badLink: "This link cannot be opened: ",
};

export type Words = typeof english;
