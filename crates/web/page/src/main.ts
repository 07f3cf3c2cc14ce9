// Joins the views to one puzzle and one game, and those to the address.

import { showActivity } from "./activity";
import { cancelWriting, type Link, readEntry, readLink, writeAddress } from "./address";
import { BringView, setGoalAside, setTextsAside } from "./bring";
import { byId, option } from "./dom";
import { LONGEST_TEXT } from "./editor";
import { Engine, MEBIBYTES, Refusal } from "./engine";
import { explained, type Phrase, placed, say, translate } from "./language";
import { newGame } from "./openings";
import { isSameSource, keepPlace, type Progress, recallPlace } from "./place";
import { PlayView } from "./play";
import type { Source } from "./protocol";
import { type Page, Puzzle, type View } from "./puzzle";
import { connectSettings } from "./settings";
import { SolveView } from "./solve";
import { WatchView } from "./watch";

const FIRST_PUZZLE = { puzzle: "knights" };

const chooser = byId<HTMLSelectElement>("puzzle");

let current: { puzzle: Puzzle; progress: Progress } | undefined;
let shown = "play";
/** The puzzle that is getting its board. */
let opening: Puzzle | undefined;
let openings = 0;
let choice: Promise<unknown> = Promise.resolve();
/** The address is then left as it is, and the next one is added after it. */
let isOnBadLink = false;

const page: Page = {
  remember(progress) {
    current!.progress = { ...current!.progress, ...progress };
    record(false);
  },
  open: (source, text, moves) => open(source, (puzzle) => newGame(puzzle, text, moves), "play").then(arrive),
  openLink: (link) => openLink(link).then(arrive),
  settled: () => choice,
};
const views = new Map<string, View>([
  ["play", new PlayView(page)],
  ["solve", new SolveView()],
  ["watch", new WatchView()],
  ["bring", new BringView(page)],
]);

/** Shows the top of a game that has just been opened, or of the complaint about its link. */
function arrive(isOpen: boolean): void {
  if (isOpen) record(true);
  if (isOpen || isOnBadLink) scrollTo(0, 0);
}

/** Back returns to what was before a new game. */
function record(isNewGame: boolean): void {
  if (!current) return;
  const place = { source: current.puzzle.source, ...current.progress };
  keepPlace(place);
  writeAddress({ place, view: shown }, isNewGame || isOnBadLink ? "pushState" : "replaceState");
  isOnBadLink = false;
}

function complain(phrase: Phrase, text = ""): void {
  say(byId("alert"), phrase);
  Object.assign(byId("link-text"), { value: text, hidden: !text });
}

function show(name: string): void {
  views.get(shown)?.leave();
  current?.puzzle.searcher.stop();
  shown = views.has(name) ? name : "play";
  for (const other of views.keys()) {
    byId(`${other}-view`).hidden = other !== shown;
    byId(`${other}-tab`).setAttribute("aria-current", String(other === shown));
  }
  if (current) views.get(shown)?.enter(current.puzzle, current.progress);
}

/** Opens the game that `begin` gives. Says no if something else was opened in the meantime. */
async function open(
  source: Source,
  begin: (puzzle: Puzzle) => Progress | Promise<Progress>,
  view?: string,
): Promise<boolean> {
  const [turn, shownBefore] = [++openings, shown];
  if (opening !== current?.puzzle) opening?.close();
  document.body.setAttribute("aria-busy", "true");
  let puzzle: Puzzle | undefined;
  try {
    puzzle = current && isSameSource(source, current.puzzle.source) ? current.puzzle : await Puzzle.open(source);
    if (turn !== openings) return false;
    opening = puzzle;
    const { start, given, moves, board } = await begin(puzzle);
    const setting = await puzzle.rules.about(start, "setting", {});
    if (turn !== openings) return false;
    if (puzzle !== current?.puzzle) current?.puzzle.close();
    if (!isSameSource(source, recallPlace(source.puzzle)?.source ?? source)) setGoalAside(source);
    if (given !== undefined) puzzle.texts.set(start, given);
    puzzle.setting = setting;
    current = { puzzle, progress: { start, given, moves, board } };
    complain(() => "");
    // A tab that was chosen in the meantime stays.
    show(shown === shownBefore ? (view ?? shown) : shown);
    return true;
  } catch (error) {
    if (turn === openings) throw error;
    return false;
  } finally {
    if (puzzle !== current?.puzzle) puzzle?.close();
    if (turn === openings) {
      document.body.removeAttribute("aria-busy");
      chooser.value = current?.puzzle.source.puzzle ?? "";
      byId<HTMLOptionElement>("own-puzzle").disabled = chooser.value !== "" && !recallPlace("");
    }
  }
}

/** Opens a puzzle, or else the last one, where it was left. */
function resume(puzzle?: string, view?: string): Promise<boolean> {
  const place = recallPlace(puzzle);
  return open(place?.source ?? (puzzle ? { puzzle } : FIRST_PUZZLE), (opened) => place ?? newGame(opened), view);
}

async function openLink({ source, board, view = "play" }: Link): Promise<boolean> {
  const texts = { definition: source.definition, goal: source.goal, board, puzzle: undefined };
  const tooLong = Object.values(texts).find((text = "") => text.length > LONGEST_TEXT);
  const place = recallPlace(source.puzzle);
  const isResumed = isSameSource(source, place?.source) && (board ?? place?.board) === place?.board;
  let [reason, text]: [Phrase, string | undefined] = [(words) => words.tooLong, tooLong];
  if (!source.puzzle && !source.definition) [reason, text] = [(words) => words.noPuzzle, board ?? location.hash];
  const begin = async (puzzle: Puzzle): Promise<Progress> => {
    if (isResumed) return place!;
    const progress = await newGame(puzzle, board);
    if (board ?? source.goal ?? source.definition) setGoalAside(source);
    if (source.definition && source.definition !== place?.source.definition) setTextsAside(source.definition);
    return progress;
  };
  try {
    if (text === undefined) return await open(source, begin, view);
  } catch (error) {
    const field = (error instanceof Refusal && error.field) || "board";
    [reason, text] = [placed(field, error), texts[field] ?? texts.board];
  }
  if (!current)
    await resume(
      CATALOGUE.puzzles.find((name) => name === source.puzzle),
      view,
    );
  complain((words) => words.badLink + reason(words), text);
  isOnBadLink = true;
  return false;
}

async function followAddress(): Promise<void> {
  cancelWriting();
  isOnBadLink = false;
  const [entry, link] = [readEntry(), readLink()];
  const isOpen = entry ? open(entry.place.source, () => entry.place, entry.view) : link ? openLink(link) : resume();
  if (await isOpen) record(false);
}

const report = (error: unknown): void => complain(explained(error));

for (const name of CATALOGUE.puzzles) {
  const group = byId(name in DEFINITIONS ? "shipped" : "built-in");
  group.append(say(option(name), (words) => words.puzzles.get(name)?.name ?? name));
}
for (const name of views.keys()) {
  byId(`${name}-tab`).onclick = () => {
    show(name);
    record(false);
  };
}
let isChosenByPointer = false;
chooser.onpointerdown = chooser.onkeydown = ({ type }: Event) => void (isChosenByPointer = type === "pointerdown");
chooser.onchange = () => {
  // Letters would go on choosing puzzles, and not moves.
  if (isChosenByPointer) chooser.blur();
  choice = resume(chooser.value).then((isOpen) => isOpen && record(true), report);
};
Engine.onBuilding = showActivity;
onpopstate = () => followAddress().catch(report);
connectSettings();
translate();
followAddress()
  .catch(report)
  .finally(() => say(byId("limits"), (words) => words.limits(MEBIBYTES)));
