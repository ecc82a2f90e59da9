// Bundles the scripts and styles that all games share into static/built/, which is committed so that hosts need no Node.
// With --check it writes nothing, and fails if what is there is out of date.

import { existsSync, readFileSync } from "node:fs";
import { buildSync } from "esbuild";

const check = process.argv.includes("--check");
const { oldestBrowsers } = JSON.parse(readFileSync("package.json", "utf8"));

const { outputFiles = [] } = buildSync({
  entryPoints: [
    { in: "static/js/table/main.js", out: "table" },
    { in: "static/js/pages/main.js", out: "pages" },
    { in: "static/css/for-a-table.css", out: "app" },
    { in: "static/css/for-pages.css", out: "pages" },
  ],
  outdir: "static/built",
  bundle: true,
  minify: true,
  charset: "utf8",
  target: Object.entries(oldestBrowsers).map(([name, version]) => name.toLowerCase() + version),
  write: !check,
});

for (const { path, text } of outputFiles) {
  if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
  console.error(`${path} is out of date. Run: npm run build`);
  process.exitCode = 1;
}
