// The page never shows a board or a goal that was not given.

import { expect } from "@playwright/test";
import { boardOf, choose, idastar, OWN, scramble, solution, submit, test, visit } from "./support";

test("a scramble of several lines is used whole, and a list of scrambles is offered", async ({ page }) => {
  await visit(page, { puzzle: "cube", board: "R U F2 D" });
  await expect(page.locator("#distance")).toHaveText("4 moves from the goal");
  const whole = await boardOf(page);
  await visit(page, { puzzle: "cube", board: "R U\nF2 D" });
  await expect(page.locator("#play-board")).toHaveAttribute("data-board", whole);
  await visit(page, { puzzle: "cube", board: "L" });
  await expect(page.locator("#distance")).toHaveText("1 move from the goal");
  await page.fill("#scramble-text", "R // first\nU # second\nF2 D\n");
  await page.click("#scramble-form button:not(.link)");
  await expect(page.locator("#play-board")).toHaveAttribute("data-board", whole);
  await page.fill("#scramble-text", "1. R U\n2. F2 D L");
  await page.click("#scramble-form button:not(.link)");
  await page.locator("#scramble-messages button").nth(1).click();
  await expect(page.locator("#distance")).toHaveText("3 moves from the goal");
});

test("a goal that was only typed gives way to a later definition or link, and can be brought back", async ({
  page,
}) => {
  await visit(page, { definition: OWN, view: "bring" });
  await page.fill("#board-goal", "d c b a");
  await submit(page, "definition", OWN.replace("a b c d", "b a c d"));
  await expect(page.locator("#play-view")).toBeVisible();
  await submit(page, "board", "b a c d");
  await expect(page.locator("#distance")).toContainText("Solved");
  await page.click("#bring-tab");
  await page.click("#board-goal + .link");
  await expect(page.locator("#board-goal")).toHaveValue("d c b a");

  await visit(page, { puzzle: "eight", view: "bring" });
  await page.fill("#board-goal", "123/804/765");
  await visit(page, { puzzle: "eight", board: "123456708" });
  await submit(page, "board", "123456780");
  await expect(page.locator("#distance")).toContainText("Solved");
});

test("the contest box takes the typed goal, or says that its problem has its own", async ({ page }) => {
  await visit(page, { puzzle: "eight", view: "bring" });
  await page.fill("#board-goal", "123/804/765");
  await page.selectOption("#problem", "");
  await submit(page, "contest", "283104765");
  await expect(page.locator("#contest-output")).toHaveValue("4\n");
  await page.selectOption("#problem", "poj1077");
  await submit(page, "contest", "1 2 3 4 5 6 7 x 8");
  await expect(page.locator("#contest-messages")).toContainText("poj1077 has a goal of its own");
});

for (const form of ["definition", "board"]) {
  test(`the file for a long link, pasted as a ${form}, opens its board and its goal`, async ({ page }) => {
    await visit(page);
    await submit(page, form, `${OWN}\n# goal: b a c d\n# board: a b c d\n`);
    await expect(page.locator("#play-board")).toHaveAttribute("data-board", "a b c d");
    await expect(page.locator("#distance")).toHaveText("1 move from the goal");
    await submit(page, form, "\n# puzzle: eight\n# board: 1 2 3 4 5 6 0 7 8\n");
    await expect(page.locator("#distance")).toHaveText("2 moves from the goal");
  });
}

test("after a link with another definition the boxes show that, and one's own texts wait", async ({ page }) => {
  const other = OWN.replace("a b c d", "w x y z");
  await visit(page);
  await submit(page, "definition", OWN);
  await expect(page.locator("#play-view")).toBeVisible();
  await submit(page, "board", "b a c d");
  await expect(page.locator("#play-view")).toBeVisible();
  await visit(page, { definition: other, board: "x w y z", view: "bring" });
  await expect(page.locator("#definition-text")).toHaveValue(other);
  await expect(page.locator("#board-text")).toHaveValue("x w y z");
  await page.reload();
  await page.click("#definition-text + .link");
  await expect(page.locator("#definition-text")).toHaveValue(OWN);
});

test("a shelf has the books that were given", async ({ page }) => {
  for (const board of ["3 1 2", "2 1 3 4 5"]) {
    await visit(page, { puzzle: "booksort", board });
    await expect(page.locator("#distance")).toHaveText("1 move from the goal");
    await page.reload();
    for (const picture of ["#play-board", "#goal"])
      await expect(page.locator(`${picture} text[font-weight=bold]`)).toHaveCount(board.split(" ").length);
    await page.keyboard.type(solution("booksort", board)[0]!);
    await expect(page.locator("#distance")).toContainText("Solved");
  }
});

test("a drawn card has its exit, and the car that must leave is the red one", async ({ page }) => {
  await visit(page, { puzzle: "rush-hour", view: "bring" });
  const square = (index: number) => page.locator("#sketch button").nth(index);
  await expect(square(17)).toHaveAttribute("data-exit", "1,0");
  await square(0).dragTo(square(1));
  await expect(page.locator("#sketch .main")).toHaveCount(0);
  await square(12).dragTo(square(13));
  await expect(page.locator("#sketch .main")).toHaveText(["A", "A"]);
  await expect(square(0)).toHaveText("B");
  await page.click("#sketch-play");
  await expect(page.locator("#distance")).toHaveText("1 move from the goal");
  await expect(page.locator('#play-board g:has(> [fill="#c7362f"]) > text')).toHaveText("A");
});

test("a reload still knows that a scramble, taken back, is a solution", async ({ page }) => {
  // Too many moves to prove at once, and fewer than two phases find.
  await visit(page, { puzzle: "cube", board: "U R2 F B R B2 R U2 L B2 R U' D' R2" });
  await expect(page.locator("#distance")).toHaveText(/ to 14 moves from the goal/);
  await page.reload();
  await expect(page.locator("#distance")).toHaveText(/ to 14 moves from the goal/);
});

test("a contest run that is out of sight is announced, and its output waits", async ({ page }) => {
  const input = idastar(["generate", "knights", "--cases", "200"]);
  await visit(page, { puzzle: "knights", view: "bring" });
  await page.selectOption("#problem", "");
  await page.fill("#contest-text", input);
  await page.evaluate(() => ["contest-start", "play-tab"].forEach((id) => document.getElementById(id)!.click()));
  await expect(page.locator("#contest-notice")).toBeVisible();
  await choose(page, "eight");
  await expect(page.locator("#contest-notice")).toContainText("has ended");
  await page.click("#contest-show");
  await expect(page.locator("#contest-output")).toHaveValue(idastar(["judge", "knights"], input));
  await expect(page.locator("#contest-messages")).toContainText("Answers for: Knights");
  await choose(page, "klotski");
  await expect(page.locator("#contest-output")).not.toHaveValue("");
});

test("a cube that was scrambled for a partial goal is the same cube under another", async ({ page }) => {
  await visit(page, { puzzle: "cube", goal: "dr", board: "U" });
  await expect(page.locator("#distance")).toContainText("Solved");
  await scramble(page, 3);
  await expect(page.locator("#play-board")).toBeFocused();
  await page.selectOption("#named-goal", "");
  await expect(page).toHaveURL(/cube&board/);
  // Random turns may merge or cancel, as in U D U'.
  await expect(page.locator("#distance")).toHaveText(/^[123] moves? from the goal/);
});
