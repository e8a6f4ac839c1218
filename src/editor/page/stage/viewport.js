// Which part of the floor the window shows.

/** @import {Box, Point} from "../core/types.js" */
import { update } from "../core/state.js";

/** In pixels: what the tools, the chips and the status line cover at the left, the top, the right and the bottom. */
const MARGINS = [100, 64, 36, 64];

/** `x` and `y` are the metres at the top left pixel. A view that nobody has moved stays fitted to `fitted`. */
export const view = { x: 0, y: 0, scale: 20, width: 1, height: 1, fitted: /** @type {Box | null} */ (null) };

/** @param {Point} point @returns {Point} */
export const toPixel = ([x, y]) => [(x - view.x) * view.scale, (view.y - y) * view.scale];

/** @param {Point} pixel @returns {Point} */
export const toMetres = ([x, y]) => [view.x + x / view.scale, view.y - y / view.scale];

/** @param {Box} box */
export function fit(box) {
  const [left, bottom, right, top] = box;
  const [wide, tall] = [view.width - MARGINS[0] - MARGINS[2], view.height - MARGINS[1] - MARGINS[3]].map((side) =>
    Math.max(side, 50),
  );
  view.scale = Math.min(wide / (right - left), tall / (top - bottom));
  view.x = (left + right) / 2 - (MARGINS[0] + wide / 2) / view.scale;
  view.y = (bottom + top) / 2 + (MARGINS[1] + tall / 2) / view.scale;
  view.fitted = box;
  update();
}

/** Whether all of `box` is in sight, and fills most of the window one way. @param {Box} box */
export function suits([left, bottom, right, top]) {
  const [[x, y], [endX, endY]] = [toPixel([left, top]), toPixel([right, bottom])];
  return (
    x >= 0 &&
    y >= 0 &&
    endX <= view.width &&
    endY <= view.height &&
    Math.max((endX - x) / view.width, (endY - y) / view.height) > 0.7
  );
}

/** @param {Point} pixels */
export function pan([across, down]) {
  Object.assign(view, { x: view.x - across / view.scale, y: view.y + down / view.scale, fitted: null });
  update();
}

/** @param {number} factor @param {Point} pixel The place that stays where it is. */
export function zoom(factor, pixel = [view.width / 2, view.height / 2]) {
  const [x, y] = toMetres(pixel);
  const scale = Math.min(Math.max(view.scale * factor, 0.02), 5000);
  Object.assign(view, { scale, x: x - pixel[0] / scale, y: y + pixel[1] / scale, fitted: null });
  update();
}

/**
 * Brings `point` to the middle, with at least `scale` pixels to the metre.
 * @param {Point} point
 * @param {number} scale
 */
export function reveal(point, scale = 0) {
  zoom(Math.max(scale / view.scale, 1));
  const [x, y] = toPixel(point);
  pan([view.width / 2 - x, view.height / 2 - y]);
}

/** Pans only if `point` is out of sight. @param {Point} point */
export function keepInSight(point) {
  const [x, y] = toPixel(point);
  if (x < 20 || y < 20 || x > view.width - 20 || y > view.height - 20) reveal(point);
}
