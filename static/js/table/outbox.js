// Every tap is stored on the phone first, then sent, in order, until the server has it.

import { announce } from "../common/dom.js";
import { _ } from "../common/language.js";
import { keysFrom, read, write } from "../common/storage.js";
import { page } from "./page.js";

const OUT_OF_REACH = _("The server is out of reach.");
const MOST_UNANSWERED = 50;
// A storage key per tap, so that two tabs never overwrite each other's.
const prefix = `tap:${page.base}:`;
/** For a browser that refuses storage: its taps last as long as the page. @type {Map<string, Item>} */
export const unstored = new Map();
/** What this page has posted, by id. @type {Map<string, Item>} */
export const posted = new Map();
/** @type {Map<string, number>} */
const failures = new Map();
let lastTrouble = "";
/** Why taps have to wait, if they do. */
export const trouble = () => lastTrouble;
let sending = false;
let timer = 0;

const changed = () => announce("companion:outbox");
/** @param {string} id @returns {Item | undefined} */
const itemOf = (id) => unstored.get(prefix + id) ?? read(prefix + id);

/** @returns {Item[]} */
export function items() {
  const stored = keysFrom(prefix).filter((key) => !unstored.has(key));
  return [...unstored.values(), ...stored.flatMap((key) => read(key) ?? [])].sort((a, b) => a.order - b.order);
}

/** @param {Item} item */
function save(item) {
  const key = prefix + item.tap.id;
  if (write(key, item)) unstored.delete(key);
  else unstored.set(key, item);
}

/** @param {Tap} tap @param {{label: string, text: string, draft?: string}} notes */
export function add(tap, notes) {
  // randomUUID is missing on plain http.
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const order = 1 + Math.max(0, ...items().map((item) => item.order));
  save({ tap: { ...tap, id }, ...notes, order, made: Date.now(), untried: true });
  send();
  changed();
  return id;
}

/** @param {string} id */
export function remove(id) {
  unstored.delete(prefix + id);
  write(prefix + id);
  changed();
}

/** A tap that has been posted may have arrived unheard, so the server has to be told. @param {string} id */
export function withdraw(id) {
  const item = itemOf(id);
  if (item?.untried) return remove(id);
  // It may also have gone through in the moment before this tap.
  const { order, made, label } = item ?? posted.get(id) ?? { order: 0, made: 0, label: "" };
  save({ tap: { id, withdrawn: true }, order, made, label: _("Undo: {entry}", { entry: label }), text: "" });
  send();
  changed();
}

/** @param {string} id */
export function retry(id) {
  const item = itemOf(id);
  if (item) save({ ...item, refusal: undefined });
  changed();
  send();
}

/** A tap on which the server keeps failing must not hold up those behind it. @param {string} id @param {number} status */
function isFinal(id, status) {
  if (status !== 500) return status < 500 && status !== 429;
  const count = 1 + (failures.get(id) ?? 0);
  failures.set(id, count);
  return count % 5 === 0;
}

/** Returns why the tap has to wait, or nothing once the server has judged it. @param {Item} item */
async function post(item) {
  const { id, withdrawn } = item.tap;
  if (item.untried) save(Object.assign(item, { untried: false }));
  posted.set(id, item);
  // Its player made it after those that still wait for an answer: a pad's second round is no first.
  const unanswered = items().flatMap((other) => (other.order < item.order && other.refusal?.unanswered) || []);
  const waited = Math.max(0, Math.floor((Date.now() - item.made) / 1000));
  const timeout = new AbortController();
  const limit = setTimeout(() => timeout.abort(), 8000);
  try {
    const response = await fetch(page.outbox, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...item.tap, waited, unanswered: unanswered.slice(-MOST_UNANSWERED) }),
      signal: timeout.signal,
    });
    // A proxy's or a Wi-Fi portal's page is not JSON, and so is no answer.
    const reply = await response.json();
    if (!withdrawn && itemOf(id)?.tap.withdrawn) return "";
    if (response.ok && reply.version) {
      announce("companion:accepted", { version: reply.version, item });
      remove(id);
    } else if (reply.error && isFinal(id, response.status)) {
      // A table that is not found may have been deleted by mistake, and be brought back.
      save({ ...item, refusal: reply, failed: [404, 500].includes(response.status) });
      changed();
    } else {
      return reply.error || OUT_OF_REACH;
    }
    return "";
  } catch {
    return OUT_OF_REACH;
  } finally {
    clearTimeout(limit);
  }
}

export async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(timer);
  let item;
  let stuck = "";
  while (!stuck && (item = items().find((waiting) => !waiting.refusal))) stuck = lastTrouble = await post(item);
  if (stuck) timer = setTimeout(send, 1000);
  lastTrouble = stuck;
  sending = false;
  changed();
}

/** A table's link can be replaced while taps wait under the old one. */
function bringTapsAlong() {
  const key = `taps-at:${page.tableId}`;
  const old = read(key);
  for (const stored of old && old !== prefix ? keysFrom(old) : []) {
    const item = read(stored);
    // The old link's answer was about the link, not about the tap.
    if (item) save(item.failed ? { ...item, refusal: undefined } : item);
    write(stored);
  }
  write(key, prefix);
}

if (page.tableId) bringTapsAlong();
addEventListener("storage", changed);
