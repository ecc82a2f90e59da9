// A group's open page offers a table that another phone has started since.

import { all } from "../common/dom.js";

const EVERY = 3000;

/** @param {HTMLElement} place */
async function look(place) {
  const response = document.hidden ? undefined : await fetch(place.dataset.tonight ?? "").catch(() => undefined);
  if (response?.status === 404) return;
  const text = response?.ok ? await response.text().catch(() => "") : "";
  const offer = new DOMParser().parseFromString(text, "text/html").querySelector("a[data-play]");
  const shown = all("[data-play]").map((link) => link.dataset.play);
  if (offer && !shown.includes(offer.getAttribute("data-play") ?? "")) {
    // A finger may be on its way to what was there before.
    place.inert = true;
    place.replaceChildren(offer);
    setTimeout(() => (place.inert = false), 600);
  }
  setTimeout(look, EVERY, place);
}

for (const place of all("[data-tonight]")) setTimeout(look, EVERY, place);
