// The boards of the last text that had several, to choose from and to play one after another.

import { button, byId, element, option } from "./dom";
import type { Editor } from "./editor";
import { Refusal } from "./engine";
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
function label({ description }: Puzzle, { number, board, title }: Choice): Phrase {
  if (title) return () => `${number}. ${title.split("\n").at(-1)}`;
  return (words) => (description.hasPlayer ? words.level(number) : board);
}

/** Plays the one board of an editor's text, or offers each of several. The lines of a scramble are one board. */
export async function playText(page: Page, puzzle: Puzzle, editor: Editor, isScramble = false): Promise<void> {
  const request = { text: editor.text.value, most: MOST_CHOICES, isScramble };
  const { choices, total } = await puzzle.rules.ask("read", request).catch(async (error: unknown) => {
    // One bad level does not keep the others of its collection from being played.
    if (error instanceof Refusal && puzzle.description.hasPlayer) {
      const good = await puzzle.rules.ask("read", { ...request, keepsGoing: true }).catch(() => undefined);
      if (good?.choices.length) offer(page, puzzle, editor, good.choices, good.choices.length);
    }
    throw error;
  });
  if (total === 1) return page.open(puzzle.source, request.text);
  offer(page, puzzle, editor, choices, total);
}

function offer(page: Page, puzzle: Puzzle, editor: Editor, choices: Choice[], total: number): void {
  const { source } = puzzle;
  editor.tell((words) => (total === 0 ? words.noBoard : words.choose(total, choices.length)));
  const play = (board: string): void => {
    keep("collection", { source, choices });
    void page.open(source, board);
  };
  const chip = (choice: Choice): HTMLElement =>
    say(
      button("", () => play(choice.board), "chip"),
      label(puzzle, choice),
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
  menu.replaceChildren(...choices.map((choice, index) => say(option(String(index)), label(puzzle, choice))));
  [menu.selectedIndex, next.disabled] = [current, current + 1 === choices.length];
  const play = (index: number): void => {
    menu.selectedIndex = index;
    void page.open(puzzle.source, choices[index]!.board);
  };
  menu.onchange = () => play(menu.selectedIndex);
  next.onclick = () => play(current + 1);
}
