// A trace of IDA*, as the steps of a lesson.

import type { Phrase } from "./language";
import type { Visit } from "./protocol";
import type { Frame } from "./puzzle";

/** A node of one iteration's tree. Its first child shares its row, and each later one begins a new row. */
export interface TreeNode extends Visit {
  frame: Frame;
  f: number;
  isCut: boolean;
  /** Whether it is within the bound and no goal, and yet the search tries no move from it. */
  isLeaf: boolean;
  /** For a repeat of a board that only an earlier iteration has reached: in how many moves. */
  earlierG?: number;
  parent?: TreeNode;
  /** Where its row begins, and how high that is. A row that has only a node which is cut off is half as high. */
  row: { top: number; height: number };
  /** The step at which it is generated. */
  step: number;
}

export interface Iteration {
  bound: number;
  nodes: TreeNode[];
  /** The step at which it is over, unless the trace is cut short before that. */
  end?: number;
}

export interface Step {
  iteration: Iteration;
  node: TreeNode;
  /** Set at the step that sums up an iteration which found no goal. */
  nextBound?: number;
  phrase: Phrase;
}

/** `hasTable` says whether the search remembers boards. */
function phraseFor(node: TreeNode, hasTable: boolean): Phrase {
  const {
    parent,
    frame: { move },
    g,
    h,
    f,
    bound,
    solves,
    repeats,
    earlierG,
    skipped,
    isCut,
    isLeaf,
    step,
  } = node;
  if (solves) return (words) => words.found(g);
  if (h === null) return (words) => words.deadEnd(move);
  if (isCut) return (words) => words.over(move, f, bound);
  if (earlierG !== undefined) return (words) => words.repeatsEarlier(move, g, earlierG);
  if (repeats) return (words) => words.repeats(move, f, bound);
  const opening: Phrase = (words) => {
    if (!parent) return step === 0 ? words.firstBound(bound) : words.newBound(bound, hasTable);
    return isLeaf ? words.leaf(move, f, bound, skipped.length > 0) : words.within(move, f, bound);
  };
  return (words) => opening(words) + skipped.map(words.skipped).join("");
}

export function stepsOf(visits: Visit[], frames: Frame[], isWhole: boolean): Step[] {
  const steps: Step[] = [];
  const path: TreeNode[] = [];
  const hasTable = visits.some(({ repeats }) => repeats);
  /** The fewest moves in which each board has been reached. */
  const cheapest = new Map<string, number>();
  visits.forEach((visit, index) => {
    const { depth, g, h, bound } = visit;
    const last = steps.at(-1);
    const iteration = last && depth > 0 ? last.iteration : { bound, nodes: [] };
    if (last && bound > last.iteration.bound) {
      const isMarked = last.iteration.nodes.some(({ f }) => f === bound);
      const phrase: Phrase = (words) => words.exhausted(last.iteration.bound, bound, isMarked);
      last.iteration.end = steps.length;
      steps.push({ iteration: last.iteration, node: path[0]!, nextBound: bound, phrase });
    }
    const [parent, previous, f] = [path[depth - 1], iteration.nodes.at(-1), g + (h ?? Infinity)];
    const top = previous ? previous.row.top + previous.row.height : 0;
    const row = parent && previous === parent ? parent.row : { top, height: f > bound ? 0.5 : 1 };
    const next = visits[index + 1];
    const isLeaf = f <= bound && !visit.solves && (next ? next.depth <= depth : isWhole);
    const frame = frames[index]!;
    const known = cheapest.get(frame.board) ?? Infinity;
    const isInTree =
      visit.repeats && iteration.nodes.some((other) => other.frame.board === frame.board && other.g <= g);
    const earlierG = visit.repeats && !isInTree && known < g ? known : undefined;
    if (f <= bound) cheapest.set(frame.board, Math.min(g, known));
    const node = { ...visit, frame, earlierG, f, isCut: f > bound, isLeaf, parent, row, step: steps.length };
    path[depth] = node;
    iteration.nodes.push(node);
    steps.push({ iteration, node, phrase: phraseFor(node, hasTable) });
  });
  const last = steps.at(-1);
  if (last && isWhole) {
    if (!last.node.solves) steps.push({ ...last, phrase: (words) => words.searchedAll });
    last.iteration.end = steps.length - 1;
  }
  return steps;
}

export function pathTo(node?: TreeNode): TreeNode[] {
  return node ? [...pathTo(node.parent), node] : [];
}
