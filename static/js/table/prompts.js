// Prompts that are put away, that are out of view, or that open their sheet by themselves.

import { all, find, on, onClick } from "../common/dom.js";
import { read, write } from "../common/storage.js";
import { page } from "./page.js";

const key = `away:${page.base}`;
/** Also holds "sleep" while the screen is to be kept on. @type {Set<string>} */
export const putAway = new Set(read(key));

export function hidePutAway() {
  for (const prompt of all("[data-key]")) prompt.hidden = putAway.has(prompt.dataset.key ?? "");
  for (const button of all("[data-recall]")) button.hidden = !document.querySelector("[data-key][hidden]");
}

/** @param {string} name */
export function togglePutAway(name = "") {
  if (!putAway.delete(name)) putAway.add(name);
  write(key, [...putAway].slice(-100));
  hidePutAway();
}

/** Whether one is above the view. A prompt may arrive while the page is scrolled down, and the page must not jump. */
export function pointAtPrompts() {
  const top = document.getElementById("scores")?.getBoundingClientRect().bottom ?? 0;
  const asks = scrollY ? all(".prompt:not([hidden]) .choices") : [];
  const above = asks.some((ask) => ask.getBoundingClientRect().bottom < Math.max(0, top) + 20);
  find("#above").hidden = !above;
  return above;
}

/** The sheets that prompts would open, by what tells each prompt from others. */
export const followUps = () =>
  new Map(all("[data-opens]:not([hidden])").map(({ id, dataset }) => [id + dataset.opens, dataset.opens ?? ""]));

on("companion:drawn", hidePutAway);
onClick("[data-dismiss]", (button) => togglePutAway(button.closest("[data-key]")?.getAttribute("data-key") ?? ""));
onClick("[data-recall]", () => {
  for (const prompt of all("[data-key][hidden]")) togglePutAway(prompt.dataset.key);
});
onClick("[data-recall], #above", () => scrollTo(0, 0));
addEventListener("scroll", pointAtPrompts);
