// Puts the script, the style, the solver and the shipped puzzles into one file.

import { buildSync } from "esbuild";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import type { Catalogue } from "./src/protocol";
import { missingTranslations, solverSource } from "./translations";

const output = "../../../target/web";

function bundle(entry: string, constants: Record<string, unknown> = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    format: "esm",
    target: ["chrome102", "firefox113", "safari16.4"],
    // A worker from a file may not be a module, so it has no address of its own.
    define: { "import.meta.url": '""', ...Object.fromEntries(Object.entries(constants).map(asJson)) },
  });
  return outputFiles.map((file) => file.text).join("");
}

function asJson([name, value]: [string, unknown]): [string, string] {
  return [name, JSON.stringify(value)];
}

const read = (path: string): string => readFileSync(path, "utf8");

/** The texts of a folder's files that have this extension, by name. */
function texts(folder: string, extension: string, edit = (text: string) => text): Record<string, string> {
  const files = readdirSync(folder).filter((file) => file.endsWith(extension));
  return Object.fromEntries(files.map((file) => [basename(file, extension), edit(read(`${folder}/${file}`))]));
}

const module = readFileSync(`${output}/bindings/idastar_web_bg.wasm`);
// Outside this package, Node would not take the file for a module.
const bindings = `data:text/javascript,${encodeURIComponent(read(`${output}/bindings/idastar_web.js`))}`;
const { Engine, initSync } = (await import(bindings)) as typeof import("../../../target/web/bindings/idastar_web.js");
initSync({ module });
const { value: catalogue } = JSON.parse(new Engine(0, 0).ask('{"catalogue":{}}')) as { value: Catalogue };
const missing = missingTranslations(solverSource(), catalogue);
if (missing.length > 0) throw new Error(`src/words has no words for ${missing.join(", ")}`);

const script = bundle("src/main.ts", {
  WORKER: bundle("src/worker.ts"),
  GZIPPED_MODULE: gzipSync(module, { level: 9 }).toString("base64"),
  CATALOGUE: catalogue,
  // Their first line is a comment in English. The page states the rules in the visitor's language.
  DEFINITIONS: texts("../../catalogue/puzzles", ".toml", (text) => text.replace(/^#.*\n/, "")),
  SHIPPED_BOARDS: texts("../../../fixtures/puzzles", ".txt"),
});
const page = read("src/index.html")
  .replace('<link rel="stylesheet" href="style.css" />', () => `<style>${bundle("src/style.css")}</style>`)
  .replace('<script type="module" src="main.ts"></script>', () => `<script type="module">${script}</script>`);
writeFileSync(`${output}/index.html`, page);
