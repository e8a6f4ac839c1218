// Where a point lands: on a corner, square to the last point, on a wall, or on a round number. Alt turns it off.

/** @import {Plan, Point, Pointer} from "../core/types.js" */
import { pointsOf, rank } from "../core/edits.js";
import { distance, edges, nearestOn, tidy } from "../core/geometry.js";
import { state } from "../core/state.js";
import { cornerNear } from "../stage/drawing.js";
import { BLUE, GREEN, dot } from "../stage/pen.js";
import { toPixel, view } from "../stage/viewport.js";

/** How many pixels away a thing still draws the pointer to it. */
export const REACH = 9;

/** @typedef {{at: Point, isCaught: boolean}} Snapped */

/** The round length in metres that places are multiples of, at this zoom. */
export function roundStep() {
  const steps = state.feet ? [1, 3, 6, 12, 60].map((inches) => inches * 0.0254) : [0.01, 0.05, 0.1, 0.25, 0.5, 1];
  return steps.find((step) => step * view.scale >= 5) ?? steps[steps.length - 1];
}

/** @param {number} metres */
export const toRound = (metres) => Math.round(metres / roundStep()) * roundStep();

/**
 * The nearest stretch of a line that is `wanted`, within `reach` metres of its edge.
 * @param {Plan} plan
 * @param {Point} point
 * @param {number} reach
 * @param {(shape: import("../core/types.js").Shape) => boolean} wanted
 */
export function lineNear(plan, point, reach, wanted) {
  /** @type {{index: number, segment: number, ends: [Point, Point], at: Point, far: number} | null} */
  let best = null;
  for (const [index, shape] of (plan.shape ?? []).entries()) {
    if (!shape.line || !wanted(shape)) continue;
    for (const [segment, ends] of edges(shape.line).entries()) {
      const at = nearestOn(point, ...ends);
      const far = distance(point, at);
      // Of two that lie on each other, such as a wall and its door, the later is on top.
      if (far <= reach + (shape.width ?? 0) / 2 && (!best || far <= best.far + 0.2 * reach))
        best = { index, segment, ends, at, far };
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
  const building = (plan.shape ?? []).filter((shape) => shape.line && rank(plan, shape) === 0);
  const near = [...corners, ...building.flatMap(pointsOf)].filter(
    (point) => distance(point, at) <= reach && isFixed(point),
  );
  const corner = near.sort((one, other) => distance(one, at) - distance(other, at))[0] ?? cornerNear(at, reach * 0.6);
  if (corner) return { at: near.length > 0 ? corner : tidy(corner), isCaught: true };
  const square = [0, 1].map((axis) => from.find((point) => Math.abs(point[axis] - at[axis]) <= reach)?.[axis]);
  const base = from[0] ?? [0, 0];
  const place = /** @type {Point} */ (
    [0, 1].map((axis) => square[axis] ?? base[axis] + toRound(at[axis] - base[axis]))
  );
  const wall = lineNear(plan, at, reach, (shape) => rank(plan, shape) === 0 && pointsOf(shape).every(isFixed));
  return { at: tidy(wall ? nearestOn(place, ...wall.ends) : place), isCaught: wall !== null };
}

/** @param {CanvasRenderingContext2D} pen @param {Snapped | null} snapped */
export function drawSnap(pen, snapped) {
  if (snapped && state.cursor) dot(pen, toPixel(snapped.at), snapped.isCaught ? 6 : 4, snapped.isCaught ? GREEN : BLUE);
}
