// The view for playing.

import { playText, showCollection } from "./collection";
import { byId, option, svg } from "./dom";
import { Editor } from "./editor";
import { Game, tell } from "./game";
import { showGoal } from "./goal";
import { Refusal } from "./engine";
import { explained, type Phrase, say } from "./language";
import type { Progress } from "./place";
import { connectPointer } from "./pointer";
import type { Page, Puzzle, View } from "./puzzle";

const [area, stopButton] = [byId("play-board"), byId("scramble-stop")];
const goalMenu = byId<HTMLSelectElement>("named-goal");

export class PlayView implements View {
  private game?: Game;
  /** Whether the last key was a character of a move's name. */
  private isTyping = false;
  private readonly pasted: Editor = new Editor("scramble", () =>
    playText(this.page, this.game!.puzzle, this.pasted, true),
  );

  constructor(private readonly page: Page) {
    connectPointer(area, () => this.game);
    document.onkeydown = (event) => void (this.press(event) && event.preventDefault());
    byId("undo").onclick = () => this.game?.undo();
    byId("restart").onclick = () => this.game?.restart();
    byId("hint").onclick = () => this.game?.hint();
    // Until a puzzle is open, the form must not load the page anew.
    byId("scramble").onsubmit = () => false;
    stopButton.onclick = () => this.game?.puzzle.searcher.stop();
  }

  enter(puzzle: Puzzle, progress: Progress): void {
    this.leave();
    showRules(puzzle);
    showCollection(this.page, puzzle, progress.start);
    goalMenu.onchange = () => void this.changeGoal(puzzle, progress).catch((error) => tell(explained(error)));
    byId("scramble").onsubmit = (event) => {
      event.preventDefault();
      void this.scramble(puzzle, progress.start, byId<HTMLInputElement>("scramble-distance").valueAsNumber);
    };
    this.pasted.clear();
    this.game = new Game(this.page, puzzle, progress);
  }

  leave(): void {
    this.game?.end();
    this.game = undefined;
  }

  /** Says whether the key was for the game. Only text boxes and menus keep keys to themselves. */
  private press({ key, ctrlKey, metaKey, altKey, shiftKey, target }: KeyboardEvent): boolean {
    const { game } = this;
    const isIn = (selectors: string): boolean => (target as Element).matches(selectors);
    if (!game || altKey || isIn("input, textarea")) return false;
    if (key === "Backspace") game.backspace();
    else if (key.toLowerCase() === "z" && (ctrlKey || metaKey) && !shiftKey) game.undo();
    else if (ctrlKey || metaKey || isIn("select")) return false;
    else if (/^\S$/u.test(key) || (key === " " && this.isTyping)) game.type(key);
    else if (key.startsWith("Arrow") || (target === area && ["Enter", " ", "Escape"].includes(key))) {
      area.focus({ preventScroll: true });
      game.steer(key);
    } else return false;
    this.isTyping = /^\S$/u.test(key);
    return true;
  }

  /** Goes on with the same game toward the goal that was chosen. */
  private async changeGoal(puzzle: Puzzle, { given, start }: Progress): Promise<void> {
    const source = { ...puzzle.source, goal: goalMenu.value || undefined };
    try {
      await this.page.open(source, given ?? start, this.game?.made);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      goalMenu.value = puzzle.source.goal ?? "";
      tell((words) => words.boardIsPartial);
    }
  }

  private async scramble(puzzle: Puzzle, start: string, distance: number): Promise<void> {
    tell((words) => words.scrambling(distance));
    stopButton.hidden = false;
    try {
      const board = await puzzle.scramble(distance, start);
      if (this.game?.puzzle === puzzle) {
        await this.page.open(puzzle.source, board);
        area.focus({ preventScroll: true });
      }
    } catch (error) {
      if (this.game?.puzzle === puzzle) tell(explained(error));
    }
    stopButton.hidden = true;
  }
}

function showRules(puzzle: Puzzle): void {
  const [{ note, isTwisty, goalNames, hasPlayer }, { scenery }] = [puzzle.description, puzzle.setting];
  const { goal = "" } = puzzle.source;
  const goals = [...new Set(["", ...goalNames, goal])];
  const goalName =
    (name: string): Phrase =>
    (words) =>
      name === "" ? words.wholeGoal : goalNames.includes(name) ? words.goalName(name) : words.ownGoal;
  goalMenu.replaceChildren(...goals.map((name) => say(option(name), goalName(name))));
  [goalMenu.value, byId("named-goals").hidden] = [goal, goalNames.length === 0];
  say(byId("how-to-play"), (words) => (hasPlayer ? words.howToWalk : words.howToPlay));
  showGoal(puzzle, byId("goal"));
  say(byId("rules"), (words) => words.puzzles.get(puzzle.source.puzzle)?.rules ?? "");
  // The rules of the built-in block puzzles say all that their note does.
  const isSaid = puzzle.description.hasBlocks && puzzle.source.puzzle !== "";
  say(byId("rules-note"), (words) => (isSaid ? "" : words.translated(note ?? "")));
  byId("scramble-form").hidden = !isTwisty;
  const [markup, size] = scenery?.key ?? [];
  byId("key").hidden = !size;
  if (size)
    byId("key-picture").replaceChildren(svg("svg", { viewBox: `0 0 ${size.join(" ")}`, width: size[0] }, markup));
  const caption = byId("key-picture").querySelector("text");
  if (caption?.textContent?.trim() === "before") say(caption, (words) => words.before);
}
