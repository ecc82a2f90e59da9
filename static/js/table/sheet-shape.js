// A sheet that is a card or a board stands on the foot of the screen, which stays in view.

import { find, on } from "../common/dom.js";
import { body, dialog, trail } from "./sheet.js";

const watcher = new ResizeObserver(() => dialog.style.setProperty("--foot", `${find("#foot").offsetHeight}px`));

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
  if (shape) watcher.observe(find("#foot"));
  // A sheet is drawn just before it opens.
  queueMicrotask(markDock);
});
dialog.addEventListener("close", markDock);
