// Joins the views to one puzzle and one board.

import { forgetAddress, readAddress, writeAddress } from "./address";
import { BringView, LONGEST_TEXT } from "./bring";
import { byId, element } from "./dom";
import { Stopped } from "./engine";
import { explained, type Phrase, say, switchLanguage, translate } from "./language";
import { PlayView } from "./play";
import type { Source } from "./protocol";
import { type Page, Puzzle, type View } from "./puzzle";
import { SolveView } from "./solve";
import { WatchView } from "./watch";

/** The sample of SCOI2005. */
const OPENING = { puzzle: "knights", board: "10110/01*11/10111/01001/00000" };
/** The distances that are tried for a puzzle that comes with no board. A tiny one has only the least. */
const STARTING_DISTANCES = [7, 3, 1, 0];

const chooser = byId<HTMLSelectElement>("puzzle");
const complain = (phrase: Phrase): void => void say(byId("alert"), phrase);

let current: { puzzle: Puzzle; board: string } | undefined;
let shown = "play";
/** The puzzle that is getting its board. */
let opening: Puzzle | undefined;
let openings = 0;

let choice: Promise<unknown> = Promise.resolve();

const page: Page = { remember, open, settled: () => choice };
const views = new Map<string, View>([
  ["play", new PlayView(page)],
  ["solve", new SolveView()],
  ["watch", new WatchView()],
  ["bring", new BringView(page)],
]);

function remember(board: string): void {
  if (!current) return;
  current.board = board;
  writeAddress({ ...current.puzzle.source, board, view: shown });
}

function show(name: string): void {
  views.get(shown)?.leave();
  current?.puzzle.searcher.stop();
  shown = views.has(name) ? name : "play";
  for (const other of views.keys()) {
    byId(`${other}-view`).hidden = other !== shown;
    byId(`${other}-tab`).setAttribute("aria-current", String(other === shown));
  }
  if (!current) return;
  remember(current.board);
  views.get(shown)?.enter(current.puzzle, current.board);
}

async function startOf(puzzle: Puzzle, given?: string): Promise<string> {
  const { puzzle: name, goal, definition } = puzzle.source;
  const usual = name === OPENING.puzzle ? OPENING : SHIPPED.find((shipped) => shipped.name === name);
  const text = given ?? (goal || definition ? undefined : usual?.board);
  const board = text === undefined ? undefined : (await puzzle.rules.ask("read", { text, most: 1 })).boards[0];
  const scramble = ([distance, ...lower]: number[]): Promise<string> =>
    puzzle.searcher.ask("scramble", { distance: distance! }).catch((error: Error) => {
      if (error instanceof Stopped || lower.length === 0) throw error;
      return scramble(lower);
    });
  return board ?? scramble(STARTING_DISTANCES);
}

async function open(source: Source, text?: string, view = () => "play"): Promise<void> {
  const turn = ++openings;
  if (opening !== current?.puzzle) opening?.close();
  document.body.setAttribute("aria-busy", "true");
  let puzzle: Puzzle | undefined;
  try {
    puzzle = source === current?.puzzle.source ? current.puzzle : await Puzzle.open(source);
    if (turn !== openings) return;
    const board = await startOf((opening = puzzle), text);
    if (turn !== openings) return;
    if (puzzle !== current?.puzzle) current?.puzzle.close();
    current = { puzzle, board };
    byId("own-puzzle").hidden = source.definition === undefined;
    complain(() => "");
    show(view());
  } catch (error) {
    if (turn === openings) throw error;
  } finally {
    if (puzzle !== current?.puzzle) puzzle?.close();
    if (turn === openings) document.body.removeAttribute("aria-busy");
    if (turn === openings && current) chooser.value = current.puzzle.source.puzzle;
  }
}

async function followAddress(): Promise<void> {
  forgetAddress();
  const { board, view, ...source } = readAddress() ?? { ...OPENING, view: "play" };
  const isTooLong = [board, source.definition, source.goal].some((text = "") => text.length > LONGEST_TEXT);
  try {
    if (isTooLong) throw new RangeError();
    await open(source, board, () => view ?? "play");
  } catch (error) {
    if (!current) await open({ puzzle: OPENING.puzzle });
    complain((words) => words.badLink + (isTooLong ? words.tooLong : explained(error)(words)));
  }
}

async function listCatalogue({ rules }: Puzzle): Promise<void> {
  const { puzzles, problems, memory } = await rules.ask("catalogue", {});
  const option = (value: string, phrase: Phrase): HTMLElement =>
    Object.assign(say(element("option"), phrase), { value });
  const puzzle = (name: string): HTMLElement => option(name, (words) => words.names.get(name) ?? name);
  const classics = puzzles.filter((name) => !SHIPPED.some((shipped) => shipped.name === name));
  byId("built-in").append(...classics.map(puzzle));
  byId("shipped").append(...SHIPPED.map(({ name }) => puzzle(name)));
  byId("problem").append(
    ...problems.map(([name, title]) => option(name, (words) => `${name}: ${words.names.get(name) ?? title}`)),
  );
  say(byId("limits"), (words) => words.limits(memory / 2 ** 20));
  chooser.value = current?.puzzle.source.puzzle ?? "";
}

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const { classList: theme } = document.documentElement;
theme.toggle("dark", systemIsDark.matches);
systemIsDark.onchange = ({ matches }) => theme.toggle("dark", matches);
byId("theme").onclick = () => theme.toggle("dark");
byId("language").onclick = switchLanguage;
views.forEach((_, name) => (byId(`${name}-tab`).onclick = () => show(name)));
chooser.onchange = () =>
  (choice = open({ puzzle: chooser.value }, undefined, () => shown).catch((error) => complain(explained(error))));
onhashchange = followAddress;
translate();
followAddress()
  .then(() => current && listCatalogue(current.puzzle))
  .catch((error) => complain(explained(error)));
