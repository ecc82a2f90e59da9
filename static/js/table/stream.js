// The live connection. The server sends everything on each connect, so recovering is just reconnecting.

import { announce, find, on } from "../common/dom.js";
import { _ } from "../common/language.js";
import { page } from "./page.js";

// Over two of the server's heartbeats.
const SILENCE = 10000;
const WORDS = { live: _("Live"), offline: _("Offline"), connecting: _("Connecting") };

/** @type {keyof WORDS} */
let current = "connecting";
export const status = () => current;
/** @type {EventSource | undefined} */
let source;
let watchdog = 0;

/** @param {keyof WORDS} now */
function report(now) {
  if (now === current) return;
  const light = find("#connection");
  current = light.dataset.status = now;
  light.textContent = WORDS[now];
  announce("companion:connection");
}

function close() {
  clearTimeout(watchdog);
  source?.close();
}

function lost() {
  close();
  watchdog = setTimeout(connect, 500 + Math.random() * 400);
  report("offline");
}

/** @param {keyof WORDS} now */
function heard(now) {
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, SILENCE);
  report(now);
}

async function reloadIfDeleted() {
  const reply = await fetch(page.qr, { method: "HEAD" }).catch(() => undefined);
  if (reply?.status === 404) location.reload();
}

export function connect() {
  close();
  // Six open streams would block every other request to this host, so a hidden tab keeps none.
  if (document.hidden) return report("connecting");
  const query = new URLSearchParams(page.shared ? "screen" : location.search);
  query.set("shown", page.shown);
  const opened = (source = new EventSource(`${page.events}?${query}`));
  opened.addEventListener("change", (event) => {
    announce("companion:update", JSON.parse(/** @type {MessageEvent} */ (event).data));
    heard("live");
  });
  opened.addEventListener("beat", ({ data }) => heard(data === "well" ? "live" : "offline"));
  opened.addEventListener("gone", () => location.reload());
  opened.onerror = () => {
    // Closed means that the server answered, as it does for a table that was deleted meanwhile.
    if (opened.readyState === EventSource.CLOSED) reloadIfDeleted();
    lost();
  };
  watchdog = setTimeout(lost, 4000);
}

on("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", lost);
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("pagehide", close);
