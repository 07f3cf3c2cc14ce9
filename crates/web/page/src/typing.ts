// Moves typed by name. `F` is played at once, and gives way to `F'` or `F2` if the name goes on.

export interface Typed {
  move?: string;
  /** Whether the last move was only the beginning of this one. */
  replaces: boolean;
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
