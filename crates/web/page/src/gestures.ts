// Which move a tap, a drag or an arrow key means. It knows a move only by its name and the cells that its pieces go between.

import type { Board } from "./board";
import { between, cellAt, cosine, isNear, isRigid, least, middleOf, stepOf } from "./geometry";
import type { Phrase } from "./language";
import type { Attempt, Move, Piece, Point, Scenery } from "./protocol";
import type { Puzzle } from "./puzzle";

/** The cosine of the widest angle that still counts as straight on. */
const STRAIGHT = 0.999;

/** What the game does with a gesture that is no move. */
export interface Replies {
  tell(phrase: Phrase): void;
  /** Gives the puzzle's reason, or else this phrase. */
  refuse(attempt: Attempt, otherwise: Phrase): void;
}

export class Gestures {
  cursor = 0;
  private moves: Move[] = [];
  private pieces: Piece[] = [];
  private hinted?: Move;
  private selected?: number;
  /** Where the last tap has sent a piece. A tap there says where it was meant to go, and does not send it back. */
  private arrivals: number[] = [];

  constructor(
    private readonly board: Board,
    private readonly scenery: Scenery,
    private readonly puzzle: Puzzle,
    private readonly replies: Replies,
  ) {}

  /** Takes a new board, and its legal moves. */
  offer(pieces: Piece[], moves: Move[], isAfterTap = false): void {
    [this.pieces, this.moves, this.selected, this.hinted] = [pieces, moves, undefined, undefined];
    if (!isAfterTap) this.arrivals = [];
    this.draw();
  }

  hint(move?: Move): void {
    this.hinted = move;
    this.draw();
  }

  /** The cells of the piece at a point, if it can be dragged on its own. */
  pieceAt(at: Point): number[] {
    if (this.puzzle.description.hasPlayer) return [];
    const move = this.movesOf(cellAt(this.scenery, at)).find((move) => isRigid(this.scenery, move));
    return move?.shifts.map(([from]) => from) ?? [];
  }

  /** Where the piece that was taken at `from` is shown, for a pointer at `to`. One that slides stays within its reach. */
  carried(from: Point, to: Point): Point {
    const way = between(from, to);
    if (!this.slides) return way;
    const [cell, { exit }] = [cellAt(this.scenery, from), this.puzzle.setting];
    const moves = this.movesOf(cell);
    const reach = [[0, 0], ...moves.map((move) => this.stepOfMove(move))];
    const leaving =
      exit && this.pieces[cell!]?.isMain && moves.find(({ shifts }) => shifts.some(([, to]) => to === exit[1]));
    if (leaving) reach.push(this.stepOfMove(leaving).map((length, axis) => length + stepOf(this.scenery, exit)[axis]!));
    const clamped = (length: number, axis: number): number => {
      const lengths = reach.map((step) => step[axis]!);
      return Math.max(Math.min(...lengths), Math.min(length, Math.max(...lengths)));
    };
    return way.map(clamped) as Point;
  }

  tap(at: Point): Move | undefined {
    const cell = cellAt(this.scenery, at);
    if (cell !== undefined) return this.choose(cell);
    const name = this.scenery.handles.find(([, middle]) => isNear(this.scenery, middle, at))?.[0];
    return this.moves.find(({ move }) => move === name);
  }

  /** A piece that slides goes as near as it can. A line may be pulled further than it moves, and any other piece must be dropped in its place. */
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
    const move = this.slides
      ? this.slideToward(cell, way)
      : (this.moveBetween(cell, target) ?? this.moves.find(isPulled));
    if (!move) this.refuse(cell, target);
    return move;
  }

  /** A piece with one move makes it. Any other is selected, and then its place is chosen. */
  choose(cell: number): Move | undefined {
    const [own, hasJustArrived] = [this.movesOf(cell), this.arrivals.includes(cell)];
    const onlyMove = own.length === 1 && !hasJustArrived ? own[0] : undefined;
    const [placing, selected] = [this.placing(cell), this.selected];
    this.arrivals = (placing ? undefined : onlyMove)?.shifts.map(([, to]) => to) ?? [];
    [this.cursor, this.selected] = [cell, own.length > 1 && cell !== this.selected ? cell : undefined];
    if (placing ?? onlyMove) return placing ?? onlyMove;
    if (own.length > 0 || hasJustArrived)
      this.replies.tell((words) => (this.selected === undefined ? "" : words.whereTo));
    else if (selected !== undefined && this.pieces[cell]!.markup === null) this.refuse(selected, cell);
    else this.refuse(cell);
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

  /** The player's step to the next cell this way. */
  movePlayer(way: Point): Move | undefined {
    const { player, scenery } = this;
    const [x, y] = middleOf(scenery, player);
    const target = cellAt(scenery, [x + way[0] * scenery.cell, y + way[1] * scenery.cell]);
    const move = this.moveBetween(player, target);
    if (!move) this.refuse(player, target);
    return move;
  }

  /** The way from the player to a cell, if that is beside them. */
  wayFromPlayer(cell: number): Point | undefined {
    const way = stepOf(this.scenery, [this.player, cell]).map((length) => length / this.scenery.cell) as Point;
    return Math.hypot(...way) === 1 ? way : undefined;
  }

  moveCursor(way: Point): void {
    const offset = (cell: number): Point => stepOf(this.scenery, [this.cursor, cell]);
    const ahead = [...this.scenery.corners.keys()].filter((cell) => cosine(offset(cell), way) > 0);
    this.cursor = least(ahead, (cell) => Math.hypot(...offset(cell)) / cosine(offset(cell), way) ** 4) ?? this.cursor;
    this.draw();
  }

  private get player(): number {
    return this.pieces.findIndex(({ isMain }) => isMain);
  }

  private get slides(): boolean {
    return this.puzzle.description.hasBlocks || this.hasBlank;
  }

  private stepOfMove({ shifts }: Move): Point {
    return stepOf(this.scenery, shifts[0]!);
  }

  /** Of the piece's moves, the one that ends nearest the pointer, if that is nearer than where it stands. */
  private slideToward(cell: number, way: Point): Move | undefined {
    const miss = (move?: Move): number => Math.hypot(...between(move ? this.stepOfMove(move) : [0, 0], way));
    return least([undefined, ...this.movesOf(cell)], miss);
  }

  private refuse(from: number, to?: number): void {
    const canMove = this.movesOf(from).length > 0;
    this.replies.refuse({ from, to }, (words) => (canMove ? words.cannotGo : words.cannotMove));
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
    const shifts = this.hinted?.shifts ?? [];
    // Of a piece that goes somewhere new, the arrows show only the way.
    shifts.filter(([, to]) => !shifts.some(([from]) => from === to)).forEach(([, to]) => places.add(to));
    this.board.preview(shifts);
    this.board.mark([
      ...marks(
        shifts.map(([from]) => from),
        "moved",
      ),
      ...marks(this.selected === undefined ? [] : [this.selected], "moved"),
      ...marks([...places], "target"),
      ...marks(this.puzzle.description.hasPlayer ? [] : [this.cursor], "cursor"),
    ]);
  }
}
