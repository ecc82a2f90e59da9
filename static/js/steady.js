// A live update must not put another button under a finger that is on its way down.

const HOLD = 700;
const CONTROLS = "button, a, [role=button], [data-tap]";

const meaningOf = (control) =>
  control.dataset.tap ?? control.getAttribute("hx-get") ?? control.getAttribute("href") ??
  `${control.closest("[data-key]")?.dataset.key} ${JSON.stringify(control.dataset)} ${control.value}`;

function controlsInView() {
  const root = document.querySelector("dialog[open]") ?? document;
  return Array.from(root.querySelectorAll(CONTROLS), (control) => ({
    control,
    box: control.getBoundingClientRect(),
    meaning: meaningOf(control),
  })).filter(({ box }) => box.width && box.bottom > 0 && box.top < innerHeight);
}

const covers = (one, other) =>
  Math.min(one.right, other.right) - Math.max(one.left, other.left) > 8 &&
  Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 8;
const unmoved = (one, other) => Math.hypot(one.left - other.left, one.top - other.top) <= 8;

// When each control that is held can be tapped again.
const held = new Map();

function release() {
  for (const [control, until] of held) {
    if (until > performance.now() + 5) control.setAttribute("aria-disabled", "true");
    else held.delete(control) && control.removeAttribute("aria-disabled");
  }
}

// Makes a change of the page. A control that then lies where another one lay is deaf for a moment.
async function steadily(change) {
  const before = controlsInView();
  await change();
  for (const { control, box, meaning } of controlsInView()) {
    if (before.some((was) => was.meaning === meaning && unmoved(was.box, box))) continue;
    if (before.some((was) => was.meaning !== meaning && covers(was.box, box))) held.set(control, performance.now() + HOLD);
  }
  release();
  setTimeout(release, HOLD);
}

addEventListener(
  "click",
  (event) => {
    if (!held.has(event.target.closest(CONTROLS))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const notice = document.getElementById("changed");
    (document.querySelector("dialog[open]") ?? document.body).append(notice);
    notice.hidden = false;
    setTimeout(() => (notice.hidden = true), 1800);
  },
  true,
);
