// A sheet that is a card or a board stands on the foot of the screen, which stays in view.
// Where the tray holds a stock, so do the other sheets.

import { find, on } from "../common/dom.js";
import { body, dialog, trail } from "./sheet.js";

const watcher = new ResizeObserver(() => {
  const height = `${find("#foot").offsetHeight}px`;
  for (const part of [dialog, find("#shade")]) part.style.setProperty("--foot", height);
});

/** The button in the dock that leads to the open board is lit. */
function markDock() {
  const first = dialog.open && dialog.dataset.shape === "board" ? trail[0] : undefined;
  for (const button of document.querySelectorAll("#dock [hx-get]")) {
    if (button.getAttribute("hx-get") === first) button.setAttribute("aria-current", "true");
    else button.removeAttribute("aria-current");
  }
}

on("companion:drawn", () => {
  const shape = body.querySelector("[data-shape]")?.getAttribute("data-shape");
  if (!shape) delete dialog.dataset.shape;
  else if (shape !== dialog.dataset.shape) dialog.dataset.shape = shape;
  // A correction is about an earlier stock, and a grid of figures needs the whole height.
  const overStock = !shape && document.querySelector("#foot [data-stock]") && !body.querySelector("p.banner, .cells");
  dialog.classList.toggle("over-stock", Boolean(overStock));
  if (shape || overStock) watcher.observe(find("#foot"));
  // A sheet is drawn just before it opens.
  queueMicrotask(markDock);
});
dialog.addEventListener("close", markDock);
