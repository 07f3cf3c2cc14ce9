// The search tree, growing from left to right. Only the nodes in sight are in the document.

import { Board } from "./board";
import { byId, element } from "./dom";
import { type Phrase, say } from "./language";
import type { Scenery } from "./protocol";
import { pathTo, type Step, type TreeNode } from "./steps";

/** In pixels. styles/watch.css has the same sizes for a node. */
const [WIDTH, HEIGHT, CUT_WIDTH] = [150, 64, 190];
const [COLUMN, ROW, MARGIN] = [WIDTH + 24, HEIGHT + 8, 12];

const [viewport, canvas, cards] = [byId("tree"), byId("tree-canvas"), byId("tree-nodes")];

/** The middle of a node's left side. */
const anchor = ({ depth, row }: TreeNode): [number, number] => [
  MARGIN + depth * COLUMN,
  MARGIN + (row.top + row.height / 2) * ROW,
];

function edges(nodes: TreeNode[]): string {
  const edge = (node: TreeNode): string => {
    if (!node.parent) return "";
    const [[left, top], [x, y]] = [anchor(node.parent), anchor(node)];
    return `M${left + WIDTH} ${top}h${(COLUMN - WIDTH) / 2}V${y}H${x}`;
  };
  return nodes.map(edge).join("");
}

function fateOf({ solves, isCut, repeats, earlierG, isLeaf, skipped }: TreeNode): Phrase {
  if (solves) return (words) => `★ ${words.reached}`;
  if (isCut) return () => "✕";
  if (repeats) return (words) => `✕ ${earlierG === undefined ? words.seen : words.detour}`;
  return (words) => (isLeaf ? `✕ ${skipped.length > 0 ? words.allSkipped : words.noMove}` : "");
}

/** How much of the viewport is below the window's edge. Two rows always count as in sight. */
function hiddenHeight(): number {
  const { bottom, height } = viewport.getBoundingClientRect();
  return Math.max(0, Math.min(bottom - innerHeight, height - 2 * ROW));
}

export class Tree {
  private scenery: Scenery | null = null;
  private readonly inSight = new Map<TreeNode, HTMLElement>();
  private nodes: TreeNode[] = [];
  private step?: Step;

  constructor(private readonly jump: (step: number) => void) {
    viewport.onscroll = () => this.draw();
    new ResizeObserver(() => {
      this.reveal();
      this.draw();
    }).observe(viewport);
  }

  clear(scenery: Scenery | null): void {
    this.scenery = scenery;
    this.show(undefined, 0);
  }

  /** Shows the tree as it stands at a step. */
  show(step: Step | undefined, index: number): void {
    this.step = step;
    this.nodes = step?.iteration.nodes.filter((node) => node.step <= index) ?? [];
    const reach = (axis: 0 | 1): number => Math.max(0, ...this.nodes.map((node) => anchor(node)[axis])) + MARGIN;
    const [width, height] = [reach(0) + CUT_WIDTH, reach(1) + HEIGHT / 2 + hiddenHeight()];
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    byId("tree-edges").setAttribute("d", edges(this.nodes));
    byId("tree-path").setAttribute("d", edges(pathTo(step?.node)));
    this.reveal();
    this.draw();
  }

  /** Scrolls the page too, if too little of the tree is in the window for a node. */
  bringIntoWindow(): void {
    const missing = viewport.getBoundingClientRect().top + 2 * ROW - innerHeight;
    if (missing > 0) scrollBy(0, missing + ROW);
  }

  /** Scrolls to the node that the step is about. */
  private reveal(): void {
    const node = this.nodes.find(({ f }) => f === this.step?.nextBound) ?? this.step?.node;
    if (!node) return;
    const [x, y] = anchor(node);
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = viewport;
    // The node comes into sight with its parent's column, if there is room for both.
    const left = Math.max(Math.min(scrollLeft, x - COLUMN - MARGIN), x + CUT_WIDTH + MARGIN - clientWidth);
    const top = Math.max(Math.min(scrollTop, y - ROW), y + ROW + hiddenHeight() - clientHeight);
    viewport.scrollTo({ left, top });
  }

  private draw(): void {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = viewport;
    const isInSight = (node: TreeNode): boolean => {
      const [x, y] = anchor(node);
      return (
        x > scrollLeft - CUT_WIDTH &&
        x < scrollLeft + clientWidth &&
        y > scrollTop - 2 * ROW &&
        y < scrollTop + clientHeight + ROW
      );
    };
    const [wanted, path] = [new Set(this.nodes.filter(isInSight)), pathTo(this.step?.node)];
    for (const [node, card] of this.inSight) {
      if (!wanted.has(node) && this.inSight.delete(node)) card.remove();
    }
    for (const node of wanted) {
      const card = this.inSight.get(node) ?? cards.appendChild(this.card(node));
      this.inSight.set(node, card);
      card.classList.toggle("on-path", path.includes(node));
      card.classList.toggle("current", node === this.step?.node && this.step.nextBound === undefined);
      card.classList.toggle("least", node.f === this.step?.nextBound);
    }
  }

  private card(node: TreeNode): HTMLElement {
    const { frame, parent, g, h, f, isCut, solves } = node;
    const name = say(element("b"), (words) => (parent ? frame.move : words.start));
    const sum = element("span", "", h === null ? `${g}+∞` : `${g}+${h}=${f}`);
    const fate = say(element("small"), fateOf(node));
    const thumbnail = new Board(this.scenery, true).show(frame).picture;
    const card = element(
      "div",
      `node ${solves ? "goal" : isCut ? "cut" : ""}`,
      thumbnail,
      element("div", "", name, sum, fate),
    );
    const [x, y] = anchor(node);
    Object.assign(card.style, { left: `${x}px`, top: `${y}px` });
    card.onclick = () => this.jump(node.step);
    return card;
  }
}
