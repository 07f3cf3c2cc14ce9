// A box that keeps what the visitor types. While nothing is typed, it shows a text of the open puzzle.

import { button } from "./dom";
import { say } from "./language";
import { keep, recall } from "./storage";

const earlierTexts = (key: string): string[] => recall<string[]>(`earlier ${key}`) ?? [];

/** Has the box with this key show the puzzle's text again. What was typed can be brought back, unless it is `inUse`. */
export function setAside(key: string, inUse?: string): void {
  const typed = recall(key)?.trim() && recall(key);
  if (typed && typed.trim() !== inUse?.trim()) keep(`earlier ${key}`, [...new Set([typed, ...earlierTexts(key)])]);
  keep(key, null);
}

export class Draft {
  private readonly restore = say(
    button("", () => this.bringBack(), "link"),
    (words) => words.bringBack,
  );

  constructor(
    private readonly box: HTMLTextAreaElement | HTMLInputElement,
    private key: string,
    private readonly onChange: () => void,
  ) {
    box.value = recall(key) ?? "";
    box.after(this.restore);
    this.restore.hidden = true;
    box.oninput = () => {
      keep(this.key, box.value);
      onChange();
    };
  }

  /** Shows what was typed, or else this text. */
  suggest(suggestion: string, key = this.key): void {
    this.key = key;
    this.restore.hidden = earlierTexts(key).length === 0;
    const text = recall(key) || suggestion;
    if (text === this.box.value) return;
    this.box.value = text;
    this.onChange();
  }

  /** What is typed now takes its place at the end of the earlier texts. */
  private bringBack(): void {
    const [[latest, ...others], typed] = [earlierTexts(this.key), recall(this.key)];
    keep(`earlier ${this.key}`, typed ? [...others, typed] : others);
    keep(this.key, latest);
    this.suggest("");
  }
}
