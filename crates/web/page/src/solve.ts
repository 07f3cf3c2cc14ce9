// The view that solves a board, and plays the solution.

import { Board, reversed } from "./board";
import { QUICK_NODES, wayOf } from "./distance";
import { button, byId, markCurrent } from "./dom";
import { showGoal } from "./goal";
import { announce, explained, type Phrase, say, whyUnsolvable } from "./language";
import type { Progress } from "./place";
import type { Sentence, Standing } from "./protocol";
import type { Frame, Puzzle, View } from "./puzzle";
import { Transport } from "./transport";

const [area, moveList, stopButton, againButton] = [
  byId("solve-board"),
  byId("solution"),
  byId("solve-stop"),
  byId("solve-again"),
];

function showStanding(standing?: Standing, way?: string[]): void {
  const moves =
    (count?: number | null): Phrase =>
    (words) =>
      count == null ? "–" : words.moves(count);
  say(byId("lower-bound"), moves(standing?.lower_bound));
  say(byId("best"), moves(way?.length));
  byId("nodes").textContent = standing?.nodes.toLocaleString("en") ?? "–";
}

export class SolveView implements View {
  private readonly transport = new Transport(byId("solve-transport"), (index, before) => this.show(index, before));
  private picture = new Board(null);
  private frames: Frame[] = [];
  /** Counts the searches, so that one which was left behind changes nothing. */
  private visit = 0;

  enter(puzzle: Puzzle, progress: Progress): void {
    this.picture = new Board(puzzle.setting.scenery).placeIn(area);
    showGoal(puzzle, byId("solve-goal"));
    this.load([]);
    stopButton.onclick = () => puzzle.searcher.stop();
    againButton.onclick = () => this.enter(puzzle, progress);
    void this.solve(puzzle, progress.board, ++this.visit);
  }

  leave(): void {
    this.visit++;
    this.transport.pause();
  }

  private async solve(puzzle: Puzzle, board: string, visit: number): Promise<void> {
    const conclude = (verdict: Phrase, note: Phrase = () => ""): void => {
      say(byId("verdict"), verdict);
      say(byId("solve-note"), note);
    };
    // What an earlier search of this board found stands, until this one does better.
    const learn = ({ lower_bound: least, nodes }: Standing, way?: string[], obstacle: Sentence | null = null): void => {
      const known = puzzle.distances.get(board);
      if (known?.way && (!way || known.way.length < way.length)) way = known.way;
      if (least !== null) least = Math.max(least, known?.least ?? 0);
      puzzle.distances.set(board, { least, way, obstacle });
      showStanding({ lower_bound: least, nodes }, way);
    };
    const load = async (moves: string[]): Promise<void> => {
      // This fails only if the puzzle has been closed.
      const frames = await puzzle.replay(board, moves).catch(() => []);
      if (visit === this.visit) this.load(frames);
    };
    conclude((words) => words.searching);
    showStanding();
    [stopButton.hidden, againButton.hidden] = [false, true];
    void load([]);
    try {
      const follow = (standing: Standing): void => learn(standing, standing.best?.moves);
      // A search that knows it may be cut short takes more care to have a good solution by then.
      let answer = await puzzle.solve(board, QUICK_NODES, follow);
      if (answer.status === "stopped" && visit === this.visit) {
        learn(answer, wayOf(answer));
        answer = await puzzle.solve(board, undefined, follow);
      }
      const { moves, status, obstacle } = answer;
      learn(answer, wayOf(answer), obstacle);
      if (status === "unsolvable") conclude((words) => words.unsolvable, whyUnsolvable(puzzle, obstacle));
      else conclude((words) => (moves ? words.shortest(moves.length) : words.stopped));
    } catch (error) {
      if (visit !== this.visit) return;
      conclude(explained(error));
      againButton.hidden = false;
    }
    const hadFocus = document.activeElement === stopButton;
    stopButton.hidden = true;
    if (hadFocus) againButton.focus();
    await load(puzzle.distances.get(board)?.way ?? []);
  }

  private load(frames: Frame[]): void {
    this.frames = frames;
    const chips = frames.map(({ move }, index) => button(move, () => this.transport.jump(index), "chip"));
    if (chips[0]) say(chips[0], (words) => words.start);
    moveList.replaceChildren(...chips);
    this.transport.load(frames.length);
  }

  private show(index: number, before: number): void {
    const frame = this.frames[index]!;
    const shifts =
      index === before + 1 ? frame.shifts : index === before - 1 ? reversed(this.frames[before]!.shifts) : [];
    this.picture.showStep(frame, shifts);
    const { length } = this.frames;
    say(
      this.picture.caption,
      (words) => `${words.step(index, length - 1, frame.move)} ${words.translated(frame.turn ?? "")}`,
    );
    area.dataset.board = frame.board;
    area.classList.toggle("won", frame.isGoal);
    markCurrent(moveList, index);
    if (index > 0) announce((words) => `${words.played(frame.move)} ${frame.isGoal ? words.won : words.made(index)}`);
  }
}
