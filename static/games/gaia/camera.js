// The geometry of looking at the map.

/** @typedef {{ x: number, y: number }} Point */
/** The point at the view's top left corner, and the pixels to a unit. @typedef {Point & { scale: number }} Camera */
/** In pixels. @typedef {{ width: number, height: number }} Room */

// A hex's radius, and a little.
const MARGIN = 23;

/** @param {string | null | undefined} text as in "0 0 30 17" @returns {Point[]} */
export function pointsIn(text) {
  const numbers = text ? text.split(" ").map(Number) : [];
  return numbers.flatMap((x, index) => (index % 2 ? [] : [{ x, y: numbers[index + 1] }]));
}

/** @param {Point[]} points @param {number} degrees */
export function turned(points, degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return points.map(({ x, y }) => ({ x: cos * x - sin * y, y: sin * x + cos * y }));
}

/** @param {Point[]} points */
function bounds(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  return { left, top, width: Math.max(...xs) + MARGIN - left, height: Math.max(...ys) + MARGIN - top };
}

/** @param {Point} point @param {number} scale @param {Room} room @returns {Camera} */
export const centredOn = ({ x, y }, scale, { width, height }) => ({
  x: x - width / scale / 2,
  y: y - height / scale / 2,
  scale,
});

/** As close as shows them all. @param {Point[]} points @param {Room} room */
export function fitted(points, room, closest = Infinity) {
  const { left, top, width, height } = bounds(points);
  const scale = Math.min(room.width / width, room.height / height, closest);
  return centredOn({ x: left + width / 2, y: top + height / 2 }, scale, room);
}

/** Whether all of them are in view. @param {Camera} camera @param {Point[]} points @param {Room} room */
export function holds({ x, y, scale }, points, room) {
  const [least, right, bottom] = [MARGIN / 2, x + room.width / scale, y + room.height / scale];
  return points.every((at) => Math.min(at.x - x, right - at.x, at.y - y, bottom - at.y) >= least);
}

/** With the middle of the view still inside the outline that these corners make. A box round it would have empty parts.
 * @param {Camera} camera @param {Point[]} corners @param {Room} room */
export function limited({ x, y, scale }, corners, room) {
  const { left, top, width, height } = bounds(corners);
  const centre = { x: left + width / 2, y: top + height / 2 };
  const away = { x: x + room.width / scale / 2 - centre.x, y: y + room.height / scale / 2 - centre.y };
  // For each side, how far the middle has gone from the centre towards it: 1 is on it.
  const shares = corners.map((from, index) => {
    const to = corners[(index + 1) % corners.length];
    const across = (/** @type {Point} */ way) => way.x * (to.y - from.y) - way.y * (to.x - from.x);
    return across(away) / across({ x: from.x - centre.x, y: from.y - centre.y });
  });
  const beyond = Math.max(1, ...shares);
  return centredOn({ x: centre.x + away.x / beyond, y: centre.y + away.y / beyond }, scale, room);
}
