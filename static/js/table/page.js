// What the server has told this page: its addresses, and the facts of the screen that it shows.

import { find } from "../common/dom.js";

export const page = /** @type {Page} */ (document.body.dataset);
export const facts = /** @type {Facts} */ (find("#table").dataset);
/** @returns {string[]} */
export const names = () => JSON.parse(find("[data-names]").dataset.names ?? "");

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const line = find("#toast");
  (document.querySelector("dialog[open]") ?? document.body).append(line);
  line.textContent = text;
  line.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (line.hidden = true), 2500);
}
