// A calculator's page: each answer goes to the server, which has the rules, and into the address.

import { announce, find, on } from "../common/dom.js";
import { _ } from "../common/language.js";
import "../table/grid.js";

const form = /** @type {HTMLFormElement} */ (find("#calculator"));
let latest = "";

announce("companion:drawn", { sheet: form });

on("input", async () => {
  const address = (latest = `?${new URLSearchParams(/** @type {any} */ (new FormData(form)))}`);
  const text = await fetch(address).then(
    (reply) => reply.text(),
    () => "",
  );
  if (address !== latest) return;
  const reply = new DOMParser().parseFromString(text, "text/html");
  find("#total").textContent = reply.querySelector("#total")?.textContent ?? _("No connection");
  find("#parts").replaceChildren(...(reply.querySelector("#parts")?.children ?? []));
  history.replaceState(null, "", address);
});
