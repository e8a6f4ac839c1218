// Points, lines and boxes on a plane.

/** @import {Box, Point} from "./types.js" */
import { rounded } from "./words.js";

/** @param {Point} one @param {Point} other */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
export const between = (from, to, share) => [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];

/** @param {Point} point @param {Point} step @param {number} times @returns {Point} */
export const plus = (point, step, times = 1) => [point[0] + step[0] * times, point[1] + step[1] * times];

/** To the millimetre. @param {Point} point @returns {Point} */
export const tidy = ([x, y]) => [rounded(x), rounded(y)];

/** Degrees clockwise from up. @param {Point} from @param {Point} to */
export const bearing = (from, to) => ((Math.atan2(to[0] - from[0], to[1] - from[1]) * 180) / Math.PI + 360) % 360;

/** The point of the segment that is nearest to `point`. @param {Point} point @param {Point} from @param {Point} to */
export function nearestOn(point, from, to) {
  const [across, up] = plus(to, from, -1);
  const along = ((point[0] - from[0]) * across + (point[1] - from[1]) * up) / (across * across + up * up || 1);
  return between(from, to, Math.min(Math.max(along, 0), 1));
}

/** @param {Point[]} points @param {boolean} isClosed @returns {[Point, Point][]} */
export function edges(points, isClosed = false) {
  const all = isClosed ? [...points, points[0]] : points;
  return all.slice(1).map((to, index) => [all[index], to]);
}

/** By the even-odd rule. @param {Point[]} corners @param {Point} point */
export function holds(corners, [x, y]) {
  const crosses = (/** @type {[Point, Point]} */ [from, to]) =>
    from[1] > y !== to[1] > y && x < between(from, to, (y - from[1]) / (to[1] - from[1]))[0];
  return edges(corners, true).filter(crosses).length % 2 === 1;
}

/** @param {Point[]} points @returns {Box} */
export function boxOf(points) {
  /** @type {Box} */
  const nothing = [Infinity, Infinity, -Infinity, -Infinity];
  return points.reduce(
    ([left, bottom, right, top], [x, y]) => [
      Math.min(left, x),
      Math.min(bottom, y),
      Math.max(right, x),
      Math.max(top, y),
    ],
    nothing,
  );
}

/** @param {Box} box @returns {Point[]} */
export const cornersOf = ([left, bottom, right, top]) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

/** The square metres within a ring. @param {Point[]} corners */
export function sizeOf(corners) {
  const local = corners.map((corner) => plus(corner, corners[0], -1));
  return Math.abs(edges(local, true).reduce((sum, [from, to]) => sum + from[0] * to[1] - from[1] * to[0], 0)) / 2;
}
