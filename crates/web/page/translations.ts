// Finds what the solver can say, or offers, that the page has no words for.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Catalogue } from "./src/protocol";
import { chinese, problems } from "./src/words/chinese";
import { SENTENCES } from "./src/words/chinese-messages";
import { english } from "./src/words/english";

const CRATES = "../..";

/** The source of every crate that the solver is made of, without its comments. */
export function solverSource(): string {
  const folders = readdirSync(CRATES).flatMap((name) =>
    ["cli", "python"].includes(name) ? [] : join(CRATES, name, "src"),
  );
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)),
  );
  const texts = files.filter((file) => file.endsWith(".rs")).map((file) => readFileSync(file, "utf8"));
  return texts.join("\n").replace(/^\s*\/\/.*/gm, "");
}

export function missingTranslations(source: string, catalogue: Catalogue): string[] {
  const missing: string[] = [];
  for (const [, kind, given = ""] of source.matchAll(/message!\(\s*(\w+)\s*(\{.*?\})?,\s*"/gs)) {
    const sentence = SENTENCES[kind!];
    if (sentence === undefined) missing.push(`the message ${kind}`);
    for (const [, name] of sentence?.matchAll(/\{(\w+)\}/g) ?? [])
      if (!new RegExp(`[{,]\\s*${name}\\s*[=,}]`).test(given)) missing.push(`the argument ${name} of ${kind}`);
  }
  const lists = source.match(/guides! \{.*?\}/gs) ?? [];
  const heuristics = lists.flatMap((list) => list.match(/(?<== ")[\w-]+(?=",)/g) ?? []);
  for (const words of [english, chinese]) {
    const lacking = (what: string, names: string[], known: Map<string, unknown>): string[] =>
      names.filter((name) => !known.has(name)).map((name) => `the ${what} ${name} (${words.tag})`);
    missing.push(...lacking("heuristic", heuristics, words.heuristics));
    missing.push(...lacking("puzzle", catalogue.puzzles, words.puzzles));
  }
  missing.push(...catalogue.problems.filter(([name]) => !problems.has(name)).map(([name]) => `the problem ${name}`));
  return [...new Set(missing)];
}
