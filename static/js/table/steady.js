// A tap must land on what its player meant: not on what an update has just put there, or the tap before uncovered.

import { all, hit } from "../common/dom.js";
import { _ } from "../common/language.js";
import { toast } from "./page.js";

const HOLD = 700;
const CONTROLS = "button, a, [role=button], [data-tap], [hx-get]";

/** @param {HTMLElement} control */
const meaningOf = (control) =>
  control.getAttribute("data-tap") ??
  control.getAttribute("hx-get") ??
  control.getAttribute("href") ??
  `${control.closest("[data-key]")?.getAttribute("data-key")} ${control.getAttribute("value")} ${control.textContent}`;

function controlsInView() {
  const height = innerHeight;
  return all(CONTROLS, document.querySelector("dialog[open]") ?? document)
    .map((control) => ({ control, box: control.getBoundingClientRect() }))
    .filter(({ box }) => box.width && box.bottom > 0 && box.top < height)
    .map(({ control, box: { left, right, top, bottom } }) => {
      return { control, meaning: meaningOf(control), left, right, top, bottom };
    });
}

/** @typedef {ReturnType<typeof controlsInView>[0]} Place */
/** @param {Place} one @param {Place} other */
const covers = (one, other) =>
  Math.min(one.right, other.right) - Math.max(one.left, other.left) > 8 &&
  Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 8;
/** @param {Place} one @param {Place} other */
const unmoved = (one, other) => Math.abs(one.left - other.left) <= 8 && Math.abs(one.top - other.top) <= 8;

/** When each control that is held can be tapped again. @type {Map<Element | null, number>} */
const deaf = new Map();

function release() {
  for (const [control, until] of deaf) {
    if (until > performance.now() + 5) control?.setAttribute("aria-disabled", "true");
    else if (deaf.delete(control)) control?.removeAttribute("aria-disabled");
  }
}

/** Makes a change. A control that then lies where another lay is deaf for a moment. @param {() => Promise<void>} change */
export async function steadily(change) {
  const before = controlsInView();
  await change();
  for (const now of controlsInView()) {
    if (before.some((was) => unmoved(was, now) && was.meaning === now.meaning)) continue;
    if (before.some((was) => covers(was, now) && was.meaning !== now.meaning)) {
      deaf.set(now.control, performance.now() + HOLD);
    }
  }
  release();
  if (deaf.size) setTimeout(release, HOLD);
}

/** @type {MouseEvent | undefined} */
let lastTouch;

/** @param {MouseEvent} event */
function isSecondOfDoubleTap(event) {
  // A tap on a label's words clicks its input too, which is no second tap.
  // A form's keys are pressed twice on purpose, but not the grid's, whose second tap would fill in the next figure.
  const repeats = hit(event, "label input, form :is([type=button], label, input)") && !hit(event, "#grid");
  if (!event.detail || repeats) return false;
  if (lastTouch && event.timeStamp - lastTouch.timeStamp < 350) {
    if (Math.hypot(event.clientX - lastTouch.clientX, event.clientY - lastTouch.clientY) < 24) return true;
  }
  lastTouch = event;
  return false;
}

/** @param {MouseEvent} event */
function guard(event) {
  const isDeaf = deaf.has(hit(event, CONTROLS));
  if (!isDeaf && !isSecondOfDoubleTap(event)) return;
  event.preventDefault();
  event.stopPropagation();
  if (isDeaf) toast(_("The screen had just changed, so that tap did nothing."));
}

addEventListener("click", guard, true);
