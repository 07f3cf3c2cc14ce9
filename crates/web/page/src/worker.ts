// Runs the solver. The first message has the module, and each later one is a request.

import { Engine, initSync } from "../../../../target/web/bindings/idastar_web.js";

/** Milliseconds between two reports of a table's progress. */
const PAUSE = 100;

let engine: Engine | undefined;
let lastReport = 0;

function postBuilding(heuristic: string, share: number): void {
  if (share > 0 && share < 1 && performance.now() < lastReport + PAUSE) return;
  lastReport = performance.now();
  postMessage(JSON.stringify({ building: [heuristic, share] }));
}

Object.assign(globalThis, { postBuilding, postProgress: (json: string) => postMessage(`{"progress":${json}}`) });

onmessage = ({ data }: MessageEvent<{ module: ArrayBuffer; memory: number } | string>) => {
  try {
    if (typeof data === "string") {
      postMessage(engine?.ask(data));
    } else {
      // The tests measure this memory.
      Object.assign(globalThis, { memory: initSync({ module: data.module }).memory });
      engine = new Engine(Math.random() * 2 ** 32, data.memory);
    }
  } catch (error) {
    postMessage(JSON.stringify({ crash: String(error) }));
  }
};
