// The map on this phone, and drawing a federation on it.

import { all, on, onClick } from "../js/common/dom.js";
import "./gaia/preview.js";
import "./gaia/view.js";
// Named here too, so that they are fetched along with it.
import "../js/common/storage.js";
import "./gaia/camera.js";
import "./gaia/gestures.js";

/** @param {HTMLFormElement} form @returns {Set<string>} */
const chosenIn = (form) => new Set(JSON.parse(form.dataset.entry ?? "").hexes.map(String));

/** Shows the conversions that so many satellites need, and sends them ahead of the federation.
 * @param {HTMLFormElement} form @param {number} satellites */
function showPayment(form, satellites) {
  const payments = all("[data-pays]", form);
  const due = payments[satellites];
  for (const payment of payments) payment.hidden = payment !== (due ?? payments.at(-1));
  form.dataset.ahead = due?.dataset.pays ?? "[]";
}

/** Shows the hexes of a form's federation, and adds up the values that the server has given them.
 * @param {HTMLFormElement} form @param {Set<string>} chosen */
function showFederation(form, chosen) {
  const hexes = [...chosen].map((hex) => hex.split(",").map(Number));
  form.dataset.entry = JSON.stringify({ ...JSON.parse(form.dataset.entry ?? ""), hexes });
  const facts = /** @type {HTMLElement} */ (form.querySelector("[data-federation]")).dataset;
  let [power, satellites] = [Number(facts.held), 0];
  for (const hex of /** @type {NodeListOf<SVGElement>} */ (form.querySelectorAll("[data-hex]"))) {
    const joins = chosen.has(hex.dataset.hex ?? "");
    hex.setAttribute("aria-pressed", String(joins));
    if (joins && hex.dataset.power) power += Number(hex.dataset.power);
    if (joins && !hex.dataset.cluster) satellites += 1;
  }
  for (const option of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-hexes]"))) {
    const own = JSON.parse(option.dataset.hexes ?? "").map(String);
    option.setAttribute(
      "aria-pressed",
      String(own.length === chosen.size && own.every((/** @type {string} */ hex) => chosen.has(hex))),
    );
  }
  const [powerShown, satellitesShown] = form.querySelectorAll("output");
  [powerShown.value, satellitesShown.value] = [String(power), String(satellites)];
  showPayment(form, satellites);
  form.querySelector(".shelf")?.toggleAttribute("inert", !power);
  powerShown.className = power < Number(facts.needed) ? "bad" : "good";
}

/** @param {HTMLElement} control @param {HTMLFormElement} form */
function changeFederation({ dataset }, form) {
  if (dataset.hexes) return showFederation(form, new Set(JSON.parse(dataset.hexes).map(String)));
  const chosen = chosenIn(form);
  const leaves = chosen.has(dataset.hex ?? "");
  // Structures that touch are always in a federation together.
  for (const hex of dataset.cluster ? JSON.parse(dataset.cluster).map(String) : [dataset.hex]) {
    if (leaves) chosen.delete(hex);
    else chosen.add(hex);
  }
  showFederation(form, chosen);
}

/** The rules are on the server, which says what is wrong with the hexes as they now are. @param {HTMLFormElement} form */
async function judge(form) {
  const [asked, verdict] = [form.dataset.entry, /** @type {Element} */ (form.querySelector("[data-verdict]"))];
  const address = `${form.querySelector("[data-judge]")?.getAttribute("data-judge")}&drawn=${[...chosenIn(form)].join("+")}`;
  const text = await fetch(address).then(
    (reply) => reply.text(),
    () => "",
  );
  if (asked !== form.dataset.entry) return;
  verdict.textContent = new DOMParser().parseFromString(text, "text/html").querySelector("p.dim")?.textContent ?? "";
}

onClick("[data-hex], [data-hexes]", (control) => {
  const form = /** @type {HTMLFormElement} */ (control.closest("form"));
  changeFederation(control, form);
  form.dispatchEvent(new Event("input", { bubbles: true }));
  judge(form);
});

on("companion:drawn", ({ detail }) => {
  const form = detail.sheet?.querySelector("[data-federation]")?.closest("form");
  if (form) showFederation(form, chosenIn(form));
});
