// Remembers on this phone whether the map is enlarged.

import { on } from "../js/common/dom.js";
import { read, write } from "../js/common/storage.js";

const key = `enlarged:${document.body.dataset.base}`;
const box = () => /** @type {HTMLInputElement | null} */ (document.getElementById("enlarge"));

function restore() {
  const found = box();
  if (found) found.checked = read(key) ?? found.checked;
}

on("change", ({ target }) => target === box() && write(key, box()?.checked));
on("companion:drawn", restore);
restore();
