// The view for the visitor's own boards, contest inputs and definitions. It never changes what they have typed.

import { button, byId, element } from "./dom";
import { Engine, Refusal } from "./engine";
import { explained, type Phrase, say } from "./language";
import type { Warning } from "./protocol";
import { type Page, Puzzle, type View } from "./puzzle";

export const LONGEST_TEXT = 1_000_000;
const MOST_CHOICES = 50;
const MOST_WARNINGS = 10;
/** Characters shown before the place of an error, and after it. */
const CONTEXT = 24;

/** A form with a text, and messages about it. */
class Editor {
  readonly text: HTMLTextAreaElement;
  private readonly messages: HTMLElement;

  constructor(id: string, submit: (text: string) => Promise<void>) {
    [this.text, this.messages] = [byId<HTMLTextAreaElement>(`${id}-text`), byId(`${id}-messages`)];
    byId(`${id}-form`).onsubmit = (event) => {
      event.preventDefault();
      this.messages.replaceChildren();
      this.text.removeAttribute("aria-invalid");
      if (this.text.value.length > LONGEST_TEXT) this.tell((words) => words.tooLong, "error");
      else submit(this.text.value).catch((error) => this.complain(error));
    };
  }

  /** Offers a text, unless the visitor has typed one. */
  suggest(text: string): void {
    if ([this.text.defaultValue, ""].includes(this.text.value)) this.text.value = this.text.defaultValue = text;
  }

  tell(phrase: Phrase, className = ""): void {
    this.add(say(element("p", className), phrase));
  }

  add(message: HTMLElement): void {
    this.messages.append(message);
  }

  warn(warnings: Warning[]): void {
    const room = Math.max(0, MOST_WARNINGS - this.messages.children.length);
    warnings
      .slice(0, room)
      .forEach(([line, message]) => this.tell((words) => words.at(line) + words.translated(message)));
  }

  private complain(error: unknown): void {
    if (!(error instanceof Refusal && error.place)) return this.tell(explained(error), "error");
    const [line, column] = error.place;
    this.tell((words) => words.at(line, column) + explained(error)(words), "error");
    const lines = this.text.value.split("\n");
    const marks = [...(lines[line - 1] ?? "")];
    const [before, mark, after] = [marks.slice(0, column - 1), marks[column - 1] ?? " ", marks.slice(column)];
    this.add(
      element("pre", "", before.slice(-CONTEXT).join(""), element("mark", "", mark), after.slice(0, CONTEXT).join("")),
    );
    const start = [...lines.slice(0, line - 1), before.join("")].join("\n").length;
    this.text.setAttribute("aria-invalid", "true");
    this.text.setSelectionRange(start, start + mark.length);
    this.text.focus();
  }
}

export class BringView implements View {
  private puzzle?: Puzzle;
  private readonly judge = new Engine();
  private readonly goal = byId<HTMLInputElement>("board-goal");
  private readonly boards = new Editor("board", (text) => this.readBoards(text));
  private readonly contest = new Editor("contest", (text) => this.answer(text));
  private readonly definition = new Editor("definition", (definition) => this.page.open({ puzzle: "", definition }));

  constructor(private readonly page: Page) {
    byId("contest-stop").onclick = () => this.judge.stop();
  }

  enter(puzzle: Puzzle, board: string): void {
    const { source, description } = puzzle;
    if (puzzle !== this.puzzle) this.goal.value = description.goalPicture ?? "";
    this.puzzle = puzzle;
    byId("board-goal-label").hidden = description.goalPicture === null;
    this.boards.suggest(board.replaceAll("/", "\n"));
    const example = SHIPPED.find(({ name }) => name === source.puzzle) ?? SHIPPED[0];
    this.definition.suggest(source.definition ?? example?.definition ?? "");
  }

  leave(): void {}

  private async readBoards(text: string): Promise<void> {
    await this.page.settled();
    const { source: current, description, rules } = this.puzzle!;
    const isNewGoal = this.goal.value !== (description.goalPicture ?? "");
    const source = isNewGoal ? { ...current, goal: this.goal.value.trim() || undefined } : current;
    const other = isNewGoal ? await Puzzle.open(source) : undefined;
    const reading = (other?.rules ?? rules).ask("read", { text, most: MOST_CHOICES });
    const { boards, total } = await reading.finally(() => other?.close());
    if (total === 1) return this.page.open(source, boards[0]);
    this.boards.tell((words) => (total === 0 ? words.noBoard : words.choose(total, boards.length)));
    const choices = boards.map((board) => button(board, () => void this.page.open(source, board), "chip"));
    this.boards.add(element("div", "chips", ...choices));
  }

  private async answer(text: string): Promise<void> {
    const [output, problem] = [byId<HTMLTextAreaElement>("contest-output"), byId<HTMLSelectElement>("problem").value];
    const [start, stop] = [byId<HTMLButtonElement>("contest-start"), byId("contest-stop")];
    let [answers, redraw] = ["", 0];
    [output.value, start.disabled, stop.hidden] = ["", true, false];
    try {
      await this.judge.ask("judge", { problem, text }, (part) => {
        answers += part.output;
        // A long output is slow to lay out, so not every part gets its own turn.
        redraw ||= window.setTimeout(() => ([output.value, redraw] = [answers, 0]), 250);
        this.contest.warn(part.warnings);
      });
      this.contest.tell((words) => words.done);
    } finally {
      clearTimeout(redraw);
      [output.value, start.disabled, stop.hidden] = [answers, false, true];
    }
  }
}
