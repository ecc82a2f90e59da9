// Figures that are set by one tap on a grid of keys, after which the grid goes on to the next figure.

import { all, find, on, onClick } from "../common/dom.js";
import { _ } from "../common/language.js";
import { fieldValue, setField } from "./forms.js";

const KEYS = 32;
let current = "";

/** @typedef {[label: string, value: unknown, opens?: number | null]} Key */

const cells = () => /** @type {Field[]} */ (all(".cell").filter((cell) => cell.offsetParent));
const keysOf = (/** @type {Field} */ cell) => JSON.parse(cell.dataset.keys ?? "");
const counting = (/** @type {number} */ length) => [...Array(length).keys()];

/** The numbers from `start`; without one, the tens that lead to them. @returns {Key[]} */
function numbers(/** @type {{low: number, high: number}} */ { low, high }, /** @type {number | null} */ start) {
  const fits = high - low < KEYS;
  if (!fits && start === null) return counting(KEYS).map((ten) => [`${ten * 10}+`, undefined, ten * 10]);
  const first = fits ? low : Math.max(low, start ?? 0);
  /** @type {Key[]} */
  const keys = counting(Math.min(high - first + 1, fits ? KEYS : KEYS - 1)).map((n) => [`${first + n}`, first + n]);
  return fits ? keys : [...keys, [_("More"), undefined, null]];
}

/** A figure that can fall below 0, or has grown large, most likely moves on from where it is. @param {Field} cell */
function likelyStart(cell) {
  const value = fieldValue(cell);
  if (value === null) return keysOf(cell).low < 0 ? null : 0;
  return keysOf(cell).low < 0 || value >= KEYS - 1 ? value - 5 : 0;
}

function showFigures() {
  for (const cell of /** @type {Field[]} */ (all(".cell"))) {
    const [value, keys] = [fieldValue(cell), keysOf(cell)];
    const named = keys.find?.((/** @type {Key} */ key) => key[1] === value)?.[0];
    find("b > span", cell).textContent = named ?? value ?? "?";
    cell.classList.toggle("changed", JSON.stringify(value) !== cell.dataset.was);
    cell.classList.toggle("empty", value === null);
    cell.setAttribute("aria-pressed", `${cell.dataset.path === current}`);
  }
}

/** @param {Field} cell @param {number | null} start */
function choose(cell, start = likelyStart(cell), wanted = false) {
  const [keys, { label, hint, path }] = [keysOf(cell), cell.dataset];
  current = path;
  const buttons = (Array.isArray(keys) ? keys : numbers(keys, start)).map(([text, value, opens]) => {
    const key = Object.assign(document.createElement("button"), { type: "button", textContent: text });
    if (value !== undefined) key.setAttribute("aria-pressed", `${value === fieldValue(cell)}`);
    key.onclick = () => (value === undefined ? choose(cell, opens) : enter(cell, value));
    return key;
  });
  const focused = find("#grid").contains(document.activeElement);
  find("#grid > div").replaceChildren(...buttons);
  const figure = [label, hint].filter(Boolean).join(" · ");
  find("#grid-for").textContent = wanted ? _("Still to fill in: {figure}", { figure }) : figure;
  find("#grid-for").classList.toggle("bad", wanted);
  if (focused) buttons[0].focus({ preventScroll: true });
  showFigures();
}

/** @param {Field} cell @param {unknown} value */
function enter(cell, value) {
  setField(cell, value);
  cell.dispatchEvent(new Event("input", { bubbles: true }));
  const next = cells()[cells().indexOf(cell) + 1] ?? cell;
  choose(next);
  // Keys that do not stick would scroll away from under the finger.
  const keys = find("#grid").closest(".submits");
  if (keys && getComputedStyle(keys).position === "sticky") next.scrollIntoView({ block: "nearest" });
}

/** Whether there is any. @param {HTMLFormElement} form */
export function askForWhatIsEmpty(form) {
  const empty = cells().find((cell) => form.contains(cell) && fieldValue(cell) === null);
  if (empty) choose(empty, likelyStart(empty), true);
  empty?.scrollIntoView({ block: "center" });
  return Boolean(empty);
}

onClick(".cell", (cell) => choose(/** @type {Field} */ (cell)));
on("input", showFigures);
on("htmx:before:request", () => (current = ""));
// After the other listeners, which may put a draft back.
on("companion:drawn", ({ detail: { sheet } }) =>
  queueMicrotask(() => {
    const drawn = /** @type {Field[]} */ (sheet ? all(".cell", sheet) : []);
    if (drawn.length) choose(drawn.find((cell) => cell.dataset.path === current) ?? drawn[0]);
  }),
);
