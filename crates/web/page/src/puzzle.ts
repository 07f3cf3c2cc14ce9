// An open puzzle. All that the page knows of its rules comes from the solver.

import { Engine } from "./engine";
import type { Description, Frames, Shift, Source } from "./protocol";

/** A board, and the move that led to it. */
export interface Frame {
  board: string;
  isGoal: boolean;
  /** The markup of each cell's piece. */
  pieces: (string | null)[];
  move: string;
  shifts: Shift[];
}

export function unpacked({ sprites, frames }: Frames): Frame[] {
  return frames.map(({ cells, move, ...frame }) => ({
    ...frame,
    move: move ?? "",
    pieces: cells.map((sprite) => sprites[sprite] ?? null),
  }));
}

export interface Distance {
  /** `null` if there is no solution. */
  least: number | null;
  /** The shortest way that is known. */
  way?: string[];
  obstacle: string | null;
}

export class Puzzle {
  /** The strongest bounds that are known of each board, from any view. */
  readonly distances = new Map<string, Distance>();

  private constructor(
    readonly source: Source,
    readonly description: Description,
    /** For the questions that may take long. */
    readonly searcher: Engine,
    /** For the quick ones, which must not wait behind those. */
    readonly rules: Engine,
  ) {}

  static async open(source: Source): Promise<Puzzle> {
    const shipped = SHIPPED.find(({ name }) => name === source.puzzle);
    const full = { ...source, definition: source.definition ?? shipped?.definition };
    const [searcher, rules] = [new Engine(full), new Engine(full)];
    searcher.start();
    return new Puzzle(source, await rules.ask("describe", {}), searcher, rules);
  }

  /** The board, and the boards one move on. */
  async position(board: string): Promise<[Frame, ...Frame[]]> {
    return unpacked(await this.rules.ask("position", { board })) as [Frame, ...Frame[]];
  }

  /** The board, and the board after each move in turn. */
  async replay(board: string, moves: string[]): Promise<Frame[]> {
    return unpacked(await this.rules.ask("replay", { board, moves }));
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
  /** Makes this the board that all views and the address have. */
  remember(board: string): void;
  /** Opens a puzzle to play, at this board or else at its usual start. */
  open(source: Source, board?: string): Promise<void>;
}

export interface View {
  enter(puzzle: Puzzle, board: string): void;
  leave(): void;
}
