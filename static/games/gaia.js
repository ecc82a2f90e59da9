// The map on this phone: how it is turned and framed, and drawing a federation on it.

import { read, write } from "../js/common/storage.js";

// Room round a hex's centre, and round a sector's.
const [MARGIN, SECTOR] = [22, 86];
// A map shows at least this much, so that one mine does not fill the screen.
const LEAST = 210;
const TURN_KEY = `turn:${location.pathname}`;

let turn = Number(read(TURN_KEY) ?? 0);
/** The maps that show the whole galaxy: the page's, the sheet's, or both. */
const whole = new Set();

/** @param {Element} map */
const placeOf = (map) => (map.closest("dialog") ? "sheet" : "page");

/** @param {Element} map */
function frame(map) {
  const svg = /** @type {SVGSVGElement} */ (map.querySelector("svg"));
  const sky = /** @type {SVGElement} */ (map.querySelector(".sky"));
  const focus = whole.has(placeOf(map)) ? "" : map.querySelector("[data-focus]")?.getAttribute("data-focus");
  const centres = (map.querySelector("#art, #earlier") ?? document.getElementById("art"))?.getAttribute("data-centres");
  const numbers = (focus || centres || "0 0").split(" ").map(Number);
  const { a, b } = new DOMMatrix().rotate(turn);
  const turned = (/** @type {number} */ x, /** @type {number} */ y) => ({ x: a * x - b * y, y: b * x + a * y });
  const points = numbers.flatMap((x, index) => (index % 2 ? [] : [turned(x, numbers[index + 1])]));
  const margin = focus ? MARGIN : SECTOR;
  const span = (/** @type {number[]} */ values) => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const size = Math.max(LEAST, high - low + 2 * margin);
    return [(low + high - size) / 2, size];
  };
  const [[x, width], [y, height]] = [span(points.map((point) => point.x)), span(points.map((point) => point.y))];
  const box = `${x} ${y} ${width} ${height}`;
  // Setting even the same box would lay the whole map out again.
  if (svg.getAttribute("viewBox") !== box) svg.setAttribute("viewBox", box);
  sky.style.setProperty("--turn", `${turn}deg`);
  map.querySelector("[data-zoom]")?.setAttribute("aria-pressed", String(whole.has(placeOf(map))));
}

const frameAll = () => document.querySelectorAll(".starmap").forEach(frame);

/** @param {HTMLFormElement} form @returns {Set<string>} */
const chosenIn = (form) => new Set(JSON.parse(form.dataset.entry ?? "").hexes.map(String));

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

document.addEventListener("click", ({ target }) => {
  const control = /** @type {HTMLElement | null} */ (
    /** @type {Element} */ (target).closest("button[data-turn], [data-zoom], [data-hex], [data-hexes]")
  );
  const form = control?.closest("form");
  if (!control) return;
  if ("turn" in control.dataset) {
    turn = (turn + 90) % 360;
    write(TURN_KEY, turn);
  } else if ("zoom" in control.dataset) {
    if (!whole.delete(placeOf(control))) whole.add(placeOf(control));
  } else if (form) {
    changeFederation(control, form);
    form.dispatchEvent(new Event("input", { bubbles: true }));
    judge(form);
  }
  frameAll();
});

document.addEventListener("companion:drawn", (event) => {
  const form = /** @type {CustomEvent} */ (event).detail.sheet?.querySelector("[data-federation]")?.closest("form");
  if (form) showFederation(form, chosenIn(form));
  frameAll();
});
document.querySelector("dialog")?.addEventListener("close", () => whole.delete("sheet"));
frameAll();
