// A board as a picture, whose pieces glide, and as words for a screen reader.

import { element, likesMotion, svg } from "./dom";
import { between } from "./geometry";
import { type Phrase, say } from "./language";
import type { Point, Scenery, Shift } from "./protocol";
import type { Frame } from "./puzzle";

const GLIDE = { duration: 240, easing: "cubic-bezier(.3, 0, .2, 1)" };
/** An arrowhead that points right, in the gap between two pieces. It is off the middle, so that two which meet are both seen. */
const ARROWHEAD = "M-8 1v20l17-10z";
/** How far a car drives out of the exit, in cells. */
const DRIVE_OUT = 0.75;

const translation = ([x, y]: Point): string => `translate(${x}px, ${y}px)`;

export const reversed = (shifts: Shift[]): Shift[] => shifts.map(([from, to]) => [to, from]);

/** A puzzle with no pictures has its boards shown as text. */
export class Board {
  readonly picture: SVGSVGElement | HTMLElement;
  readonly reading = element("p", "spoken");
  /** Whose turn it is, and how far a solution has been played. */
  readonly caption = element("p", "caption");
  private readonly marks = svg("g", {});
  private readonly layer = svg("g", {});
  private readonly arrows = svg("g", { class: "arrows" });
  private pieces: SVGElement[] = [];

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
    this.picture = svg("svg", { ...bounds, style: `--columns: ${box[2]! / cell}` });
    this.picture.append(svg("g", { class: "scenery" }, background), this.marks, this.layer, this.arrows);
  }

  /** Makes it all that `host` holds. */
  placeIn(host: Element): this {
    host.replaceChildren(this.picture, this.caption, this.reading);
    return this;
  }

  /** Shows a board. The pieces that `shifts` name come gliding from their old cells. */
  show(frame: Frame, shifts: Shift[] = []): this {
    const corners = this.scenery?.corners;
    say(this.caption, (words) => words.translated(frame.turn ?? ""));
    if (!corners) {
      this.picture.textContent = frame.board;
      return this;
    }
    this.pieces = frame.pieces.map(({ markup }, cell) =>
      svg("g", { style: `transform: ${translation(corners[cell]!)}` }, markup ?? ""),
    );
    this.layer.replaceChildren(...this.pieces);
    for (const [from, to] of likesMotion() ? shifts : []) {
      const transform = [translation(corners[from]!), translation(corners[to]!)];
      this.layer.appendChild(this.pieces[to]!).animate({ transform }, GLIDE);
    }
    say(this.reading, inRows(corners, frame));
    return this;
  }

  /** Holds the pieces of these cells so far from their places. */
  lift(cells: number[], [right, down]: Point): void {
    for (const cell of cells) {
      const [x, y] = this.scenery!.corners[cell]!;
      this.pieces[cell]!.style.transform = translation([x + right, y + down]);
    }
  }

  /** Has the pieces of these cells go on, once they have glided to their places. */
  driveOut(cells: number[], [right, down]: Point): void {
    for (const cell of cells) {
      const [x, y] = this.scenery!.corners[cell]!;
      const transform = translation([x + DRIVE_OUT * right, y + DRIVE_OUT * down]);
      const duration = likesMotion() ? GLIDE.duration : 0;
      this.pieces[cell]!.animate({ transform }, { ...GLIDE, duration, delay: duration, fill: "forwards" });
    }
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

  /** For each piece that a move would take along, draws an arrowhead at its cell's edge, where it covers no label. */
  preview(shifts: Shift[]): void {
    if (!this.scenery) return;
    const { corners, cell: side } = this.scenery;
    const arrow = ([from, to]: Shift): SVGElement => {
      const [[x, y], [right, down]] = [corners[from]!, between(corners[from]!, corners[to]!)];
      const toEdge = side / 2 / Math.max(Math.abs(right), Math.abs(down));
      const place = `${x + side / 2 + right * toEdge} ${y + side / 2 + down * toEdge}`;
      return svg("path", {
        d: ARROWHEAD,
        transform: `translate(${place}) rotate(${(Math.atan2(down, right) * 180) / Math.PI})`,
      });
    };
    this.arrows.replaceChildren(...shifts.map(arrow));
  }

  /** Shows a board of a sequence, with what has just moved. */
  showStep(frame: Frame, shifts: Shift[]): void {
    this.show(frame, shifts).mark(frame.shifts.map(([, to]) => [to, "moved"]));
  }
}

function inRows(corners: Point[], { pieces }: Frame): Phrase {
  const rows = [...new Set(corners.map(([, y]) => y))].map((y) => pieces.filter((_, cell) => corners[cell]![1] === y));
  return (words) =>
    rows
      .map((row, index) =>
        words.row(
          index + 1,
          row.map(({ name }) => words.translated(name)),
        ),
      )
      .join(" ");
}
