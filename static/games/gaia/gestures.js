// Dragging and pinching a map.

/** @import { Point } from "./camera.js" */

// In pixels. A finger that has moved less is still a tap.
const SLOP = 10;
/** Where each finger is, and on which map. @type {Map<number, Point & { map: Element }>} */
const fingers = new Map();
let dragged = false;

/** @param {Element} map */
export const fingersOn = (map) => [...fingers.values()].some((finger) => finger.map === map);

/** The middle between the fingers, within the map, and how far they are apart. @param {Element} map */
function grip(map) {
  const [one, other = one] = fingers.values();
  const { left, top } = map.getBoundingClientRect();
  const spread = Math.hypot(one.x - other.x, one.y - other.y);
  return { x: (one.x + other.x) / 2 - left, y: (one.y + other.y) / 2 - top, spread };
}

/** @param {HTMLElement} map @param {(from: Point, to: Point, growth: number) => void} follow */
export function onGesture(map, follow) {
  map.addEventListener("pointerdown", ({ pointerId, clientX, clientY, button }) => {
    if (!button) fingers.set(pointerId, { x: clientX, y: clientY, map });
  });
  map.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
    const finger = fingers.get(pointerId);
    if (!finger || !(dragged ||= Math.hypot(x - finger.x, y - finger.y) > SLOP)) return;
    const from = grip(map);
    fingers.set(pointerId, { x, y, map });
    const to = grip(map);
    follow(from, to, from.spread ? to.spread / from.spread : 1);
  });
  // One finger on the whole galaxy scrolls the page. Two must not.
  map.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), { passive: false });
}

addEventListener("pointerdown", ({ isPrimary }) => isPrimary && fingers.clear(), true);
for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
  addEventListener(end, ({ pointerId }) => {
    fingers.delete(pointerId);
    // The click that ends a drag comes first.
    if (!fingers.size) setTimeout(() => (dragged = false));
  });
}
addEventListener("click", (event) => dragged && event.stopPropagation(), true);

// Chromium moves a touch to the control that it finds likeliest. It goes by bounding boxes, which on a map overlap,
// and so can pick the planet beside the one that was touched.
let touched = { x: 0, y: 0 };
addEventListener("pointerdown", ({ clientX: x, clientY: y }) => (touched = { x, y }), true);

/** @param {MouseEvent} event */
function keepToWhatWasTouched(event) {
  const isOnTarget = event.target instanceof Element && event.target.matches(".starmap .target");
  if (!isOnTarget || !event.detail || event.defaultPrevented) return;
  const meant = document.elementFromPoint(touched.x, touched.y);
  if (meant === event.target || !meant?.matches(".starmap .target")) return;
  event.stopImmediatePropagation();
  meant.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
}
addEventListener("click", keepToWhatWasTouched, true);
