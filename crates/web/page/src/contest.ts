// A contest's input, and the judge's output for it.

import { byId, option } from "./dom";
import { Editor } from "./editor";
import { Engine, MEBIBYTES, Stopped } from "./engine";
import { say } from "./language";
import type { Source } from "./protocol";
import { keep, recall } from "./storage";

/** Milliseconds. A long output is slow to lay out, so not every part of it gets its own turn. */
const REDRAW = 250;

const [output, problem] = [byId<HTMLTextAreaElement>("contest-output"), byId<HTMLSelectElement>("problem")];
const [start, stop, notice] = [byId<HTMLButtonElement>("contest-start"), byId("contest-stop"), byId("contest-notice")];

export class Contest {
  private readonly judge = new Engine(MEBIBYTES / 2);
  private readonly input = new Editor(
    "contest",
    (text) => this.answer(text),
    () => this.discard(),
  );
  /** Counts the inputs, so that an answer to an earlier one is not shown. */
  private version = 0;
  private isRunning = false;

  /** `source` gives the chosen puzzle, with the goal that is typed for it. */
  constructor(private readonly source: () => Source) {
    for (const [name, title] of CATALOGUE.problems)
      problem.append(say(option(name), (words) => `${name}: ${words.problem(name, title)}`));
    problem.append(say(option(""), (words) => words.puzzleAsProblem));
    problem.onchange = () => {
      keep(`problem ${source().puzzle}`, problem.value);
      this.input.clear();
    };
    stop.onclick = () => this.judge.stop();
    byId("contest-show").onclick = () => {
      byId("bring-tab").click();
      output.scrollIntoView({ block: "nearest" });
    };
  }

  /** With another puzzle, chooses the problem that was last chosen with that, or else its first. */
  enter(other?: Source): void {
    notice.hidden = true;
    // A run and its output stay, with their problem.
    if (!other || this.isRunning || output.value !== "") return;
    const first = CATALOGUE.problems.find(([, , puzzle]) => puzzle === other.puzzle && !other.goal)?.[0];
    const chosen = recall(`problem ${other.puzzle}`) ?? first ?? "";
    if (chosen !== problem.value || chosen === "") this.input.clear();
    problem.value = chosen;
  }

  leave(): void {
    notice.hidden = !this.isRunning;
  }

  private discard(): void {
    if (this.isRunning) this.input.tell((words) => words.contestDropped);
    this.version++;
    output.value = "";
    this.setRunning(false);
  }

  private setRunning(isRunning: boolean): void {
    // That frees its tables.
    if (!isRunning) this.judge.close();
    [this.isRunning, start.disabled, stop.hidden] = [isRunning, isRunning, !isRunning];
    say(byId("contest-notice-text"), (words) => (isRunning ? words.contestRuns : words.contestEnded));
  }

  private async answer(text: string): Promise<void> {
    const [version, source, name] = [this.version, this.source(), problem.value];
    let [answers, redraw] = ["", 0];
    const show = (): void => {
      if (version === this.version) [output.value, redraw] = [answers, 0];
    };
    this.setRunning(true);
    if (!name)
      this.input.tell((words) =>
        words.answersFor(words.puzzles.get(source.puzzle)?.name ?? words.ownPuzzle, source.goal),
      );
    else if (source.goal) this.input.tell((words) => words.problemsOwnGoal(name));
    try {
      await this.judge.ask("judge", { problem: name, source, text }, (part) => {
        answers += part.output;
        redraw ||= window.setTimeout(show, REDRAW);
        this.input.warn(part.warnings);
      });
      this.input.tell((words) => words.done);
    } catch (error) {
      if (version === this.version || !(error instanceof Stopped)) throw error;
    } finally {
      show();
      if (version === this.version) this.setRunning(false);
    }
  }
}
