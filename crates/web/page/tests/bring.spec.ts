import { expect, type Page } from "@playwright/test";
import { fixture, idastar, solution, test, visit } from "./support";

async function submit(page: Page, form: string, text: string): Promise<void> {
  await page.click("#bring-tab");
  await page.fill(`#${form}-text`, text);
  await page.click(`#${form}-form .primary`);
}

test("a pasted board is played, and its link opens it again", async ({ page }) => {
  await visit(page, { puzzle: "eight" });
  await submit(page, "board", "[[8, 6, 7], [2, 5, 4], [3, 0, 1]]");
  await expect(page.locator("#distance")).toHaveText("31 moves from the goal");
  await expect(page).toHaveURL(/board=8/);
  await page.reload();
  await expect(page.locator("#distance")).toHaveText("31 moves from the goal");
});

test("a file of boards offers each, for a goal of one's own", async ({ page }) => {
  await visit(page, { puzzle: "eight", view: "bring" });
  await page.fill("#board-goal", "123/804/765");
  await submit(page, "board", "2\n123804765\n283104765\n");
  await page.locator("#board-messages button").nth(1).click();
  await expect(page.locator("#distance")).toHaveText("4 moves from the goal");
});

test("an error is selected, and the text stays", async ({ page }) => {
  const text = "10110\n01*11\n10#11\n01001\n00000";
  await visit(page);
  await submit(page, "board", text);
  await expect(page.locator("#board-messages")).toContainText("Line 3, column 3: ");
  expect(await page.locator("#board-text").evaluate((area: HTMLTextAreaElement) => area.selectionStart)).toBe(
    text.indexOf("#"),
  );
  await page.selectOption("#puzzle", "rotation");
  await expect(page).toHaveURL(/rotation/);
  await expect(page.locator("#board-text")).toHaveValue(text);
  await submit(page, "board", "1".repeat(1_000_001));
  await expect(page.locator("#board-messages")).toContainText("the limit");
});

test("every problem gets the judge's output", async ({ page }) => {
  await visit(page, { puzzle: "knights", view: "bring" });
  for (const option of await page.locator("#problem option").all()) {
    const problem = (await option.getAttribute("value"))!;
    const input = fixture(`judge/${problem}.in`);
    await page.selectOption("#problem", problem);
    await submit(page, "contest", input);
    await expect(page.locator("#contest-messages")).toContainText("Done.");
    await expect(page.locator("#contest-output")).toHaveValue(idastar(["judge", problem], input));
  }
});

test("answers before an error are kept", async ({ page }) => {
  await visit(page);
  await submit(page, "contest", "2\n10110\n01*11\n10111\n01001\n00000\n10110\n0?");
  await expect(page.locator("#contest-messages")).toContainText("Line 8");
  await expect(page.locator("#contest-output")).toHaveValue("7\n");
});

test("a definition is edited, played and shared, and its text stays text", async ({ page }) => {
  const name = "</text><img/src=x/onerror=alert(1)>";
  const definition = `kind = "permutation"\ngoal = "<b> & c d"\n[moves]\n"${name}" = "(1 2 3 4)"\nS = "(1 2)"\n`;
  await visit(page);
  await submit(page, "definition", definition.replace("(1 2)", "(1 9)"));
  await expect(page.locator("#definition-messages")).toContainText("Line 5");
  await submit(page, "definition", definition);
  await expect(page.locator("#legal-moves button")).toHaveText([name, "S"]);
  await expect(page).toHaveURL(/definition=/);
  await page.reload();
  await expect(page.locator("#key-picture")).toContainText(name);
  await expect(page.locator("#play-board")).toContainText("<b>");
  await expect(page.locator("img")).toHaveCount(0);
});

test("a shipped definition solves as on the command line", async ({ page }) => {
  await visit(page);
  await submit(page, "definition", fixture("puzzles/ten-squares.toml"));
  await expect(page.locator("#play-view")).toBeVisible();
  await submit(page, "board", fixture("puzzles/ten-squares.txt"));
  const moves = solution("fixtures/puzzles/ten-squares.toml", fixture("puzzles/ten-squares.txt"));
  await expect(page.locator("#distance")).toHaveText(`${moves.length} moves from the goal`);
});

test("a broken link says so, and leaves a page that works", async ({ page }) => {
  await visit(page, { puzzle: "<i>none" });
  await expect(page.locator("#alert")).toContainText('no puzzle is named "<i>none"');
  await expect(page.locator("#distance")).toHaveText("7 moves from the goal");
});
