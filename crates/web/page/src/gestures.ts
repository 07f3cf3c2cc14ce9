// Which move a tap, a drag or an arrow key means. It knows a move only by its name and the cells that its pieces go between.

import type { Board } from "./board";
import { between, cellAt, cosine, isNear, isRigid, least, middleOf, stepOf } from "./geometry";
import type { Phrase } from "./language";
import type { Move, Point, Scenery } from "./protocol";

/** The cosine of the widest angle that still counts as straight on. */
const STRAIGHT = 0.999;

export class Gestures {
  cursor = 0;
  private moves: Move[] = [];
  private hinted?: Move;
  private selected?: number;
  /** Where the last tap has sent a piece. A tap there says where it was meant to go, and does not send it back. */
  private arrivals: number[] = [];

  constructor(
    private readonly board: Board,
    private readonly scenery: Scenery,
    private readonly tell: (phrase: Phrase) => void,
  ) {}

  /** Takes the legal moves of a new board. */
  offer(moves: Move[], isAfterTap = false): void {
    [this.moves, this.selected, this.hinted] = [moves, undefined, undefined];
    if (!isAfterTap) this.arrivals = [];
    this.draw();
  }

  hint(move?: Move): void {
    this.hinted = move;
    this.draw();
  }

  /** The cells of the piece at a point, if it can be dragged on its own. */
  pieceAt(at: Point): number[] {
    const move = this.movesOf(cellAt(this.scenery, at)).find((move) => isRigid(this.scenery, move));
    return move?.shifts.map(([from]) => from) ?? [];
  }

  tap(at: Point): Move | undefined {
    const cell = cellAt(this.scenery, at);
    if (cell !== undefined) return this.choose(cell);
    const name = this.scenery.handles.find(([, middle]) => isNear(this.scenery, middle, at))?.[0];
    return this.moves.find(({ move }) => move === name);
  }

  /** The piece must be dropped where a move takes it. Only a line may be pulled further. */
  drag(from: Point, to: Point): Move | undefined {
    const { scenery } = this;
    const [cell, way] = [cellAt(scenery, from), between(from, to)];
    if (cell === undefined) return;
    const [x, y] = middleOf(scenery, cell);
    const target = cellAt(scenery, [x + way[0], y + way[1]]);
    if (target === cell) return;
    const isPulled = ({ move, shifts }: Move): boolean =>
      target !== undefined &&
      scenery.handles.some(([name]) => name === move) &&
      shifts.some(
        (shift) => shift[0] === cell && cosine(stepOf(scenery, shift), stepOf(scenery, [cell, target])) > STRAIGHT,
      );
    const move = this.moveBetween(cell, target) ?? this.moves.find(isPulled);
    if (!move) this.tell((words) => (this.movesOf(cell).length > 0 ? words.cannotGo : words.cannotMove));
    return move;
  }

  /** A piece with one move makes it. Any other is selected, and then its place is chosen. */
  choose(cell: number): Move | undefined {
    const [own, hasJustArrived] = [this.movesOf(cell), this.arrivals.includes(cell)];
    const onlyMove = own.length === 1 && !hasJustArrived ? own[0] : undefined;
    const placing = this.placing(cell);
    this.arrivals = (placing ? undefined : onlyMove)?.shifts.map(([, to]) => to) ?? [];
    [this.cursor, this.selected] = [cell, own.length > 1 && cell !== this.selected ? cell : undefined];
    if (placing ?? onlyMove) return placing ?? onlyMove;
    const isStuck = own.length === 0 && !hasJustArrived;
    this.tell((words) => (isStuck ? words.cannotMove : this.selected === undefined ? "" : words.whereTo));
    this.draw();
  }

  /** Whether each move slides a tile into the one blank beside it. */
  get hasBlank(): boolean {
    const [{ scenery }, blank] = [this, this.moves[0]?.shifts[0]?.[1]];
    const isSlide = ({ shifts }: Move): boolean =>
      shifts.length === 1 && shifts[0]![1] === blank && Math.hypot(...stepOf(scenery, shifts[0]!)) === scenery.cell;
    // A block's move is named by two cells, and its puzzle has other empty cells too.
    return this.moves.length > 0 && this.moves.every((move) => isSlide(move) && move.move.length === 1);
  }

  /** The move that takes the blank this way, which is how such moves are named. */
  moveBlank(way: Point): Move | undefined {
    return this.moves.find(({ shifts }) => -cosine(stepOf(this.scenery, shifts[0]!), way) > STRAIGHT);
  }

  moveCursor(way: Point): void {
    const offset = (cell: number): Point => stepOf(this.scenery, [this.cursor, cell]);
    const ahead = [...this.scenery.corners.keys()].filter((cell) => cosine(offset(cell), way) > 0);
    this.cursor = least(ahead, (cell) => Math.hypot(...offset(cell)) / cosine(offset(cell), way) ** 4) ?? this.cursor;
    this.draw();
  }

  private movesOf(cell?: number): Move[] {
    return this.moves.filter(({ shifts }) => shifts.some(([from]) => from === cell));
  }

  private moveBetween(cell?: number, target?: number): Move | undefined {
    const matching = this.moves.filter(({ shifts }) => shifts.some(([from, to]) => from === cell && to === target));
    return least(matching, ({ shifts }) => shifts.length);
  }

  /** Where a move puts the selected piece: all the new cells of a block, or else the one cell. */
  private placesOf(move: Move): number[] {
    const { shifts } = move;
    if (!isRigid(this.scenery, move)) return shifts.filter(([from]) => from === this.selected).map(([, to]) => to);
    return shifts.map(([, to]) => to).filter((to) => !shifts.some(([from]) => from === to));
  }

  /** The least move that puts the selected piece on a cell. */
  private placing(cell: number): Move | undefined {
    const moves = this.movesOf(this.selected).filter((move) => this.placesOf(move).includes(cell));
    const travel = ({ shifts }: Move): number =>
      shifts.reduce((sum, shift) => sum + Math.hypot(...stepOf(this.scenery, shift)), 0);
    return least(moves, travel);
  }

  private draw(): void {
    const marks = (cells: number[], name: string): [number, string][] => cells.map((cell) => [cell, name]);
    const places = new Set(this.movesOf(this.selected).flatMap((move) => this.placesOf(move)));
    this.board.preview(this.hinted?.shifts ?? []);
    this.board.mark([
      ...marks(this.hinted?.shifts.map(([from]) => from) ?? [], "moved"),
      ...marks(this.selected === undefined ? [] : [this.selected], "moved"),
      ...marks([...places], "target"),
      [this.cursor, "cursor"],
    ]);
  }
}
