// The view for the visitor's own boards, contest inputs and definitions.

import { Contest } from "./contest";
import { button, byId, element } from "./dom";
import { Editor } from "./editor";
import type { Progress } from "./place";
import { type Page, Puzzle, type View } from "./puzzle";
import { Sketch } from "./sketch";
import { keep, recall } from "./storage";

const MOST_CHOICES = 50;
/** Its definition is shown where the chosen puzzle has none. */
const EXAMPLE = "guarini";

const goal = byId<HTMLInputElement>("board-goal");

export class BringView implements View {
  private puzzle?: Puzzle;
  private readonly boards = new Editor("board", (text) => this.readBoards(text));
  private readonly definition = new Editor("definition", (definition) => this.page.open({ puzzle: "", definition }));
  private readonly contest = new Contest();
  private readonly sketch = new Sketch((board) => this.page.open(this.puzzle!.source, board));

  constructor(private readonly page: Page) {
    goal.oninput = () => {
      keep(this.goalKey, goal.value);
      this.boards.clear();
    };
  }

  /** Each puzzle keeps the goal that was typed for it, until that is played. */
  private get goalKey(): string {
    return `goal ${this.puzzle?.source.puzzle}`;
  }

  enter(puzzle: Puzzle, { board }: Progress): void {
    const { source, description } = puzzle;
    if (puzzle !== this.puzzle) {
      this.puzzle = puzzle;
      goal.value = recall(this.goalKey) ?? description.goalPicture ?? "";
      this.boards.clear();
      this.contest.follow(source);
      this.sketch.follow(puzzle);
    }
    byId("board-goal-label").hidden = description.goalPicture === null;
    this.boards.suggest(board);
    this.definition.suggest(source.definition ?? DEFINITIONS[source.puzzle] ?? DEFINITIONS[EXAMPLE]!);
  }

  leave(): void {}

  private async readBoards(text: string): Promise<void> {
    await this.page.settled();
    const { source: current, description, rules } = this.puzzle!;
    const isNewGoal = goal.value !== (description.goalPicture ?? "");
    const source = isNewGoal ? { ...current, goal: goal.value.trim() || undefined } : current;
    const other = isNewGoal ? await Puzzle.open(source) : undefined;
    const reading = (other?.rules ?? rules).ask("read", { text, most: MOST_CHOICES });
    const { boards, total } = await reading.finally(() => other?.close());
    const play = (board?: string): Promise<void> => this.page.open(source, board).then(() => keep(this.goalKey, null));
    if (total === 1) return play(boards[0]);
    this.boards.tell((words) => (total === 0 ? words.noBoard : words.choose(total, boards.length)));
    this.boards.add(element("div", "chips", ...boards.map((board) => button(board, () => void play(board), "chip"))));
  }
}
