import { expect } from "@playwright/test";
import { cell, scramble, solution, submit, test, visit } from "./support";

const ROOM = "######\n#    #\n#@$ .#\n#    #\n######";
const at = (row: number, column: number): number => 6 * row + column;

test("arrows walk and push, and a wall is named", async ({ page }) => {
  await visit(page, { puzzle: "sokoban", board: ROOM });
  await expect(page.locator("#distance")).toHaveText("2 moves from the goal");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator("#play-note")).toHaveText("Not allowed: a wall is in the way.");
  for (const key of ["ArrowRight", "r"]) await page.keyboard.press(key);
  await expect(page.locator("#distance")).toContainText("Solved");
});

test("a tap walks round the box, and a push that loses the level is said to", async ({ page }) => {
  await visit(page, { puzzle: "sokoban", board: ROOM });
  await cell(page, at(3, 2)).click({ force: true });
  await expect(page.locator("#made")).toHaveText("2 moves made");
  await cell(page, at(2, 2)).click({ force: true });
  await expect(page.locator("#play-note")).toContainText("no longer be solved: the box at row 2, column 3");
  await page.click("#undo");
  await expect(page.locator("#distance")).toHaveText("4 moves from the goal");
});

test("hints solve the first level, and Watch searches it", async ({ page }) => {
  await visit(page, { puzzle: "sokoban" });
  await expect(page.locator("#distance")).toContainText("from the goal");
  for (const step of solution("sokoban", (await page.getAttribute("#play-board", "data-board"))!)) {
    await page.click("#hint");
    await expect(page.locator("#play-note")).toHaveText(`Try ${step}.`);
    await page.keyboard.press(step);
  }
  await expect(page.locator("#distance")).toContainText("Solved");
  await visit(page, { puzzle: "sokoban", board: "6#|#@3-#|#-$-.#|#4-#|6#", view: "watch" });
  await expect(page.locator("#narration")).toHaveText(/first bound\.$/);
  await page.locator("#watch-view").getByLabel("To the end").click();
  await expect(page.locator("#narration")).toContainText("The goal, in 3 moves");
  await expect(page.locator(".node.on-path b")).toHaveText(["start", "dR", "R"]);
});

test("a pasted collection is chosen from by title, and played in turn, each level with its own walls", async ({
  page,
}) => {
  await visit(page, { puzzle: "sokoban" });
  await submit(page, "board", `; <b>First</b>\n\n${ROOM}\n\n; Second\n\n#####\n#@$.#\n#####\n`);
  await expect(page.locator("#board-messages button")).toHaveText(["1. <b>First</b>", "2. Second"]);
  await page.locator("#board-messages button").first().click();
  await expect(page.locator("#distance")).toHaveText("2 moves from the goal");
  await page.reload();
  await page.click("#next-level");
  await expect(page.locator("#distance")).toHaveText("1 move from the goal");
  for (const picture of ["#play-board", "#goal"])
    await expect(page.locator(`${picture} .scenery rect`)).toHaveCount(15);
  await expect(page.locator("#next-level")).toBeDisabled();
});

test("Scramble keeps the level's walls, and a bad level leaves the others to choose from", async ({ page }) => {
  await visit(page, { puzzle: "sokoban" });
  await submit(page, "board", `#####\n#@$$.#\n######\n\n${ROOM}\n`);
  await expect(page.locator("#board-messages .error")).toContainText("more boxes than goals");
  await page.locator("#board-messages").getByText("Level 2").click();
  await expect(page.locator("#distance")).toHaveText("2 moves from the goal");
  await scramble(page, 4);
  await expect(page.locator("#distance")).toHaveText("4 moves from the goal");
  await expect(page.locator("#play-board .scenery rect")).toHaveCount(30);
});
