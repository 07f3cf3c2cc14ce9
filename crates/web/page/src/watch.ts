// The view that steps through IDA*'s search.

import { Board } from "./board";
import { compare, clearComparison } from "./comparison";
import { button, byId, markCurrent, option } from "./dom";
import { showGoal } from "./goal";
import { explained, say, whyUnsolvable } from "./language";
import type { Progress } from "./place";
import type { Sentence } from "./protocol";
import { type Puzzle, unpacked, type View } from "./puzzle";
import { type Iteration, type Step, stepsOf, type TreeNode } from "./steps";
import { Transport } from "./transport";
import { Tree } from "./tree";

const MOST_NODES = 3000;

const [narration, ladder, choice] = [byId("narration"), byId("bounds"), byId<HTMLSelectElement>("heuristic")];

/** g and h end to end, against the bound. */
function showSum({ g, h, f, bound, isCut }: TreeNode, scale: number): void {
  const values = { g, h: h ?? "∞", f: h === null ? "∞" : f, relation: isCut ? ">" : "≤", bound };
  Object.entries(values).forEach(([name, value]) => (byId(`sum-${name}`).textContent = String(value)));
  const shares = { g, h: h ?? scale - g, bound };
  Object.entries(shares).forEach(([name, value]) =>
    byId("gauge").style.setProperty(`--${name}`, `${(100 * value) / scale}%`),
  );
}

export class WatchView implements View {
  private readonly transport = new Transport(byId("watch-transport"), (index, before) => this.show(index, before));
  private readonly tree = new Tree((step) => this.transport.jump(step));
  /** The puzzle whose heuristics are in the menu. */
  private listed?: Puzzle;
  /** Each of them, with the puzzle's own words on it if it has any. */
  private help = new Map<string, Sentence | null>();
  private picture = new Board(null);
  private steps: Step[] = [];
  private iterations: Iteration[] = [];
  /** The greatest f of all. */
  private scale = 1;
  private visit = 0;

  enter(puzzle: Puzzle, { board }: Progress): void {
    this.picture = new Board(puzzle.setting.scenery).placeIn(byId("watch-board"));
    showGoal(puzzle, byId("watch-goal"));
    choice.onchange = () => {
      puzzle.searcher.stop();
      void this.trace(puzzle, board, ++this.visit);
    };
    byId("compare").onclick = () => void compare(puzzle, board, [...this.help.keys()], choice.value);
    byId("compare-stop").onclick = byId("trace-stop").onclick = () => puzzle.searcher.stop();
    clearComparison();
    void this.trace(puzzle, board, ++this.visit);
  }

  leave(): void {
    this.visit++;
    this.transport.pause();
  }

  /** The visitor's choice stays for as long as the puzzle does. */
  private async listHeuristics(puzzle: Puzzle, board: string): Promise<void> {
    if (puzzle !== this.listed) choice.replaceChildren();
    const { all, classic } = await puzzle.searcher.about(board, "heuristics", {});
    [this.help, this.listed] = [new Map(all), puzzle];
    const chosen = this.help.has(choice.value) ? choice.value : classic;
    choice.replaceChildren(...all.map(([name]) => say(option(name), (words) => words.heuristicName(name))));
    choice.value = chosen;
  }

  private async trace(puzzle: Puzzle, board: string, visit: number): Promise<void> {
    this.tree.clear(puzzle.setting.scenery);
    this.load([], true);
    say(narration, (words) => words.working);
    byId("trace-stop").hidden = false;
    try {
      await this.listHeuristics(puzzle, board);
      const help = this.help.get(choice.value);
      say(
        byId("heuristic-help"),
        (words) =>
          words.translated(help ?? words.heuristics.get(choice.value)?.help ?? "") +
          (puzzle.description.hasPlayer ? words.pushesAreBranches : ""),
      );
      const { visits, boards, isWhole } = await puzzle.searcher.about(board, "trace", {
        heuristic: choice.value,
        nodes: MOST_NODES,
      });
      this.load(stepsOf(visits, unpacked(boards), isWhole), isWhole);
      if (visits.length === 0) {
        this.picture.show((await puzzle.replay(board, []))[0]!);
        const request = { heuristic: choice.value, nodes: 1, withAlgorithms: false };
        const { trial } = await puzzle.searcher.about(board, "trial", request);
        const answer = trial.status === "unsolvable" && (await puzzle.solve(board, 1));
        say(narration, (words) =>
          answer
            ? whyUnsolvable(puzzle, answer.obstacle)(words)
            : words.at(words.heuristicName(choice.value)) + words.tooLarge,
        );
      }
    } catch (error) {
      if (visit !== this.visit) return;
      say(narration, explained(error));
    }
    byId("trace-stop").hidden = true;
  }

  private load(steps: Step[], isWhole: boolean): void {
    [this.steps, this.iterations] = [steps, [...new Set(steps.map(({ iteration }) => iteration))]];
    this.scale = Math.max(1, ...steps.map(({ node }) => node.f).filter(Number.isFinite));
    const rung = ({ nodes }: Iteration): HTMLElement => button("", () => this.transport.jump(nodes[0]!.step), "chip");
    ladder.replaceChildren(...this.iterations.map(rung));
    say(byId("truncated"), (words) => (isWhole ? "" : words.truncated(MOST_NODES)));
    byId("current").classList.toggle("idle", steps.length === 0);
    this.transport.load(steps.length);
    // Not at a step, when the buttons would move from under the finger.
    if (steps.length > 0) this.tree.bringIntoWindow();
  }

  private show(index: number, before: number): void {
    const step = this.steps[index]!;
    this.tree.show(step, index);
    this.picture.showStep(step.node.frame, index === before + 1 ? step.node.frame.shifts : []);
    showSum(step.node, this.scale);
    say(narration, step.phrase).scrollTop = 0;
    this.iterations.forEach(({ bound, nodes, end = Infinity }, rung) => {
      // The start is counted once, as on the command line, and so only in the first iteration.
      const count = nodes.filter((node) => node.step <= index).length - Number(rung > 0);
      say(ladder.children[rung]!, (words) => words.iteration(bound, count < 0 ? undefined : count, end <= index));
    });
    markCurrent(ladder, this.iterations.indexOf(step.iteration));
  }
}
