// A board as a picture, whose pieces glide.

import { element, likesMotion, svg } from "./dom";
import type { Point, Scenery, Shift } from "./protocol";
import type { Frame } from "./puzzle";

const GLIDE = { duration: 240, easing: "cubic-bezier(.3, 0, .2, 1)" };

const translation = ([x, y]: Point): string => `translate(${x}px, ${y}px)`;

export const reversed = (shifts: Shift[]): Shift[] => shifts.map(([from, to]) => [to, from]);

/** A puzzle with no pictures has its boards shown as text. */
export class Board {
  readonly picture: SVGSVGElement | HTMLElement;
  private readonly marks = svg("g", {});
  private readonly pieces = svg("g", {});

  /** A thumbnail has no labels. */
  constructor(
    readonly scenery: Scenery | null,
    isThumbnail = false,
  ) {
    if (!scenery) {
      this.picture = element("code", "board");
      return;
    }
    const { corners, cell, size, background } = scenery;
    const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const box = isThumbnail
      ? [left, top, Math.max(...xs) + cell - left, Math.max(...ys) + cell - top]
      : [0, 0, ...size];
    const bounds = { class: "board", viewBox: box.join(" "), width: box[2]!, height: box[3]!, "aria-hidden": "true" };
    this.picture = svg("svg", bounds);
    this.picture.append(svg("g", { class: "scenery" }, background), this.marks, this.pieces);
  }

  /** Shows a board. The pieces that `shifts` name come gliding from their old cells. */
  show(frame: Frame, shifts: Shift[] = []): this {
    const corners = this.scenery?.corners;
    if (!corners) {
      this.picture.textContent = frame.board;
      return this;
    }
    const pieces = frame.pieces.map((markup, cell) =>
      svg("g", { style: `transform: ${translation(corners[cell]!)}` }, markup ?? ""),
    );
    this.pieces.replaceChildren(...pieces);
    for (const [from, to] of likesMotion() ? shifts : []) {
      const transform = [translation(corners[from]!), translation(corners[to]!)];
      this.pieces.appendChild(pieces[to]!).animate({ transform }, GLIDE);
    }
    return this;
  }

  /** Outlines cells, each in the style of a class. */
  mark(marks: [cell: number, className: string][]): void {
    if (!this.scenery) return;
    const { corners, cell: side } = this.scenery;
    const outline = ([cell, name]: [number, string]): SVGElement => {
      const [x, y] = corners[cell]!;
      return svg("rect", { class: `mark ${name}`, x: x + 3, y: y + 3, width: side - 6, height: side - 6, rx: 6 });
    };
    this.marks.replaceChildren(...marks.map(outline));
  }

  /** Shows a board of a sequence, with what has just moved. */
  showStep(frame: Frame, shifts: Shift[]): void {
    this.show(frame, shifts).mark(frame.shifts.map(([, to]) => [to, "moved"]));
  }
}
