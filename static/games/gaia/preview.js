// While a sheet is open, the stock in the tray shows what its first move would change.

import { all, find, on } from "../../js/common/dom.js";

const sheet = /** @type {HTMLDialogElement} */ (find("#sheet"));

function showChange() {
  const source = sheet.open ? sheet.querySelector("[data-change]") : null;
  const change = JSON.parse(source?.getAttribute("data-change") ?? "{}");
  // A sheet about an earlier moment has a stock of its own.
  const meant = sheet.querySelector("[data-stock]") ?? document.querySelector("#foot [data-stock]");
  for (const stock of all("[data-stock]")) {
    const shown = stock === meant && stock.dataset.stock === source?.getAttribute("data-whose");
    for (const figure of all("[data-figure]", stock)) {
      const by = shown ? (change[figure.dataset.figure ?? ""] ?? 0) : 0;
      // A bowl that stays as it is keeps its tokens, but an income would be taken for a change.
      if (by || (shown && figure.closest(".goods"))) figure.dataset.by = by > 0 ? `+${by}` : by ? `−${-by}` : "";
      else delete figure.dataset.by;
    }
  }
}

// A sheet is drawn just before it opens.
on("companion:drawn", () => queueMicrotask(showChange));
sheet.addEventListener("close", showChange);
