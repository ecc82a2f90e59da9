// The setup page's map: tap a place, its sector, and the picture that looks like the tile on the table.

/** @typedef {{q: number, r: number}} Hex */
/** A sector has no `hexes`, and lies round its centre. A small tile has its planets on the first of them.
 * @typedef {Hex & {sector: string, turn: number, hexes: Hex[]}} Place */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [section, picture, shape] = [
  byId("map-setup"),
  byId("map-editor"),
  /** @type {HTMLDetailsElement} */ (byId("map-shape")),
];
const field = /** @type {HTMLInputElement} */ (section.querySelector("[name=map]"));

const keys = [.../** @type {NodeListOf<HTMLElement>} */ (section.querySelectorAll("[data-sector]"))];

/** @type {Place[]} */
const places = field.value.split(" ").map((text) => {
  const [sector, ...numbers] = text.split(",");
  const all = numbers.map((number) => Number(number) || 0);
  const hexes = all.length % 2 ? [] : all.flatMap((q, index) => (index % 2 ? [] : [{ q, r: all[index + 1] }]));
  return { sector, q: all[0], r: all[1], turn: hexes.length ? 0 : all[2], hexes };
});
let chosen = places.find((place) => !place.sector);
// The sectors and the turns share a place under the map, so that neither needs scrolling to.
let turning = false;

const centre = (/** @type {Hex} */ { q, r }) => [30 * q, Math.round(34.64 * (r + q / 2))];
/** @param {Place} one @param {Place} other */
const distance = (one, other) =>
  Math.max(...[one.q - other.q, one.r - other.r, one.q + one.r - other.q - other.r].map(Math.abs));

/** Where a further tile fits snugly, in the way that those on the table fit together. */
function freePlaces() {
  const sectors = places.filter((place) => !place.hexes.length);
  const mirrored = sectors.some((one) => sectors.some((other) => other.q - one.q === 3 && other.r - one.r === 2));
  /** @type {Place[]} */
  const found = [];
  for (const place of sectors) {
    let [q, r] = mirrored ? [3, 2] : [2, 3];
    for (let side = 0; side < 6; side += 1, [q, r] = [-r, q + r]) {
      const free = { sector: "", q: place.q + q, r: place.r + r, turn: 0, hexes: [] };
      if ([...sectors, ...found].every((other) => distance(free, other) > 4)) found.push(free);
    }
  }
  return found;
}

/** @param {string} name @param {Record<string, string>} attributes */
function element(name, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
  return made;
}

/** @param {Place} place */
function drawTile({ sector, turn, hexes, ...at }) {
  if (!hexes.length) {
    const href = sector ? `#sector-${sector}` : "#blank-tile";
    return element("use", { href, transform: `translate(${centre(at)}) rotate(${60 * turn})` });
  }
  const shows = keys.find((key) => key.dataset.sector === sector)?.dataset.shows?.split(" ") ?? [];
  const tile = element("g", {});
  for (const [index, hex] of hexes.entries()) {
    const [transform, shown] = [`translate(${centre(hex)})`, shows[index]];
    tile.append(element("use", { href: "#hex", class: "gap", transform }));
    if (shown)
      tile.append(element("use", { href: `#${shown}`, class: `planet tone-${shown.split("-")[1]}`, transform }));
    if (index < 2) continue;
    tile.appendChild(element("text", { class: "number", y: "6", transform })).textContent = sector;
  }
  return tile;
}

/** The same place with its tile lying in one of the six ways. @param {Place} place @param {number} way */
function lying(place, way) {
  if (!place.hexes.length) return { ...place, turn: way };
  const sorted = [...place.hexes].sort((one, other) => one.q - other.q || one.r - other.r);
  return { ...place, hexes: sorted.map((_, index) => sorted[(way + (way < 3 ? index : 2 * index)) % 3]) };
}

/** @param {Place} place */
function drawWays(place) {
  const shows = keys.find((key) => key.dataset.sector === place.sector)?.dataset.shows?.trim();
  const [xs, ys] = [0, 1].map((axis) => (place.hexes.length ? place.hexes : [place]).map((hex) => centre(hex)[axis]));
  const [x, y] = [xs, ys].map((values) => (Math.min(...values) + Math.max(...values)) / 2);
  const room = place.hexes.length ? 42 : 90;
  for (const [way, button] of [...byId("map-turns").querySelectorAll("button")].entries()) {
    // With one planet, the last three would look like the first.
    button.hidden = way > 2 && shows?.includes(" ") === false;
    button.firstElementChild?.setAttribute("viewBox", `${x - room} ${y - room} ${2 * room} ${2 * room}`);
    button.firstElementChild?.replaceChildren(drawTile(lying(place, way)));
  }
}

/** @param {Place} place @param {boolean} free */
function drawPlace(place, free) {
  const tile = drawTile(place);
  const name = place.sector ? `Sector ${place.sector}` : free ? "Add a place" : "Empty place";
  const attributes = {
    class: `place${free ? " free" : ""}${place === chosen ? " chosen" : ""}`,
    role: "button",
    tabindex: "0",
    "aria-label": `${name} at ${place.q}, ${place.r}`,
  };
  for (const [attribute, value] of Object.entries(attributes)) tile.setAttribute(attribute, value);
  const choose = () => {
    if (free) places.push(place);
    [chosen, turning] = [place, false];
    draw();
  };
  tile.addEventListener("click", choose);
  tile.addEventListener("keydown", ({ key }) => key === "Enter" && choose());
  return tile;
}

function draw() {
  const free = shape.open && places.filter((place) => !place.hexes.length).length < 10 ? freePlaces() : [];
  const [xs, ys] = [0, 1].map((axis) =>
    [...places, ...free].flatMap(({ hexes, ...at }) =>
      [-1, 1].flatMap((side) =>
        hexes.length ? hexes.map((hex) => centre(hex)[axis] + 22 * side) : centre(at)[axis] + 92 * side,
      ),
    ),
  );
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  picture.setAttribute("viewBox", `${left} ${top} ${Math.max(...xs) - left} ${Math.max(...ys) - top}`);
  // The chosen one comes last, so that its outline lies on top.
  const laid = [...places].sort((one, other) => Number(one === chosen) - Number(other === chosen));
  picture.replaceChildren(
    ...free.map((place) => drawPlace(place, true)),
    ...laid.map((place) => drawPlace(place, false)),
  );
  field.value = places
    .map(({ sector, q, r, turn, hexes }) => [sector, hexes.length ? hexes.map((hex) => [hex.q, hex.r]) : [q, r, turn]])
    .join(" ");
  field.dispatchEvent(new Event("input", { bubbles: true }));
  byId("map-sectors").hidden = !chosen || turning;
  byId("map-turns").hidden = !turning;
  byId("map-help").textContent = !chosen
    ? "Tap a tile to change it."
    : turning
      ? "Tap the picture that lies like yours."
      : "Which tile lies at the marked place?";
  if (chosen && turning) drawWays(chosen);
  for (const key of keys) {
    key.hidden = Number(key.dataset.size) !== chosen?.hexes.length;
    key.setAttribute("aria-pressed", String(key.dataset.sector === chosen?.sector));
    key.classList.toggle(
      "used",
      places.some((place) => place !== chosen && sameTile(place.sector, key.dataset.sector ?? "")),
    );
  }
}

const sameTile = (/** @type {string} */ one, /** @type {string} */ other) =>
  one.replace(/b$/, "") === other.replace(/b$/, "");

/** @param {Place} place @param {DOMStringMap} wish */
function change(place, wish) {
  if (!wish.nudge) turning = Boolean(wish.sector) && place.hexes.length !== 1;
  if (wish.sector) {
    for (const other of places) if (sameTile(other.sector, wish.sector)) other.sector = "";
    place.sector = wish.sector;
    if (!turning) chosen = places.find((other) => !other.sector);
  } else if (wish.lying) {
    Object.assign(place, lying(place, Number(wish.lying)));
    chosen = places.find((other) => !other.sector);
  } else if (wish.nudge) {
    const [q, r] = wish.nudge.split(",").map(Number);
    for (const hex of [place, ...place.hexes]) Object.assign(hex, { q: hex.q + q, r: hex.r + r });
  } else if ("remove" in wish && places.length > 1) {
    places.splice(places.indexOf(place), 1);
    chosen = places.find((other) => !other.sector);
  }
}

section.addEventListener("click", ({ target }) => {
  const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("button[type=button]"));
  if (!button) return;
  if ("mirror" in button.dataset) {
    for (const hex of places.flatMap((place) => [place, ...place.hexes])) hex.r = -hex.r - hex.q;
  } else if (chosen) change(chosen, button.dataset);
  draw();
});
shape.addEventListener("toggle", draw);
draw();
