// The board that each puzzle opens on.

import { Stopped } from "./engine";
import type { Progress } from "./place";
import type { Puzzle } from "./puzzle";

/** On the tiles' boards the first bound is too low, so that Watch shows it rise. */
const BOARDS = new Map([
  ...Object.entries(SHIPPED_BOARDS),
  ["knights", "10110/01*11/10111/01001/00000"],
  ["eight", "1 6 2 / 4 5 3 / 0 7 8"],
  ["fifteen", "1 2 3 4 / 5 6 12 7 / 9 10 11 8 / 13 0 14 15"],
  ["twenty-four", "1 2 3 4 5 / 6 7 8 9 10 / 11 12 13 20 14 / 16 17 18 19 15 / 21 22 0 23 24"],
  ["klotski", "HAAI/HAAI/JBBK/JNOK/P..Q"],
  ["rush-hour", "BB...C/D..E.C/DAAE.C/D..E../F...GG/F.HHH."],
  ["sokoban", "7#|#3-.-#|#-#$#-#|#-$-@.#|#-#$#-#|#-.3-#|7#"],
  ["cube", "R U R' F2 D L'"],
  ["pyraminx", "U L' B R' L U' R"],
  ["skewb", "R U' L B' R' U"],
  ["booksort", "3 4 9 10 5 6 1 2 7 8"],
]);

/** The distances that are tried for any other. A tiny puzzle has only the least. */
const DISTANCES = [7, 3, 1, 0];

/** A game from the first board of a text, or else from the puzzle's opening. */
export async function newGame(puzzle: Puzzle, text?: string, moves: string[] = []): Promise<Progress> {
  const { puzzle: name, goal } = puzzle.source;
  const given = text ?? (goal && !puzzle.description.goalNames.includes(goal) ? undefined : BOARDS.get(name));
  const read =
    given === undefined ? undefined : await puzzle.rules.ask("read", { text: given, most: 1, isScramble: true });
  const scramble = ([distance, ...lower]: number[]): Promise<string> =>
    puzzle.scramble(distance!).catch((error: Error) => {
      if (error instanceof Stopped || lower.length === 0) throw error;
      return scramble(lower);
    });
  const start = read?.choices[0]?.board ?? (await scramble(DISTANCES));
  const { board } = (await puzzle.replay(start, moves)).at(-1)!;
  return { start, given: read?.total && puzzle.description.isTwisty ? given : undefined, moves, board };
}
