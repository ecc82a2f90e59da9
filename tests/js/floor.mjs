// Holds scripts and styles to the oldest browsers that package.json names, by MDN's compatibility data.
// Usage: node tests/js/floor.mjs [FOLDER]

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { OPTIONAL } from "./floor-optional.mjs";
import { scriptFeatures } from "./floor-scripts.mjs";
import { styleFeatures } from "./floor-styles.mjs";

const require = createRequire(import.meta.url);
const mdn = require("@mdn/browser-compat-data");
const { oldestBrowsers } = require("../../package.json");

const MDN_NAMES = {
  iOS: ["safari_ios"],
  Chrome: ["chrome", "chrome_android"],
  Firefox: ["firefox", "firefox_android"],
};

// See `#too-old` in theme.css and common/browser.js.
const NOTICE_ASKS_FOR = [
  "css.selectors.has",
  "css.types.length.viewport_percentage_units_dynamic",
  "api.HTMLElement.inert",
];

const lookUp = (id) => id.split(".").reduce((part, name) => part?.[name], mdn)?.__compat;
const atMost = (version, limit) => version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

/** Whether that version and the newest both have it, under its own name and with no flag. */
function has(support, version) {
  const spans = [support]
    .flat()
    .filter((one) => one.version_added && !(one.flags || one.prefix || one.alternative_name));
  return spans.some((one) => atMost(one.version_added, version)) && spans.some((one) => !one.version_removed);
}

const optional = (id) => Object.keys(OPTIONAL).some((one) => `${id}.`.startsWith(`${one}.`));

function lacking(id) {
  const support = lookUp(id)?.support;
  return Object.entries(oldestBrowsers)
    .filter(([name, version]) => support && !MDN_NAMES[name].every((browser) => has(support[browser], version)))
    .map((browser) => browser.join(" "));
}

const folder = process.argv[2] ?? "static";
const files = readdirSync(folder, { recursive: true })
  .filter((name) => !name.startsWith("built"))
  .map((name) => join(folder, name));
const ending = (suffix) => files.filter((file) => file.endsWith(suffix));
const uses = [
  ...ending(".css").flatMap((file) => styleFeatures(file, readFileSync(file, "utf8"), mdn)),
  ...scriptFeatures(ending(".js")),
];
const problems = new Set(
  uses
    .filter(({ id }) => lacking(id).length && !optional(id))
    .map(({ id, file, line }) => `${file}:${line}: ${id} is missing in ${lacking(id).join(", ")}`),
);
if (problems.size)
  problems.add("Do without it, put it in @supports, or say in tests/js/floor-optional.mjs why it can be missing.");

for (const [name, version] of Object.entries(oldestBrowsers)) {
  const since = (id) => [lookUp(id).support[MDN_NAMES[name][0]]].flat()[0].version_added;
  const told = NOTICE_ASKS_FOR.map(since).reduce((one, other) => (atMost(one, other) ? other : one));
  if (told !== version) problems.add(`The too-old notice shows below ${name} ${told}, and not below ${version}.`);
}

for (const problem of problems) console.error(problem);
process.exitCode = problems.size ? 1 : 0;
