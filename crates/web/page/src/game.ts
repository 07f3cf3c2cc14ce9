// One game in Play: its moves so far, and what the page says of its board.

import { Board, reversed } from "./board";
import { describeDistance, Distances } from "./distance";
import { button, byId } from "./dom";
import { Gestures } from "./gestures";
import { announce, explained, type Phrase, say, whyUnsolvable } from "./language";
import type { Progress } from "./place";
import type { Move, Point, Shift } from "./protocol";
import type { Frame, Page, Puzzle } from "./puzzle";
import { Typing } from "./typing";

const ARROWS: Record<string, Point> = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

const [area, moveList, heading] = [byId("play-board"), byId("legal-moves"), byId("distance")];
const hintButton = byId<HTMLButtonElement>("hint");

export const tell = (phrase: Phrase): void => void say(byId("play-note"), phrase);

export class Game {
  readonly picture: Board;
  /** A puzzle with no pictures has none. */
  readonly gestures?: Gestures;
  private readonly typing = new Typing();
  private readonly distances: Distances;
  /** The start, and the board after each move. */
  private frames: Frame[] = [];
  private moves: Move[] = [];
  private turns: Promise<unknown> = Promise.resolve();
  private isOver = false;

  constructor(
    private readonly page: Page,
    readonly puzzle: Puzzle,
    { start, moves }: Progress,
  ) {
    const { scenery } = puzzle.description;
    this.picture = new Board(scenery);
    this.picture.reading.id = "play-reading";
    if (scenery) this.gestures = new Gestures(this.picture, scenery, tell);
    this.distances = new Distances(puzzle);
    say(heading, (words) => words.measuring);
    tell(() => "");
    announce(() => "");
    this.inTurn(async () => {
      this.frames = await puzzle.replay(start, moves);
      if (!this.isOver) this.picture.placeIn(area);
      await this.show();
    });
  }

  end(): void {
    this.isOver = true;
    this.distances.forgetWanted();
  }

  tap(at: Point): void {
    this.inTurn(() => this.play(this.gestures?.tap(at), { isTap: true }));
  }

  /** A piece that was carried there need not glide. */
  drag(from: Point, to: Point, isCarried: boolean): void {
    this.inTurn(() => this.play(this.gestures?.drag(from, to), { glides: !isCarried }));
  }

  /** An arrow, Enter, Space or Escape. */
  steer(key: string): void {
    this.inTurn(() => {
      const [way, { gestures }] = [ARROWS[key], this];
      if (!gestures || key === "Escape") return gestures?.offer(this.moves);
      if (!way) return this.play(gestures.choose(gestures.cursor));
      if (gestures.hasBlank) return this.play(gestures.moveBlank(way));
      gestures.moveCursor(way);
      const { name } = this.frame.pieces[gestures.cursor]!;
      announce((words) => words.atCursor(gestures.cursor + 1, words.translated(name)));
    });
  }

  /** A character of a move's name. */
  type(key: string): void {
    this.queue(async () => {
      const names = this.moves.map(({ move }) => move);
      const { move, replaces, unknown } = this.typing.type(key, names);
      if (unknown) tell((words) => words.noSuchMove(unknown));
      if (move !== undefined && replaces) this.frames.pop();
      if (move !== undefined) await this.play({ move });
    });
  }

  undo(): void {
    this.inTurn(
      () => this.frames.length > 1 && this.change(reversed(this.frames.pop()!.shifts), (words) => words.undone),
    );
  }

  restart(): void {
    this.inTurn(() => {
      this.frames.length = 1;
      return this.change([], (words) => words.restarted);
    });
  }

  hint(): void {
    this.inTurn(() => void this.showHint(this.frame).catch((error) => this.report(error)));
  }

  private get frame(): Frame {
    return this.frames.at(-1)!;
  }

  /** Acts once the earlier actions have had their effect, so that fast play loses no move. */
  private queue(act: () => unknown): void {
    this.turns = this.turns.then(() => this.isOver || act()).catch((error) => this.report(error));
  }

  /** Any action but typing ends the name that was being typed. */
  private inTurn(act: () => unknown): void {
    this.queue(() => {
      this.typing.end();
      return act();
    });
  }

  private async play(move?: { move: string }, { glides = true, isTap = false } = {}): Promise<void> {
    if (!move) return;
    const next = (await this.puzzle.replay(this.frame.board, [move.move]))[1]!;
    this.distances.follow(this.frame.board, next);
    this.frames.push(next);
    await this.change(glides ? next.shifts : [], (words) => words.played(next.move), isTap);
  }

  private async change(shifts: Shift[], news: Phrase, isTap = false): Promise<void> {
    if (this.isOver) return;
    const [start, ...later] = this.frames;
    this.page.remember({ start: start!.board, moves: later.map(({ move }) => move), board: this.frame.board });
    announce((words) => `${news(words)} ${words.made(later.length)}`);
    await this.show(shifts, isTap);
  }

  private async show(shifts: Shift[] = [], isTap = false): Promise<void> {
    const { frame } = this;
    this.moves = await this.puzzle.rules.ask("moves", { board: frame.board });
    if (this.isOver) return;
    this.picture.show(frame, shifts);
    this.gestures?.offer(this.moves, isTap);
    area.dataset.board = frame.board;
    area.classList.toggle("won", frame.isGoal);
    const focused = [...moveList.children].indexOf(document.activeElement!);
    const chips = this.moves.map((move) => this.chip(move));
    moveList.replaceChildren(...chips);
    chips[Math.min(focused, chips.length - 1)]?.focus();
    hintButton.disabled = frame.isGoal;
    const made = this.frames.length - 1;
    say(byId("made"), (words) => words.made(made));
    tell(() => "");
    say(heading, (words) => (frame.isGoal ? words.won : words.measuring));
    if (!frame.isGoal) void this.measure(frame);
  }

  /** A button for a move, which shows it while it is pointed at, held or reached by Tab. */
  private chip({ move: name, shifts }: Move): HTMLElement {
    const chip = button(name, () => this.inTurn(() => this.play(this.moves.find(({ move }) => move === name))), "chip");
    chip.onpointerenter = () => this.picture.preview(shifts);
    chip.onfocus = () => chip.matches(":focus-visible") && this.picture.preview(shifts);
    chip.onpointerleave = chip.onblur = () => this.picture.preview([]);
    return chip;
  }

  private async measure(frame: Frame): Promise<void> {
    const isCurrent = (): boolean => frame === this.frame && !this.isOver;
    try {
      const showBound = (least: number): unknown => isCurrent() && say(heading, (words) => words.measuringFrom(least));
      const distance = await this.distances.of(frame.board, showBound);
      if (!distance || !isCurrent()) return;
      say(heading, describeDistance(distance));
      hintButton.disabled = distance.least === null;
      if (distance.least === null) tell(whyUnsolvable(this.puzzle, distance.obstacle));
    } catch (error) {
      if (isCurrent()) say(heading, (words) => words.unmeasured);
      this.report(error);
    }
  }

  private async showHint(frame: Frame): Promise<void> {
    tell((words) => words.searching);
    const distance = await this.distances.of(frame.board);
    if (!distance || distance.least === null || frame !== this.frame || this.isOver) return;
    const name = distance.way?.[0];
    say(heading, describeDistance(distance));
    this.gestures?.hint(this.moves.find(({ move }) => move === name));
    tell((words) => (name === undefined ? words.noHint : words.tryMove(name)));
  }

  private report(error: unknown): void {
    if (!this.isOver) tell(explained(error));
  }
}
