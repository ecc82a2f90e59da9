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
/** @param {Element} map */
const cornersOf = (map) => pointsIn((map.querySelector("[data-corners]") ?? find("#art")).getAttribute("data-corners"));
/** @param {Element} map */
const turnOf = (map) => Number(find(".sky", map).dataset.fittingTurn) + 90 * quarterTurns;

/** The marks of the open card, or else of the first prompt. @param {Element} map */
function spotOn(map) {
  if (map.id !== "starmap") return null;
  const card = dialog.open && dialog.dataset.shape === "card";
  return (card ? dialog : document.querySelector("#asks .prompt:not([hidden])"))?.querySelector("[data-spot]") ?? null;
}

/** The map's size, less what an open card covers. @param {Element} map */
function roomIn(map) {
  const { top, right, width, height } = map.getBoundingClientRect();
  const covered = map.id === "starmap" && dialog.open && dialog.dataset.shape === "card";
  return {
    width,
    height: covered && dialog.offsetLeft < right - 1 ? Math.min(height, dialog.offsetTop - top) : height,
  };
}

/** @param {Element} map */
const wholeOf = (map) => fitted(turned(cornersOf(map), turnOf(map)), roomIn(map));

/** @param {Element} map @param {Camera} camera */
function show(map, camera) {
  const [svg, whole] = [find("svg", map), wholeOf(map)];
  const { width, height } = map.getBoundingClientRect();
  const box = [camera.x, camera.y, width / camera.scale, height / camera.scale].map((n) => n.toFixed(1)).join(" ");
  // Setting even the same box would lay the whole map out again.
  if (svg.getAttribute("viewBox") !== box) svg.setAttribute("viewBox", box);
  viewOf(map).camera = camera;
  const zoomed = camera.scale > whole.scale * 1.02;
  map.classList.toggle("zoomed", zoomed);
  // A map in a sheet borrows the page's pieces.
  for (const each of [map, ...all("#starmap")]) each.classList.toggle("close", camera.scale >= DETAILED);
  const tools = map.querySelector(".tools") ?? find("#happened");
  for (const button of all("[data-zoom]", tools)) button.hidden = !zoomed;
  for (const button of all("[data-turn]", tools)) button.hidden = zoomed;
}

/** Lets the eye follow from one view to the next. @param {Element} map @param {Camera} from @param {Camera} to */
function glide(map, from, to) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [x, y] = [(to.x - from.x) * from.scale, (to.y - from.y) * from.scale];
  const transform = [`translate(${x}px, ${y}px) scale(${from.scale / to.scale})`, "none"];
  find("svg", map).animate({ transform }, { duration: 160, easing: "ease-out" });
}

/** @param {Element} map @param {string} about @param {Point[]} points what it is about, if not the whole galaxy */
function cameraFor(map, about, points) {
  const [view, room, whole] = [viewOf(map), roomIn(map), wholeOf(map)];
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
  return was && was.scale > whole.scale * 0.9 && holds(was, turned(cornersOf(map), turnOf(map)), room) ? was : whole;
}

/** @param {Element} map */
function frame(map) {
  const [view, spot, turn] = [viewOf(map), spotOn(map), turnOf(map)];
  if (roomIn(map).height <= 0) return;
  const focus = (spot ?? map.querySelector(".sky"))?.getAttribute("data-focus") ?? "";
  const about = focus && `${Boolean(spot && dialog.contains(spot))} ${focus}`;
  for (const old of view.chosen.keys()) if (old && old !== about) view.chosen.delete(old);
  const was = view.camera;
  // Nothing moves under a finger.
  if (was && about !== view.about && fingersOn(map)) view.chosen.set(about, was);
  const camera = was && fingersOn(map) ? was : cameraFor(map, about, turned(pointsIn(focus), turn));
  const byCard = about !== view.about && [about, view.about].some((one) => one.startsWith("true"));
  view.about = about;
  find(".sky", map).style.setProperty("--turn", `${turn}deg`);
  const marks = map.querySelector("#spot");
  const drawn = (view.chosen.get(about) !== "whole" && spot?.innerHTML) || "";
  if (marks && marks.innerHTML !== drawn) marks.innerHTML = drawn;
  show(map, camera);
  if (was && byCard) glide(map, was, camera);
}

const sizes = new ResizeObserver(frameAll);

function frameAll() {
  const maps = all(dialog.open ? ".starmap" : "#live .starmap");
  maps.forEach(frame);
  for (const map of maps) if (!watched.has(map)) watch(map);
}

const watched = new WeakSet();

/** @param {HTMLElement} map */
function watch(map) {
  watched.add(map);
  sizes.observe(map);
  onGesture(map, (from, to, growth) => {
    const view = viewOf(map);
    const [was, whole] = [view.camera ?? wholeOf(map), wholeOf(map)];
    const scale = Math.min(Math.max(was.scale * growth, whole.scale), Math.max(3, whole.scale));
    const moved = { x: was.x + from.x / was.scale - to.x / scale, y: was.y + from.y / was.scale - to.y / scale, scale };
    const camera = scale > whole.scale ? limited(moved, turned(cornersOf(map), turnOf(map)), roomIn(map)) : whole;
    view.chosen.set(view.about, camera === whole ? "whole" : camera);
    show(map, camera);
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
  const sky = /** @type {SVGGElement | null} */ (hit(event, "#starmap > svg")?.querySelector(".sky") ?? null);
  if (!sky || hit(event, ".target")) return;
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(sky.getScreenCTM()?.inverse());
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
