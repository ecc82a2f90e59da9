// A table's page: starts its parts, and decides what follows from each update.

import "../common/browser.js";
import "../common/explain.js";
import { all, on } from "../common/dom.js";
import { locale } from "../common/language.js";
import { read, write } from "../common/storage.js";
import { actFor } from "./acting.js";
import { buzzForNewCalls, calls } from "./buzz.js";
import { reopenForm } from "./drafts.js";
import * as outbox from "./outbox.js";
import { facts, page } from "./page.js";
import { followUps, hidePutAway, pointAtPrompts } from "./prompts.js";
import { draw } from "./regions.js";
import * as sheet from "./sheet.js";
import { steadily } from "./steady.js";
import { connect, status } from "./stream.js";
import "./awake.js";
import "./clock.js";
import "./offline-copy.js";
import "./seat.js";
import "./sheet-shape.js";
import "./taps.js";
import "./waiting.js";

/** @type {Intl.DateTimeFormat | undefined} */
let clock;

/** After an upgrade of the server. Two servers of different builds must not keep a page reloading. */
function reloadWhenSafe() {
  const busy = outbox.unstored.size || (sheet.dialog.open && sheet.isUnsent()) || status() !== "live";
  if (busy || Date.now() - read("reloaded", "sessionStorage") < 30000) return setTimeout(reloadWhenSafe, 1000);
  write("reloaded", Date.now(), "sessionStorage");
  location.reload();
}

on("companion:update", async ({ detail: update }) => {
  const was = { ...facts };
  const steps = Number(update.facts.version) - Number(was.version);
  const own = steps > 0 ? outbox.posted.get(`${update.facts.cause}`) : undefined;
  // What this phone's own tap has just brought about, and nothing besides, surprises nobody.
  const expected = own && steps === 1 && Date.now() - own.made < 1500;
  const offered = followUps();
  const called = calls();
  const chosen = !steps && `${update.facts.seat}` !== was.seat;
  if (update.facts.mode === "result" && was.mode !== "result") document.body.classList.add("just-ended");
  await (expected || chosen ? draw(update) : steadily(() => draw(update)));
  if (steps > 0 && !own) buzzForNewCalls(called);
  // A seat that was chosen lasts until its move is made or the phone is wanted for another. Then it follows the turn.
  const movedOn = own?.tap.entries ? facts.turn !== was.turn || facts.phase !== was.phase : facts.usual !== was.usual;
  if (movedOn && (was.turn || facts.turn) && own?.tap.op !== "pass" && location.search) actFor("");
  // An open sheet may hold the cards of whoever had the phone.
  if (steps && facts.seat !== was.seat && document.getElementById("cover")) sheet.dialog.close();
  if (facts.corrections !== was.corrections) {
    if (location.search) actFor("");
    sheet.afterCorrection();
  }
  if ((pointAtPrompts() && expected) || facts.mode !== was.mode) scrollTo(0, 0);
  sheet.refresh();
  const followUp = own?.tap.entries && [...followUps()].find(([prompt]) => !offered.has(prompt));
  if (followUp && !sheet.dialog.open) sheet.openFresh(followUp[1]);
  if (update.build && update.build !== page.build) reloadWhenSafe();
});

on("companion:accepted", ({ detail: { version } }) => {
  facts.accepted = `${version}`;
  // If the stream has not brought what the server just took, it has died in silence.
  setTimeout(() => Number(facts.version) < version && connect(), 1000);
});

on("companion:connection", () => status() === "live" && outbox.send());

on("companion:drawn", ({ detail }) => {
  for (const time of all("time", detail.sheet ?? document)) {
    // Made on first use, since it takes longer than drawing a screen.
    clock ??= new Intl.DateTimeFormat(locale, { hour: "2-digit", minute: "2-digit" });
    time.textContent = clock.format(new Date(time.getAttribute("datetime") ?? ""));
  }
});

hidePutAway();
// By then the game's own script has run. It must hear the first update, and its files must be in the offline copy.
on("DOMContentLoaded", connect);
outbox.send();
reopenForm();
