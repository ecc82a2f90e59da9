// Forms in sheets: steppers and lists that need no keyboard, and the entry that a form stands for.

import { all, find, hit, on, onClick } from "../common/dom.js";
import { _ } from "../common/language.js";

/** @param {ParentNode} root */
const inputsIn = (root, selector = "input") => /** @type {HTMLInputElement[]} */ (all(selector, root));
/** @param {ParentNode} form */
export const fieldsOf = (form) => /** @type {Field[]} */ (all("[data-path]", form));

/** @param {Field} field @returns {any} */
export function fieldValue(field) {
  const [input] = inputsIn(field);
  switch (field.dataset.kind) {
    case "number":
      return input.valueAsNumber;
    case "toggle":
      return input.checked;
    case "pick":
      return JSON.parse(inputsIn(field, ":checked")[0]?.value ?? "null");
    case "grid":
      return JSON.parse(input.value);
    case "list":
      return inputsIn(field, "[data-drop]").map((chip) => JSON.parse(chip.value));
    default:
      return input.value.trim() || undefined;
  }
}

/** A chip is a copy of the option that added it, which has its label and worth from the game. @param {HTMLElement} option */
function chipFor(option) {
  const chip = /** @type {HTMLElement} */ (option.cloneNode(true));
  for (const name of ["data-add", "hidden", "aria-disabled"]) chip.removeAttribute(name);
  chip.toggleAttribute("data-drop");
  chip.setAttribute("aria-label", _("Remove {name}", { name: option.textContent?.trim() }));
  return chip;
}

/** @param {Element} field */
function showSum(field) {
  const sum = all("[data-drop]", field).reduce((total, chip) => total + Number(chip.dataset.worth), 0);
  find("output", field).textContent = Number.isNaN(sum) ? "" : `${sum}`;
}

/** False for an option that the field no longer offers. @param {Field} field @param {unknown} value */
export function canHold(field, value) {
  const keys = JSON.parse(field.dataset.keys ?? "null");
  if (Array.isArray(keys)) return keys.some((key) => key[1] === value);
  return field.dataset.kind !== "pick" || inputsIn(field).some((pick) => pick.value === JSON.stringify(value));
}

/** @param {Field} field @param {any} value */
export function setField(field, value) {
  const inputs = inputsIn(field);
  const { kind } = field.dataset;
  if (kind === "toggle") inputs[0].checked = value;
  else if (kind === "pick") for (const pick of inputs) pick.checked = pick.value === JSON.stringify(value);
  else if (kind === "grid") inputs[0].value = JSON.stringify(value);
  else if (kind !== "list") inputs[0].value = value ?? "";
  else {
    const options = new Map(inputsIn(field, "[data-add]").map((one) => [JSON.stringify(JSON.parse(one.value)), one]));
    const chosen = /** @type {unknown[]} */ (value).flatMap((item) => options.get(JSON.stringify(item)) ?? []);
    find(".chosen", field).replaceChildren(...chosen.map(chipFor));
    showSum(field);
  }
}

/** @param {HTMLFormElement} form @param {HTMLButtonElement | null} submitter @returns {Tap} */
export function formTap(form, submitter) {
  const [ahead, entry] = [JSON.parse(form.dataset.ahead ?? "[]"), JSON.parse(form.dataset.entry ?? "")];
  const changedOnly = "changedOnly" in form.dataset;
  for (const field of fieldsOf(form)) {
    const value = fieldValue(field);
    if (value === null && field.dataset.kind === "grid") continue;
    // What was entered is sent even if the field showed it already, since the table may have moved on unseen.
    if (changedOnly && !("entered" in field.dataset)) continue;
    if (changedOnly && value === undefined && field.dataset.was === '""') continue;
    const keys = /** @type {string[]} */ (JSON.parse(field.dataset.path));
    const last = keys.pop() ?? "";
    const target = ahead[Number(keys[0])] ? ahead : entry;
    keys.reduce((place, key) => (place[key] ??= {}), target)[last] = changedOnly ? (value ?? null) : value;
  }
  const entries = [...ahead, { ...entry, ...JSON.parse(submitter?.value || "{}") }];
  return { ...JSON.parse(form.dataset.placement ?? ""), entries };
}

/** By how much its figures pass its limit in all. @param {HTMLElement} form */
const excessIn = (form) =>
  inputsIn(form, "[type=number]").reduce((sum, each) => sum + Number(each.value), 0) - Number(form.dataset.most);

/** @param {HTMLElement} button @param {Element} field @param {HTMLFormElement} form */
function step(button, field, form) {
  const [input] = inputsIn(field);
  const wanted = Number(input.value) + Number(button.dataset.step);
  input.valueAsNumber = Math.max(Number(input.min), Math.min(Number(input.max), wanted));
  input.dataset.stepped = "";
  // Where the form has a limit in all, one more here is one fewer elsewhere: best where the player has not been.
  const excess = excessIn(form);
  if (excess > 0 || (excess < 0 && "exact" in form.dataset)) {
    const hasRoom = (/** @type {HTMLInputElement} */ other) => other.value !== (excess > 0 ? other.min : other.max);
    const others = inputsIn(form, "[type=number]").filter((other) => other !== input && hasRoom(other));
    (others.find((other) => !("stepped" in other.dataset)) ?? others[0] ?? input).valueAsNumber -= Math.sign(excess);
  }
}

// Figures that are typed can still miss the sum.
on("input", (event) => {
  const form = hit(event, "form[data-exact]");
  if (form) find(".primary", form).toggleAttribute("disabled", excessIn(form) !== 0);
});

onClick("[data-step], [data-add], [data-drop]", (button) => {
  const [form, field] = [button.closest("form"), button.closest("[data-path]")];
  if (!form || !field) return;
  if (button.dataset.step) step(button, field, form);
  else {
    if ("add" in button.dataset) find(".chosen", field).append(chipFor(button));
    else button.remove();
    showSum(field);
  }
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

// Typing then replaces the figure, instead of going into the middle of it.
onClick("input[type=number]", (input) => /** @type {HTMLInputElement} */ (input).select());

on("companion:drawn", ({ detail: { sheet } }) => {
  for (const field of sheet ? fieldsOf(sheet) : []) {
    if (field.dataset.kind === "list") setField(field, JSON.parse(field.dataset.was));
  }
});
