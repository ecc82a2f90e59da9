// The setup page's map: tap a place, its sector, and the picture that looks like the tile on the table.

/** @typedef {{sector: string, q: number, r: number, turn: number}} Place */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [section, picture, shape] = [
  byId("map-setup"),
  byId("map-editor"),
  /** @type {HTMLDetailsElement} */ (byId("map-shape")),
];
const field = /** @type {HTMLInputElement} */ (section.querySelector("[name=map]"));

/** @type {Place[]} */
const places = field.value.split(" ").map((text) => {
  const [sector, ...numbers] = text.split(",");
  const [q, r, turn] = numbers.map((number) => Number(number) || 0);
  return { sector, q, r, turn };
});
let chosen = places.find((place) => !place.sector);
// The sectors and the turns share a place under the map, so that neither needs scrolling to.
let turning = false;

const centre = (/** @type {Place} */ { q, r }) => [30 * q, Math.round(34.64 * (r + q / 2))];
/** @param {Place} one @param {Place} other */
const distance = (one, other) =>
  Math.max(...[one.q - other.q, one.r - other.r, one.q + one.r - other.q - other.r].map(Math.abs));

/** Where a further tile fits snugly, in the way that those on the table fit together. */
function freePlaces() {
  const mirrored = places.some((one) => places.some((other) => other.q - one.q === 3 && other.r - one.r === 2));
  /** @type {Place[]} */
  const found = [];
  for (const place of places) {
    let [q, r] = mirrored ? [3, 2] : [2, 3];
    for (let side = 0; side < 6; side += 1, [q, r] = [-r, q + r]) {
      const free = { sector: "", q: place.q + q, r: place.r + r, turn: 0 };
      if ([...places, ...found].every((other) => distance(free, other) > 4)) found.push(free);
    }
  }
  return found;
}

/** @param {Place} place @param {boolean} free */
function drawPlace(place, free) {
  const tile = document.createElementNS("http://www.w3.org/2000/svg", "use");
  const attributes = {
    href: place.sector ? `#sector-${place.sector}` : "#blank-tile",
    transform: `translate(${centre(place)}) rotate(${60 * place.turn})`,
    class: `place${free ? " free" : ""}${place === chosen ? " chosen" : ""}`,
    role: "button",
    tabindex: "0",
    "aria-label": `${place.sector ? `Sector ${place.sector}` : free ? "Add a place" : "Empty place"} at ${place.q}, ${place.r}`,
  };
  for (const [name, value] of Object.entries(attributes)) tile.setAttribute(name, value);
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
  const free = shape.open && places.length < 10 ? freePlaces() : [];
  const [xs, ys] = [0, 1].map((axis) => [...places, ...free].map((place) => centre(place)[axis]));
  const [left, top] = [Math.min(...xs) - 92, Math.min(...ys) - 92];
  picture.setAttribute("viewBox", `${left} ${top} ${Math.max(...xs) + 92 - left} ${Math.max(...ys) + 92 - top}`);
  // The chosen one comes last, so that its outline lies on top.
  const laid = [...places].sort((one, other) => Number(one === chosen) - Number(other === chosen));
  picture.replaceChildren(
    ...free.map((place) => drawPlace(place, true)),
    ...laid.map((place) => drawPlace(place, false)),
  );
  field.value = places.map(({ sector, q, r, turn }) => [sector, q, r, turn].join()).join(" ");
  field.dispatchEvent(new Event("input", { bubbles: true }));
  byId("map-sectors").hidden = !chosen || turning;
  byId("map-turns").hidden = !turning;
  byId("map-help").textContent = !chosen
    ? "Tap a tile to change it."
    : turning
      ? "Tap the picture that lies like yours."
      : "Which sector lies at the marked place?";
  for (const use of byId("map-turns").querySelectorAll("use")) use.setAttribute("href", `#sector-${chosen?.sector}`);
  for (const key of /** @type {NodeListOf<HTMLElement>} */ (section.querySelectorAll("[data-sector]"))) {
    key.setAttribute("aria-pressed", String(key.dataset.sector === chosen?.sector));
    key.classList.toggle(
      "used",
      places.some((place) => place !== chosen && sameTile(place.sector, key.dataset.sector ?? "")),
    );
  }
}

const sameTile = (/** @type {string} */ one, /** @type {string} */ other) => parseInt(one, 10) === parseInt(other, 10);

/** @param {Place} place @param {DOMStringMap} wish */
function change(place, wish) {
  if (!wish.nudge) turning = Boolean(wish.sector);
  if (wish.sector) {
    for (const other of places) if (sameTile(other.sector, wish.sector)) other.sector = "";
    place.sector = wish.sector;
  } else if (wish.lying) {
    place.turn = Number(wish.lying);
    chosen = places.find((other) => !other.sector);
  } else if (wish.nudge) {
    const [q, r] = wish.nudge.split(",").map(Number);
    Object.assign(place, { q: place.q + q, r: place.r + r });
  } else if ("remove" in wish && places.length > 1) {
    places.splice(places.indexOf(place), 1);
    chosen = places.find((other) => !other.sector);
  }
}

section.addEventListener("click", ({ target }) => {
  const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("button[type=button]"));
  if (!button) return;
  if ("mirror" in button.dataset) for (const place of places) place.r = -place.r - place.q;
  else if (chosen) change(chosen, button.dataset);
  draw();
});
shape.addEventListener("toggle", draw);
draw();
