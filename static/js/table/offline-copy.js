// Over HTTPS, keeps this page and what the phone holds where the service worker finds them, so that it reloads offline.

import { all, on } from "../common/dom.js";
import { held, heldScreen } from "./held.js";
import { facts, page } from "./page.js";
import { draw } from "./regions.js";
import { status } from "./stream.js";

const PAGES_KEPT = 4;
const name = location.pathname;
const heldAt = `${name}/held`;
let copied = false;

async function copyPage() {
  const linked = all("script[src], link[rel=stylesheet]").map(
    (tag) => tag.getAttribute("src") ?? tag.getAttribute("href"),
  );
  // A game's script may import others.
  const imported = performance.getEntriesByType("resource").filter((file) => file.name.endsWith(".js"));
  const files = [name, ...linked, ...imported.map((file) => file.name)];
  const wanted = new Set(files.map((file) => new URL(file ?? "", location.href).href));
  const cache = await caches.open(name);
  await cache.addAll([...wanted]);
  for (const old of await cache.keys()) if (!wanted.has(old.url) && !old.url.endsWith(heldAt)) cache.delete(old);
  const others = (await caches.keys()).filter((other) => other !== name);
  for (const other of others.slice(0, 1 - PAGES_KEPT)) caches.delete(other);
  await navigator.serviceWorker.register(page.worker);
  await navigator.serviceWorker.ready;
  document.body.dataset.copied = "";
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
}

// Storage may be full or refused, and the page works without.
function follow() {
  if (status() === "offline" && page.shown) restore().catch(() => {});
  if (status() !== "live" || copied) return;
  copied = true;
  copyPage().catch(() => (copied = false));
}

if (navigator.serviceWorker) {
  on("companion:connection", follow);
  on("companion:held", () => copyHeld().catch(() => {}));
}
