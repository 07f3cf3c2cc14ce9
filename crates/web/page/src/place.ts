// Where the visitor is: the puzzle and the game in progress. Each puzzle keeps its own, for when it is chosen again.

import type { Source } from "./protocol";
import { keep, recall } from "./storage";

export interface Progress {
  start: string;
  /** The text that it was read from, for a puzzle whose boards may be scrambles. */
  given?: string;
  moves: string[];
  /** After those moves. */
  board: string;
}

export interface Place extends Progress {
  source: Source;
}

export const isSameSource = (one: Source, other?: Source): boolean =>
  one.puzzle === other?.puzzle && one.definition === other.definition && one.goal === other.goal;

export function keepPlace(place: Place): void {
  keep(`place ${place.source.puzzle}`, place);
  keep("puzzle", place.source.puzzle);
}

/** With no puzzle named, that of the last one played. */
export const recallPlace = (puzzle = recall("puzzle")): Place | undefined => recall<Place>(`place ${puzzle}`);
