// What each map shows: all of it, the planet of an open card or a prompt, or wherever fingers have moved it.

import { all, find, hit, on, onClick } from "../../js/common/dom.js";
import { read, write } from "../../js/common/storage.js";
import { centredOn, fitted, holds, limited, pointsIn, turned } from "./camera.js";
import { fingersOn, onGesture } from "./gestures.js";

/** @import { Camera, Point } from "./camera.js" */
/** `about` names what the map was framed for. Fingers or the button overrule that for as long as it lasts.
 * @typedef {{ about: string, camera?: Camera, chosen: Map<string, Camera | "whole"> }} View */

// In pixels to a unit of the map: how close a planet is shown, and from where pieces show what is beneath them.
const [CLOSE, DETAILED] = [1.36, 1.05];
const TURN_KEY = `turn:${location.pathname}`;
const dialog = /** @type {HTMLDialogElement} */ (find("#sheet"));
/** @type {Record<"page" | "sheet", View>} */
const views = { page: { about: "", chosen: new Map() }, sheet: { about: "", chosen: new Map() } };
let quarterTurns = Number(read(TURN_KEY) ?? 0) / 90;

/** @param {Element} element */
const viewOf = (element) => views[dialog.contains(element) ? "sheet" : "page"];
const hasCard = () => dialog.open && dialog.dataset.shape === "card";

/** The marks of the open card, or else of the first prompt. @param {Element} map */
function spotOn(map) {
  if (map.id !== "starmap") return null;
  const holder = hasCard() ? dialog : document.querySelector("#asks .prompt:not([hidden])");
  return holder?.querySelector("[data-spot]") ?? null;
}

/** How the map lies, and its room: its size, less what an open card covers. @param {Element} map */
function measure(map) {
  const { top, right, width, height } = map.getBoundingClientRect();
  const covered = map.id === "starmap" && hasCard() && dialog.offsetLeft < right - 1;
  const room = { width, height: covered ? Math.min(height, dialog.offsetTop - top) : height };
  const turn = Number(find(".sky", map).dataset.fittingTurn) + 90 * quarterTurns;
  const corners = turned(
    pointsIn((map.querySelector("[data-corners]") ?? find("#art")).getAttribute("data-corners")),
    turn,
  );
  return { room, turn, corners, whole: fitted(corners, room) };
}

/** @param {Element} map */
const pictureOf = (map) => /** @type {SVGSVGElement} */ (map.querySelector("svg"));

/** @param {SVGSVGElement} picture @param {Camera} camera */
function transformFor({ viewBox: { baseVal: box } }, { x, y, scale }) {
  return `scale(${scale}) translate(${box.x - x}px, ${box.y - y}px)`;
}

/** The picture keeps its size and is only transformed. A new size or `viewBox` would lay out every piece again.
 * @param {Element} map @param {Camera} camera @param {Camera} whole */
function show(map, camera, whole) {
  const picture = pictureOf(map);
  const { width, height } = picture.viewBox.baseVal;
  Object.assign(picture.style, {
    width: `${width}px`,
    height: `${height}px`,
    transform: transformFor(picture, camera),
  });
  viewOf(map).camera = camera;
  const zoomed = camera.scale > whole.scale * 1.02;
  map.classList.toggle("zoomed", zoomed);
  // A map in a sheet borrows the page's pieces.
  for (const each of [map, ...all("#starmap")]) each.classList.toggle("close", camera.scale >= DETAILED);
  document.getElementById("starmap")?.classList.toggle("lent", dialog.contains(map));
  // A finished game's page has no buttons for a map.
  const tools = map.querySelector(".tools") ?? document.querySelector("#happened") ?? map;
  for (const button of all("[data-zoom]", tools)) button.hidden = !zoomed;
  for (const button of all("[data-turn]", tools)) button.hidden = zoomed;
}

/** Lets the eye follow from the last view to this one. @param {SVGSVGElement} picture @param {Camera} from */
function glide(picture, from) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const transform = [transformFor(picture, from), picture.style.transform];
  picture.animate({ transform }, { duration: 160, easing: "ease-out" });
}

/** @param {View} view @param {ReturnType<typeof measure>} measured
 * @param {string} about @param {Point[]} points what it is about, if not the whole galaxy */
function cameraFor(view, { room, corners, whole }, about, points) {
  const chosen = view.chosen.get(about);
  if (chosen && chosen !== "whole") return chosen;
  const close = Math.max(CLOSE, whole.scale);
  if (!chosen && points.length === 1) return centredOn(points[0], close, room);
  if (!chosen && points.length) {
    const framed = fitted(points, room, close);
    return framed.scale > whole.scale ? framed : whole;
  }
  // A line of text more or less under the map moves nothing.
  const was = view.about === about ? view.camera : undefined;
  return was && was.scale > whole.scale * 0.9 && holds(was, corners, room) ? was : whole;
}

/** @param {Element} map */
function frame(map) {
  const [view, spot, measured] = [viewOf(map), spotOn(map), measure(map)];
  if (measured.room.height <= 0) return;
  const focus = (spot ?? map.querySelector(".sky"))?.getAttribute("data-focus") ?? "";
  const about = focus && `${Boolean(spot && dialog.contains(spot))} ${focus}`;
  for (const old of view.chosen.keys()) if (old && old !== about) view.chosen.delete(old);
  const was = view.camera;
  // Nothing moves under a finger.
  const gripped = fingersOn(map) ? was : undefined;
  if (gripped && about !== view.about) view.chosen.set(about, gripped);
  const camera = gripped ?? cameraFor(view, measured, about, turned(pointsIn(focus), measured.turn));
  const byCard = about !== view.about && [about, view.about].some((one) => one.startsWith("true"));
  view.about = about;
  find(".sky", map).style.setProperty("--turn", `${measured.turn}deg`);
  const marks = map.querySelector("#spot");
  const drawn = (view.chosen.get(about) !== "whole" && spot?.innerHTML) || "";
  if (marks && marks.innerHTML !== drawn) marks.innerHTML = drawn;
  show(map, camera, measured.whole);
  if (was && byCard) glide(pictureOf(map), was);
}

const sizes = new ResizeObserver(frameAll);
const watched = new WeakSet();

/** Behind any sheet but a card, the page's map stays as it was. */
function frameAll() {
  const maps = dialog.open && !hasCard() ? all(".starmap", dialog) : all("#live .starmap");
  maps.forEach(frame);
  for (const map of maps) if (!watched.has(map)) watch(map);
}

/** @param {HTMLElement} map */
function watch(map) {
  watched.add(map);
  sizes.observe(map);
  onGesture(map, (from, to, growth) => {
    const [view, { room, corners, whole }] = [viewOf(map), measure(map)];
    const was = view.camera ?? whole;
    const scale = Math.min(Math.max(was.scale * growth, whole.scale), Math.max(3, whole.scale));
    const moved = { x: was.x + from.x / was.scale - to.x / scale, y: was.y + from.y / was.scale - to.y / scale, scale };
    const camera = scale > whole.scale ? limited(moved, corners, room) : whole;
    view.chosen.set(view.about, camera === whole ? "whole" : camera);
    show(map, camera, whole);
  });
}

onClick("[data-zoom]", (button) => {
  const view = viewOf(button);
  view.chosen.set(view.about, "whole");
  frameAll();
});

onClick("button[data-turn]", () => {
  quarterTurns = (quarterTurns + 1) % 4;
  write(TURN_KEY, 90 * quarterTurns);
  for (const view of Object.values(views)) {
    view.camera = undefined;
    for (const [about, chosen] of view.chosen) if (chosen !== "whole") view.chosen.delete(about);
  }
  frameAll();
});

// Each planet has the space round it. A tap beyond all of those goes to the nearest too.
on("click", (event) => {
  const [map, camera] = [hit(event, "#starmap"), views.page.camera];
  if (!map || !camera || hit(event, ".target, .tools")) return;
  const { left, top } = map.getBoundingClientRect();
  const [x, y] = [camera.x + (event.clientX - left) / camera.scale, camera.y + (event.clientY - top) / camera.scale];
  const [at] = turned([{ x, y }], -measure(map).turn);
  const away = (/** @type {Element} */ target) => {
    const [centre] = pointsIn(target.getAttribute("d")?.split("m")[0].slice(1));
    return Math.hypot(centre.x - at.x, centre.y - at.y);
  };
  const [nearest] = all("#region-targets [hx-get]").sort((one, other) => away(one) - away(other));
  nearest?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
});

// A sheet is drawn just before it opens. An update is framed at once, so that the page's guard sees what has moved.
on("companion:drawn", ({ detail }) => (detail.opened ? queueMicrotask(frameAll) : frameAll()));
dialog.addEventListener("close", () => {
  views.sheet = { about: "", chosen: new Map() };
  frameAll();
});
sizes.observe(dialog);
frameAll();
