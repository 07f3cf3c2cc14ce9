// Tells taps from drags, and both from a right click and from a swipe that scrolls the page.

import type { Game } from "./game";
import { between } from "./geometry";
import type { Point } from "./protocol";

/** In the window's pixels. A press that wanders further is no tap. */
const SLOP = 10;

interface Press {
  game: Game;
  inWindow: Point;
  /** The same in the picture, which may scroll before the press ends. */
  from: Point;
  /** The cells of the piece that it holds. */
  cells: number[];
  /** Whether a finger that moves from here plays, and does not scroll. */
  plays: boolean;
}

function inPicture({ picture: { picture } }: Game, [x, y]: Point): Point {
  const at = new DOMPoint(x, y).matrixTransform((picture as SVGSVGElement).getScreenCTM()?.inverse());
  return [at.x, at.y];
}

export function connectPointer(area: HTMLElement, currentGame: () => Game | undefined): void {
  let press: Press | undefined;
  const letGo = (): void => {
    press?.game.picture.lift(press.cells, [0, 0]);
    press = undefined;
  };
  area.onpointerdown = ({ button, ctrlKey, isPrimary, clientX, clientY, pointerId }) => {
    letGo();
    const [game, inWindow] = [currentGame(), [clientX, clientY] as Point];
    // On a Mac, Ctrl makes a right click.
    if (!game?.gestures || button !== 0 || ctrlKey || !isPrimary) return;
    const from = inPicture(game, inWindow);
    const cells = game.gestures.pieceAt(from);
    press = { game, inWindow, from, cells, plays: cells.length > 0 || game.puzzle.description.hasPlayer };
    area.setPointerCapture(pointerId);
  };
  // A finger on a piece that can move drags it, and a swipe steers a player. Anywhere else it scrolls.
  area.addEventListener("touchstart", (event) => press?.plays && event.preventDefault(), { passive: false });
  area.onpointermove = ({ clientX, clientY }) => {
    if (!press) return;
    const { game, from, cells } = press;
    game.picture.lift(cells, game.gestures!.carried(from, inPicture(game, [clientX, clientY])));
  };
  area.onpointercancel = area.oncontextmenu = letGo;
  area.onpointerup = ({ clientX, clientY, pointerType }) => {
    if (!press) return;
    const { game, inWindow, from, cells, plays } = press;
    const to = inPicture(game, [clientX, clientY]);
    letGo();
    if (Math.hypot(...between(inWindow, [clientX, clientY])) <= SLOP) game.tap(from);
    else if (pointerType !== "touch" || plays) game.drag(from, to, cells.length > 0);
  };
}
