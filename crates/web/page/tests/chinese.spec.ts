import { expect } from "@playwright/test";
import { missingTranslations } from "../translations";
import { cell, puzzleNames, SAMPLE, submit, test, visit } from "./support";

/** Three small letters in a row, but for quoted keys and typed words, the columns' names and the rings' moves. */
const english = (text: string): string[] =>
  text.replace(/`.*?`|".*?"|abc[a-g]*|left|right/g, "").match(/[a-z]{3,}/g) ?? [];

test.use({ locale: "zh-CN", colorScheme: "dark" });

test("the page follows the browser's language and theme, and has switches", async ({ page }) => {
  await visit(page);
  await expect(page.locator("#distance")).toHaveText("距目标还有 7 步");
  await page.click("#language");
  await expect(page.locator("#distance")).toHaveText("7 moves from the goal");
  const fill = (): Promise<string> => cell(page, 1).evaluate((one) => getComputedStyle(one).fill);
  const dark = await fill();
  await page.click("#theme");
  expect(await fill()).not.toBe(dark);
});

test("errors have no English", async ({ page }) => {
  const mistakes = {
    knights: ["", "10110\n01*11\n1011\n01001\n00000", "10110\n01*11\n10?11", `${SAMPLE}/00000`, `2\n${SAMPLE}`],
    eight: ["1 2 3 4 5 6 7 7 0", "1 2 3\n4 5 6\n7 0", "1 2 3 4 5 6 7 1 8 0"],
    klotski: ["HAAI/HAAI/JBBK/JNOK/P..H", "HAAI/HBBI/JCCK/JNOK/P..Q"],
    cube: ["R U Q F", "(R U"],
  };
  const definitions = ["kind = ", "kind = 3", 'kind = "dial"', 'kind = "tiles"', "Set A 3 1\nSolved\nB\nEnd"];
  for (const [puzzle, texts] of [...Object.entries(mistakes), ["rotation", definitions] as const]) {
    await visit(page, { puzzle });
    const form = texts === definitions ? "definition" : "board";
    for (const text of texts) {
      await submit(page, form, text);
      const error = await page.innerText(`#${form}-messages .error`);
      expect(english(error.replace(/应为 .* 之一/, "")), error).toEqual([]);
    }
  }
  await visit(page, { puzzle: "eight", board: "283104765", view: "watch" });
  await expect(page.locator("#narration")).toContainText("奇偶性");
});

test("no puzzle has English in Play or Watch @every-puzzle", async ({ page }) => {
  await visit(page);
  for (const puzzle of await puzzleNames(page)) {
    await visit(page, { puzzle, view: "watch" });
    await expect(page.locator(".node").first()).toBeVisible();
    expect(english(await page.innerText("main")), puzzle).toEqual([]);
    await page.click("#play-tab");
    await expect(page.locator("#made")).toHaveText("已走 0 步");
    expect(english(await page.innerText("main")), puzzle).toEqual([]);
  }
});

test("the build finds what has no translation", () => {
  const source = `message!(brand_new, "new"); message!(no_tile { other }, "{other}"); guides! { Fresh = "fresh", }`;
  expect(missingTranslations(source, { puzzles: ["dial"], problems: [["p1", "", ""]] })).toEqual([
    "the message brand_new",
    "the argument tile of no_tile",
    "the heuristic fresh (en)",
    "the puzzle dial (en)",
    "the heuristic fresh (zh-Hans)",
    "the puzzle dial (zh-Hans)",
    "the problem p1",
  ]);
});

test("each fault of a definition has its own sentence, and the key is translated", async ({ page }) => {
  const ends = ['goal = "1', "goal = [1", "goal", "goal = abc", 'kind = "x"', "goal = 3", 'goal = "W."\njump = 2'];
  const said = new Set<string>();
  await visit(page, { puzzle: "magic-squares" });
  await expect(page.locator("#key-picture text").first()).toHaveText("操作前");
  for (const end of ends) {
    await submit(page, "definition", `kind = "knights"\n${end}`);
    const error = await page.innerText("#definition-messages .error");
    expect(english(error), error).toEqual([]);
    said.add(error.split("：").at(-1)!);
  }
  expect(said.size).toBe(ends.length);
});
