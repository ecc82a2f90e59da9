// The sheets and screens that the phone holds, fetched in the background after each change.

import { announce, on } from "../common/dom.js";
import { facts, page } from "./page.js";
import { status } from "./stream.js";

// Long enough for the change to be painted on every phone first.
const PAUSE = 200;

/** By a sheet's address, or a region's seat and name. Only what came in bulk has a tag. @type {Map<string, Held>} */
export const held = new Map();
const have = { version: -1, edition: "" };
let timer = 0;
let fetching = false;

// After a correction of the setup or a change of seat, the same address may mean another player.
const edition = () => `${facts.corrections} ${facts.mine}`;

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

/** @param {string} seat @returns {Update | undefined} */
export function heldScreen(seat) {
  const prefix = `region ${seat} `;
  const found = held.get(`facts ${seat}`);
  const regions = [...held].filter(([name]) => name.startsWith(prefix));
  const named = regions.map(([name, { text }]) => [name.slice(prefix.length), text]);
  return found && { facts: JSON.parse(found.text), regions: Object.fromEntries(named) };
}

/** @param {{version: number, edition: string, gone: string[], fresh: Record<string, string[]>}} reply */
function take({ version, gone, fresh, ...reply }) {
  if (reply.edition !== edition()) return false;
  const dropped = new Set(gone);
  for (const [name, one] of held) {
    if (one.tag ? dropped.has(one.tag) : one.version < version) held.delete(name);
    else if (one.tag) one.version = version;
  }
  for (const [name, [tag, text]] of Object.entries(fresh)) held.set(name, { version, tag, text });
  have.version = version;
  facts.held = `${version}`;
  announce("companion:held");
  return true;
}

async function fetchAll() {
  fetching = true;
  const timeout = new AbortController();
  const limit = setTimeout(() => timeout.abort(), 20000);
  const tags = [...held.values()].flatMap(({ tag }) => tag ?? []);
  const body = JSON.stringify({ tags, acting: facts.seat ? Number(facts.seat) : null });
  const taken = await fetch(page.held, { method: "POST", body, signal: timeout.signal })
    .then(async (response) => response.ok && take(await response.json()))
    .catch(() => false);
  clearTimeout(limit);
  fetching = false;
  // A busy server is asked less often.
  keepUp(taken ? PAUSE : 2000 + Math.random() * 4000);
}

function keepUp(pause = PAUSE) {
  if (have.edition !== edition()) {
    if (status !== "offline") held.clear();
    Object.assign(have, { version: -1, edition: edition() });
    pause = 0;
  }
  const current = have.version >= Number(facts.version) && held.has(`facts ${facts.seat}`);
  if (current || fetching || timer || page.shared || status !== "live") return;
  timer = setTimeout(() => {
    timer = 0;
    fetchAll();
  }, pause);
}

on("companion:drawn", () => keepUp());
on("companion:connection", () => {
  // The database may have been set back meanwhile, so that a version no longer means what it did.
  have.version = -1;
  if (status === "live") for (const one of held.values()) one.version = -1;
  keepUp(0);
});
