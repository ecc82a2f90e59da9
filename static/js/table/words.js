// A tap in words, taken from what its player saw, for as long as the server has not described it.

import { all } from "../common/dom.js";
import { _, withCommas } from "../common/language.js";
import { fieldsOf, fieldValue } from "./forms.js";
import { names } from "./page.js";

/** @param {Node | null | undefined} node */
const textOf = (node) => node?.textContent?.replace(/\s+/g, " ").trim() ?? "";
/** A button that is a picture has its words first, for screen readers. @param {Element} control */
const labelOf = (control) =>
  control.getAttribute("aria-label")?.trim() ||
  textOf(control.querySelector(":scope > .unseen:first-child, b") ?? control);

/** The figures of a form, other than those that its button sets. @param {HTMLFormElement} form @param {object} set */
function figuresOf(form, set) {
  return fieldsOf(form).flatMap((field) => {
    const { label, was, path, kind } = field.dataset;
    const value = fieldValue(field);
    const [key] = JSON.parse(path);
    const untouched = JSON.stringify(value ?? "") === was && ("changedOnly" in form.dataset || !value);
    if (untouched || key in set || key === "seat") return [];
    if (value === null) return [];
    if (kind === "list") return `${label} ${textOf(field.querySelector("output"))}`;
    const answer = value ? _("yes") : _("no"); // Babel would miss them inside another message's call
    if (kind === "toggle") return _("{one}: {next}", { one: label, next: answer });
    return `${label} ${kind === "pick" ? textOf(field.querySelector(":checked + *")) : value}`;
  });
}

/** @param {Tap} tap @param {HTMLElement} control */
export function wordsFor(tap, control) {
  if (control.dataset.words) return control.dataset.words;
  const [sheet, form, entry] = [control.closest("dialog"), control.closest("form"), tap.entries?.at(-1)];
  // A shape on a map may have no words, and another control for the same tap has them.
  const alike = all("[data-tap]").filter((other) => other.dataset.tap === control.dataset.tap);
  const own =
    [control, ...alike].map(labelOf).find(Boolean) ??
    Object.values({ ...entry, seat: "" })
      .join(" ")
      .trim();
  const figures = form ? figuresOf(form, JSON.parse(control.getAttribute("value") || "{}")) : [];
  const parts = [
    textOf(sheet?.querySelector("p.banner")),
    textOf(sheet ? sheet.querySelector("h2")?.firstChild : control.closest(".prompt")?.querySelector("b")),
    form && control.matches(".primary") ? "" : own,
    ...(figures.length > 4 ? [...figures.slice(0, 3), "…"] : figures),
  ];
  const words = withCommas(parts.filter(Boolean));
  const player = textOf(form?.querySelector("[name=seat]:checked + *")) || names()[Number(entry?.seat)];
  return player ? _("{entry} ({name})", { entry: words, name: player }) : words;
}
