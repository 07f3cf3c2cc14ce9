// A board of sliding blocks, drawn by hand: a drag makes a block of the rectangle that it spans, and a tap removes one.

import { byId, element } from "./dom";
import { stepOf } from "./geometry";
import { explained, say } from "./language";
import { type Puzzle, unpacked } from "./puzzle";
import { keep, recall } from "./storage";

const [EMPTY, WALL] = [".", "#"];
/** The letters `o` and `x` mean an empty cell and a wall. */
const MARKS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz0123456789"];
/** In degrees. They leave out red, which is for the block that the goal asks for. */
const HUES = [205, 50, 140, 275, 175, 95, 240];

const [grid, message, drawsWalls] = [byId("sketch"), byId("sketch-message"), byId<HTMLInputElement>("sketch-walls")];

const cellOf = (target: EventTarget | null): number => [...grid.children].indexOf(target as Element);

export class Sketch {
  private marks: string[] = [];
  private columns = 1;
  private key = "";
  private puzzle?: Puzzle;
  /** The mark of the block that the goal asks for, once the solver can tell. */
  private main?: string;
  /** The cell at which a drag began, or else that of the last Enter. */
  private corner = -1;

  constructor(play: (board: string) => Promise<void>) {
    const under = ({ clientX, clientY }: PointerEvent): number => cellOf(document.elementFromPoint(clientX, clientY));
    let isPressed = false;
    grid.onpointerdown = (event) => {
      [this.corner, isPressed] = [under(event), event.button === 0];
      grid.setPointerCapture(event.pointerId);
    };
    grid.onpointermove = (event) => isPressed && this.show(this.drawnTo(under(event)));
    grid.onpointerup = grid.onpointercancel = (event) => {
      if (isPressed) this.save(event.type === "pointerup" ? this.drawnTo(under(event)) : this.marks);
      isPressed = false;
    };
    grid.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (!event.shiftKey) this.corner = cellOf(event.target);
      this.save(this.drawnTo(cellOf(event.target)));
    };
    byId("sketch-clear").onclick = () => this.save(this.marks.map(() => EMPTY));
    byId("sketch-play").onclick = () =>
      play(this.marks.join("")).catch((error) =>
        say(message, (words) => words.at(words.fields.sketch) + explained(error)(words)),
      );
  }

  follow(puzzle: Puzzle): void {
    const [{ source }, { hasBlocks }, { scenery, exit, goal }] = [puzzle, puzzle.description, puzzle.setting];
    this.puzzle = puzzle;
    byId("sketch-card").hidden = !hasBlocks;
    if (!hasBlocks || !scenery) return;
    const { corners } = scenery;
    this.columns = new Set(corners.map(([x]) => x)).size;
    this.key = `sketch ${source.puzzle} ${this.columns} ${corners.length}`;
    grid.style.setProperty("--columns", String(this.columns));
    grid.replaceChildren(...corners.map(() => element("button")));
    unpacked(goal)[0]!.pieces.forEach(({ isMain }, at) => grid.children[at]!.toggleAttribute("data-home", isMain));
    if (exit) grid.children[exit[1]]!.setAttribute("data-exit", String(stepOf(scenery, exit).map(Math.sign)));
    this.save(recall<string[]>(this.key) ?? corners.map(() => EMPTY));
  }

  /** The marks with a rectangle from the corner to this cell. The blocks in its way go. */
  private drawnTo(cell: number): string[] {
    const { marks, corner, columns } = this;
    if (cell < 0 || corner < 0) return marks;
    const axes = [(at: number) => at % columns, (at: number) => Math.floor(at / columns)];
    const isInside = (at: number): boolean =>
      axes.every((axis) => (axis(at) - axis(cell)) * (axis(at) - axis(corner)) <= 0);
    const covered = marks.filter((mark, at) => isInside(at) && mark !== WALL);
    const rest = marks.map((mark, at) => (isInside(at) || covered.includes(mark) ? EMPTY : mark));
    if (cell === corner && marks[cell] !== EMPTY) return rest;
    const fresh = drawsWalls.checked ? WALL : (MARKS.find((mark) => !rest.includes(mark)) ?? EMPTY);
    return rest.map((mark, at) => (isInside(at) ? fresh : mark));
  }

  private save(marks: string[]): void {
    keep(this.key, (this.marks = marks));
    say(message, () => "");
    this.show(marks);
    void this.findMain(marks);
  }

  private async findMain(marks: string[]): Promise<void> {
    // A drawing that is no board yet has none.
    const [frame] = await this.puzzle!.replay(marks.join(""), []).catch(() => []);
    if (marks !== this.marks) return;
    this.main = marks[frame?.pieces.findIndex(({ isMain }) => isMain) ?? -1];
    // It trades letters with any other block, to have the one that the goal shows.
    const [{ main }, wanted] = [
      this,
      unpacked(this.puzzle!.setting.goal)[0]!.pieces.find(({ isMain }) => isMain)?.name,
    ];
    if (main === undefined || main === wanted || typeof wanted !== "string" || !MARKS.includes(wanted))
      return this.show(marks);
    this.main = wanted;
    this.save(marks.map((mark) => (mark === main ? wanted : mark === wanted ? main : mark)));
  }

  private show(marks: string[]): void {
    marks.forEach((mark, at) => {
      const cell = grid.children[at] as HTMLElement;
      cell.textContent = mark;
      cell.className = mark === EMPTY ? "" : mark === WALL ? "wall" : mark === this.main ? "block main" : "block";
      cell.style.setProperty("--hue", String(HUES[MARKS.indexOf(mark) % HUES.length]));
    });
  }
}
