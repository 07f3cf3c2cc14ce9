// The view for playing.

import { Board, reversed } from "./board";
import { Distances } from "./distance";
import { button, byId, svg } from "./dom";
import { Gestures } from "./gestures";
import { explained, type Phrase, say, whyUnsolvable } from "./language";
import type { Shift } from "./protocol";
import { type Distance, type Frame, type Page, type Puzzle, unpacked, type View } from "./puzzle";

const [area, moveList, stopButton] = [byId("play-board"), byId("legal-moves"), byId("scramble-stop")];
const tell = (phrase: Phrase): void => void say(byId("play-note"), phrase);

function describe({ least, way }: Distance): Phrase {
  if (least === null) return (words) => words.unsolvable;
  return (words) => (way?.length === least ? words.away(least) : words.awayBetween(least, way?.length));
}

/** One game, from a start. */
class Game {
  readonly gestures: Gestures;
  private readonly picture: Board;
  private readonly distances: Distances;
  /** The moves made, after the start. */
  private readonly history: Frame[] = [];
  private moves: Frame[] = [];
  /** Settles once the moves of the current board are known. */
  ready: Promise<void> = Promise.resolve();
  isShown = true;

  constructor(
    private readonly page: Page,
    readonly puzzle: Puzzle,
    private readonly start: string,
  ) {
    this.picture = new Board(puzzle.description.scenery);
    this.gestures = new Gestures(this.picture, (move) => this.play(move), tell);
    this.distances = new Distances(puzzle);
    area.replaceChildren(this.picture.picture);
  }

  get board(): string {
    return this.history.at(-1)?.board ?? this.start;
  }

  undo(): void {
    const last = this.history.pop();
    if (last) this.show(reversed(last.shifts));
  }

  restart(): void {
    this.history.length = 0;
    this.show();
  }

  async hint(): Promise<void> {
    const board = this.board;
    const name = (await this.distances.of(board))?.way?.[0];
    if (board !== this.board) return;
    this.gestures.hint(this.moves.find(({ move }) => move === name));
    tell((words) => (name === undefined ? words.noHint : words.tryMove(name)));
  }

  hide(): void {
    this.isShown = false;
    this.distances.forgetWanted();
  }

  show(shifts: Shift[] = []): void {
    const board = this.board;
    this.page.remember(board);
    this.gestures.offer((this.moves = []));
    this.ready = this.draw(board, shifts).catch((error) => this.report(error));
  }

  private play(move: Frame): void {
    if (!this.moves.includes(move)) return;
    this.distances.follow(this.board, move.move, move.board);
    this.history.push(move);
    this.show(move.shifts);
  }

  private async draw(board: string, shifts: Shift[]): Promise<void> {
    const [frame, ...moves] = await this.puzzle.position(board);
    if (board !== this.board || !this.isShown) return;
    this.picture.show(frame, shifts);
    this.gestures.offer((this.moves = moves));
    area.dataset.board = frame.board;
    area.classList.toggle("won", frame.isGoal);
    const focused = [...moveList.children].indexOf(document.activeElement!);
    const buttons = moves.map((move) => button(move.move, () => this.play(move), "chip"));
    moveList.replaceChildren(...buttons);
    buttons[Math.min(focused, buttons.length - 1)]?.focus();
    byId<HTMLButtonElement>("hint").disabled = frame.isGoal;
    say(byId("made"), (words) => words.made(this.history.length));
    tell(() => "");
    if (frame.isGoal) say(byId("distance"), (words) => words.won).classList.remove("stale");
    else this.measure(board).catch((error) => this.report(error));
  }

  private async measure(board: string): Promise<void> {
    byId("distance").classList.add("stale");
    const distance = await this.distances.of(board);
    if (!distance || board !== this.board || !this.isShown) return;
    say(byId("distance"), describe(distance)).classList.remove("stale");
    const { obstacle } = distance;
    if (obstacle) tell(whyUnsolvable(this.puzzle, obstacle));
  }

  private report(error: unknown): void {
    if (this.isShown) tell(explained(error));
  }
}

export class PlayView implements View {
  private game?: Game;

  constructor(private readonly page: Page) {
    let pressed: DOMPoint | undefined;
    area.onpointerdown = (event) => {
      pressed = new DOMPoint(event.clientX, event.clientY);
      area.setPointerCapture(event.pointerId);
    };
    area.onpointerup = ({ clientX, clientY }) => {
      const from = pressed;
      if (from) this.inTurn((game) => game.gestures.point(from, new DOMPoint(clientX, clientY)));
      pressed = undefined;
    };
    document.onkeydown = (event) => {
      const { key, ctrlKey, metaKey, altKey, target } = event;
      if (!this.game?.isShown || (target as Element).matches("input, select")) return;
      // From anywhere else, only an arrow comes to the board.
      if (key.startsWith("Arrow") && !altKey) area.focus();
      if (document.activeElement !== area) return;
      if (key === "Backspace" || (key === "z" && (ctrlKey || metaKey))) this.inTurn((game) => game.undo());
      else if (ctrlKey || metaKey || altKey || !/^(.|Arrow.*|Enter|Escape)$/u.test(key)) return;
      else this.inTurn((game) => game.gestures.press(key));
      event.preventDefault();
    };
    byId("undo").onclick = () => this.inTurn((game) => game.undo());
    byId("restart").onclick = () => this.inTurn((game) => game.restart());
    byId("hint").onclick = () => this.inTurn((game) => void game.hint().catch((error) => tell(explained(error))));
    byId("scramble").onsubmit = (event) => {
      event.preventDefault();
      if (this.game) void this.scramble(this.game, byId<HTMLInputElement>("scramble-distance").valueAsNumber);
    };
    stopButton.onclick = () => this.game?.puzzle.searcher.stop();
  }

  enter(puzzle: Puzzle, board: string): void {
    if (this.game?.puzzle !== puzzle) showLegend(puzzle);
    if (this.game?.puzzle !== puzzle || this.game.board !== board) {
      this.game?.hide();
      this.game = new Game(this.page, puzzle, board);
      say(byId("distance"), (words) => words.working);
    }
    this.game.isShown = true;
    this.game.show();
  }

  leave(): void {
    this.game?.hide();
  }

  private turns: Promise<unknown> = Promise.resolve();

  /** Acts once the earlier actions have had their effect, so that fast typing loses no move. */
  private inTurn(act: (game: Game) => unknown): void {
    const game = this.game;
    if (game) this.turns = this.turns.then(() => game.ready).then(() => game.isShown && act(game));
  }

  private async scramble(game: Game, distance: number): Promise<void> {
    tell((words) => words.working);
    stopButton.hidden = false;
    try {
      const board = await game.puzzle.searcher.ask("scramble", { distance });
      if (this.game?.isShown) this.enter(game.puzzle, board);
    } catch (error) {
      tell(explained(error));
    }
    stopButton.hidden = true;
  }
}

function showLegend({ description: { scenery, goal, note } }: Puzzle): void {
  byId("goal").replaceChildren(new Board(scenery, true).show(unpacked(goal)[0]!).picture);
  say(byId("rules-note"), (words) => words.translated(note ?? ""));
  const [markup, size] = scenery?.key ?? [];
  byId("key").hidden = !size;
  if (size)
    byId("key-picture").replaceChildren(svg("svg", { viewBox: `0 0 ${size.join(" ")}`, width: size[0] }, markup));
}
