// The goal, beside a board.

import { Board } from "./board";
import { type Puzzle, unpacked } from "./puzzle";

export function showGoal({ setting: { scenery, goal } }: Puzzle, host: Element): void {
  new Board(scenery, true).show({ ...unpacked(goal)[0]!, turn: null }).placeIn(host);
}
