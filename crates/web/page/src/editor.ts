// A form with a text, and messages about it. What the visitor types is kept, and never changed.

import { byId, element } from "./dom";
import { Draft } from "./draft";
import { Refusal } from "./engine";
import { type Phrase, placed, say } from "./language";
import type { Warning } from "./protocol";

export const LONGEST_TEXT = 1_000_000;
const MOST_WARNINGS = 10;
/** Characters shown before the place of an error, and after it. */
const CONTEXT = 24;

type Name = "board" | "contest" | "definition" | "scramble";

export const textKey = (name: Name): string => `text ${name}`;

export class Editor {
  readonly text: HTMLTextAreaElement;
  private readonly messages: HTMLElement;
  private readonly draft: Draft;

  /** `onChange` is told when the messages and any output are no longer about the text. */
  constructor(
    private readonly name: Name,
    submit: (text: string) => Promise<void>,
    private readonly onChange = (): void => {},
  ) {
    [this.text, this.messages] = [byId<HTMLTextAreaElement>(`${name}-text`), byId(`${name}-messages`)];
    this.draft = new Draft(this.text, textKey(name), () => this.clear());
    byId(`${name}-form`).onsubmit = (event) => {
      event.preventDefault();
      this.clear();
      if (this.text.value.length > LONGEST_TEXT) this.fail((words) => words.at(words.fields[name]) + words.tooLong);
      else submit(this.text.value).catch((error) => this.complain(error));
    };
  }

  /** Offers a text, unless the visitor has typed one. */
  suggest(text: string): void {
    this.draft.suggest(text);
  }

  clear(): void {
    this.messages.replaceChildren();
    this.text.form?.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
    this.onChange();
  }

  tell(phrase: Phrase, className = ""): void {
    this.add(say(element("p", className), phrase));
  }

  add(message: HTMLElement): void {
    this.messages.append(message);
  }

  warn(warnings: Warning[]): void {
    const room = Math.max(0, MOST_WARNINGS - this.messages.children.length);
    for (const [line, message] of warnings.slice(0, room))
      this.tell((words) => words.at(words.fields[this.name], line) + words.translated(message));
  }

  private fail(phrase: Phrase, field: HTMLElement = this.text): void {
    this.tell(phrase, "error");
    field.setAttribute("aria-invalid", "true");
    field.focus();
    this.messages.scrollIntoView({ block: "nearest" });
  }

  private complain(error: unknown): void {
    if (!(error instanceof Refusal)) return this.tell(placed(this.name, error), "error");
    if (error.field === "goal") return this.fail(placed("goal", error), byId<HTMLElement>("board-goal"));
    this.fail(placed(this.name, error));
    if (error.place) this.pointAt(...error.place);
  }

  /** Quotes a place, selects it, and scrolls to it. */
  private pointAt(line: number, column: number): void {
    const { text } = this;
    const lines = text.value.split("\n");
    const marks = [...(lines[line - 1] ?? "")];
    const [before, mark, after] = [marks.slice(0, column - 1), marks[column - 1] ?? " ", marks.slice(column)];
    this.add(
      element("pre", "", before.slice(-CONTEXT).join(""), element("mark", "", mark), after.slice(0, CONTEXT).join("")),
    );
    const start = [...lines.slice(0, line - 1), before.join("")].join("\n").length;
    text.setSelectionRange(start, start + mark.length);
    // Lines do not wrap, so all are equally high.
    const { fontSize, fontFamily, lineHeight } = getComputedStyle(text);
    const ruler = document.body.appendChild(element("span", "ruler", before.join("")));
    Object.assign(ruler.style, { fontSize, fontFamily });
    text.scrollTop = (line - 0.5) * parseFloat(lineHeight) - text.clientHeight / 2;
    text.scrollLeft = ruler.offsetWidth - text.clientWidth / 2;
    ruler.remove();
    this.messages.scrollIntoView({ block: "nearest" });
  }
}
