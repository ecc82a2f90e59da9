// The pages away from a table.

import "../common/browser.js";
import "../common/explain.js";
import { all, hit, on, onClick } from "../common/dom.js";
import { locale, ngettext } from "../common/language.js";
import { keysFrom, read } from "../common/storage.js";
import "./faces.js";
import "./importing.js";
import "./offline-home.js";
import "./picture.js";
import "./posting.js";
import "./tonight.js";

function decorate() {
  for (const time of all("time")) {
    time.textContent = new Date(time.getAttribute("datetime") ?? "").toLocaleDateString(locale, {
      dateStyle: "medium",
    });
  }
  for (const note of all("[data-waiting-at]")) {
    const count = keysFrom(`tap:${note.dataset.waitingAt}:`).filter((key) => read(key)).length;
    note.hidden = !count;
    note.textContent = ngettext(
      "{count} tap is waiting on this phone. Open the table.",
      "{count} taps are waiting on this phone. Open the table.",
      count,
    );
  }
  document.querySelector("[data-look-here]")?.scrollIntoView({ block: "center" });
}

onClick("[data-print]", () => print());
onClick("input[inputmode=numeric]", (input) => /** @type {HTMLInputElement} */ (input).select());

on("click", (event) => {
  if (!hit(event, "[data-back]") || !document.referrer) return;
  event.preventDefault();
  history.back();
});

on("change", (event) => {
  const select = /** @type {HTMLSelectElement | null} */ (hit(event, "[data-goes]"));
  if (select) location.assign(select.value);
});

// Enter goes on to the next field, as a phone keyboard's key promises.
on("keydown", (event) => {
  const input = event.key === "Enter" && hit(event, "[data-setup] .labelled input");
  if (!input) return;
  event.preventDefault();
  const fields = all(".labelled :is(input, select), .go .primary");
  const next = fields.slice(fields.indexOf(input) + 1).find((field) => field.offsetParent);
  next?.focus();
});

// A name that is typed in one field shows at once wherever the page refers to it.
on("input", (event) => {
  const { name, value, dataset } = /** @type {HTMLInputElement} */ (event.target);
  for (const mention of all("[data-echo]")) if (mention.dataset.echo === name && value) mention.textContent = value;
  if ("refresh" in dataset) document.getElementById("refresh")?.click();
});

addEventListener("beforeprint", () => {
  for (const part of all("details")) part.setAttribute("open", "");
});
addEventListener("pageshow", (event) => event.persisted && decorate());
addEventListener("storage", decorate);
on("companion:drawn", decorate);
decorate();
