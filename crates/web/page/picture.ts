// Takes the README's picture of the playground.

import { chromium } from "@playwright/test";
import { pathToFileURL } from "node:url";
import { launchOptions } from "./playwright.config";

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1400, height: 940 }, locale: "en", reducedMotion: "reduce" });
await page.goto(`${pathToFileURL("../../../target/web/index.html").href}#puzzle=knights&view=watch`);
await page.waitForSelector(".node");
await page.locator("#watch-transport input").fill("14");
await page.locator("#watch-transport input").blur();
await page.screenshot({ path: "../../../docs/playground.png", animations: "disabled" });
await browser.close();
