// What a player has entered is kept apart from its form, so the form can always be drawn as the table now is.
// A final count takes minutes, so its draft is stored until the server has taken it.

import { find, hit, on, onClick } from "../common/dom.js";
import { read, write } from "../common/storage.js";
import { canHold, fieldsOf, fieldValue, setField } from "./forms.js";
import { facts, names, page } from "./page.js";
import * as sheet from "./sheet.js";

/** By a field's path: what it showed, and what was entered. @typedef {Record<string, [was: string, value: unknown]>} Draft */

const openForm = `form:${page.base}`;
const fresh = (address = "") => ({
  address,
  // A correction of the setup can move players and rows, and then the same address and paths mean others.
  corrections: facts.corrections,
  players: JSON.stringify(names()),
  /** @type {Draft} */
  fields: {},
  // The paths that were entered since the sheet was last opened.
  justNow: new Set(),
  // The form's entry as it was drawn, and as a game's script has changed it.
  drawn: "",
  entry: "",
  sent: false,
});
let draft = fresh();

/** As `data-was` has it. An empty text has no value. @param {unknown} value */
const written = (value) => JSON.stringify(value === undefined ? "" : value);

/** @param {HTMLElement | null} form */
export const draftKey = (form) =>
  form?.querySelector("[data-unsaved]")
    ? `draft:${page.base}:${draft.players}${form.dataset.entry}${form.dataset.ahead ?? ""}`
    : undefined;

/** Whether it changed anything. @param {HTMLFormElement} form */
function restore(form) {
  draft.drawn = form.dataset.entry ?? "";
  if (draft.entry) form.dataset.entry = draft.entry;
  let restored = Boolean(draft.entry);
  for (const field of fieldsOf(form)) {
    const { path, was } = field.dataset;
    const [then, value] = draft.fields[path] ?? [];
    // A figure that has changed at the table is newer than an old draft, but must not change under the fingers.
    if ((then !== was && !draft.justNow.has(path)) || !canHold(field, value)) {
      delete draft.fields[path];
      continue;
    }
    if (JSON.stringify(fieldValue(field)) !== JSON.stringify(value)) setField(field, value);
    field.dataset.entered = "";
    restored ||= written(value) !== was;
  }
  return restored;
}

on("companion:drawn", ({ detail: { sheet: body, opened } }) => {
  const [form, address] = [body?.querySelector("form"), sheet.trail.at(-1)];
  const isOther = address !== draft.address || facts.corrections !== draft.corrections;
  if (opened && (draft.sent || isOther)) draft = fresh(address);
  if (!form) return;
  const key = draftKey(form);
  if (opened) draft.justNow.clear();
  if (key) draft.fields = read(key) ?? draft.fields;
  if (!restore(form) || draft.sent) return;
  sheet.dialog.dataset.unsent = "";
  if (key && !draft.justNow.size) find("[data-unsaved]", form).hidden = false;
});

on("input", (event) => {
  const form = hit(event, "#sheet form");
  if (!form) return;
  for (const field of fieldsOf(form)) {
    const [{ path, was }, value] = [field.dataset, fieldValue(field)];
    const known = path in draft.fields ? written(draft.fields[path][1]) : was;
    // One field can change another, as where they have a limit in all.
    if (field !== hit(event, "[data-path]") && written(value) === known) continue;
    draft.fields[path] = [was, value];
    draft.justNow.add(path);
    field.dataset.entered = "";
  }
  draft.entry = form.dataset.entry === draft.drawn ? "" : (form.dataset.entry ?? "");
  draft.sent = false;
  const key = draftKey(form);
  if (key) write(key, draft.fields);
});

export const draftIsSent = () => (draft.sent = true);

on("companion:accepted", ({ detail: { item } }) => item.draft && write(item.draft));

onClick("[data-discard]", (button) => {
  for (const field of fieldsOf(sheet.body)) {
    setField(field, JSON.parse(field.dataset.was));
    delete field.dataset.entered;
  }
  draft = { ...draft, fields: {}, justNow: new Set(), entry: "", sent: false };
  find("[data-unsaved]", sheet.body).hidden = true;
  button.dispatchEvent(new Event("input", { bubbles: true }));
});

// Any other form outlasts a reload only if it is open as the page goes.
addEventListener("pagehide", () => {
  const kept = sheet.dialog.open && sheet.isUnsent() && !draftKey(sheet.body.querySelector("form"));
  const form = { address: sheet.trail.at(-1), corrections: draft.corrections, draft: draft.fields, entry: draft.entry };
  write(openForm, kept ? form : undefined, "sessionStorage");
});

export async function reopenForm() {
  const form = read(openForm, "sessionStorage");
  write(openForm, undefined, "sessionStorage");
  if (!form?.address || form.corrections !== facts.corrections) return;
  draft = { ...fresh(form.address), fields: form.draft, entry: form.entry };
  await sheet.open(form.address);
  if (sheet.isUnsent()) sheet.body.querySelector("details")?.setAttribute("open", "");
}
