// How far the board in play is from the goal, as far as a short search can tell.

import type { Phrase } from "./language";
import type { Answer } from "./protocol";
import type { Distance, Frame, Puzzle } from "./puzzle";

/** A few tenths of a second. */
export const QUICK_NODES = 2_000_000;

export const wayOf = (answer: Answer): string[] | undefined => answer.moves ?? answer.best?.moves;

export function describeDistance({ least, way }: Distance): Phrase {
  if (least === null) return (words) => words.unsolvable;
  return (words) => (way?.length === least ? words.away(least) : words.awayBetween(least, way?.length));
}

export class Distances {
  private readonly known: Map<string, Distance>;
  private wanted = "";
  private search: Promise<unknown> = Promise.resolve();

  constructor(private readonly puzzle: Puzzle) {
    this.known = puzzle.distances;
  }

  /** A move along the known way needs no search, and so hints never go in circles. */
  follow(from: string, { move, board, isGoal }: Frame): void {
    const { least, way } = this.known.get(from) ?? {};
    if (way?.[0] === move && least != null && !isGoal)
      this.known.set(board, { least: Math.max(least - 1, 1), way: way.slice(1), obstacle: null });
  }

  /** Boards that were passed while an earlier search ran are not searched, and give `undefined`. */
  async of(board: string, onBound?: (least: number) => void): Promise<Distance | undefined> {
    this.wanted = board;
    // A push can lose a level, and the player should not wait for an earlier search to hear of it.
    const obstacle = this.puzzle.description.hasPlayer && (await this.puzzle.rules.about(board, "obstacle", {}));
    if (obstacle) this.known.set(board, { least: null, obstacle });
    if (!this.known.has(board))
      await (this.search = this.search.catch(() => {}).then(() => this.measure(board, onBound)));
    return this.known.get(board);
  }

  forgetWanted(): void {
    this.wanted = "";
  }

  private async measure(board: string, onBound?: (least: number) => void): Promise<void> {
    if (board !== this.wanted || this.known.has(board)) return;
    const answer = await this.puzzle.solve(board, QUICK_NODES, ({ lower_bound }) => onBound?.(lower_bound ?? 0));
    this.known.set(board, { least: answer.lower_bound, way: wayOf(answer), obstacle: answer.obstacle });
  }
}
