// Turns taps, drags and keys into moves. It knows a move only by its name and the cells that its pieces go between.

import type { Board } from "./board";
import type { Phrase } from "./language";
import type { Point, Scenery } from "./protocol";
import type { Frame } from "./puzzle";

const ARROWS: Record<string, Point> = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
/** The cosine of the widest angle between a gesture and the way that it means. */
const ALIGNED = 0.7;

const between = (from: Point, to: Point): Point => [to[0] - from[0], to[1] - from[1]];
const cosine = (a: Point, b: Point): number => (a[0] * b[0] + a[1] * b[1]) / Math.hypot(...a) / Math.hypot(...b);

function least<T>(items: T[], score: (item: T) => number): T | undefined {
  return items.find((item) => items.every((other) => score(item) <= score(other)));
}

export class Gestures {
  private moves: Frame[] = [];
  private hinted?: Frame;
  private selected?: number;
  private cursor = 0;

  constructor(
    private readonly board: Board,
    private readonly play: (move: Frame) => void,
    private readonly tell: (phrase: Phrase) => void,
  ) {}

  offer(moves: Frame[]): void {
    [this.moves, this.selected] = [moves, undefined];
    this.hint(undefined);
  }

  hint(move?: Frame): void {
    this.hinted = move;
    this.draw();
  }

  /** A press and its release, in the window's coordinates. */
  point(pressed: DOMPoint, released: DOMPoint): void {
    const { picture, scenery } = this.board;
    if (!scenery || !(picture instanceof SVGSVGElement)) return;
    const inPicture = ({ x, y }: DOMPoint): Point => [x, y];
    const [from, to] = [pressed, released].map((at) =>
      inPicture(at.matrixTransform(picture.getScreenCTM()?.inverse())),
    ) as [Point, Point];
    const half = scenery.cell / 2;
    const isNear = (a: Point, b: Point): boolean => between(a, b).every((length) => Math.abs(length) <= half);
    const cellAt = (at: Point): number => scenery.corners.findIndex(([x, y]) => isNear([x + half, y + half], at));
    const [cell, target] = [cellAt(from), cellAt(to)];
    if (cell < 0) {
      this.playNamed(scenery.handles.find(([, middle]) => isNear(middle, from))?.[0]);
    } else if (cell === target) {
      this.choose(cell);
    } else {
      const move = this.moveBetween(cell, target) ?? this.moveToward(scenery, cell, between(from, to));
      if (move) this.play(move);
    }
  }

  /** Says whether the key meant anything. */
  press(key: string): boolean {
    const [way, scenery] = [ARROWS[key], this.board.scenery];
    if (way && scenery) this.steer(scenery, way);
    else if (key === "Enter" || key === " ") this.choose(this.cursor);
    else if (key === "Escape") this.offer(this.moves);
    else return this.playNamed(key) || this.playNamed(key.toUpperCase());
    return true;
  }

  private playNamed(name?: string): boolean {
    const move = this.moves.find(({ move }) => move === name);
    if (move) this.play(move);
    return Boolean(move);
  }

  private targets(cell?: number): [move: Frame, to: number][] {
    return this.moves.flatMap((move) =>
      move.shifts.flatMap(([from, to]): [Frame, number][] => (from === cell ? [[move, to]] : [])),
    );
  }

  private moveBetween(from: number | undefined, to: number): Frame | undefined {
    const matching = this.targets(from).filter(([, target]) => target === to);
    return least(matching, ([move]) => move.shifts.length)?.[0];
  }

  private moveToward({ corners }: Scenery, cell: number, way: Point): Frame | undefined {
    const step = ([, to]: [Frame, number]): Point => between(corners[cell]!, corners[to]!);
    const aligned = this.targets(cell).filter((target) => cosine(step(target), way) > ALIGNED);
    return least(aligned, (target) => Math.hypot(...between(step(target), way)))?.[0];
  }

  private choose(cell: number): void {
    const targets = this.targets(cell);
    const move = this.moveBetween(this.selected, cell) ?? (targets.length === 1 ? targets[0]?.[0] : undefined);
    [this.cursor, this.selected] = [cell, targets.length > 1 && cell !== this.selected ? cell : undefined];
    if (move) return this.play(move);
    this.tell((words) => (targets.length === 0 ? words.cannotMove : this.selected === undefined ? "" : words.whereTo));
    this.draw();
  }

  /** Where all moves slide one piece into the same cell from beside it, an arrow is a move. Elsewhere it moves the cursor. */
  private steer({ corners, cell: side }: Scenery, way: Point): void {
    const step = ({ shifts }: Frame): Point => between(corners[shifts[0]![0]]!, corners[shifts[0]![1]]!);
    const isSlide = (move: Frame): boolean =>
      move.shifts.length === 1 &&
      move.shifts[0]![1] === this.moves[0]?.shifts[0]?.[1] &&
      Math.hypot(...step(move)) === side;
    if (this.moves.every(isSlide)) {
      const move = this.moves.find((move) => cosine(step(move), way) > ALIGNED);
      if (!move) return;
      this.cursor = move.shifts[0]![1];
      return this.play(move);
    }
    const offset = (cell: number): Point => between(corners[this.cursor]!, corners[cell]!);
    const ahead = [...corners.keys()].filter((cell) => cosine(offset(cell), way) > 0);
    this.cursor = least(ahead, (cell) => Math.hypot(...offset(cell)) / cosine(offset(cell), way) ** 4) ?? this.cursor;
    this.draw();
  }

  private draw(): void {
    const marks = (cells: number[], name: string): [number, string][] => cells.map((cell) => [cell, name]);
    this.board.mark([
      ...marks(this.hinted?.shifts.map(([from]) => from) ?? [], "moved"),
      ...marks(this.selected === undefined ? [] : [this.selected], "moved"),
      ...marks(
        this.targets(this.selected).map(([, to]) => to),
        "target",
      ),
      [this.cursor, "cursor"],
    ]);
  }
}
