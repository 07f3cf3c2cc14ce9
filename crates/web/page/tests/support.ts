// Opens the built page from its file, and asks the command line for the answers that it must have.

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const root = resolve(import.meta.dirname, "../../../..");
export const PAGE = resolve(root, "target/web/index.html");
export const SAMPLE = "10110/01*11/10111/01001/00000";

export const OWN = 'kind = "permutation"\ngoal = "a b c d"\n[moves]\nR = "(1 2 3 4)"\nS = "(1 2)"\n';

export const fixture = (path: string): string => readFileSync(resolve(root, "fixtures", path), "utf8");

export function idastar(args: string[], input = ""): string {
  if (!process.env.IDASTAR)
    throw new Error("Run `cargo xtask check web`, or give the binary's path in the variable IDASTAR.");
  return spawnSync(process.env.IDASTAR, args, { input, cwd: root, encoding: "utf8" }).stdout;
}

export function solution(puzzle: string, board: string): string[] {
  return (JSON.parse(idastar(["solve", puzzle, "--json"], board)) as { moves: string[] }).moves;
}

export async function visit(page: Page, address: Record<string, string> = {}): Promise<void> {
  await page.goto("about:blank");
  await page.goto(`${pathToFileURL(PAGE).href}#${new URLSearchParams(address)}`);
  await expect(page.locator("#limits")).toContainText("MiB");
}

export const boardOf = async (page: Page): Promise<string> =>
  (await page.locator("#play-board").getAttribute("data-board"))!;

export const cell = (page: Page, index: number): Locator => page.locator("#play-board .scenery rect").nth(index);

export async function middle(target: Locator): Promise<{ x: number; y: number }> {
  const { x, y, width, height } = (await target.boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

export async function submit(page: Page, form: string, text: string): Promise<void> {
  await page.click("#bring-tab");
  await page.fill(`#${form}-text`, text);
  await page.click(`#${form}-form .primary`);
}

export async function choose(page: Page, puzzle: string): Promise<void> {
  await page.selectOption("#puzzle", puzzle);
  await expect(page).toHaveURL(puzzle ? new RegExp(`puzzle=${puzzle}&`) : /definition=/);
}

export const puzzleNames = (page: Page): Promise<string[]> =>
  page.locator("#puzzle optgroup option").evaluateAll((all) => all.map((one) => one.getAttribute("value")!));

/** Every test fails on a script's error, a dialog, or a request for anything but the page. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(blob|data):|\/index\.html(#|$)/.test(request.url()) || faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function scramble(page: Page, moves: number): Promise<void> {
  await page.locator("#scramble-distance").selectText();
  await page.keyboard.type(String(moves));
  await page.getByRole("button", { name: "Scramble" }).click();
}
