// An open puzzle. All that the page knows of its rules comes from the solver.

import type { Link } from "./address";
import { Engine, MEBIBYTES } from "./engine";
import type { Progress } from "./place";
import type { Answer, Description, Frames, Move, Piece, Sentence, Setting, Source, Standing } from "./protocol";

/** The quick questions need no large table. */
const QUICK_MEBIBYTES = 8;

/** A board, and the move that led to it. */
export interface Frame extends Move {
  board: string;
  isGoal: boolean;
  turn: Sentence | null;
  /** By cell. */
  pieces: Piece[];
}

export function unpacked({ pieces, frames }: Frames): Frame[] {
  return frames.map(({ cells, ...frame }) => ({ ...frame, pieces: cells.map((index) => pieces[index]!) }));
}

export interface Distance {
  /** `null` if there is no solution. */
  least: number | null;
  /** The shortest way that is known. */
  way?: string[];
  obstacle: Sentence | null;
}

export class Puzzle {
  /** The strongest bounds that are known of each board, from any view. */
  readonly distances = new Map<string, Distance>();

  /** The text that a board was read from. If that is a scramble, the solver begins with it as a solution, taken back. */
  readonly texts = new Map<string, string>();

  /** That of the game in progress. */
  setting: Setting = { scenery: null, exit: null, goal: { pieces: [], frames: [] } };

  private constructor(
    readonly source: Source,
    readonly description: Description,
    /** For the questions that may take long. */
    readonly searcher: Engine,
    /** For the quick ones, which must not wait behind those. */
    readonly rules: Engine,
  ) {}

  static async open(source: Source): Promise<Puzzle> {
    const [searcher, rules] = [new Engine(MEBIBYTES, source), new Engine(QUICK_MEBIBYTES, source)];
    searcher.start();
    return new Puzzle(source, await rules.ask("rules", {}), searcher, rules);
  }

  solve(board: string, nodes?: number, onProgress?: (standing: Standing) => void): Promise<Answer> {
    return this.searcher.about(this.texts.get(board) ?? board, "solve", { nodes }, onProgress);
  }

  /** A level keeps the walls of its `start`. */
  async scramble(distance: number, start?: string): Promise<string> {
    if (start !== undefined && this.description.hasPlayer) return this.searcher.about(start, "like", { distance });
    if (this.description.goalNames.includes(this.source.goal ?? "")) {
      // A board of the whole puzzle serves every goal that may be chosen later.
      const whole = await Puzzle.open({ ...this.source, goal: undefined });
      return whole.scramble(distance).finally(() => whole.close());
    }
    return (await this.rules.ask("scramble", { distance })) ?? this.searcher.ask("sample", { distance });
  }

  /** The board, and the board after each move in turn. */
  async replay(board: string, moves: string[]): Promise<Frame[]> {
    return unpacked(await this.rules.about(board, "replay", { moves }));
  }

  close(): void {
    this.rules.close();
    this.searcher.close();
  }
}

/** What a view may ask of the page. */
export interface Page {
  /** Settles once the puzzle that was last chosen is open. */
  settled(): Promise<unknown>;
  /** Tells all views, and the address, how far the game has come. */
  remember(progress: Pick<Progress, "moves" | "board">): void;
  /** Opens a puzzle to play, at this board or else at its usual start, and makes some moves. */
  open(source: Source, board?: string, moves?: string[]): Promise<void>;
  /** Opens what a link has, or says why not. */
  openLink(link: Link): Promise<void>;
}

export interface View {
  enter(puzzle: Puzzle, progress: Progress): void;
  leave(): void;
}
