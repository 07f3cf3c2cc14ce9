import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const names = ["chromium", "chromium-browser", "google-chrome"];
const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
if (!executablePath) throw new Error("Install Chromium, or give its path in the variable CHROMIUM.");

export default defineConfig({
  testDir: "tests",
  outputDir: "../../../target/web/tests",
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  use: { locale: "en", launchOptions: { executablePath } },
});
