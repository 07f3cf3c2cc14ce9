// The view for the visitor's own boards, contest inputs and definitions.

import { playText } from "./collection";
import { Contest } from "./contest";
import { byId, option } from "./dom";
import { Draft, setAside } from "./draft";
import { Editor, textKey } from "./editor";
import { isSameSource, type Progress } from "./place";
import type { Source } from "./protocol";
import { type Page, Puzzle, type View } from "./puzzle";
import { readFile } from "./saved-file";
import { Sketch } from "./sketch";

/** Its definition is shown where the chosen puzzle has none. */
const EXAMPLE = "guarini";

const goalBox = byId<HTMLInputElement>("board-goal");

/** Each puzzle keeps the goal that was typed for it, until that is played or another is given. */
export const setGoalAside = ({ puzzle, goal }: Source): void => setAside(`goal ${puzzle}`, goal);

/** The visitor's texts give way to those of somebody else's definition. */
export function setTextsAside(definition: string): void {
  setAside(textKey("definition"), definition);
  setAside(textKey("board"));
}

export class BringView implements View {
  private puzzle?: Puzzle;
  private readonly boards: Editor = new Editor("board", (text) => this.openFile(text) ?? this.readBoards());
  private readonly definition = new Editor("definition", (text) => this.openFile(text) ?? this.define(text));
  private readonly contest = new Contest(() => this.source);
  private readonly sketch = new Sketch((board) => this.page.open(this.source, board));
  private readonly goal = new Draft(goalBox, "goal", () => this.boards.clear());

  constructor(private readonly page: Page) {}

  enter(puzzle: Puzzle, { board }: Progress): void {
    const { source, description } = puzzle;
    const isOther = puzzle !== this.puzzle;
    this.puzzle = puzzle;
    if (isOther) {
      this.boards.clear();
      this.sketch.follow(puzzle);
    }
    this.contest.enter(isOther ? source : undefined);
    byId("board-goal-label").hidden = description.goalPicture === null;
    byId("goal-names").replaceChildren(...description.goalNames.map(option));
    this.goal.suggest(this.openGoal, `goal ${source.puzzle}`);
    this.boards.suggest(board);
    this.definition.suggest(source.definition ?? DEFINITIONS[source.puzzle] ?? DEFINITIONS[EXAMPLE]!);
  }

  leave(): void {
    this.contest.leave();
  }

  /** The open puzzle's goal, by name if it has one. */
  private get openGoal(): string {
    const { source, description } = this.puzzle!;
    return description.goalNames.find((name) => name === source.goal) ?? description.goalPicture ?? "";
  }

  /** The open puzzle, with the goal that its box shows. */
  private get source(): Source {
    const { source } = this.puzzle!;
    return goalBox.value === this.openGoal ? source : { ...source, goal: goalBox.value.trim() || undefined };
  }

  /** Opens the file that was offered in place of a link, if the text is one. */
  private openFile(text: string): Promise<void> | undefined {
    const link = readFile(text);
    return link && this.page.openLink(link);
  }

  private async define(definition: string): Promise<void> {
    await this.page.open({ puzzle: "", definition });
    setGoalAside({ puzzle: "" });
  }

  private async readBoards(): Promise<void> {
    await this.page.settled();
    const other = isSameSource(this.source, this.puzzle!.source) ? undefined : await Puzzle.open(this.source);
    await playText(this.page, other ?? this.puzzle!, this.boards).finally(() => other?.close());
  }
}
