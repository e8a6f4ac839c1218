// Where a point lands: on a corner, square to the last point, on a wall, or on a round number. Alt turns it off.

/** @import {Item, Plan, Point, Pointer, Ref} from "../core/types.js" */
import { rank } from "../core/edits.js";
import { distance, edges, nearestOn, tidy } from "../core/geometry.js";
import { halfWidth, itemsOf, pointsOf } from "../core/items.js";
import { isInFeet, state } from "../core/state.js";
import { cornerNear } from "../stage/drawing.js";
import { BLUE, GREEN, dot } from "../stage/pen.js";
import { toPixel, view } from "../stage/viewport.js";

/** How many pixels away a thing still draws the pointer to it. */
export const REACH = 9;

/** @typedef {{at: Point, isCaught: boolean}} Snapped */

/** The round length in metres that places are multiples of, at this zoom. */
export function roundStep() {
  const steps = isInFeet() ? [1, 3, 6, 12, 60].map((inches) => inches * 0.0254) : [0.01, 0.05, 0.1, 0.25, 0.5, 1];
  return steps.find((step) => step * view.scale >= 5) ?? steps[steps.length - 1];
}

/** @param {number} metres */
export const toRound = (metres) => Math.round(metres / roundStep()) * roundStep();

/**
 * The nearest stretch of a line that is `wanted`, within `reach` metres of its edge.
 * @param {Plan} plan
 * @param {Point} point
 * @param {number} reach
 * @param {(item: Item, part: string) => boolean} wanted
 */
export function lineNear(plan, point, reach, wanted) {
  /** @type {{ref: Ref, segment: number, ends: [Point, Point], at: Point, far: number, half: number} | null} */
  let best = null;
  for (const { ref, part, item } of itemsOf(plan)) {
    if (!item.line || !wanted(item, part)) continue;
    const half = halfWidth(part, item);
    for (const [segment, ends] of edges(item.line).entries()) {
      const at = nearestOn(point, ...ends);
      const far = distance(point, at);
      // Of two that lie on each other, such as a wall and its door, the later is on top.
      const isOnTop = best !== null && far <= best.far + 0.2 * reach;
      if (best ? isOnTop : far <= reach + half) best = { ref, segment, ends, at, far, half };
    }
  }
  return best;
}

/**
 * @param {Plan} plan
 * @param {Pointer} pointer
 * @param {{from?: Point[], corners?: Point[], without?: Point}} context The points to be square to, more corners to
 *   land on, and a corner that is being moved.
 * @returns {Snapped}
 */
export function snap(plan, { at, free }, { from = [], corners = [], without } = {}) {
  if (free) return { at: tidy(at), isCaught: false };
  const reach = REACH / view.scale;
  const isFixed = (/** @type {Point} */ point) => !without || distance(point, without) > 0;
  const isFirm = (/** @type {Item} */ item, /** @type {string} */ part) =>
    part === "shape" ? Boolean(item.line) && rank(plan, item) === 0 : !item.at;
  const firm = itemsOf(plan).filter(({ item, part }) => isFirm(item, part));
  const near = [...corners, ...firm.flatMap(({ item }) => pointsOf(item))].filter(
    (point) => distance(point, at) <= reach && isFixed(point),
  );
  const wall = lineNear(plan, at, reach, (item, part) => isFirm(item, part) && pointsOf(item).every(isFixed));
  // The drawing has the faces of a wall, and a line is to end on its middle.
  const drawn = wall ? null : cornerNear(at, reach * 0.6);
  const corner = near.sort((one, other) => distance(one, at) - distance(other, at))[0] ?? drawn;
  if (corner) return { at: near.length > 0 ? corner : tidy(corner), isCaught: true };
  const square = [0, 1].map((axis) => from.find((point) => Math.abs(point[axis] - at[axis]) <= reach)?.[axis]);
  const base = from[0] ?? [0, 0];
  const place = /** @type {Point} */ (
    [0, 1].map((axis) => square[axis] ?? base[axis] + toRound(at[axis] - base[axis]))
  );
  return { at: tidy(wall ? nearestOn(place, ...wall.ends) : place), isCaught: wall !== null };
}

/** @param {CanvasRenderingContext2D} pen @param {Snapped | null} snapped */
export function drawSnap(pen, snapped) {
  if (snapped && state.cursor) dot(pen, toPixel(snapped.at), snapped.isCaught ? 6 : 4, snapped.isCaught ? GREEN : BLUE);
}
