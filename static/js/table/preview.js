// While a count is filled in, the server says what the totals and places would be.

import { on } from "../common/dom.js";
import { formTap } from "./forms.js";

let latest = 0;

async function preview() {
  const line = /** @type {HTMLElement | null} */ (document.querySelector("#sheet [data-preview]"));
  const form = line?.closest("form");
  if (!line || !form) return;
  const [turn, body] = [(latest += 1), JSON.stringify({ entries: formTap(form, null).entries })];
  const reply = await fetch(line.dataset.preview ?? "", { method: "POST", body }).catch(() => undefined);
  const drawn = reply?.ok ? await reply.text() : "";
  if (turn === latest) line.innerHTML = drawn;
}

on("input", preview);
