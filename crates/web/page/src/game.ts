// One game in Play: its moves so far, and what the page says of its board.

import { Board, reversed } from "./board";
import { describeDistance, Distances } from "./distance";
import { button, byId } from "./dom";
import { between, cellAt, stepOf, straightened } from "./geometry";
import { Gestures } from "./gestures";
import { announce, explained, type Phrase, say, whyUnsolvable } from "./language";
import type { Progress } from "./place";
import type { Attempt, Move, Point, Sentence, Shift } from "./protocol";
import type { Frame, Page, Puzzle } from "./puzzle";
import { Typing } from "./typing";

const ARROWS: Record<string, Point> = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

const [area, moveList, heading] = [byId("play-board"), byId("legal-moves"), byId("distance")];
const hintButton = byId<HTMLButtonElement>("hint");

/** Counts the notes, so that a reason which comes late does not replace a newer note. */
let notes = 0;

export function tell(phrase: Phrase): void {
  notes++;
  say(byId("play-note"), phrase);
}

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
    const { scenery } = puzzle.setting;
    this.picture = new Board(scenery);
    this.picture.reading.id = "play-reading";
    if (scenery) this.gestures = new Gestures(this.picture, scenery, puzzle, { tell, refuse: this.refuse.bind(this) });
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

  /** The names of the moves so far. */
  get made(): string[] {
    return this.frames.slice(1).map(({ move }) => move);
  }

  end(): void {
    this.isOver = true;
    this.distances.forgetWanted();
  }

  tap(at: Point): void {
    this.inTurn(() => (this.hasPlayer ? this.walkTo(at) : this.play(this.gestures?.tap(at), { isTap: true })));
  }

  /** A piece that was carried there need not glide. */
  drag(from: Point, to: Point, isCarried: boolean): void {
    this.inTurn(() => {
      const move = this.hasPlayer
        ? this.gestures?.movePlayer(straightened(between(from, to)))
        : this.gestures?.drag(from, to);
      return this.play(move, { glides: !isCarried });
    });
  }

  /** An arrow, Enter, Space or Escape. */
  steer(key: string): void {
    this.inTurn(() => {
      const [way, { gestures }] = [ARROWS[key], this];
      if (!gestures) return;
      if (key === "Escape") {
        tell(() => "");
        return gestures.offer(this.frame.pieces, this.moves);
      }
      if (this.hasPlayer) return way && this.play(gestures.movePlayer(way));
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
      const { move, replaces, refused } = this.typing.type(key, names);
      if (refused) return this.refuse({ name: refused }, (words) => words.noSuchMove(refused));
      if (move === undefined) return this.showTyped();
      if (replaces) this.frames.pop();
      await this.play({ move });
    });
  }

  /** Takes back a character of a half-typed name, or else a move. */
  backspace(): void {
    this.queue(() => (this.typing.erase() ? this.showTyped() : this.takeBack()));
  }

  undo(): void {
    this.queue(() => this.takeBack());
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

  private get hasPlayer(): boolean {
    return this.puzzle.description.hasPlayer;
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

  private showTyped(): void {
    const { unfinished } = this.typing;
    tell(() => unfinished && `${unfinished}…`);
  }

  private async takeBack(): Promise<void> {
    this.typing.end();
    if (this.frames.length > 1) await this.change(reversed(this.frames.pop()!.shifts), (words) => words.undone);
  }

  private refuse(attempt: Attempt, otherwise: Phrase): void {
    const note = ++notes;
    const show = (reason: Sentence | null): unknown =>
      note === notes && tell(reason === null ? otherwise : (words) => words.refused(words.translated(reason)));
    this.puzzle.rules.about(this.frame.board, "refusal", { attempt }).then(show, (error) => this.report(error));
  }

  /** Steps or pushes to a cell beside the player, and walks to any other. */
  private async walkTo(at: Point): Promise<void> {
    const [gestures, to] = [this.gestures!, cellAt(this.picture.scenery!, at)];
    if (to === undefined || this.frame.pieces[to]!.isMain) return;
    const way = gestures.wayFromPlayer(to);
    if (way) return this.play(gestures.movePlayer(way));
    const steps = await this.puzzle.rules.about(this.frame.board, "walk", { to });
    if (!steps) return tell((words) => words.noWalk);
    const frames = (await this.puzzle.replay(this.frame.board, steps)).slice(1);
    frames.forEach((frame) => this.add(frame));
    await this.change([[frames[0]!.shifts[0]![0], to]], (words) => words.played(steps.join("")));
  }

  private add(frame: Frame): void {
    this.distances.follow(this.frame.board, frame);
    this.frames.push(frame);
  }

  private async play(move?: { move: string }, { glides = true, isTap = false } = {}): Promise<void> {
    if (!move) return;
    const next = (await this.puzzle.replay(this.frame.board, [move.move]))[1]!;
    this.add(next);
    await this.change(glides ? next.shifts : [], (words) => words.played(next.move), isTap);
  }

  private async change(shifts: Shift[], news: Phrase, isTap = false): Promise<void> {
    if (this.isOver) return;
    const moves = this.made;
    this.page.remember({ moves, board: this.frame.board });
    announce((words) => `${news(words)} ${words.made(moves.length)}`);
    await this.show(shifts, isTap);
  }

  private async show(shifts: Shift[] = [], isTap = false): Promise<void> {
    const { frame } = this;
    this.moves = await this.puzzle.rules.about(frame.board, "moves", {});
    if (this.isOver) return;
    this.picture.show(frame, shifts);
    this.gestures?.offer(frame.pieces, this.moves, isTap);
    const { scenery, exit } = this.puzzle.setting;
    if (frame.isGoal && scenery && exit)
      this.picture.driveOut(
        [...frame.pieces.keys()].filter((cell) => frame.pieces[cell]!.isMain),
        stepOf(scenery, exit),
      );
    area.dataset.board = frame.board;
    byId("play-stage").classList.toggle("won", frame.isGoal);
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
      if (distance.least !== null) return;
      const isLost = this.frames.length > 1 && this.puzzle.distances.get(this.frames[0]!.board)?.least !== null;
      tell(
        isLost
          ? (words) => words.lost(words.translated(distance.obstacle ?? ""))
          : whyUnsolvable(this.puzzle, distance.obstacle),
      );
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
