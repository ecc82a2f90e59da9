// The panel over the play screen. htmx swaps into it; this opens it, steps back, and keeps it current.

import { all, announce, find, hit, on, onClick } from "../common/dom.js";
import { fetchSheet, heldSheet } from "./held.js";
import { facts } from "./page.js";
import { morph } from "./regions.js";
import { steadily } from "./steady.js";
import { status } from "./stream.js";

// Of the sheets that an open one leads to and that the phone does not hold, so many are fetched ahead.
const AHEAD = 12;
const OUT_OF_REACH = find("#out-of-reach").innerHTML;

export const dialog = /** @type {HTMLDialogElement} */ (find("#sheet"));
export const body = find("#sheet-body");
/** The addresses that Back leads through. @type {string[]} */
export const trail = [];
/** What is shown. Its version is -1 while the sheet that was asked for is out of reach. @type {Held} */
let shown = { version: -1, text: "" };
/** @type {Element | null} */
let wiring = null;
let refreshes = 0;
let versionOnOpening = 0;

/** Whether it holds a form that was filled in and not sent. */
export const isUnsent = () => "unsent" in dialog.dataset;
/** The version that the player has seen. An open sheet hides what has happened since. */
export const seen = () => (dialog.open ? versionOnOpening : Number(facts.version));
const isStale = () => shown.version < Number(facts.version);

/** @param {string} address */
export const open = (address) => htmx.ajax("GET", address, { target: body, source: body });

/** For a sheet that follows from a change, of which the phone holds at best the one from before. @param {string} address */
export async function openFresh(address) {
  await fetchSheet(address);
  if (!dialog.open) await open(address);
}

export function show() {
  dialog.classList.toggle("deep", trail.length > 1);
  versionOnOpening = seen();
  // A modal dialog would restyle the whole page behind it, which takes longer than drawing the sheet.
  if (!dialog.open) dialog.show();
  if (!history.state) history.pushState("sheet", "");
  find("h2", body).focus({ preventScroll: true });
}

/** Stands in for htmx's `fetch`. @param {string} address @param {{signal: AbortSignal}} request */
async function answer(address, { signal }) {
  const found = heldSheet(address) ?? (status() === "offline" ? undefined : await fetchSheet(address, signal));
  if (signal.aborted && signal.reason !== "timeout") throw new DOMException("Another was asked for.", "AbortError");
  shown = { ...(found ?? { version: -1, text: OUT_OF_REACH }) };
  return { status: 200, headers: [], text: async () => shown.text };
}

async function fetchAhead() {
  const addresses = all("[hx-get]", body).map((button) => button.getAttribute("hx-get") ?? "");
  const from = trail.at(-1);
  for (const address of addresses.filter((each) => !heldSheet(each)).slice(0, AHEAD)) {
    if (dialog.open && from === trail.at(-1) && status() === "live") await fetchSheet(address);
  }
}

/** Brings the open sheet up to date. What a player has entered comes back from its draft. */
export async function refresh() {
  const address = trail.at(-1);
  const turn = (refreshes += 1);
  const due = () => dialog.open && turn === refreshes && status() === "live" && isStale();
  dialog.setAttribute("aria-busy", `${Boolean(address) && due()}`);
  if (address && due()) {
    const kept = heldSheet(address);
    const fresh = kept && kept.version >= Number(facts.version) ? kept : await fetchSheet(address);
    if (turn !== refreshes) return;
    if (!fresh) setTimeout(() => turn === refreshes && refresh(), 1000);
    else if (due()) await redraw(fresh);
    dialog.setAttribute("aria-busy", "false");
  } else if (address && dialog.open && shown.text === OUT_OF_REACH) {
    // A page that was reloaded offline gets its sheets back a moment after it shows.
    const restored = heldSheet(address);
    if (restored) await redraw(restored);
  }
  if (dialog.open) setTimeout(fetchAhead, 50);
}

/** @param {Held} fresh */
async function redraw(fresh) {
  const [same, opened] = [fresh.text === shown.text, shown.text === OUT_OF_REACH];
  shown = { ...fresh };
  if (same) return;
  await steadily(async () => {
    await morph(body, fresh.text);
    announce("companion:drawn", { sheet: body, opened });
  });
}

/** Seats and routes may have moved, so that its address now means another. A form says which numbering it has. */
export function afterCorrection() {
  trail.length = 0;
  dialog.classList.remove("deep");
  if (!body.querySelector("form")) dialog.close();
}

// htmx wires a button up when it is pressed. Wiring all of them up at every change would slow each paint.
on("htmx:before:process", (event) => event.target === wiring || event.preventDefault());
document.addEventListener("click", (event) => (wiring = hit(event, "[hx-get]")) && htmx.process(wiring), true);

on("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.fetch = answer;
  // A tab replaces the last step of the trail instead of adding one.
  ctx.tabbed = Boolean(ctx.sourceElement.closest(".tabs"));
  // What a card or a board leaves in view can be tapped too, and starts a new trail.
  ctx.anew = Boolean(ctx.sourceElement.closest("#live"));
});

on("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.request) return;
  if (!dialog.open || ctx.anew) trail.length = 0;
  if (ctx.tabbed) trail.pop();
  if (ctx.request.action !== trail.at(-1)) trail.push(ctx.request.action);
  delete dialog.dataset.unsent;
  delete dialog.dataset.sent;
  for (const button of all("#refusals [data-reopen]")) button.hidden = true;
  announce("companion:drawn", { sheet: body, opened: true });
  show();
  body.scrollTop = 0;
  refresh();
});

on("input", (event) => hit(event, "form") && (dialog.dataset.unsent = ""));
onClick("#shade, [data-close]", () => dialog.close());
on("keydown", ({ key }) => key === "Escape" && dialog.close());
on("focusin", (event) => dialog.open && !hit(event, "#sheet") && find("h2", body).focus({ preventScroll: true }));
on("companion:connection", refresh);
onClick("[data-reopen]", () => {
  show();
  refresh();
});
onClick("#sheet [data-back]", () => {
  trail.pop();
  open(trail[trail.length - 1]);
});
// Opening a sheet adds a step to the browser's history, so that its Back closes the sheet and stays at the table.
addEventListener("popstate", ({ state }) => {
  if (state) return;
  if (dialog.open) dialog.close();
  else history.back();
});
