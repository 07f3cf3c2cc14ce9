// The names and the rules of the catalogue's puzzles, in English.

const KNIGHTS =
  "Bring the knights to the goal. A knight jumps as in chess, to an empty square, and the colours need not take turns.";
const TILES = "Put the tiles in order, by sliding them into the blank.";
const CUBE =
  "Give each face of the unfolded cube one colour. A letter turns a face clockwise: up, down, left, right, front or back.";

export const puzzles = new Map([
  ["knights", { name: "Knights (SCOI2005)", rules: KNIGHTS }],
  [
    "rotation",
    {
      name: "The Rotation Game",
      rules: "A letter pulls its line toward it by one cell, and the block that falls off comes back at the other end.",
    },
  ],
  ["eight", { name: "Eight puzzle", rules: TILES }],
  ["fifteen", { name: "Fifteen puzzle", rules: TILES }],
  ["twenty-four", { name: "Twenty-four puzzle", rules: TILES }],
  [
    "klotski",
    {
      name: "Klotski",
      rules:
        "Slide the large square to the middle of the bottom. One move takes one block as far as it can slide, round corners too.",
    },
  ],
  [
    "rush-hour",
    {
      name: "Rush Hour",
      rules: "Drive the red car out of the exit. A car goes only along its length, any distance in one move.",
    },
  ],
  [
    "sokoban",
    {
      name: "Sokoban",
      rules: "Push every box onto a goal. You push one box at a time, and cannot pull. Every step counts as a move.",
    },
  ],
  [
    "booksort",
    {
      name: "Booksort",
      rules: "Put the books in order. The move 2-3/4-7 swaps the books in places 2 to 3 with those in 4 to 7.",
    },
  ],
  ["cube", { name: "3x3x3 cube", rules: CUBE }],
  ["pocket-cube", { name: "2x2x2 cube", rules: CUBE }],
  [
    "pyraminx",
    {
      name: "Pyraminx",
      rules:
        "Give each face of the unfolded Pyraminx one colour. A capital turns a corner with its layer clockwise, and a small letter just the tip.",
    },
  ],
  [
    "skewb",
    {
      name: "Skewb",
      rules:
        "Give each face of the unfolded Skewb one colour. A letter turns half of the cube clockwise round a corner.",
    },
  ],
  [
    "bishops",
    { name: "Dudeney's bishops", rules: "The pieces are bishops, which move diagonally. Have the colours trade ends." },
  ],
  ["guarini", { name: "Guarini's knights", rules: KNIGHTS }],
  ["korf", { name: "Korf's fifteen puzzle", rules: TILES }],
  [
    "loopover",
    {
      name: "Loopover",
      rules:
        "Put the numbers in order. A move shifts a row or a column by one or more cells, and what leaves one end enters at the other.",
    },
  ],
  [
    "magic-squares",
    {
      name: "Magic Squares",
      rules: "A swaps the two rows, B shifts both to the right, and C turns the middle four clockwise.",
    },
  ],
  [
    "pancakes",
    {
      name: "Pancakes",
      rules:
        "Sort the pancakes, of which the top one is on the left. A letter turns over all down to its place: B turns over the top two, C the top three, and so on.",
    },
  ],
  ["rings", { name: "Two rings", rules: "Each ring turns only the way that its arrows point, by one cell." }],
  ["seven-by-seven", { name: "Knights, 7x7", rules: KNIGHTS }],
  ["six-by-six", { name: "Knights, 6x6", rules: KNIGHTS }],
  ["six-knights", { name: "Six knights", rules: KNIGHTS }],
  ["ten-squares", { name: "Ten squares", rules: KNIGHTS }],
  [
    "top-spin",
    {
      name: "Top Spin",
      rules:
        "Put the tokens in order. The row is a ring, and a move reverses four neighbours: A those from the first place on, B from the second, and so on.",
    },
  ],
]);
