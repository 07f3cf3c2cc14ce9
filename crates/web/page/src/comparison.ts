// The heuristics' node counts on one board.

import { byId, element } from "./dom";
import { explained, say } from "./language";
import type { Trial } from "./protocol";
import type { Puzzle } from "./puzzle";

/** As in `idastar explain`. */
const BUDGET = 5_000_000;

const [table, rows, start, stop] = [
  byId("comparison"),
  byId("trials"),
  byId<HTMLButtonElement>("compare"),
  byId("compare-stop"),
];

export function clearComparison(): void {
  table.hidden = true;
}

function cells({ estimate, iterations, nodes, status }: Trial): HTMLElement[] {
  const bar = element("span", status === "stopped" ? "bar unfinished" : "bar");
  bar.style.width = `${(100 * Math.log(Math.min(nodes, BUDGET))) / Math.log(BUDGET)}%`;
  const count = say(element("td", "count"), (words) =>
    status !== "stopped" ? nodes.toLocaleString("en") : nodes < BUDGET ? words.tooLarge : words.gaveUp(BUDGET),
  );
  return [
    element("td", "", String(estimate ?? "–")),
    // A search that gave up would have needed more.
    element("td", "", `${iterations.length}${status === "stopped" && nodes >= BUDGET ? "+" : ""}`),
    count,
    element("td", "", bar),
  ];
}

export async function compare(puzzle: Puzzle, board: string, heuristics: string[]): Promise<void> {
  rows.replaceChildren();
  [table.hidden, start.disabled, stop.hidden] = [false, true, false];
  for (const heuristic of heuristics) {
    const waiting = Object.assign(
      say(element("td"), (words) => words.working),
      { colSpan: 4 },
    );
    rows.append(
      element(
        "tr",
        "",
        say(element("th"), (words) => words.heuristicName(heuristic)),
        waiting,
      ),
    );
    try {
      waiting.replaceWith(...cells(await puzzle.searcher.ask("trial", { board, heuristic, nodes: BUDGET })));
    } catch (error) {
      say(waiting, explained(error));
      break;
    }
  }
  [start.disabled, stop.hidden] = [false, true];
}
