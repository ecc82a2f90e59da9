// Everything explains itself. What does nothing else does so at a tap; after the question mark, everything does.

import { all, find, hit, on } from "./dom.js";

const CONTROLS = "button, a, summary, label, [role=button], [hx-get], [data-tap]";
// These work as ever, and end the asking.
const WAYS_OUT = "[data-close], [data-back], #shade, #explanation";
const MOST_SIGNS = 4;

const panel = find("#explanation");
let asking = false;

/** @param {Element} thing */
const nameOf = (thing) =>
  thing.getAttribute("data-says") ??
  thing.getAttribute("aria-label") ??
  (thing.matches(CONTROLS) ? (thing.querySelector(":scope > .unseen") ?? thing).textContent : "");

/** A line for each icon in it whose symbol says what it stands for. @param {Element} thing */
function signsIn(thing) {
  const icons = thing.matches(".icon") ? [thing] : all(".icon", thing);
  const byName = new Map(icons.map((icon) => [find("use", icon).getAttribute("href") ?? "", icon]));
  return [...byName].flatMap(([name, icon]) => {
    const says = document.querySelector(name)?.getAttribute("data-says");
    const line = document.createElement("li");
    line.append(icon.cloneNode(true), says ?? "");
    return says ? [line] : [];
  });
}

/** @param {Element} thing */
function explain(thing) {
  const [name, signs] = [nameOf(thing), signsIn(thing).slice(0, MOST_SIGNS)];
  if (!name && !signs.length) return;
  find("p", panel).textContent = name;
  find("ul", panel).replaceChildren(...signs);
  const { top, bottom } = thing.getBoundingClientRect();
  panel.classList.toggle("low", top < innerHeight - bottom);
  // An open sheet keeps the focus, and a screen reader, within itself.
  (document.querySelector("dialog[open]") ?? document.body).append(panel);
  panel.hidden = false;
}

/** @param {boolean} now */
function ask(now) {
  asking = now;
  panel.hidden = true;
  panel.classList.toggle("asking", now);
}

/** @param {Event} event */
const thingAt = (event) => hit(event, `[data-says], [role=img], ${CONTROLS}`) ?? hit(event, ".icon");

// A disabled button gets no click, and is the one that a player wonders about most.
on("pointerup", (event) => {
  const [thing, control] = [thingAt(event), hit(event, CONTROLS)];
  if (hit(event, WAYS_OUT)) return;
  if (!asking) panel.hidden = true;
  if (thing && (asking || !control || control.matches(":disabled"))) explain(thing);
});

/** @param {MouseEvent} event */
function onAnyClick(event) {
  const [thing, mark] = [thingAt(event), hit(event, "[data-explain]")];
  if (hit(event, WAYS_OUT) || !(asking || mark)) {
    if (asking || hit(event, WAYS_OUT)) ask(false);
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  if (mark) ask(!asking);
  if (asking && thing) explain(thing);
}

addEventListener("click", onAnyClick, true);
addEventListener("close", () => ask(false), true);
on("keydown", ({ key }) => key === "Escape" && ask(false));
