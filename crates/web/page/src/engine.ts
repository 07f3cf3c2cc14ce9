// The solver, in a worker that can be stopped at any moment.

import type { Building, Field, Message, Questions, Requests, Sentence, Source } from "./protocol";

/** For a puzzle's tables. A phone closes a page that takes a few hundred. */
export const MEBIBYTES = matchMedia("(pointer: coarse)").matches ? 128 : 512;

/** What is wrong with a request, and where in the user's text. */
export class Refusal extends Error {
  constructor(
    readonly sentence: Sentence,
    readonly place: [line: number, column: number] | null,
    readonly field: Field | null,
  ) {
    super(typeof sentence === "string" ? sentence : sentence.english);
  }
}

export class Stopped extends Error {}

/** The worker failed, which it does when the browser has no more memory for it. */
export class Crash extends Error {}

interface Pending {
  name: string;
  resolve: (value: unknown) => void;
  reject: (error: Error) => void;
  onProgress?: (progress: never) => void;
}

const script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
const module = unpack(GZIPPED_MODULE);

function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export class Engine {
  static onBuilding?: (engine: Engine, building?: Building) => void;
  private worker?: Worker;
  /** The worker answers in order. */
  private pending: Pending[] = [];

  /** Each worker that it starts opens this puzzle first. */
  constructor(
    private readonly mebibytes: number,
    private readonly source?: Source,
  ) {}

  ask<Name extends keyof Requests>(
    name: Name,
    request: Requests[Name][0],
    onProgress?: (progress: Requests[Name][2]) => void,
  ): Promise<Requests[Name][1]> {
    const worker = this.worker ?? this.start();
    void module.then(() => worker.postMessage(JSON.stringify({ [name]: request })));
    return new Promise((resolve, reject) => this.pending.push({ name, resolve: resolve, reject, onProgress }));
  }

  about<Name extends keyof Questions>(
    board: string,
    name: Name,
    question: Questions[Name][0],
    onProgress?: (progress: Questions[Name][2]) => void,
  ): Promise<Questions[Name][1]> {
    return this.ask("about", { board, question: { [name]: question } }, onProgress) as Promise<Questions[Name][1]>;
  }

  /** Ends what is under way. An idle worker lives on, with its tables. */
  stop(): void {
    if (this.pending.some(({ name }) => name !== "open")) this.close();
  }

  close(reason: Error = new Stopped()): void {
    this.worker?.terminate();
    this.worker = undefined;
    Engine.onBuilding?.(this);
    this.pending.splice(0).forEach(({ reject }) => reject(reason));
  }

  /** Gets the worker ready before it is first asked. */
  start(): Worker {
    const worker = (this.worker = new Worker(script));
    worker.onmessage = ({ data }: MessageEvent<string>) => {
      if (worker === this.worker) this.receive(JSON.parse(data) as Message);
    };
    worker.onerror = ({ message }) => this.close(new Crash(message));
    void module.then((bytes) => worker.postMessage({ module: bytes, memory: this.mebibytes * 2 ** 20 }));
    // A failure here is that of every request that waits.
    if (this.source) this.ask("open", this.source).catch((error: Error) => worker === this.worker && this.close(error));
    return worker;
  }

  private receive(message: Message): void {
    if ("building" in message) return Engine.onBuilding?.(this, message.building);
    Engine.onBuilding?.(this);
    if ("crash" in message) this.close(new Crash(message.crash));
    else if ("progress" in message) this.pending[0]?.onProgress?.(message.progress as never);
    else if ("value" in message) this.pending.shift()?.resolve(message.value);
    else {
      const { message: sentence, place, field } = message.refusal;
      this.pending.shift()?.reject(new Refusal(sentence, place, field));
    }
  }
}
