// Nothing that was typed, played or chosen is lost.

import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { boardOf, choose, fixture, OWN, PAGE, SAMPLE, submit, test, visit } from "./support";

for (const way of ["a reload", "Back"]) {
  test(`${way} keeps the texts, the game, the language and the theme`, async ({ page, browserName }) => {
    test.skip(way === "Back" && browserName === "firefox", "Playwright loses a page that a stock Firefox restores");
    const texts = { "#board-text": "1 2", "#board-goal": "123/8", "#contest-text": "3", "#definition-text": "kind" };
    await visit(page, { puzzle: "eight", board: "123405786", view: "bring" });
    for (const [field, text] of Object.entries(texts)) await page.fill(field, text);
    await page.selectOption("#problem", "hdu1043");
    for (const button of ["#language", "#theme", "#play-tab"]) await page.click(button);
    await page.keyboard.type("ul");
    await expect(page.locator("#made")).toHaveText("已走 2 步");
    if (way === "Back") await page.goto("about:blank");
    await (way === "Back" ? page.goBack() : page.reload());
    await expect(page.locator("#made")).toHaveText("已走 2 步");
    await expect(page.locator("html")).toHaveClass("dark");
    await page.click("#restart");
    await expect(page.locator("#distance")).toHaveText("距目标还有 2 步");
    await page.click("#bring-tab");
    for (const [field, text] of Object.entries({ ...texts, "#problem": "hdu1043" }))
      await expect(page.locator(field)).toHaveValue(text);
  });
}

test("each puzzle keeps its definition, its goal and its game, and Back returns to the one before", async ({
  page,
}) => {
  await visit(page, { puzzle: "eight", goal: "123/804/765", board: "283104765" });
  await page.locator("#legal-moves button", { hasText: "U" }).click();
  await expect(page.locator("#distance")).toHaveText("3 moves from the goal");
  await submit(page, "definition", OWN);
  await expect(page.locator("#legal-moves button")).toHaveText(["R", "S"]);
  const own = await boardOf(page);
  await choose(page, "eight");
  await expect(page.locator("#distance")).toHaveText("3 moves from the goal");
  await expect(page.locator("#made")).toHaveText("1 move made");
  await choose(page, "");
  await expect(page.locator("#play-board")).toHaveAttribute("data-board", own);
  await page.goBack();
  await expect(page.locator("#made")).toHaveText("1 move made");
  await page.goto("about:blank");
  await page.goto(pathToFileURL(PAGE).href);
  await expect(page.locator("#distance")).toHaveText("3 moves from the goal");
});

test("a goal that is typed and not yet played waits for its puzzle", async ({ page }) => {
  await visit(page, { puzzle: "eight", view: "bring" });
  await page.fill("#board-goal", "123/804/765");
  await choose(page, "knights");
  await choose(page, "eight");
  await expect(page.locator("#board-goal")).toHaveValue("123/804/765");
});

const badLinks: [Record<string, string>, string, string][] = [
  [{ puzzle: "<i>none", board: "1 2" }, 'Puzzle: no puzzle is named "<i>none"', "1 2"],
  [{ puzzle: "knights", board: SAMPLE.replace("*", "?") }, "Board, line 1, column 9: ", SAMPLE.replace("*", "?")],
  [{ puzzle: "eight", goal: "12/33" }, "Goal: ", "12/33"],
  [{ definition: OWN.slice(0, -3) }, "Definition, line 5", OWN.slice(0, -3)],
  [{ board: SAMPLE }, "names no puzzle", SAMPLE],
];
for (const [link, reason, text] of badLinks) {
  test(`a broken link keeps its text, and says: ${reason}`, async ({ page }) => {
    await visit(page, link);
    await expect(page.locator("#alert")).toContainText(reason);
    await expect(page.locator("#link-text")).toHaveValue(text);
    await expect(page.locator("#distance")).toContainText("from the goal");
    expect(new URL(page.url()).hash).toBe(`#${new URLSearchParams(link)}`);
  });
}

test("a link that is too long is said to be so, and gives a file that opens", async ({ page, browserName }) => {
  const definition = OWN + "# a remark\n".repeat(1000);
  await visit(page);
  await submit(page, "definition", definition);
  await expect(page.locator("#long-link")).toContainText("too long to share");
  await page.reload();
  await expect(page.locator("#legal-moves button")).toHaveText(["R", "S"]);
  test.skip(browserName === "firefox", "Playwright does not see the downloads of a stock Firefox");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const saved = readFileSync(await download.path(), "utf8");
  expect(saved).toBe(`${definition}\n# board: ${await boardOf(page)}\n`);
  await choose(page, "eight");
  await expect(page.locator("#long-link")).toBeHidden();
  await submit(page, "definition", saved);
  await expect(page.locator("#legal-moves button")).toHaveText(["R", "S"]);
});

test("the links of earlier releases open", async ({ page }) => {
  for (const line of fixture("released/links.tsv").trim().split("\n").slice(1)) {
    const [moves, hash] = line.split("\t");
    await page.goto("about:blank");
    await page.goto(pathToFileURL(PAGE).href + hash);
    await page.click("#solve-tab");
    await expect(page.locator("#verdict")).toHaveText(`Shortest solution: ${moves} moves`);
    await expect(page.locator("#alert")).toBeEmpty();
  }
});

test("what earlier releases kept in the browser opens", async ({ page }) => {
  await visit(page);
  const kept = JSON.parse(fixture("released/785bc85/storage.json")) as Record<string, string>;
  await page.evaluate((kept) => {
    sessionStorage.clear();
    localStorage.clear();
    Object.assign(localStorage, kept);
  }, kept);
  await page.goto("about:blank");
  await page.goto(pathToFileURL(PAGE).href);
  await expect(page.locator("#made")).toHaveText("已走 1 步");
  await expect(page.locator("#distance")).toHaveText("距目标还有 3 步");
  await page.click("#bring-tab");
  const boxes = { "board-text": "text board", "contest-text": "text contest", "board-goal": "goal eight" };
  for (const [box, key] of Object.entries({ ...boxes, "definition-text": "text definition", problem: "problem eight" }))
    await expect(page.locator(`#${box}`)).toHaveValue(JSON.parse(kept[`idastar ${key}`]!) as string);
  await choose(page, "");
  await expect(page.locator("#definition-text")).toHaveValue(OWN);
});
