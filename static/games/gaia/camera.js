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

/** With the middle of the view still inside these corners, which go clockwise. A box round them has empty corners.
 * @param {Camera} camera @param {Point[]} corners @param {Room} room */
export function limited({ x, y, scale }, corners, room) {
  const middle = { x: x + room.width / scale / 2, y: y + room.height / scale / 2 };
  corners.forEach((from, index) => {
    const to = corners[(index + 1) % corners.length];
    const outwards = { x: to.y - from.y, y: from.x - to.x };
    const beyond = Math.max(0, (middle.x - from.x) * outwards.x + (middle.y - from.y) * outwards.y);
    const share = beyond / (outwards.x ** 2 + outwards.y ** 2);
    middle.x -= share * outwards.x;
    middle.y -= share * outwards.y;
  });
  return centredOn(middle, scale, room);
}
