// Adding, dragging and turning cameras.

/** @import {Camera, Cell, Plan, Point, Pointer, Tool} from "../core/types.js" */
import { hasPrices, headingOf, ofModel, set, standing } from "../core/edits.js";
import { bearing, distance, nearestOn, plus, tidy } from "../core/geometry.js";
import { cellAt, centre, kindAt, nearestCell } from "../core/grid.js";
import { STANDOFF, halfWidth, isShown, itemsOf, onShownFloor, pointsOf, sidesOf } from "../core/items.js";
import { commit, plan, state, tell, update } from "../core/state.js";
import { cameraRadius, knob } from "../stage/marks.js";
import { BLUE, dot } from "../stage/pen.js";
import { toPixel, view } from "../stage/viewport.js";
import { covers } from "./rooms.js";
import { REACH } from "./snap.js";

/** @typedef {{index: number, turns: boolean}} Grip */

/**
 * The camera under the pointer, or the selected one if its knob is.
 * @param {Pointer} pointer
 * @param {Plan} now
 * @returns {Grip | null}
 */
export function cameraGrip({ pixel }, now = plan()) {
  const { selection } = state;
  const cameras = state.sight?.cameras.slice(0, now.camera?.length ?? 0) ?? [];
  const held = selection?.type === "camera" ? selection.index : -1;
  if (cameras[held] && distance(knob(cameras[held]), pixel) <= REACH) return { index: held, turns: true };
  const index = cameras.findLastIndex(
    ({ at }, own) => isShown(now, now.camera?.[own] ?? {}) && distance(toPixel(at), pixel) <= cameraRadius() + 2,
  );
  return index < 0 ? null : { index, turns: false };
}

/**
 * The floor cell nearest to `point` that no camera but the one at `index` has.
 * @param {Plan} now
 * @param {number} index
 * @param {Point} point
 * @param {number} pixels
 */
function freeCell(now, index, point, pixels) {
  const { grid } = state;
  if (!grid) return null;
  const others = (now.camera ?? []).filter((_, other) => other !== index);
  const taken = new Set(others.map(({ at, row, col }) => String(at ? cellAt(grid, at) : [row, col])));
  const reach = Math.min(Math.ceil(pixels / view.scale / grid.cell_size), 30);
  return nearestCell(grid, point, reach, (cell) => kindAt(grid, cell) === "floor" && !taken.has(String(cell)));
}

/**
 * Where a camera goes for `point` in a building: on a pole or just off a wall within so many `pixels`, or else there.
 * @param {Plan} now
 * @param {Point} point
 * @param {number} pixels
 * @returns {{at: Point, heading: number}}
 */
function mountAt(now, point, pixels) {
  const reach = pixels / view.scale;
  const pole = itemsOf(now, ["pole"]).find(({ item }) => distance(pointsOf(item)[0], point) < reach);
  if (pole) return { at: pointsOf(pole.item)[0], heading: 0 };
  let [at, away] = [point, /** @type {Point} */ ([0, 0])];
  // Each side pushes it in turn, so in a corner it ends off both walls.
  for (const { part, item } of itemsOf(now, ["wall"])) {
    const gap = halfWidth(part, item) + STANDOFF;
    const feet = sidesOf(item).map((side) => nearestOn(point, ...side));
    const sides = sidesOf(item).filter((_, index) => distance(feet[index], point) < (pixels > 0 ? gap + reach : 0));
    for (const side of sides) {
      const foot = nearestOn(at, ...side);
      const isAtEnd = side.some((end) => distance(end, foot) < 1e-6);
      const far = distance(foot, at);
      if (far === 0 || (isAtEnd && far >= gap)) continue;
      const out = plus([0, 0], plus(at, foot, -1), (covers(item, at) ? -1 : 1) / far);
      [at, away] = [plus(foot, out, gap), plus(away, out)];
    }
  }
  return { at: tidy(at), heading: bearing([0, 0], away) };
}

/**
 * `camera` at or near `point`, and a first heading there. On a grid there may be no floor within so many `pixels`.
 * @param {Plan} now
 * @param {number} index
 * @param {Camera} camera
 * @param {Point} point
 * @param {number} pixels
 */
function placed(now, index, camera, point, pixels) {
  const { grid } = state;
  if (!grid) {
    const { at, heading } = mountAt(now, point, Math.min(pixels, REACH));
    return { at, heading, camera: { ...camera, at } };
  }
  const cell = freeCell(now, index, point, pixels);
  return cell && { at: centre(grid, cell), heading: awayFromWalls(cell), camera: standing(now, grid, camera, cell) };
}

/** @param {Plan} now @param {number} index @param {Point} point @param {number} pixels */
export function moveCamera(now, index, point, pixels) {
  const old = now.camera?.[index];
  const moved = old && placed(now, index, old, point, pixels)?.camera;
  return !moved || JSON.stringify(moved) === JSON.stringify(old) ? now : set(now, ["camera", index], moved);
}

/** @param {Plan} now @param {number} index @param {number} degrees @param {number} step */
export function turnCamera(now, index, degrees, step) {
  const old = now.camera?.[index];
  const unit = old?.type ? 90 : step;
  const heading = (((Math.round(degrees / unit) * unit) % 360) + 360) % 360;
  if (!old || headingOf(old) === heading) return now;
  if (!old.head) return set(now, ["camera", index, "heading"], heading);
  const turn = heading - (headingOf(old) ?? 0) + 360;
  const head = old.head.map((/** @type {Camera} */ one) => ({ ...one, heading: ((one.heading ?? 0) + turn) % 360 }));
  return set(now, ["camera", index, "head"], head);
}

/** Selects the camera, and gives what dragging it does to the plan. @param {Grip} grip */
export function dragCamera({ index, turns }) {
  update({ selection: { type: "camera", index } });
  return (/** @type {Pointer} */ { at, free }) => {
    const [now, { grid }] = [state.trial ?? plan(), state];
    const { at: own, row = 0, col = 0 } = now.camera?.[index] ?? {};
    const from = own ?? (grid && centre(grid, [row, col]));
    if (!turns || !from) return moveCamera(now, index, at, free && !grid ? 0 : 40);
    return turnCamera(now, index, bearing(from, at), free ? 1 : 5);
  };
}

/** A first heading for a new camera: away from the walls beside it. @param {Cell} cell */
function awayFromWalls([row, col]) {
  const { grid } = state;
  const open = (/** @type {number} */ down, /** @type {number} */ right) =>
    [1, 2, 3].filter((far) => grid && kindAt(grid, [row + far * down, col + far * right]) === "floor").length;
  return bearing([0, 0], [Math.sign(open(0, 1) - open(0, -1)), Math.sign(open(-1, 0) - open(1, 0))]);
}

/** @type {((pointer: Pointer) => Plan) | null} */
let dragging = null;
/** @type {Point | undefined} */
let ghost;

/** @param {Plan} now */
function newCamera(now) {
  if (state.work?.format === "cctv") return { type: Number(state.model) || 1, heading: 0 };
  const models = Object.keys(now.model ?? {});
  const model = models.includes(state.model) ? state.model : models[0];
  const status = state.status === "proposed" && hasPrices(now) && { status: "proposed" };
  return ofModel(now, { ...status, ...onShownFloor(now), heading: 0 }, model);
}

/** @type {Tool} */
export const camera = {
  id: "camera",
  label: "Camera",
  key: "c",
  hint: "Click to add a camera, or press and drag to aim it as you add it. Drag a camera to move it, and its knob to turn it.",
  offered: () => state.work?.format !== "jailbreak",
  hover(pointer) {
    const grip = cameraGrip(pointer);
    [ghost, camera.cursor] = grip ? [undefined, "move"] : [placed(plan(), -1, {}, pointer.at, 20)?.at, "crosshair"];
  },
  press(pointer) {
    const [now, grip] = [plan(), cameraGrip(pointer)];
    const [index, spot] = [now.camera?.length ?? 0, placed(now, -1, newCamera(now), pointer.at, 20)];
    ghost = undefined;
    if (!grip && spot) {
      const all = [...(now.camera ?? []), spot.camera];
      update({ trial: turnCamera({ ...now, camera: all }, index, spot.heading, state.grid ? 45 : 1) });
    }
    dragging = grip || spot ? dragCamera(grip ?? { index, turns: true }) : null;
    return dragging !== null;
  },
  drag: (pointer) => update({ trial: dragging?.(pointer) }),
  drop: () => commit(state.trial ?? plan()),
  click: () => (dragging ? commit(state.trial ?? plan()) : tell("A camera stands on floor, and there is none here.")),
  cancel() {
    const { selection } = state;
    if (selection?.type === "camera" && !plan().camera?.[selection.index]) update({ selection: null });
    return false;
  },
  draw(pen) {
    if (ghost && state.cursor) dot(pen, toPixel(ghost), cameraRadius(), `${BLUE}66`);
  },
};
