// Says which table the solver is building, and how far it is.

import { byId } from "./dom";
import type { Engine } from "./engine";
import { say } from "./language";
import type { Building } from "./protocol";

let builder: Engine | undefined;

/** With no `building`, the engine has finished or stopped. */
export function showActivity(engine: Engine, building?: Building): void {
  if (!building && engine !== builder) return;
  const [heuristic, share] = building ?? ["", 1];
  builder = engine;
  byId("activity").hidden = share >= 1;
  byId<HTMLProgressElement>("activity-share").value = share;
  say(byId("activity-text"), (words) => words.building(heuristic, Math.floor(100 * share)));
}
