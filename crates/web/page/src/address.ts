// The address holds the puzzle, the board and the view, for a link. The browser's history holds the whole place, for Back.

import { byId } from "./dom";
import { say } from "./language";
import type { Place } from "./place";
import type { Source } from "./protocol";
import { writeFile } from "./saved-file";

/** RFC 9110 asks programs to take a link this long, and many take no more. */
const LONGEST_LINK = 8000;
/** Milliseconds. Browsers refuse many changes of the address in quick succession. */
const RETRY = 1000;

export interface Link {
  source: Source;
  board?: string;
  view?: string;
}

interface Entry {
  place: Place;
  view: string;
}

export const readEntry = (): Entry | null => history.state as Entry | null;

/** `undefined` if the address has at most a view. */
export function readLink(): Link | undefined {
  const { view, ...fields } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { puzzle = "", definition, goal, board } = fields;
  const source = { puzzle: definition ? "" : puzzle, definition: definition || undefined, goal: goal || undefined };
  return Object.keys(fields).length > 0 ? { source, board, view } : undefined;
}

let timer: number | undefined;

export function writeAddress(entry: Entry, how: "pushState" | "replaceState"): void {
  const { place, view } = entry;
  const fields = Object.entries({ ...place.source, board: place.board, view }).filter(([, value]) => value);
  const link = `#${new URLSearchParams(fields)}`;
  const hash = link.length > LONGEST_LINK ? `#view=${view}` : link;
  offerFile(place, hash === link ? undefined : link.length);
  cancelWriting();
  try {
    history[how](entry, "", hash);
  } catch {
    // Some browsers throw, and others just leave the address as it was.
  }
  if (location.hash !== hash) timer = window.setTimeout(() => writeAddress(entry, how), RETRY);
}

export function cancelWriting(): void {
  clearTimeout(timer);
}

/** Where the link would be too long, offers it as a file. */
function offerFile(place: Place, length?: number): void {
  byId("long-link").hidden = length === undefined;
  if (length === undefined) return;
  say(byId("long-link-text"), (words) => words.longLink(length));
  const anchor = byId<HTMLAnchorElement>("save");
  URL.revokeObjectURL(anchor.href);
  anchor.href = URL.createObjectURL(new Blob([writeFile(place)], { type: "text/plain" }));
}
