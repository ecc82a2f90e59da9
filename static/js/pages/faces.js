// Starting a table in a group: a tap on a face fills the first free row of the setup, and another empties it.

import { all, on, onClick } from "../common/dom.js";

/** A row that is set to a computer is not for a person. */
const rows = () =>
  /** @type {HTMLInputElement[]} */ (all("[name^='players.'][name$='.name']")).filter(
    (row) => !document.querySelector(`[name='${row.name.replace(/name$/, "bot")}'] > :checked:not([value=''])`),
  );
/** As the server's `name_key`: equal for names that look the same. @param {string} name */
const nameKey = (name) =>
  name
    .replace(/(?![\u{e0020}-\u{e007f}])\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/[`\u00b4\u02bc\u2018\u2019\u2032]/g, "'")
    .normalize("NFKC")
    .toUpperCase()
    .replace(/\s+/g, " ")
    .trim();
/** @param {HTMLElement} face */
const rowOf = (face) => rows().find((row) => row.value && nameKey(row.value) === nameKey(face.dataset.face ?? ""));

function follow() {
  const full = rows().every((row) => row.value);
  for (const face of all("[data-face]")) {
    face.setAttribute("aria-pressed", `${Boolean(rowOf(face))}`);
    face.toggleAttribute("disabled", full && !rowOf(face));
  }
  for (const clear of all("[data-no-faces]")) clear.hidden = !rows().some((row) => row.value);
  // The server's clock may be in another zone, where it is tomorrow already.
  const now = new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 19);
  for (const input of all("input[name=now]")) input.setAttribute("value", now);
}

onClick("[data-face]", (face) => {
  const taken = rowOf(face);
  const row = taken ?? rows().find((each) => !each.value.trim());
  if (!row) return;
  row.value = taken ? "" : (face.dataset.face ?? "");
  row.dispatchEvent(new Event("input", { bubbles: true }));
});

onClick("[data-no-faces]", () => {
  for (const row of rows()) row.value = "";
  rows()[0]?.dispatchEvent(new Event("input", { bubbles: true }));
});

on("input", follow);
on("companion:drawn", follow);
follow();
