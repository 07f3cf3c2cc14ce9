// The file that stands in for a link that is too long: a definition, and then the rest of the link in comments.

import type { Link } from "./address";

export function writeFile({ source: { puzzle, definition, goal }, board }: Link): string {
  const comments = Object.entries({ puzzle, goal, board }).filter(([, text]) => text);
  const oneLine = (text = ""): string => text.trim().replace(/\s*\n\s*/g, "/");
  return [definition ?? "", ...comments.map(([name, text]) => `# ${name}: ${oneLine(text)}`), ""].join("\n");
}

/** `undefined` for any other text. */
export function readFile(text: string): Link | undefined {
  const lines = text.trimEnd().split("\n");
  const take = (name: string): string | undefined =>
    lines.at(-1)?.startsWith(`# ${name}: `) ? lines.pop()!.slice(`# ${name}: `.length).trim() : undefined;
  const [board, goal, puzzle] = [take("board"), take("goal"), take("puzzle")];
  const definition = lines.join("\n").trim() && lines.join("\n");
  if (board === undefined || (!puzzle && !definition)) return undefined;
  return { source: definition ? { puzzle: "", definition, goal } : { puzzle: puzzle!, goal }, board };
}
