// Over HTTPS, keeps this page and what the phone holds where the service worker finds them, so that it reloads offline.

import { copyPage, HOME } from "../common/copies.js";
import { on } from "../common/dom.js";
import { held, heldScreen } from "./held.js";
import { facts, page } from "./page.js";
import { draw } from "./regions.js";
import { refresh } from "./sheet.js";
import { status } from "./stream.js";

const PAGES_KEPT = 4;
const name = location.pathname;
const heldAt = `${name}/held`;
let copied = false;
let listedAs = facts.mode;

async function copyPages() {
  // A game's script may import others.
  const loaded = performance.getEntriesByType("resource").map((file) => file.name);
  const imported = loaded.filter((file) => file.endsWith(".js"));
  // The home page now lists this table, and a phone that came by a QR code has never seen it.
  copied = (await copyPage(name, imported)) && (await copyPage(HOME));
  const others = (await caches.keys()).filter((other) => other !== name && other !== HOME);
  for (const other of others.slice(0, 1 - PAGES_KEPT)) caches.delete(other);
  document.body.toggleAttribute("data-copied", copied);
}

async function copyHeld() {
  const copy = JSON.stringify({ build: page.build, mine: facts.usual, held: [...held] });
  await (await caches.open(name)).put(heldAt, new Response(copy));
}

/** The page's own copy is from when it was loaded; what the phone held is newer. */
async function restore() {
  const copy = await (await caches.match(heldAt))?.json();
  if (copy?.build !== page.build || status() !== "offline" || held.size) return;
  for (const [address, one] of copy.held) held.set(address, one);
  const screen = heldScreen(new URLSearchParams(location.search).get("as") ?? copy.mine) ?? heldScreen(copy.mine);
  if (screen && Number(screen.facts.version) >= Number(facts.version)) await draw(screen);
  else held.clear();
  await refresh();
}

// Storage may be full or refused, and the page works without.
function follow() {
  if (status() === "offline" && page.shown) restore().catch(() => {});
  if (status() !== "live" || copied) return;
  copied = true;
  copyPages().catch(() => (copied = false));
}

/** Or the home page's copy would list a finished game as running. */
function followMode() {
  if (facts.mode === listedAs) return;
  listedAs = facts.mode;
  copyPage(HOME).catch(() => {});
}

if (navigator.serviceWorker) {
  on("companion:drawn", followMode);
  on("companion:connection", follow);
  on("companion:held", () => copyHeld().catch(() => {}));
}
