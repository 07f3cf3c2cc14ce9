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
const [start, stop] = [byId<HTMLButtonElement>("contest-start"), byId("contest-stop")];

export class Contest {
  private readonly judge = new Engine(MEBIBYTES / 2);
  private readonly input = new Editor(
    "contest",
    (text) => this.answer(text),
    () => this.discard(),
  );
  private source: Source = { puzzle: "" };
  /** Counts the inputs, so that an answer to an earlier one is not shown. */
  private version = 0;

  constructor() {
    for (const [name, title] of CATALOGUE.problems)
      problem.append(say(option(name), (words) => `${name}: ${words.problem(name, title)}`));
    problem.append(say(option(""), (words) => words.puzzleAsProblem));
    problem.onchange = () => {
      keep(`problem ${this.source.puzzle}`, problem.value);
      this.input.clear();
    };
    stop.onclick = () => this.judge.stop();
  }

  /** Chooses the problem that was last chosen with this puzzle, or else the puzzle's first. */
  follow(source: Source): void {
    const first = CATALOGUE.problems.find(([, , puzzle]) => puzzle === source.puzzle && !source.goal)?.[0];
    const chosen = recall(`problem ${source.puzzle}`) ?? first ?? "";
    if (chosen !== problem.value || chosen === "") this.input.clear();
    [this.source, problem.value] = [source, chosen];
  }

  private discard(): void {
    this.version++;
    this.judge.close();
    [output.value, start.disabled, stop.hidden] = ["", false, true];
  }

  private async answer(text: string): Promise<void> {
    const { version, source } = this;
    let [answers, redraw] = ["", 0];
    const show = (): void => {
      if (version === this.version) [output.value, redraw] = [answers, 0];
    };
    [start.disabled, stop.hidden] = [true, false];
    try {
      await this.judge.ask("judge", { problem: problem.value, source, text }, (part) => {
        answers += part.output;
        redraw ||= window.setTimeout(show, REDRAW);
        this.input.warn(part.warnings);
      });
      this.input.tell((words) => words.done);
    } catch (error) {
      if (version === this.version || !(error instanceof Stopped)) throw error;
    } finally {
      show();
      if (version === this.version) {
        // That frees its tables.
        this.judge.close();
        [start.disabled, stop.hidden] = [false, true];
      }
    }
  }
}
