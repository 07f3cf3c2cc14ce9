// The puzzle, the board and the view, in the address.

import type { Source } from "./protocol";

export interface Address extends Source {
  board?: string;
  view?: string;
}

export function readAddress(): Address | undefined {
  const {
    puzzle = "",
    definition,
    goal,
    board,
    view,
  } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return puzzle || definition ? { puzzle, definition, goal, board, view } : undefined;
}

let timer: number | undefined;

/** Waits a moment, as browsers refuse many changes in quick succession. */
export function writeAddress(address: Address): void {
  const fields = Object.entries<string | undefined>({ ...address }).filter((field): field is [string, string] =>
    Boolean(field[1]),
  );
  forgetAddress();
  timer = window.setTimeout(() => history.replaceState(null, "", `#${new URLSearchParams(fields)}`), 100);
}

export function forgetAddress(): void {
  clearTimeout(timer);
}
