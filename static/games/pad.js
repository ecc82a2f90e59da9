// The score pad's keypad. It writes into one field at a time, and the pad above it shows what is typed in its cells.

import { all, find, hit, on, onClick } from "../js/common/dom.js";

const SUM = /^[+-]?[\d.]+([+-][\d.]+)+$/;
const KEYS = /** @type {Record<string, string>} */ ({ Backspace: "delete", Enter: "next" });

const dialog = /** @type {HTMLDialogElement} */ (find("#sheet"));
const inputs = () => /** @type {HTMLInputElement[]} */ (all("#sheet [name^='scores.']"));
// The keypad has its language's own decimal sign.
const decimalSign = () => (dialog.querySelector('[data-key-of-pad=","]') ? "," : ".");
/** As the server reads it, which cannot know whether 1,250 is a thousand. @param {string} text */
const withPoints = (text) => text.replaceAll(decimalSign(), ".");
const form = () => inputs()[0]?.form;
// The name of the field that the keys write into. Drawing the sheet again must not move them to another player.
let chosenName = "";
const current = () => inputs().find((input) => input.name === chosenName);
// What a field held when it was chosen is replaced by a digit, and added to by a sign.
let untouched = true;
// The column that the keypad is about to open at, or -1.
let wanted = -1;
const version = () => find("#table").dataset.version;
let versionOnOpening = version();

/** Whether the keypad is a card under the pad. Otherwise it hides the pad, and shows all its fields. */
const isCard = () => dialog.querySelector("[data-shape]") !== null && inputs().length > 0;
/** @param {HTMLInputElement} input */
const fieldOf = (input) => /** @type {HTMLElement} */ (input.parentElement);
/** @param {HTMLInputElement} input */
const isEntered = (input) => "entered" in fieldOf(input).dataset;
const rows = () => all(".pad [data-row]");
/** @param {HTMLElement} row @param {number} column */
const isBlank = (row, column) => !all("td", row)[column]?.textContent?.trim();
const enteredColumns = () => inputs().flatMap((input, column) => (isEntered(input) && input.value ? column : []));

/** The round or category that the form names. @returns {number | undefined} */
function namedRow() {
  const { round, category } = JSON.parse(form()?.dataset.entry ?? "{}");
  return round ?? category;
}

/** As the rules have it: scores that name no round go into the latest, unless one of their cells there is filled. */
function rowWritten() {
  if (namedRow() !== undefined) return rows().find((row) => row.dataset.row === `${namedRow()}`);
  const [latest, next = latest] = rows().slice(-2);
  const columns = enteredColumns();
  if (!columns.length) columns.push(inputs().findIndex((input) => input.name === chosenName));
  return latest && columns.every((column) => isBlank(latest, column)) ? latest : next;
}

/** What a sum comes to; nothing for any other text. @param {string} written */
function sumOf(written) {
  const text = withPoints(written);
  const sum = (text.match(/[+-]?[\d.]+/g) ?? []).reduce((total, part) => total + Number(part), 0);
  return SUM.test(text.replace(/[+-]$/, "")) && !Number.isNaN(sum)
    ? `${Number(sum.toFixed(3))}`.replace(".", decimalSign())
    : "";
}

/** @param {Element} element @param {string} name @param {string | false} value */
const mark = (element, name, value) =>
  value === false ? element.removeAttribute(name) : element.setAttribute(name, value);

function show() {
  for (const cell of all(".pad :is([data-typed], .chosen-cell)")) {
    mark(cell, "data-typed", false);
    cell.classList.remove("chosen-cell");
  }
  const row = dialog.open && isCard() && rowWritten();
  const [cells, chosen, card] = [row ? all("td", row) : [], current(), isCard()];
  for (const [column, input] of inputs().entries()) {
    const [field, cell, sum] = [fieldOf(input), cells[column], sumOf(input.value)];
    field.classList.toggle("current", input === chosen);
    field.classList.toggle("unseen", card && input !== chosen);
    mark(find("label", field), "data-sum", sum || false);
    cell?.classList.toggle("chosen-cell", input === chosen);
    if (cell && isEntered(input)) mark(cell, "data-typed", (sum || input.value).replace("-", "−"));
  }
}

function showAndScroll() {
  show();
  document.querySelector(isCard() ? ".chosen-cell" : "#sheet .current")?.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLInputElement} chosen */
function choose(chosen) {
  chosenName = chosen.name;
  untouched = true;
  showAndScroll();
}

/** @param {string} text @param {string} key */
function typed(text, key) {
  if (key === "delete") return text.slice(0, -1);
  if (key === "+" || key === "-") return text.replace(/[+-]$/, "") + key;
  if (untouched) return key;
  return key === decimalSign() && /[.,]\d*$/.test(text) ? text : text + key;
}

/** @param {string} key */
function press(key) {
  const [fields, input] = [inputs(), current()];
  if (!input) return;
  if (key === "next") return choose(fields[(fields.indexOf(input) + 1) % fields.length]);
  input.value = typed(input.value, key).slice(0, input.maxLength);
  input.scrollLeft = input.scrollWidth;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** The phone's own field if it is blank, or else the first that is. */
function firstField() {
  const [fields, mine] = [inputs(), find("#table").dataset.mine];
  const own = fields[all(".pad [data-seats]").findIndex((head) => head.matches(`[data-seats~="${mine}"]`))];
  return fields[wanted] ?? [own, ...fields].find((input) => input && !input.value) ?? fields[0];
}

on("companion:drawn", ({ detail }) => {
  for (const input of inputs()) input.inputMode = "none";
  if (!detail.opened || !inputs().length) return show();
  versionOnOpening = version();
  // Once the sheet shows, so that the cell can be scrolled to.
  queueMicrotask(() => {
    choose(firstField());
    wanted = -1;
  });
});
dialog.addEventListener("close", show);

/** @param {HTMLElement} row @param {number} column */
function open(row, column) {
  wanted = column;
  row.querySelector("button")?.click();
}

const isWriting = () => dialog.open && isCard() && inputs().some(isEntered);

onClick(".pad [data-row] td", (cell) => {
  const row = /** @type {HTMLElement} */ (cell.parentElement);
  const column = all("td", row).indexOf(cell);
  const inTheForm = isWriting() && row === rowWritten() && (namedRow() !== undefined || isBlank(row, column));
  if (inTheForm) choose(inputs()[column]);
  else open(row, column);
});

/** For a tap on another row, or on anything else that takes the keypad's place. @param {MouseEvent} event */
function leave(event) {
  if (!hit(event, "#live [hx-get]") || !dialog.open || !isCard()) return;
  if (isWriting()) form()?.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
  // A sheet that stays open counts as hiding what has happened since. These scores were in view.
  else if (version() !== versionOnOpening) dialog.close();
}

document.addEventListener("click", leave, true);

onClick("[data-key-of-pad]", (key) => press(key.dataset.keyOfPad ?? ""));

// A laptop's keys work too, without a click into the field.
on("keydown", (event) => {
  const key = /^[.,]$/.test(event.key) ? decimalSign() : (KEYS[event.key] ?? event.key);
  if (!dialog.open || !current() || event.ctrlKey || event.metaKey || event.altKey || hit(event, "input")) return;
  if (!dialog.querySelector(`[data-key-of-pad="${CSS.escape(key)}"]`)) return;
  if (key === "next" && hit(event, "button")) return;
  event.preventDefault();
  if (key === "next" && inputs().every((input) => input.value)) find("#sheet .keypad .primary").click();
  else press(key);
});

on("focusin", ({ target }) => {
  const input = inputs().find((each) => each === target);
  if (input) choose(input);
});

// On the window, so that the field is marked as entered by then.
addEventListener("input", ({ target }) => {
  if (!inputs().some((input) => input === target)) return;
  untouched = false;
  showAndScroll();
});

document.addEventListener(
  "submit",
  (event) => {
    if (!inputs().length) return;
    // A sign with nothing after it is a slip of the thumb.
    for (const input of inputs()) input.value = withPoints(input.value).replace(/[+-]$/, "");
    if (inputs().some((input) => isEntered(input) && (input.value || input.defaultValue))) return;
    // With nothing to save, Save only closes the keypad.
    event.preventDefault();
    event.stopPropagation();
    dialog.close();
  },
  true,
);

// After a category is filled in, Save goes on to the next that is blank for the same players.
addEventListener("submit", ({ submitter }) => {
  const [row, columns] = [isCard() && rowWritten(), enteredColumns()];
  if (!submitter || !row || !columns.length || !find("#table").dataset.layout?.includes("categories")) return;
  const isOpen = (/** @type {HTMLElement} */ each) => columns.every((column) => isBlank(each, column));
  const [filledIn, ...later] = rows().slice(rows().indexOf(row));
  const next = isOpen(filledIn) && later.find(isOpen);
  if (next) open(next, columns.length === 1 ? columns[0] : -1);
});
