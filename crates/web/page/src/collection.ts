// The boards of the last text that had several, to choose from and to play one after another.

import { button, byId, element, option } from "./dom";
import type { Editor } from "./editor";
import { type Phrase, say } from "./language";
import { isSameSource } from "./place";
import type { Choice, Source } from "./protocol";
import type { Page, Puzzle } from "./puzzle";
import { keep, recall } from "./storage";

const MOST_CHOICES = 2000;

interface Collection {
  source: Source;
  choices: Choice[];
}

/** A level's one line says little to a reader, so a level with no title goes by its number. */
function label({ description }: Puzzle, { board, title }: Choice, index: number): Phrase {
  if (title) return () => `${index + 1}. ${title.split("\n").at(-1)}`;
  return (words) => (description.hasPlayer ? words.level(index + 1) : board);
}

/** Plays the one board of an editor's text, or offers each of several. The lines of a scramble are one board. */
export async function playText(page: Page, puzzle: Puzzle, editor: Editor, isScramble = false): Promise<void> {
  const [{ source }, text] = [puzzle, editor.text.value];
  const { choices, total } = await puzzle.rules.ask("read", { text, most: MOST_CHOICES, isScramble });
  if (total === 1) return page.open(source, text);
  editor.tell((words) => (total === 0 ? words.noBoard : words.choose(total, choices.length)));
  const play = (board: string): void => {
    keep("collection", { source, choices });
    void page.open(source, board);
  };
  const chip = (choice: Choice, index: number): HTMLElement =>
    say(
      button("", () => play(choice.board), "chip"),
      label(puzzle, choice, index),
    );
  editor.add(element("div", "chips", ...choices.map(chip)));
}

/** Shows the menu of the collection that a game's start is from, if any. */
export function showCollection(page: Page, puzzle: Puzzle, start: string): void {
  const { source, choices = [] } = recall<Collection>("collection") ?? {};
  const [menu, next] = [byId<HTMLSelectElement>("level"), byId<HTMLButtonElement>("next-level")];
  const isAt = (index: number): boolean => choices[index]?.board === start && isSameSource(puzzle.source, source);
  // A board may be there twice.
  const current = [menu.selectedIndex, ...choices.keys()].find(isAt);
  byId("collection").hidden = current === undefined;
  if (current === undefined) return;
  menu.replaceChildren(...choices.map((choice, index) => say(option(String(index)), label(puzzle, choice, index))));
  [menu.selectedIndex, next.disabled] = [current, current + 1 === choices.length];
  const play = (index: number): void => {
    menu.selectedIndex = index;
    void page.open(puzzle.source, choices[index]!.board);
  };
  menu.onchange = () => play(menu.selectedIndex);
  next.onclick = () => play(current + 1);
}
