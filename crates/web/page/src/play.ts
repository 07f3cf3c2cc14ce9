// The view for playing.

import { byId, svg } from "./dom";
import { Editor } from "./editor";
import { Game, tell } from "./game";
import { showGoal } from "./goal";
import { explained, say } from "./language";
import { beginning, type Progress } from "./place";
import { connectPointer } from "./pointer";
import type { Page, Puzzle, View } from "./puzzle";

const [area, stopButton] = [byId("play-board"), byId("scramble-stop")];

export class PlayView implements View {
  private game?: Game;
  /** Whether the last key was a character of a move's name. */
  private isTyping = false;
  private readonly pasted = new Editor("scramble", (text) => this.page.open(this.game!.puzzle.source, text));

  constructor(private readonly page: Page) {
    connectPointer(area, () => this.game);
    document.onkeydown = (event) => void (this.press(event) && event.preventDefault());
    byId("undo").onclick = () => this.game?.undo();
    byId("restart").onclick = () => this.game?.restart();
    byId("hint").onclick = () => this.game?.hint();
    byId("scramble").onsubmit = (event) => {
      event.preventDefault();
      if (this.game) void this.scramble(this.game.puzzle, byId<HTMLInputElement>("scramble-distance").valueAsNumber);
    };
    stopButton.onclick = () => this.game?.puzzle.searcher.stop();
  }

  enter(puzzle: Puzzle, progress: Progress): void {
    this.leave();
    showRules(puzzle);
    this.pasted.clear();
    this.game = new Game(this.page, puzzle, progress);
  }

  leave(): void {
    this.game?.end();
    this.game = undefined;
  }

  /** Says whether the key was for the game. Only text boxes and menus keep keys to themselves. */
  private press({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
    const { game } = this;
    const isIn = (selectors: string): boolean => (target as Element).matches(selectors);
    if (!game || altKey || isIn("input, textarea")) return false;
    if (key === "Backspace" || (key === "z" && (ctrlKey || metaKey))) game.undo();
    else if (ctrlKey || metaKey || isIn("select")) return false;
    else if (/^\S$/u.test(key) || (key === " " && this.isTyping)) game.type(key);
    else if (key.startsWith("Arrow") || (target === area && ["Enter", " ", "Escape"].includes(key))) {
      area.focus({ preventScroll: true });
      game.steer(key);
    } else return false;
    this.isTyping = /^\S$/u.test(key);
    return true;
  }

  private async scramble(puzzle: Puzzle, distance: number): Promise<void> {
    tell((words) => words.scrambling(distance));
    stopButton.hidden = false;
    try {
      const progress = beginning(await puzzle.scramble(distance));
      if (this.game?.puzzle === puzzle) {
        this.page.remember(progress);
        this.enter(puzzle, progress);
        area.focus({ preventScroll: true });
      }
    } catch (error) {
      if (this.game?.puzzle === puzzle) tell(explained(error));
    }
    stopButton.hidden = true;
  }
}

function showRules(puzzle: Puzzle): void {
  const { scenery, note, isTwisty } = puzzle.description;
  showGoal(puzzle, byId("goal"));
  say(byId("rules"), (words) => words.puzzles.get(puzzle.source.puzzle)?.rules ?? "");
  say(byId("rules-note"), (words) => words.translated(note ?? ""));
  byId("scramble-form").hidden = !isTwisty;
  const [markup, size] = scenery?.key ?? [];
  byId("key").hidden = !size;
  if (size)
    byId("key-picture").replaceChildren(svg("svg", { viewBox: `0 0 ${size.join(" ")}`, width: size[0] }, markup));
}
