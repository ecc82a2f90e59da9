// What is entered outlasts a reload. A final count takes minutes, so it stays until the server has taken it.

import { find, hit, on, onClick } from "../common/dom.js";
import { read, write } from "../common/storage.js";
import { fieldsOf, fieldValue, setField } from "./forms.js";
import { facts, page } from "./page.js";
import * as sheet from "./sheet.js";

/** @typedef {Record<string, [was: string, value: unknown]>} Draft */

const openForm = `form:${page.base}`;

/** @param {HTMLElement | null} form */
export const draftKey = (form) =>
  form?.querySelector("[data-unsaved]")
    ? `draft:${page.base}:${form.dataset.entry}${form.dataset.ahead ?? ""}${form.dataset.draft ?? ""}`
    : undefined;

/** @param {ParentNode} form @returns {Draft} */
const draftOf = (form) =>
  Object.fromEntries(fieldsOf(form).map((field) => [field.dataset.path, [field.dataset.was, fieldValue(field)]]));

/** Whether it changed anything. @param {ParentNode} form @param {Draft | undefined} draft */
function restore(form, draft) {
  let restored = false;
  for (const field of fieldsOf(form)) {
    const [was, value] = draft?.[field.dataset.path] ?? [];
    // A figure that has changed at the table since then is newer than the draft.
    if (was !== field.dataset.was || was === JSON.stringify(value)) continue;
    setField(field, value);
    restored = true;
  }
  return restored;
}

on("companion:drawn", ({ detail }) => {
  const key = draftKey(detail.sheet?.querySelector("form") ?? null);
  if (key && restore(sheet.body, read(key)) && !sheet.isUnsent()) find("[data-unsaved]", sheet.body).hidden = false;
});

on("input", (event) => {
  const key = draftKey(hit(event, "form"));
  if (key) write(key, draftOf(sheet.body));
});

on("companion:accepted", ({ detail: { item } }) => item.draft && write(item.draft));

onClick("[data-discard]", (button) => {
  for (const field of fieldsOf(sheet.body)) setField(field, JSON.parse(field.dataset.was));
  find("[data-unsaved]", sheet.body).hidden = true;
  button.dispatchEvent(new Event("input", { bubbles: true }));
  write(draftKey(button.closest("form")) ?? "");
});

// Any other form is kept only if it is open as the page goes.
addEventListener("pagehide", () => {
  const kept = sheet.dialog.open && sheet.isUnsent() && !draftKey(sheet.body.querySelector("form"));
  const form = { address: sheet.trail.at(-1), corrections: facts.corrections, draft: draftOf(sheet.body) };
  write(openForm, kept ? form : undefined, "sessionStorage");
});

export async function reopenForm() {
  const form = read(openForm, "sessionStorage");
  write(openForm, undefined, "sessionStorage");
  if (!form?.address || form.corrections !== facts.corrections) return;
  await sheet.open(form.address);
  if (!restore(sheet.body, form.draft)) return;
  sheet.dialog.dataset.unsent = "";
  sheet.body.querySelector("details")?.setAttribute("open", "");
}
