// What some browsers need on every page.

import "./downloads.js";

// iOS shows a button as pressed only on a page that listens for touches.
document.addEventListener("touchstart", () => {}, { passive: true });
// The styles show this message too, in a browser so old that it runs none of these scripts.
if (!("inert" in HTMLElement.prototype)) document.getElementById("too-old")?.classList.add("shown");
// htmx prefers this to DOMParser, and in Firefox 123 to 127 it throws.
Reflect.deleteProperty(Document, "parseHTMLUnsafe");
