// Keeps every text in the chosen language, also those that were set before it was chosen.

import { byId } from "./dom";
import { Crash, Refusal, Stopped } from "./engine";
import type { Sentence } from "./protocol";
import type { Puzzle } from "./puzzle";
import { keep, recall } from "./storage";
import { chinese } from "./words/chinese";
import { english, type Words } from "./words/english";

export type Phrase = (words: Words) => string;
type Label = { [Key in keyof Words]: Words[Key] extends string ? Key : never }[keyof Words];

const phrases = new WeakMap<Element, Phrase>();
let words = (recall("language") ?? navigator.language).startsWith("zh") ? chinese : english;

export function say<T extends Element>(target: T, phrase: Phrase): T {
  phrases.set(target, phrase);
  target.textContent = phrase(words);
  return target;
}

/** Has a screen reader say it. */
export function announce(phrase: Phrase): void {
  say(byId("announcer"), phrase);
}

export function switchLanguage(): void {
  words = words === english ? chinese : english;
  keep("language", words.tag);
  translate();
}

/** Fills in the attributes `data-text` and `data-label`, which name words, and says all phrases again. */
export function translate(): void {
  document.documentElement.lang = words.tag;
  document.title = words.title;
  for (const target of document.querySelectorAll<HTMLElement>("body *")) {
    const { text, label } = target.dataset as { text?: Label; label?: Label };
    const phrase = text ? () => words[text] : phrases.get(target);
    if (phrase) target.textContent = phrase(words);
    if (label)
      (target instanceof HTMLOptGroupElement ? ["label"] : ["aria-label", "title"]).forEach((name) =>
        target.setAttribute(name, words[label]),
      );
  }
}

export function explained(error: unknown): Phrase {
  if (error instanceof Stopped) return (words) => words.stopped;
  if (error instanceof Crash) return (words) => words.crashed(error.message);
  if (error instanceof Refusal) return (words) => words.translated(error.sentence);
  return () => (error instanceof Error ? error.message : String(error));
}

/** An error, after the field that it is about and its place there. */
export function placed(field: keyof Words["fields"], error: unknown): Phrase {
  if (!(error instanceof Refusal)) return explained(error);
  return (words) => words.at(words.fields[field], ...(error.place ?? [])) + explained(error)(words);
}

export function whyUnsolvable({ description: { goalPicture } }: Puzzle, obstacle: Sentence | null): Phrase {
  return (words) => words.noWay(words.translated(obstacle ?? ""), goalPicture !== null);
}
