// Runs the solver. The first message is the module, and each later one a request.

import { Engine, initSync } from "../../../../target/web/bindings/idastar_web.js";

let engine: Engine | undefined;

Object.assign(globalThis, { postProgress: (json: string) => postMessage(`{"progress":${json}}`) });

onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
  try {
    if (typeof data === "string") {
      postMessage(engine?.ask(data));
    } else {
      initSync({ module: data });
      engine = new Engine(Math.random() * 2 ** 32);
    }
  } catch (error) {
    postMessage(JSON.stringify({ crash: String(error) }));
  }
};
