import { expect } from "@playwright/test";
import { idastar, SAMPLE, test, visit } from "./support";

test("each step is a line of the command line's trace, and the bound rises", async ({ page }) => {
  const board = "1 6 2 4 5 3 0 7 8";
  const trace = idastar(["explain", "eight", "--trace", "--nodes", "1000"], board);
  const lines = [...trace.matchAll(/^ *(\S+) +g=(\d+) h=(\d+) f=(\d+)(.*)/gm)];
  await visit(page, { puzzle: "eight", board, view: "watch" });
  const forward = page.locator("#watch-view").getByLabel("Step forward");
  expect(lines.length).toBeGreaterThan(14);
  for (const [index, [, move, g, h, f, fate]] of lines.entries()) {
    if (move === "start" && index > 0) {
      await expect(page.locator("#narration")).toContainText("the next bound");
      await expect(page.locator(".node.least").first()).toBeVisible();
      await forward.click();
    }
    await expect(page.locator(".node.current b")).toHaveText(move!);
    await expect(page.locator(".node.current span")).toHaveText(`${g}+${h}=${f}`);
    await expect(page.locator("#sum-relation")).toHaveText(fate!.includes("cut") ? ">" : "≤");
    await forward.click();
  }
  await expect(page.locator("#narration")).toContainText("no solution is shorter");
});

test("the search goes deeper exactly where it says so", async ({ page }) => {
  await visit(page, { puzzle: "guarini", view: "watch" });
  const reasons = new Set<string>();
  for (const heuristic of ["misplaced", "matching"]) {
    await page.selectOption("#heuristic", heuristic);
    await expect(page.locator("#trace-stop")).toBeHidden();
    const steps = await page.evaluate(() =>
      Array.from({ length: 400 }, () => {
        document.querySelector<HTMLElement>("#watch-transport [data-label=forward]")!.click();
        return ["#narration", "#sum-g"].map((part) => document.querySelector(part)!.textContent);
      }),
    );
    steps.slice(1).forEach(([, nextDepth], index) => {
      const [narration, depth] = steps[index]!;
      if (!narration!.startsWith("After")) return;
      expect(narration!.includes("goes deeper"), narration).toBe(Number(nextDepth) > Number(depth));
      reasons.add(/deeper|cut off|transposition|worth trying|detour/.exec(narration!)![0]);
    });
  }
  expect([...reasons].sort()).toEqual(["cut off", "deeper", "detour", "transposition", "worth trying"]);
});

test("each tile puzzle opens on a board whose bound rises, and counts are final only at their end", async ({
  page,
}) => {
  for (const puzzle of ["korf", "eight", "fifteen", "twenty-four"]) {
    await visit(page, { puzzle, view: "watch" });
    await expect(page.locator("#watch-goal .board")).toBeVisible();
    await expect(page.locator("#bounds button").first()).toHaveText(/1 node so far$/);
    await expect(page.locator("#bounds button").nth(1)).toHaveText(/^Bound \d+$/);
    await page.locator("#bounds button").nth(1).click();
    await expect(page.locator("#bounds button").first()).toHaveText(/nodes$/);
  }
});

test("a long trace is cut short, and says so", async ({ page }) => {
  await visit(page, { puzzle: "knights", board: SAMPLE, view: "watch" });
  await page.selectOption("#heuristic", "none");
  await expect(page.locator("#truncated")).toContainText("Only the first");
  await page.locator("#watch-view").getByLabel("To the end").click();
  await expect(page.locator(".node.current")).toBeInViewport();
  await expect(page.locator("#bounds button").last()).toContainText("so far");
});

test("the heuristics have the command line's node counts", async ({ page }) => {
  const { heuristics } = JSON.parse(idastar(["explain", "knights", "--json"], SAMPLE)) as {
    heuristics: { name: string; nodes: number }[];
  };
  await visit(page, { puzzle: "knights", board: SAMPLE, view: "watch" });
  await page.click("#compare");
  await expect(page.locator("#trials .count")).toHaveText(heuristics.map(({ nodes }) => nodes.toLocaleString("en")));
  await expect(page.locator("#trials th")).toHaveText(heuristics.map(({ name }) => name));
});

test("skipped moves are explained, and the table counts the nodes of the tree", async ({ page }) => {
  await visit(page, { puzzle: "guarini", view: "watch" });
  await page.selectOption("#heuristic", "matching");
  await expect(page.locator("#trace-stop")).toBeHidden();
  const said = await page.evaluate(() =>
    Array.from({ length: 500 }, () => {
      document.querySelector<HTMLElement>("#watch-transport [data-label=forward]")!.click();
      return document.querySelector("#watch-view")!.textContent;
    }).join(""),
  );
  for (const reason of ["takes the last move back", "in the other order", "under an earlier bound", "all skipped"])
    expect(said).toContain(reason);
  expect(said).not.toContain("✕ no move");
  const counts = [...(await page.innerText("#bounds")).matchAll(/([\d,]+) nodes?/g)].map(([, count]) => Number(count));
  await page.click("#compare");
  const total = String(counts.reduce((sum, count) => sum + count));
  await expect(page.locator("#trials tr", { hasText: "matching" }).locator(".count")).toHaveText(total);
});

test("A* and breadth-first search stand beside IDA*, with their memory", async ({ page }) => {
  for (const [puzzle, length] of Object.entries({ "rush-hour": 8, klotski: 81 })) {
    await visit(page, { puzzle, view: "watch" });
    await expect(page.locator("#heuristic-help")).toContainText("each other block that lies where");
    await page.click("#compare");
    const rows = page.locator("#algorithms tr");
    await expect(rows.locator("th")).toHaveText(["IDA*", "A*", "Breadth-first"]);
    await expect(rows.nth(0)).toContainText(/solved in \d|at least \d+ moves/);
    for (const row of [1, 2]) await expect(rows.nth(row)).toContainText(new RegExp(`\\d (K|M)iBsolved in ${length}`));
  }
});
