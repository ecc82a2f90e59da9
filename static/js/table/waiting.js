// What the outbox holds, shown above the buttons: taps that wait, and taps that were refused.

import { all, copyOf, find, on } from "../common/dom.js";
import { _ } from "../common/language.js";
import * as outbox from "./outbox.js";
import { page } from "./page.js";
import { status } from "./stream.js";

/** Keeps the elements that stay, one of which may be under a finger.
 * @param {HTMLElement} box @param {Item[]} items @param {(item: Item) => HTMLElement} make */
function list(box, items, make) {
  const missing = new Map(items.map((item) => [item.tap.id, item]));
  for (const child of all(":scope > *", box)) if (!missing.delete(child.dataset.id ?? "")) child.remove();
  for (const [id, item] of missing) box.appendChild(make(item)).dataset.id = id;
}

/** @param {Item} item */
function refusalCard({ tap, label, refusal, failed }) {
  const card = copyOf("#refusal-card");
  if (refusal?.html) card.children[0].innerHTML = refusal.html;
  else card.children[0].textContent = `${_("Not logged: {entry}.", { entry: label })} ${refusal?.error}`;
  find("[data-reopen]", card).hidden = tap.id !== find("#sheet").dataset.sent;
  find("[data-retry]", card).hidden = !failed;
  if (!tap.entries) find("[data-seen]", card).textContent = _("Cancel");
  return card;
}

/** @param {Item} item */
function waitingRow({ label }) {
  const row = copyOf("#waiting-tap");
  row.children[0].textContent = label;
  row.children[1].setAttribute("aria-label", _("Undo: {entry}", { entry: label }));
  return row;
}

function drawOutbox() {
  const items = outbox.items();
  const waiting = items.filter((item) => !item.refusal && !item.tap.withdrawn);
  const box = find("#waiting");
  const offline = status() === "offline";
  const stuck = offline || Boolean(outbox.trouble());
  const entries = waiting.map((item) => item.label).join(_("{one}; {next}", { one: "", next: "" }));
  let words = _("Sending: {entries}", { entries });
  if (!waiting.length)
    words = page.shared
      ? _("Offline. This screen may be behind.")
      : _("Offline. This screen may be behind; taps will wait on this phone.");
  else if (stuck) words = `${_("{count} waiting on this phone.", { count: waiting.length })} ${outbox.trouble()}`;
  box.children[0].textContent = words;
  box.hidden = !waiting.length && !offline;
  box.classList.toggle("stuck", stuck);
  // The receipt's Undo would take back an older entry than the one that the player has just tapped.
  box.classList.toggle("holding", waiting.length > 0);
  list(find("ul", box), stuck ? waiting : [], waitingRow);
  const refused = items.filter((item) => item.refusal);
  list(find("#refusals"), refused, refusalCard);
  for (const button of all("[data-pending]")) {
    if (!waiting.some((item) => item.tap.id === button.dataset.pending)) delete button.dataset.pending;
  }
}

on("companion:outbox", drawOutbox);
on("companion:connection", drawOutbox);
