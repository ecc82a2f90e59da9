// An app on the iOS home screen has no Back button, so a file that opened in its place would trap it.

import { hit, on } from "./dom.js";
import { _ } from "./language.js";

/** A name beyond ASCII comes encoded, and a plain one is quoted only if it needs it. @param {string} disposition */
function nameIn(disposition) {
  const encoded = /filename\*=UTF-8''([^;]+)/.exec(disposition)?.[1];
  return encoded ? decodeURIComponent(encoded) : /filename="?([^";]+)/.exec(disposition)?.[1];
}

/** @param {HTMLAnchorElement} link */
async function save(link) {
  const response = await fetch(link.href);
  if (!response.ok) throw new Error(response.statusText);
  const name = nameIn(response.headers.get("Content-Disposition") ?? "") ?? link.download;
  const blob = await response.blob();
  const files = [new File([blob], name, { type: blob.type })];
  if (navigator.canShare?.({ files })) await navigator.share({ files });
  else throw new Error("This file cannot be shared.");
}

on("click", (event) => {
  const link = /** @type {HTMLAnchorElement | null} */ (hit(event, "a[download]"));
  if (!link || !navigator.standalone) return;
  event.preventDefault();
  // A window of its own has a button that closes it. It must open during the tap, or it is blocked.
  if (!navigator.share || "unshared" in link.dataset) return open(link.href, "_blank");
  save(link).catch((error) => {
    if (error.name === "AbortError") return;
    link.dataset.unshared = "";
    if (!open(link.href, "_blank")) alert(_("The file could not be shared. Tap again to open it."));
  });
});
