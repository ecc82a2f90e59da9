// Remembers on this phone whether the map is enlarged, and opens the sheet that the setup page leads to.

import { on } from "../js/common/dom.js";
import { read, write } from "../js/common/storage.js";
import "./truckin/motion.js";

const key = `enlarged:${document.body.dataset.base}`;
const box = () => /** @type {HTMLInputElement | null} */ (document.getElementById("enlarge"));

function restore() {
  const found = box();
  if (found) found.checked = read(key) ?? found.checked;
}

function openRules() {
  const button = document.getElementById("open-rules");
  if (!button || location.hash !== "#rules") return;
  history.replaceState(history.state, "", location.pathname);
  button.click();
}

on("companion:connection", openRules);
on("companion:drawn", openRules);
on("change", ({ target }) => target === box() && write(key, box()?.checked));
on("companion:drawn", restore);
restore();
