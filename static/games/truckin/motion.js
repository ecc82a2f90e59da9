// Shows a move as it happens: the freighter flies, and points go from the map to their player's tab.

import { all, on } from "../../js/common/dom.js";

const FLIGHT = 600;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

const look = () => ({
  places: all("#map .freighter").map((ship) => ship.getAttribute("transform")?.replace(/(\S+) (\S+)\)/, "$1px, $2px)")),
  points: all(".standings .points").map((figure) => Number(figure.textContent)),
});
let before = look();

/** @param {Element} element */
function over(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return `translate(${x + width / 2}px, ${y + height / 2}px)`;
}

/** @param {number} gain @param {Element} source @param {Element} tab */
function sendPoints(gain, source, tab) {
  const seal = Object.assign(document.createElement("b"), { className: "seal arriving", textContent: `+${gain}` });
  seal.setAttribute("aria-hidden", "true");
  const [from, to] = [over(source), over(tab)];
  document.body.append(seal);
  // It waits for the freighter, which is on its way to the sale.
  const frames = { transform: [`${from} scale(0)`, `${from} scale(0)`, `${from} scale(1.3)`, `${to} scale(0.6)`] };
  seal.animate(frames, 2 * FLIGHT).onfinish = () => seal.remove();
}

on("companion:drawn", ({ detail }) => {
  const [was, now] = [before, (before = look())];
  if (calm.matches || document.hidden || was.places.length !== now.places.length) return;
  const changed = detail.regions?.flatMap((name) => all(`#region-${name} > .route`)) ?? [];
  all("#map .freighter").forEach((ship, seat) => {
    const [from, to, gain] = [was.places[seat], now.places[seat], now.points[seat] - was.points[seat]];
    const route = from === to && changed.find((one) => one.classList.contains(`tone-seat-${seat}`));
    if (gain > 0) sendPoints(gain, route || ship, all(".standings .points")[seat]);
    if (from && to && from !== to) ship.animate({ transform: [from, to] }, { duration: FLIGHT, easing: "ease-in-out" });
  });
});
