import { expect } from "@playwright/test";
import { boardOf, choose, fixture, idastar, SAMPLE, solution, submit, test, visit } from "./support";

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
  await expect(page.locator("#board-messages")).toContainText("Board, line 3, column 3: ");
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
    const input = idastar(["generate", problem || "knights", "--cases", "1", "--distance", "4"]);
    await page.selectOption("#problem", problem);
    await submit(page, "contest", input);
    await expect(page.locator("#contest-messages")).toContainText("Done.");
    await expect(page.locator("#contest-output")).toHaveValue(idastar(["judge", problem || "knights"], input));
  }
});

test("answers before an error are kept", async ({ page }) => {
  await visit(page);
  await submit(page, "contest", "2\n10110\n01*11\n10111\n01001\n00000\n10110\n0?");
  await expect(page.locator("#contest-messages")).toContainText("Input, line 8");
  await expect(page.locator("#contest-output")).toHaveValue("7\n");
});

test("a definition is edited, played and shared, and its text stays text", async ({ page }) => {
  const name = "</text><img/src=x/onerror=alert(1)>";
  const definition = `kind = "permutation"\ngoal = "<b> & c d"\n[moves]\n"${name}" = "(1 2 3 4)"\nS = "(1 2)"\n`;
  await visit(page);
  await submit(page, "definition", definition.replace("(1 2)", "(1 9)"));
  await expect(page.locator("#definition-messages")).toContainText("Definition, line 5");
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

test("an error far down a text is scrolled to", async ({ page }) => {
  await visit(page);
  await submit(
    page,
    "board",
    `${SAMPLE}\n`.repeat(300) + `10110/01*11/10?11/01001/00000\n` + `${SAMPLE}\n`.repeat(300),
  );
  await expect(page.locator("#board-messages .error")).toBeInViewport();
  const linesInSight = await page.locator("#board-text").evaluate((area) => {
    const height = area.scrollHeight / 602;
    return [area.scrollTop / height, (area.scrollTop + area.clientHeight) / height];
  });
  expect(linesInSight[0]).toBeLessThan(300);
  expect(linesInSight[1]).toBeGreaterThan(301);
});

test("an error in the goal is laid to the goal", async ({ page }) => {
  await visit(page, { puzzle: "eight", view: "bring" });
  await page.fill("#board-goal", "123/844/765");
  await submit(page, "board", "283104765");
  await expect(page.locator("#board-messages")).toContainText("Goal: ");
  await expect(page.locator("#board-goal")).toBeFocused();
});

test("an output goes when its input changes, and the problem follows the puzzle", async ({ page }) => {
  await visit(page);
  const output = page.locator("#contest-output");
  for (const change of [() => page.fill("#contest-text", "0"), () => page.selectOption("#problem", "uva10422")]) {
    await submit(page, "contest", `1\n${SAMPLE.replaceAll("/", "\n")}`);
    await expect(output).toHaveValue("7\n");
    await change();
    await expect(output).toHaveValue("");
    await expect(page.locator("#contest-messages")).toBeEmpty();
  }
  await submit(page, "board", `${SAMPLE}\n${SAMPLE}`);
  await expect(page.locator("#board-messages button")).toHaveCount(2);
  for (const [puzzle, problem] of Object.entries({ rotation: "uva1343", booksort: "poj3460", klotski: "" })) {
    await choose(page, puzzle);
    await expect(page.locator("#problem")).toHaveValue(problem);
    await expect(page.locator("#board-messages button")).toHaveCount(0);
  }
});

test("a board of blocks is drawn by hand", async ({ page }) => {
  await visit(page, { puzzle: "rush-hour", view: "bring" });
  const square = (index: number) => page.locator("#sketch button").nth(index);
  await page.click("#sketch-play");
  await expect(page.locator("#sketch-message")).toContainText("Drawing: the board has no block");
  await square(12).dragTo(square(13));
  await square(0).dragTo(square(2));
  await square(1).click();
  await square(9).press("Enter");
  await square(21).press("Shift+Enter");
  await page.reload();
  await page.click("#sketch-play");
  await expect(page.locator("#distance")).toHaveText("2 moves from the goal");
  expect(await boardOf(page)).toBe("....../...B../AA.B../...B../....../......");
});

test("a twsearch file is a definition", async ({ page }) => {
  await visit(page);
  await submit(page, "definition", "Set A 3 1\nSolved\nA\n1 2 3\nEnd\nMove F\nA\n2 1 3\nEnd\nMove G\nA\n1 3 2\nEnd\n");
  await page.fill("#scramble-text", "F G F");
  await page.click("#scramble-form button:not(.link)");
  await expect(page.locator("#distance")).toHaveText("3 moves from the goal");
});

test("an error far along a line is scrolled to", async ({ page }) => {
  await visit(page, { puzzle: "cube" });
  await submit(page, "board", `${"R U ".repeat(200)}Q ${"R U ".repeat(200)}`);
  await expect(page.locator("#board-messages .error")).toContainText("column 801");
  const { scrollLeft, clientWidth, scrollWidth } = await page
    .locator("#board-text")
    .evaluate(({ scrollLeft, clientWidth, scrollWidth }) => ({ scrollLeft, clientWidth, scrollWidth }));
  expect(Math.abs(scrollLeft + clientWidth / 2 - scrollWidth / 2)).toBeLessThan(clientWidth / 4);
});
