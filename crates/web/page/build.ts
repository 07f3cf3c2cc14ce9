// Puts the script, the style, the solver and the shipped puzzles into one file.

import { buildSync } from "esbuild";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const [output, puzzles] = ["../../../target/web", "../../../fixtures/puzzles"];

function bundle(entry: string, constants: Record<string, unknown> = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    format: "esm",
    target: ["chrome100", "firefox113", "safari16.4"],
    // A worker from a file may not be a module, so it has no address of its own.
    define: { "import.meta.url": '""', ...Object.fromEntries(Object.entries(constants).map(asJson)) },
  });
  return outputFiles.map((file) => file.text).join("");
}

function asJson([name, value]: [string, unknown]): [string, string] {
  return [name, JSON.stringify(value)];
}

const read = (path: string): string => readFileSync(path, "utf8");
const names = readdirSync(puzzles).flatMap((file) => file.match(/.*(?=\.toml$)/) ?? []);
const script = bundle("src/main.ts", {
  WORKER: bundle("src/worker.ts"),
  GZIPPED_MODULE: gzipSync(readFileSync(`${output}/bindings/idastar_web_bg.wasm`), { level: 9 }).toString("base64"),
  SHIPPED: names.map((name) => ({
    name,
    definition: read(`${puzzles}/${name}.toml`),
    board: read(`${puzzles}/${name}.txt`),
  })),
});
const page = read("src/index.html")
  .replace('<link rel="stylesheet" href="style.css" />', () => `<style>${bundle("src/style.css")}</style>`)
  .replace('<script type="module" src="main.ts"></script>', () => `<script type="module">${script}</script>`);
writeFileSync(`${output}/index.html`, page);
