// Where a camera goes in a building: on a pole, along a wall, or where the pointer is.

/** @import {Camera, Item, Plan, Point} from "../core/types.js" */
import { bearing, between, distance, nearestOn, plus, tidy } from "../core/geometry.js";
import { covers, halfWidth, hanging, itemsOf, liesOn, pointsOf, sidesOf, standoff } from "../core/items.js";
import { view } from "../stage/viewport.js";
import { areaAt } from "./rooms.js";
import { REACH } from "./snap.js";

/** In pixels: the pointer may stray this far through a wall before the camera goes to its other side. */
const STRAY = 24;

/** Of the places on walls, only so many of the nearest are tried. */
const MOST_TRIED = 24;

/** @typedef {{item: Item, side: [Point, Point], gap: number}} Face A camera hangs `gap` metres off its `side`. */

/** @param {Plan} now @returns {Face[]} */
function facesOf(now) {
  const carries = (/** @type {{part: string, item: Item}} */ { part, item }) =>
    item.mount ?? (part === "wall" && (item.sight ?? "solid") === "solid");
  return itemsOf(now, ["wall", "obstacle"])
    .filter(carries)
    .flatMap(({ part, item }) =>
      sidesOf(item).map((side) => ({ item, side, gap: halfWidth(part, item) + standoff(now) })),
    );
}

/** The place on each side of `face` that is nearest to `point`, and the way out of the wall there. @param {Face} face @param {Point} point */
function placesOn({ side, gap }, point) {
  const span = distance(...side);
  const along = Math.min(
    Math.max(distance(side[0], nearestOn(point, ...side)), Math.min(gap, span / 2)),
    Math.max(span - gap, span / 2),
  );
  const [foot, [x, y]] = [between(...side, along / span), plus(side[1], side[0], -1)];
  return (span > 0 ? [1, -1] : []).map((sign) => {
    const out = plus([0, 0], [-y, x], sign / span);
    return { foot, out, at: plus(foot, out, gap) };
  });
}

/** Each wall that is too near pushes it in turn, so in a corner it ends off both. @param {Face[]} faces @param {Point} start */
function cleared(faces, start) {
  let [at, away] = [start, /** @type {Point} */ ([0, 0])];
  for (const { item, side, gap } of faces) {
    const foot = nearestOn(at, ...side);
    const far = distance(foot, at);
    if (far === 0 || far > gap + 1e-6) continue;
    const out = plus([0, 0], plus(at, foot, -1), (covers(item, at) ? -1 : 1) / far);
    [at, away] = [plus(foot, out, gap), plus(away, out)];
  }
  return { at: tidy(at), heading: Math.round(bearing([0, 0], away)) };
}

/** Whether `camera` may leave the walls for `point`. @param {Plan} now @param {Camera} camera @param {Point} point */
function isLoose(now, { at, status }, point) {
  const zones = itemsOf(now, ["zone"]).map(({ item }) => item);
  const isCeiling = (/** @type {Item} */ zone) => zone.mount || (zone.mounts ?? now.defaults?.mounts) === "ceiling";
  if (zones.some((zone) => covers(zone, point) && isCeiling(zone))) return true;
  const hangs = at && itemsOf(now, ["wall"]).some(({ item }) => liesOn(item, at, hanging(now)));
  return status !== "proposed" && !hangs;
}

/**
 * Where `camera` goes for the pointer at `point`, and the heading that looks into the room there. One that is on a
 * wall, or that is to be bought, stays on the walls unless cameras may hang from the ceiling.
 * @param {Plan} now
 * @param {Camera} camera
 * @param {Point} point
 * @returns {{at: Point, heading: number}}
 */
export function mountAt(now, camera, point) {
  const [faces, hasRooms] = [facesOf(now), itemsOf(now, ["zone"]).length > 0];
  const reach = isLoose(now, camera, point) ? (2 * REACH) / view.scale : Infinity;
  const isBehind = (/** @type {{foot: Point, out: Point}} */ { foot, out }) => {
    const [x, y] = plus(camera.at ?? point, foot, -1);
    return x * out[0] + y * out[1] < 0;
  };
  const onWalls = faces
    .flatMap((face) => placesOn(face, point))
    .map((place) => ({ ...place, far: distance(place.at, point) }))
    .filter(({ far, foot }) => Math.min(far, distance(foot, point)) <= reach)
    .map((place) => ({ ...place, far: place.far + (isBehind(place) ? STRAY / view.scale : 0) }))
    .sort((one, other) => one.far - other.far);
  const poles = itemsOf(now, ["pole"]).map(({ item }) => pointsOf(item)[0]);
  const [pole] = poles.sort((one, other) => distance(one, point) - distance(other, point));
  const isNearest =
    pole && distance(pole, point) <= Math.max(Math.min(reach, onWalls[0]?.far ?? reach), REACH / view.scale);
  if (isNearest) return { at: pole, heading: 0 };
  for (const place of onWalls.slice(0, MOST_TRIED)) {
    const found = cleared(faces, place.at);
    const room = areaAt(now, found.at, ["zone"])?.item;
    const isBarred = hasRooms && (!room || (reach === Infinity && ["hide", "mask"].includes(room.must)));
    if (!isBarred && !areaAt(now, found.at, ["wall"])) return found;
  }
  return { at: tidy(point), heading: 0 };
}
