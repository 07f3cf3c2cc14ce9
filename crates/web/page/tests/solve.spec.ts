import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fixture, idastar, PAGE, SAMPLE, solution, test, visit } from "./support";

const shipped = ["guarini", "korf", "six-by-six", "rings", "pocket-cube", "loopover"];
const cases = [
  ...["knights", "rotation", "eight"].map((name) => ({
    name,
    path: name,
    board: () => idastar(["generate", name, "--cases", "1"]),
  })),
  ...shipped.map((name) => ({
    name,
    path: `fixtures/puzzles/${name}.toml`,
    board: () => fixture(`puzzles/${name}.txt`),
  })),
];

for (const { name, path, board } of cases) {
  test(`${name} has the command line's solution`, async ({ page }) => {
    await visit(page, { puzzle: name, board: board(), view: "solve" });
    await expect(page.locator("#solution button")).toHaveText(["start", ...solution(path, board())]);
  });
}

test("a solution plays, pauses, steps and scrubs", async ({ page }) => {
  await visit(page, { puzzle: "knights", board: SAMPLE, view: "solve" });
  const [view, moves] = [page.locator("#solve-view"), solution("knights", SAMPLE)];
  const [current, toggle] = [view.locator("[aria-current=true]"), view.getByLabel("Play or pause")];
  await expect(page.locator("#verdict")).toHaveText("Shortest solution: 7 moves");
  await view.getByLabel("Step forward").click();
  await expect(current).toHaveText(moves[0]!);
  await view.getByRole("slider").fill("4");
  await view.getByLabel("Step back").click();
  await expect(current).toHaveText(moves[2]!);
  await toggle.dblclick();
  await expect(toggle).toHaveAttribute("aria-pressed", "false");
  await toggle.click();
  await expect(page.locator("#solve-board")).toHaveAttribute("data-board", "11111/01111/00*11/00001/00000");
});

test("a hard board shows its bounds, and Stop keeps the best solution", async ({ page }) => {
  const board = "24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0";
  await visit(page, { puzzle: "twenty-four", board, view: "solve" });
  await expect(page.locator("#best")).toContainText("moves");
  await expect(page.locator("#lower-bound")).toContainText("moves");
  await page.click("#solve-stop");
  await expect(page.locator("#verdict")).toHaveText("Stopped.");
  await expect(page.locator("#solution button")).toHaveCount(1 + parseInt(await page.innerText("#best")));
  const moves = (await page.locator("#solution button").allInnerTexts()).slice(1);
  expect(idastar(["verify", "twenty-four", "--moves", moves.join(""), "--timeout", "0.1"], board)).toContain(
    `${moves.length} moves`,
  );
  await page.selectOption("#puzzle", "eight");
  await expect(page.locator("#verdict")).toHaveText(
    `Shortest solution: ${solution("eight", "162453078").length} moves`,
  );
});

test("a hard cube has its scramble as a solution, and a short one without that", async ({ page }) => {
  const scramble = "D L' D' B2 U2 L F2 D2 R' U' D2 F' L2 F B' L2 D B'";
  await visit(page, { puzzle: "cube", board: scramble, view: "solve" });
  await expect(page.locator("#best")).toHaveText(/^1\d moves/);
  await page.reload();
  await expect(page.locator("#best")).toHaveText(/^[12]\d moves/, { timeout: 90_000 });
});

test("an unsolvable board says why", async ({ page }) => {
  await visit(page, { puzzle: "eight", board: "2 1 3 4 5 6 7 8 0", view: "solve" });
  await expect(page.locator("#verdict")).toHaveText("No solution");
  await expect(page.locator("#solve-note")).toContainText("parity");
});

test("it works from a static host", async ({ page }) => {
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(readFileSync(PAGE)));
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`);
  await expect(page.locator("#distance")).toHaveText("7 moves from the goal");
  server.close();
});

test("the list of moves follows the current one, which has its number", async ({ page }) => {
  await visit(page, { puzzle: "klotski", view: "solve" });
  await expect(page.locator("#solution button")).toHaveCount(82);
  await page.locator("#solve-view").getByLabel("To the end").click();
  await expect(page.locator("#solve-board .caption")).toContainText("Move 81 of 81");
  const bottom = (part: string): Promise<number> =>
    page.locator(part).evaluate((one) => one.getBoundingClientRect().bottom);
  expect(await bottom("#solution [aria-current=true]")).toBeLessThanOrEqual(await bottom("#solution"));
});

test("a board with no solution has its goal as a picture, not as text", async ({ page }) => {
  await visit(page, { puzzle: "eight", board: "213456780", view: "solve" });
  await expect(page.locator("#solve-note")).toContainText("No moves reach the goal");
  await expect(page.locator("#solve-note")).not.toContainText("1 2 3");
  await expect(page.locator("#solve-goal .board")).toBeVisible();
});
