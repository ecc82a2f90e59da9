// The sheets and screens that the phone holds, fetched in the background after each change.

import { all, announce, on } from "../common/dom.js";
import { facts, page } from "./page.js";
import { status } from "./stream.js";

// Long enough for the change to be painted on every phone first.
const PAUSE = 200;
const AFTER_A_FAILURE = 4000;
// The last on the page, where a pad has its latest rounds.
const MOST_LINKED = 32;

/** By a sheet's address, or a region's seat and name. Only what came in bulk has a tag. @type {Map<string, Held>} */
export const held = new Map();
// For what it was last fetched.
const have = { version: -1, edition: "", seat: "?" };
let due = false;

// After a correction of the setup or a change of seat, the same address may mean another player.
// A phone that is passed on keeps nothing of the last player's secrets.
const edition = () => `${facts.corrections} ${facts.mine} ${facts.holder}`;

/** @param {string} text */
const isSheet = (text) => text.trimStart().startsWith('<div class="sheet-head');

/** Nothing if the server is out of reach. A proxy's error page is no sheet.
 * @param {string} address @param {AbortSignal} [signal] @returns {Promise<Held | undefined>} */
export async function fetchSheet(address, signal) {
  const [version, asked] = [Number(facts.version), edition()];
  try {
    const response = await fetch(address, { signal });
    const sheet = { version, text: await response.text() };
    if (response.status >= 500 || !isSheet(sheet.text)) return;
    const overtaken = (held.get(address)?.version ?? -1) > version;
    if (response.ok && asked === edition() && !overtaken) held.set(address, sheet);
    return sheet;
  } catch {}
}

/** @param {string} address @returns {Held | undefined} */
export function heldSheet(address) {
  const points = document.getElementById("points-sheet");
  return points?.dataset.address === address ? { version: Infinity, text: points.innerHTML } : held.get(address);
}

// What every seat's screen has alike, and an older screen must not set back.
const COMMON = /^app-(heading|standing|latest|receipt)/;

/** One that is older than the page comes without its prompts, which may have been answered since.
 * @param {string} seat @returns {Update | undefined} */
export function heldScreen(seat) {
  const prefix = `region ${seat} `;
  const found = held.get(`facts ${seat}`);
  if (!found) return;
  const regions = [...held].filter(([name]) => name.startsWith(prefix));
  const named = regions.map(([name, { text }]) => [name.slice(prefix.length), text]);
  const its = JSON.parse(found.text);
  if (status() !== "offline" || its.version >= Number(facts.version))
    return { facts: its, regions: Object.fromEntries(named) };
  const own = Object.fromEntries(named.filter(([name]) => !COMMON.test(name)));
  return { facts: { seat: its.seat }, regions: { ...own, "app-prompts": "" } };
}

// The screen in view is then held as it is now, for coming back to.
on("companion:update", ({ detail: update }) => {
  const [seat, version] = [update.facts.seat, Number(update.facts.version)];
  if (!held.has(`facts ${seat}`)) return;
  held.set(`facts ${seat}`, { version, text: JSON.stringify(update.facts) });
  for (const [name, text] of Object.entries(update.regions)) held.set(`region ${seat} ${name}`, { version, text });
});

/** @param {[string, Held][]} tagged @param {string} seat @param {Bundle} reply */
function take(tagged, seat, { version, kept, fresh, ...reply }) {
  if (!fresh) throw new Error("The server has refused.");
  if (reply.edition !== edition()) return;
  // A sheet that is kept has the same moves as before. It keeps its version, so opening it fetches the rest anew.
  const unchanged = new Map(tagged.filter((_, index) => kept[index]));
  const inView = (/** @type {string} */ name) => name === `facts ${seat}` || name.startsWith(`region ${seat} `);
  for (const [name, one] of held) {
    if (!inView(name) && (one.tag || one.version < version)) held.delete(name);
  }
  // By name, since opening a sheet meanwhile has replaced it by one without a tag.
  for (const [name, one] of unchanged) if (!held.has(name)) held.set(name, one);
  for (const [name, [tag, text]] of Object.entries(fresh)) held.set(name, { version, tag, text });
  // The screen came older than the page, and the updates between them are gone.
  const behind = `facts ${seat}` in fresh && version < Number(facts.version);
  Object.assign(have, { version, seat: behind ? "?" : seat });
  facts.held = `${version}`;
  announce("companion:held");
}

async function fetchBundle() {
  const seat = facts.seat;
  const tagged = [...held].filter(([, { tag }]) => tag);
  const tags = tagged.map(([, { tag }]) => tag);
  const linked = all("#table main [hx-get]").map((control) => control.getAttribute("hx-get"));
  const holding = { tags, acting: seat ? Number(seat) : null, lacks_screen: have.seat !== seat };
  const body = JSON.stringify({ ...holding, linked: [...new Set(linked)].slice(-MOST_LINKED) });
  const timeout = new AbortController();
  const limit = setTimeout(() => timeout.abort(), 60000);
  try {
    take(tagged, seat, await (await fetch(page.held, { method: "POST", body, signal: timeout.signal })).json());
  } finally {
    clearTimeout(limit);
  }
}

async function keepUp() {
  if (have.edition !== edition()) {
    if (status() !== "offline") held.clear();
    Object.assign(have, { version: -1, seat: "?", edition: edition() });
  }
  if (due || page.shared || status() !== "live") return;
  if (have.version >= Number(facts.version) && have.seat === facts.seat) return;
  due = true;
  await new Promise((done) => setTimeout(done, have.version < 0 ? 0 : PAUSE));
  await fetchBundle().catch(() => new Promise((done) => setTimeout(done, AFTER_A_FAILURE)));
  due = false;
  keepUp();
}

on("companion:drawn", ({ detail }) => detail.regions && keepUp());
on("companion:connection", () => {
  if (status() !== "live") return;
  // The database may have been set back meanwhile, so that a version no longer means what it did.
  for (const one of held.values()) one.version = -1;
  Object.assign(have, { version: -1, seat: "?" });
  keepUp();
});
