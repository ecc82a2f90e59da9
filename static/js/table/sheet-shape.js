// A sheet that is a card or a board stands on the foot of the screen, which stays in view.
// Where the tray holds a stock, so does every other sheet, unless its banner says that it is about an earlier moment.

import { all, find, on } from "../common/dom.js";
import { body, dialog, trail } from "./sheet.js";

const live = find("#live");

function standOnFoot() {
  if (!live.dataset.under) return;
  const height = `${find("#foot").offsetHeight}px`;
  for (const part of [dialog, find("#shade")]) part.style.setProperty("--foot", height);
}

const watcher = new ResizeObserver(standOnFoot);

/** @param {HTMLElement} element @param {string} name @param {string | null | undefined} value */
function set(element, name, value) {
  if (!value) element.removeAttribute(name);
  else if (value !== element.getAttribute(name)) element.setAttribute(name, value);
}

/** @param {boolean} open */
function arrange(open) {
  const shape = body.querySelector("[data-shape]")?.getAttribute("data-shape");
  const overStock = !shape && !body.querySelector("p.banner") && document.querySelector("#foot [data-stock]") !== null;
  set(dialog, "data-shape", shape);
  dialog.classList.toggle("over-stock", overStock);
  set(live, "data-under", open ? (shape ?? (overStock ? "sheet" : null)) : null);
  // The button in the dock that leads to the open board is lit.
  const board = open && shape === "board" ? trail[0] : undefined;
  for (const button of all("#dock [hx-get]")) {
    set(button, "aria-current", button.getAttribute("hx-get") === board ? "true" : null);
  }
  standOnFoot();
  watcher.observe(find("#foot"));
}

// A sheet is drawn just before it opens. Making room for it then saves laying it out twice.
on("companion:drawn", ({ detail }) => arrange(dialog.open || Boolean(detail.opened)));
new MutationObserver(() => arrange(dialog.open)).observe(dialog, { attributeFilter: ["open"] });
