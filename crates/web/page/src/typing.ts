// Moves typed by name. `F` is played at once, and gives way to `F'` or `F2` if the name goes on.

export interface Typed {
  move?: string;
  /** Whether the last move was only the beginning of this one. */
  replaces: boolean;
  /** What was typed, if no name begins so. */
  unknown?: string;
}

export class Typing {
  private text = "";
  /** The moves that were legal when the name began. */
  private names: string[] = [];
  private hasPlayed = false;

  type(key: string, legal: string[]): Typed {
    const longer = this.text + key.replace(/[’′]/, "'");
    // Case matters only where it tells two moves apart.
    const goesOn = (name: string): boolean =>
      name.startsWith(longer) || (!legal.includes(key) && name.toLowerCase().startsWith(longer.toLowerCase()));
    const begins = (name: string): boolean => name.toLowerCase().startsWith(key.toLowerCase());
    if (!this.names.some(goesOn) && !legal.some(begins)) {
      const unknown = this.names.length > 0 ? longer : key;
      this.end();
      return { replaces: false, unknown: key === " " ? undefined : unknown };
    }
    if (this.names.some(goesOn)) this.text = longer;
    else [this.text, this.names, this.hasPlayed] = [key, legal, false];
    const { text, names, hasPlayed } = this;
    const move = names.find((name) => name === text) ?? names.find((name) => name.toLowerCase() === text.toLowerCase());
    this.hasPlayed ||= move !== undefined;
    return { move, replaces: hasPlayed };
  }

  end(): void {
    this.names = [];
  }
}
