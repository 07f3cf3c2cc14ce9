// Points and cells of a board's picture.

import type { Move, Point, Scenery, Shift } from "./protocol";

export const between = (from: Point, to: Point): Point => [to[0] - from[0], to[1] - from[1]];

export const cosine = (a: Point, b: Point): number => (a[0] * b[0] + a[1] * b[1]) / Math.hypot(...a) / Math.hypot(...b);

/** The nearest of the four ways left, right, up and down. */
export const straightened = ([x, y]: Point): Point =>
  Math.abs(x) > Math.abs(y) ? [Math.sign(x), 0] : [0, Math.sign(y)];

export const stepOf = ({ corners }: Scenery, [from, to]: Shift): Point => between(corners[from]!, corners[to]!);

export const middleOf = ({ corners, cell: side }: Scenery, cell: number): Point =>
  corners[cell]!.map((start) => start + side / 2) as Point;

/** Whether a point is in the square of a cell's size round another. */
export const isNear = ({ cell }: Scenery, middle: Point, at: Point): boolean =>
  between(middle, at).every((length) => Math.abs(length) <= cell / 2);

export const cellAt = (scenery: Scenery, at: Point): number | undefined =>
  [...scenery.corners.keys()].find((cell) => isNear(scenery, middleOf(scenery, cell), at));

/** Whether all that it takes along go the same way, as one piece does. */
export const isRigid = (scenery: Scenery, { shifts }: Move): boolean =>
  shifts.every((shift) => String(stepOf(scenery, shift)) === String(stepOf(scenery, shifts[0]!)));

export function least<T>(items: T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.min(...scores))];
}
