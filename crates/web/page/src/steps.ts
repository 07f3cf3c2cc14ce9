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

function phraseFor({
  parent,
  frame: { move },
  g,
  h,
  f,
  bound,
  solves,
  repeats,
  isCut,
  isLeaf,
  step,
}: TreeNode): Phrase {
  if (solves) return (words) => words.found(g);
  if (!parent) return (words) => (step === 0 ? words.firstBound(bound) : words.newBound(bound));
  if (h === null) return (words) => words.deadEnd(move);
  if (repeats) return (words) => words.repeats(move, f, bound);
  if (isLeaf) return (words) => words.leaf(move, f, bound);
  return (words) => (isCut ? words.over : words.within)(move, f, bound);
}

export function stepsOf(visits: Visit[], frames: Frame[], isWhole: boolean): Step[] {
  const steps: Step[] = [];
  const path: TreeNode[] = [];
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
    const node = { ...visit, frame: frames[index]!, f, isCut: f > bound, isLeaf, parent, row, step: steps.length };
    path[depth] = node;
    iteration.nodes.push(node);
    steps.push({ iteration, node, phrase: phraseFor(node) });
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
