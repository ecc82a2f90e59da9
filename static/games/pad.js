// The score pad's keypad. It writes into one field at a time, and shows what a sum comes to.

const SUM = /^[+-]?[\d.]+([+-][\d.]+)+$/;

const inputs = () => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("#sheet [name^='scores.']")]);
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
  const [all, input] = [inputs(), current()];
  if (!input) return;
  if (key === "next") return choose(all[(all.indexOf(input) + 1) % all.length]);
  input.value = typed(input.value, key).slice(0, input.maxLength);
  input.scrollLeft = input.scrollWidth;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("companion:drawn", ({ detail }) => {
  const all = detail.sheet ? inputs() : [];
  for (const input of all) {
    input.inputMode = "none";
    showSum(input);
  }
  if (!detail.opened && current()) return showChosen();
  const blank = all.filter((input) => !input.value);
  const own = blank.find((input) => input.name === `scores.${document.getElementById("table")?.dataset.mine}`);
  // Once the sheet shows, so that the field can be scrolled to.
  if (all.length) queueMicrotask(() => choose(all[column] ?? own ?? blank[0] ?? all[0]));
});

addEventListener(
  "click",
  ({ target, clientX }) => {
    const cells = target instanceof Element ? target.closest(".pad tbody tr")?.querySelectorAll("td") : null;
    const boxes = [...(cells ?? [])].map((cell) => cell.getBoundingClientRect());
    column = boxes.findIndex(({ left, right }) => left <= clientX && clientX < right);
  },
  true,
);

document.addEventListener("click", ({ target }) => {
  const key = target instanceof Element && target.closest("[data-key-of-pad]")?.getAttribute("data-key-of-pad");
  if (key) press(key);
});

document.addEventListener("focusin", ({ target }) => {
  const input = inputs().find((each) => each === target);
  if (input) choose(input);
});

document.addEventListener("input", ({ target }) => {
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
