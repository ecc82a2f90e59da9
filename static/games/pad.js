// The score pad's keypad. It writes into one field at a time, and shows what a sum comes to.

import { all, hit, on, onClick } from "../js/common/dom.js";

const SUM = /^[+-]?[\d.]+([+-][\d.]+)+$/;

const inputs = () => /** @type {HTMLInputElement[]} */ (all("#sheet [name^='scores.']"));
// The name of the field that the keys write into. Drawing the sheet again must not move them to another player.
let chosenName = "";
const current = () => inputs().find((input) => input.name === chosenName);
// What a field held when it was chosen is replaced by a digit, and added to by a sign.
let untouched = true;
// The column of the pad that the last tap was on, or -1. A whole row is one button.
let column = -1;

/** @param {HTMLInputElement} input */
function showSum(input) {
  const label = /** @type {HTMLElement} */ (input.previousElementSibling);
  const sum = (input.value.match(/[+-]?[\d.]+/g) ?? []).reduce((total, part) => total + Number(part), 0);
  if (SUM.test(input.value) && !Number.isNaN(sum)) label.dataset.sum = `${Number(sum.toFixed(3))}`;
  else delete label.dataset.sum;
}

function showChosen() {
  for (const input of inputs()) input.closest(".field")?.classList.toggle("current", input === current());
}

/** @param {HTMLInputElement} chosen */
function choose(chosen) {
  chosenName = chosen.name;
  showChosen();
  chosen.closest(".field")?.scrollIntoView({ block: "nearest" });
  untouched = true;
}

/** @param {string} text @param {string} key */
function typed(text, key) {
  if (key === "delete") return text.slice(0, -1);
  if (key === "+" || key === "-") return text.replace(/[+-]$/, "") + key;
  if (untouched) return key;
  return key === "." && /\.\d*$/.test(text) ? text : text + key;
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

on("companion:drawn", ({ detail }) => {
  const fields = detail.sheet ? inputs() : [];
  for (const input of fields) {
    input.inputMode = "none";
    showSum(input);
  }
  if (!detail.opened && current()) return showChosen();
  const blank = fields.filter((input) => !input.value);
  const own = blank.find((input) => input.name === `scores.${document.getElementById("table")?.dataset.mine}`);
  // Once the sheet shows, so that the field can be scrolled to.
  if (fields.length) queueMicrotask(() => choose(fields[column] ?? own ?? blank[0] ?? fields[0]));
});

/** @param {MouseEvent} event */
function noteColumn(event) {
  const cells = hit(event, ".pad tbody tr")?.querySelectorAll("td") ?? [];
  const boxes = [...cells].map((cell) => cell.getBoundingClientRect());
  column = boxes.findIndex(({ left, right }) => left <= event.clientX && event.clientX < right);
}

addEventListener("click", noteColumn, true);
onClick("[data-key-of-pad]", (key) => press(key.dataset.keyOfPad ?? ""));

on("focusin", ({ target }) => {
  const input = inputs().find((each) => each === target);
  if (input) choose(input);
});

on("input", ({ target }) => {
  const input = inputs().find((each) => each === target);
  untouched &&= !input;
  if (input) showSum(input);
});

// A sign with nothing after it is a slip of the thumb.
document.addEventListener(
  "submit",
  () => {
    for (const input of inputs()) input.value = input.value.replace(/[+-]$/, "");
  },
  true,
);
