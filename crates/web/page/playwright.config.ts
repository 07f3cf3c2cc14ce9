import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function find(variable: string, names: string[]): string | undefined {
  const paths = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env[variable] ?? paths.find(existsSync);
}

const chromium = find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
const firefox = find("FIREFOX", ["firefox", "firefox-esr"]);
if (!chromium) throw new Error("Install Chromium, or give its path in the variable CHROMIUM.");

export const launchOptions = { executablePath: chromium };

export default defineConfig({
  testDir: "tests",
  outputDir: "../../../target/web/tests",
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 2,
  use: { locale: "en" },
  projects: [
    { name: "chromium", use: { launchOptions } },
    {
      name: "firefox",
      // Playwright cannot make a stock Firefox act as a phone.
      testIgnore: firefox ? "phone.spec.ts" : "*",
      grepInvert: /@every-puzzle/,
      use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: firefox } },
    },
  ],
});
