// The sheets and screens that the phone holds, fetched in the background after each change.

import { announce, on } from "../common/dom.js";
import { facts, page } from "./page.js";
import { status } from "./stream.js";

// Long enough for the change to be painted on every phone first.
const PAUSE = 200;
// The sheets behind other sheets are many, so they wait until the table has been still for this long.
const LULL = 1000;
// Turning a phone away costs a busy server time too, so one that is told so does not ask for about this long.
const WHILE_BUSY = 30000;

/** By a sheet's address, or a region's seat and name. Only what came in bulk has a tag. @type {Map<string, Held>} */
export const held = new Map();
// The versions at which the nearest sheets, and all of them, were last fetched.
const have = { near: -1, all: -1, edition: "" };
let timer = 0;
let timerIsNear = false;
let backOff = 0;
let notBefore = 0;
let calmAt = 0;
let fetching = false;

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
    if (response.ok && asked === edition()) held.set(address, sheet);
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

/** Whether the reply was of use. @param {string[]} tags @param {boolean} near @param {Bundle} reply */
function take(tags, near, { version, kept, fresh, ...reply }) {
  if (reply.edition !== edition()) return false;
  const unchanged = new Set(tags.filter((_, index) => kept[index]));
  for (const [name, one] of held) {
    if (unchanged.has(one.tag ?? "")) one.version = version;
    else if (!near && (one.tag || one.version < version)) held.delete(name);
  }
  for (const [name, [tag, text]] of Object.entries(fresh)) held.set(name, { version, tag, text });
  have.near = version;
  if (!near) facts.held = `${(have.all = version)}`;
  announce("companion:held");
  return true;
}

/** @param {boolean} near */
async function fetchBundle(near) {
  fetching = true;
  const asked = edition();
  const timeout = new AbortController();
  const limit = setTimeout(() => timeout.abort(), 20000);
  const tags = [...held.values()].flatMap(({ tag }) => tag ?? []);
  const body = JSON.stringify({ tags, near, acting: facts.seat ? Number(facts.seat) : null });
  const taken = await fetch(page.held, { method: "POST", body, signal: timeout.signal })
    .then(async (response) => response.ok && take(tags, near, await response.json()))
    .catch(() => false);
  clearTimeout(limit);
  fetching = false;
  // A busy server is asked less and less often.
  backOff = taken || asked !== edition() ? 0 : Math.min(60000, 2 * backOff || 4000);
  notBefore = performance.now() + backOff * (0.5 + Math.random());
  keepUp();
}

function keepUp() {
  if (have.edition !== edition()) {
    if (status() !== "offline") held.clear();
    Object.assign(have, { near: -1, all: -1, edition: edition() });
  }
  const version = Number(facts.version);
  const near = have.near < version || !held.has(`facts ${facts.seat}`);
  if (fetching || page.shared || status() !== "live" || (!near && have.all >= version)) return;
  // Changes in a row put off the whole, but not the nearest.
  if (near && timer && timerIsNear) return;
  const pause = have[near ? "near" : "all"] < 0 ? 0 : near ? PAUSE : LULL;
  clearTimeout(timer);
  timerIsNear = near;
  timer = setTimeout(
    () => {
      timer = 0;
      fetchBundle(near);
    },
    Math.max(pause, notBefore - performance.now(), calmAt - performance.now()),
  );
}

on("companion:update", ({ detail: { busy } }) => {
  if (!busy && !calmAt) return;
  calmAt = busy ? performance.now() + WHILE_BUSY * (0.5 + Math.random()) : 0;
  timerIsNear = false; // so that the next drawing sets it anew
});
on("companion:drawn", ({ detail }) => detail.regions && keepUp());
on("companion:connection", () => {
  if (status() !== "live") return;
  // The database may have been set back meanwhile, so that a version no longer means what it did.
  for (const one of held.values()) one.version = -1;
  have.near = have.all = -1;
  backOff = notBefore = 0;
  clearTimeout(timer);
  timer = 0;
  keepUp();
});
