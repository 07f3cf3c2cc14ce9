// The view that steps through IDA*'s search.

import { Board } from "./board";
import { compare, clearComparison } from "./comparison";
import { button, byId, markCurrent, option } from "./dom";
import { showGoal } from "./goal";
import { explained, say, whyUnsolvable } from "./language";
import type { Progress } from "./place";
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
  private picture = new Board(null);
  private steps: Step[] = [];
  private iterations: Iteration[] = [];
  /** The greatest f of all. */
  private scale = 1;
  private visit = 0;

  enter(puzzle: Puzzle, { board }: Progress): void {
    this.picture = new Board(puzzle.description.scenery).placeIn(byId("watch-board"));
    showGoal(puzzle, byId("watch-goal"));
    choice.onchange = () => {
      puzzle.searcher.stop();
      void this.trace(puzzle, board, ++this.visit);
    };
    byId("compare").onclick = () =>
      void compare(
        puzzle,
        board,
        [...choice.options].map(({ value }) => value),
      );
    byId("compare-stop").onclick = byId("trace-stop").onclick = () => puzzle.searcher.stop();
    clearComparison();
    void this.trace(puzzle, board, ++this.visit);
  }

  leave(): void {
    this.visit++;
    this.transport.pause();
  }

  private async listHeuristics(puzzle: Puzzle): Promise<void> {
    choice.replaceChildren();
    this.listed = undefined;
    const { all, classic } = await puzzle.searcher.ask("heuristics", {});
    choice.replaceChildren(...all.map((name) => say(option(name), (words) => words.heuristicName(name))));
    [choice.value, this.listed] = [classic, puzzle];
  }

  private async trace(puzzle: Puzzle, board: string, visit: number): Promise<void> {
    this.tree.clear(puzzle.description.scenery);
    this.load([], true);
    say(narration, (words) => words.working);
    byId("trace-stop").hidden = false;
    try {
      if (puzzle !== this.listed) await this.listHeuristics(puzzle);
      say(byId("heuristic-help"), (words) => words.heuristics.get(choice.value)?.help ?? "");
      const { visits, boards, isWhole } = await puzzle.searcher.ask("trace", {
        board,
        heuristic: choice.value,
        nodes: MOST_NODES,
      });
      this.load(stepsOf(visits, unpacked(boards), isWhole), isWhole);
      if (visits.length === 0) {
        this.picture.show((await puzzle.replay(board, []))[0]!);
        const { status } = await puzzle.searcher.ask("trial", { board, heuristic: choice.value, nodes: 1 });
        const answer = status === "unsolvable" && (await puzzle.searcher.ask("solve", { board, nodes: 1 }));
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
  }

  private show(index: number, before: number): void {
    const step = this.steps[index]!;
    if (index !== before) this.tree.bringIntoWindow();
    this.tree.show(step, index);
    this.picture.showStep(step.node.frame, index === before + 1 ? step.node.frame.shifts : []);
    showSum(step.node, this.scale);
    say(narration, step.phrase);
    this.iterations.forEach(({ bound, nodes, end = Infinity }, rung) => {
      // The start is counted once, as on the command line, and so only in the first iteration.
      const count = nodes.filter((node) => node.step <= index).length - Number(rung > 0);
      say(ladder.children[rung]!, (words) => words.iteration(bound, count < 0 ? undefined : count, end <= index));
    });
    markCurrent(ladder, this.iterations.indexOf(step.iteration));
  }
}
