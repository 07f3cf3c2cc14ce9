// The algorithms, and the heuristics, side by side on one board.

import { byId, element } from "./dom";
import { explained, type Phrase, say } from "./language";
import type { Comparison, Effort, Trial } from "./protocol";
import type { Puzzle } from "./puzzle";

/** As in `idastar explain`. */
const BUDGET = 5_000_000;

const [tables, algorithmRows, trialRows] = [byId("comparison"), byId("algorithms"), byId("trials")];
const [start, stop] = [byId<HTMLButtonElement>("compare"), byId("compare-stop")];

const cell = (phrase: Phrase, className = ""): HTMLTableCellElement => say(element("td", className), phrase);

const row = (name: Phrase, ...cells: HTMLElement[]): HTMLElement =>
  element("tr", "", say(element("th"), name), ...cells);

export function clearComparison(): void {
  tables.hidden = true;
}

/** How far a search got, and with how many nodes. */
function effortCells({ status, lower_bound: bound, nodes }: Effort): HTMLElement[] {
  const [isStopped, isOverBudget] = [status === "stopped", status === "stopped" && nodes >= BUDGET];
  const bar = element("span", isStopped ? "bar unfinished" : "bar");
  bar.style.width = `${(100 * Math.log(Math.min(nodes, BUDGET))) / Math.log(BUDGET)}%`;
  const result: Phrase = (words) => {
    if (bound === null) return words.unsolvable;
    if (!isStopped) return words.solvedIn(bound);
    return isOverBudget ? words.needsAtLeast(bound) : words.outOfMemory(bound);
  };
  const count = cell((words) => (isOverBudget ? words.gaveUp(BUDGET) : nodes.toLocaleString("en")), "count");
  return [cell(result), count, element("td", "bar-cell", bar)];
}

function trialCells(trial: Trial): HTMLElement[] {
  const { estimate, iterations, status } = trial;
  // A search that gave up would have needed more.
  const passes = `${iterations.length}${status === "stopped" ? "+" : ""}`;
  return [cell(() => String(estimate ?? "–")), cell(() => passes), ...effortCells(trial)];
}

function algorithmRow(compared: Comparison): HTMLElement {
  const { name, heuristic, bytes } = compared;
  const cells = [cell((words) => words.heuristicName(heuristic)), cell((words) => words.bytes(bytes), "memory")];
  return row((words) => words.algorithms[name], ...cells, ...effortCells(compared));
}

/** The algorithms are compared with the `chosen` heuristic, which therefore has the first turn. */
export async function compare(puzzle: Puzzle, board: string, heuristics: string[], chosen: string): Promise<void> {
  const waiting = (): HTMLElement =>
    Object.assign(
      cell((words) => words.working),
      { colSpan: 5 },
    );
  const slots = new Map(heuristics.map((name) => [name, waiting()]));
  const pending = waiting();
  algorithmRows.replaceChildren(row(() => "", pending));
  trialRows.replaceChildren(...[...slots].map(([name, slot]) => row((words) => words.heuristicName(name), slot)));
  [tables.hidden, start.disabled, stop.hidden] = [false, true, false];
  try {
    for (const heuristic of new Set([chosen, ...heuristics])) {
      const request = { heuristic, nodes: BUDGET, withAlgorithms: heuristic === chosen };
      const { trial, algorithms } = await puzzle.searcher.about(board, "trial", request);
      slots.get(heuristic)!.replaceWith(...trialCells(trial));
      if (heuristic === chosen) algorithmRows.replaceChildren(...algorithms.map(algorithmRow));
    }
  } catch (error) {
    for (const slot of [pending, ...slots.values()]) say(slot, explained(error));
  }
  [start.disabled, stop.hidden] = [false, true];
}
