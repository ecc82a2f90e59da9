// Draws the regions of the screen that have changed. A region's HTML leaves those within it empty.

import { all, announce, find } from "../common/dom.js";
import { facts, page } from "./page.js";

/** Morphing keeps focus, scroll and what is ticked. @param {Element} target @param {string} html */
export function morph(target, html) {
  const svg = target instanceof SVGElement;
  const [text, swap] = svg ? [`<svg>${html}</svg>`, "innerMorph strip:true"] : [html, "innerMorph"];
  return htmx.swap({ sourceElement: target, target, text, swap });
}

/** @param {Update} update */
export async function draw(update) {
  const root = find("#table");
  const due = new Map(Object.entries(update.regions).map(([name, html]) => [`region-${name}`, html]));
  const before = new Map(all("[data-region]", root).map((region) => [region.id, region]));
  // In the order of the page, so that an outer region has made room for those within it.
  let region;
  while (due.size && (region = all("[data-region]", root).find(({ id }) => due.has(id)))) {
    await morph(region, due.get(region.id) ?? "");
    due.delete(region.id);
    for (const place of all("[data-region]", region)) {
      const known = before.get(place.id);
      if (known && known !== place) place.replaceWith(known);
    }
  }
  for (const [name, value] of Object.entries(update.facts)) if (facts[name] !== `${value}`) facts[name] = `${value}`;
  page.shown = "";
  announce("companion:drawn", { regions: Object.keys(update.regions) });
}
