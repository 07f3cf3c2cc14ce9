// Moves typed by name. `F` is played at once, and gives way to `F'` or `F2` if the name goes on.

export interface Typed {
  move?: string;
  /** Whether the last move was only the beginning of this one. */
  replaces?: boolean;
  /** What was typed, if it is as long as a name and no legal move has it. */
  refused?: string;
}

const begins = (name: string, text: string): boolean => name.toLowerCase().startsWith(text.toLowerCase());

export class Typing {
  private text = "";
  /** The beginning of the text that has been played. */
  private played = "";
  /** The moves that were legal when the name began. */
  private names: string[] = [];

  /** The name that is half typed, if any. */
  get unfinished(): string {
    return this.text === this.played ? "" : this.text;
  }

  type(key: string, legal: string[]): Typed {
    const longer = this.text + key.replace(/[’′]/, "'");
    // Case matters only where it tells two moves apart.
    const goesOn = this.names.some((name) => name.startsWith(longer) || (!legal.includes(key) && begins(name, longer)));
    if (key === " " && !goesOn) return this.refuse(this.unfinished);
    const canBegin = /\p{L}/u.test(key) || legal.some((name) => begins(name, key));
    if (this.text === "" || (!goesOn && this.played !== "" && canBegin))
      [this.text, this.played, this.names] = [key, "", legal];
    else this.text = longer;
    const { text, names, played } = this;
    const move = names.find((name) => name === text) ?? names.find((name) => name.toLowerCase() === text.toLowerCase());
    if (move !== undefined) this.played = text;
    const mayGoOn = names.some((name) => begins(name, text));
    const isShort = names.length > 0 && names.every((name) => name.length > text.length);
    return mayGoOn || isShort ? { move, replaces: played !== "" } : this.refuse(text);
  }

  /** Takes back the last character of a half-typed name. Says no if there is none. */
  erase(): boolean {
    if (this.unfinished === "") return false;
    this.text = [...this.text].slice(0, -1).join("");
    return true;
  }

  end(): void {
    [this.text, this.played, this.names] = ["", "", []];
  }

  private refuse(text: string): Typed {
    this.end();
    return { refused: text || undefined };
  }
}
