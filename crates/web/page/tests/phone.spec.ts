import { expect } from "@playwright/test";
import { cell, middle, puzzleNames, test, visit } from "./support";

test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 } });

test("a tap moves, and no view is wider than the screen", async ({ page }) => {
  await visit(page);
  await cell(page, 4).tap({ force: true });
  await expect(page.locator("#made")).toHaveText("1 move made");
  for (const view of ["play", "solve", "watch", "bring"]) {
    await page.tap(`#${view}-tab`);
    await expect(page.locator(`#${view}-view :is(.board, textarea)`).first()).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});

test("a swipe scrolls and plays nothing, but a block is dragged", async ({ page, context }) => {
  const browser = await context.newCDPSession(page);
  const swipe = async (from: number, to: number): Promise<void> => {
    const [start, end] = [await middle(cell(page, from)), await middle(cell(page, to))];
    await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
    for (const share of [0.3, 0.6, 1]) {
      const point = { x: start.x + share * (end.x - start.x), y: start.y + share * (end.y - start.y) };
      await browser.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
    }
    await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await visit(page, { puzzle: "loopover" });
  await swipe(9, 1);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await expect(page.locator("#made")).toHaveText("0 moves made");
  await visit(page, { puzzle: "klotski" });
  await swipe(13, 17);
  await expect(page.locator("#made")).toHaveText("1 move made");
  await visit(page, { puzzle: "sokoban", board: "5#|#@$.#|5#" });
  await swipe(10, 13);
  await expect(page.locator("#distance")).toContainText("Solved");
});

test("the board, a goal that can be read and Scramble are in view together", async ({ page }) => {
  await visit(page);
  for (const puzzle of await puzzleNames(page)) {
    await visit(page, { puzzle });
    for (const part of ["#play-board .board", "#goal .board", "#scramble-distance"])
      await expect(page.locator(part), `${puzzle}: ${part}`).toBeInViewport({ ratio: 0.99 });
    const heights = await page
      .locator("#goal text[font-weight=bold]:visible")
      .evaluateAll((all) => all.map((text) => text.getBoundingClientRect().height));
    expect(Math.min(...heights), puzzle).toBeGreaterThan(9);
  }
});

test("Watch keeps its node in view, and its buttons in place", async ({ page }) => {
  await visit(page, { puzzle: "knights", view: "watch" });
  const forward = page.locator("#watch-view").getByLabel("Step forward");
  await expect(page.locator(".node.current")).toBeVisible();
  const place = await middle(forward);
  for (let step = 0; step < 25; step++) {
    await forward.tap();
    expect(await middle(forward), "the button stays under the finger").toEqual(place);
    const isOver = (await page.innerText("#narration")).includes("the next bound");
    const areSeen = await page
      .locator(isOver ? ".node.least" : ".node.current")
      .evaluateAll((nodes) =>
        nodes
          .map((node) => node.getBoundingClientRect())
          .map(
            ({ x, y, height }) =>
              document.elementFromPoint(x + 40, y + height / 2)?.closest(".current, .least") != null,
          ),
      );
    expect(areSeen, `step ${step}`).toContain(true);
  }
});

test("the largest tables stay within the memory that the page states", async ({ page }) => {
  // The hardest of Korf's hundred.
  await visit(page, { puzzle: "korf", board: "15 14 0 4 11 1 6 13 7 5 8 9 3 2 10 12", view: "solve" });
  await expect(page.locator("#limits")).toContainText("128 MiB");
  await expect(page.locator("#activity-text")).toContainText(/heuristic “patterns”: [1-9]\d*%/);
  await expect(page.locator("#verdict")).toHaveText("Shortest solution: 66 moves", { timeout: 100_000 });
  const sizes = page.workers().map((worker) => worker.evaluate<number>("memory.buffer.byteLength"));
  expect((await Promise.all(sizes)).reduce((sum, size) => sum + size)).toBeLessThan(128 * 2 ** 20);
});

test("the hint and the end of the game are pinned with the board", async ({ page }) => {
  await visit(page, { puzzle: "cube", board: "R" });
  await page.tap("#hint");
  await page.evaluate(() => scrollTo(0, 400));
  const isOnTop = (part: string): Promise<boolean> =>
    page.locator(part).evaluate((one) => {
      const { x, y } = one.getBoundingClientRect();
      return document.elementFromPoint(x + 5, y + 5) === one;
    });
  await expect(page.locator("#play-note")).toHaveText("Try R'.");
  expect(await isOnTop("#play-note")).toBe(true);
  await page.locator("#legal-moves").getByText("R'", { exact: true }).tap();
  await expect(page.locator("#distance")).toContainText("Solved");
  expect(await isOnTop("#distance")).toBe(true);
});
