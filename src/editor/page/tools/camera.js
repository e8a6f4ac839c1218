// Adding, dragging and turning cameras.

/** @import {Cell, Plan, Point, Pointer, Tool} from "../core/types.js" */
import { set, standing } from "../core/edits.js";
import { bearing, distance } from "../core/geometry.js";
import { cellAt, centre, kindAt, nearestCell } from "../core/grid.js";
import { commit, plan, state, tell, update } from "../core/state.js";
import { cameraRadius, knob } from "../stage/marks.js";
import { BLUE, dot } from "../stage/pen.js";
import { toPixel, view } from "../stage/viewport.js";
import { REACH } from "./snap.js";

/** @typedef {{index: number, turns: boolean}} Grip */

/**
 * The camera under the pointer, or the selected one if its knob is.
 * @param {Pointer} pointer
 * @param {Plan} now
 * @returns {Grip | null}
 */
export function cameraGrip({ pixel }, now = plan()) {
  const { grid, selection } = state;
  const cameras = state.sight?.cameras.slice(0, now.camera?.length ?? 0) ?? [];
  if (!grid) return null;
  const held = selection?.type === "camera" ? selection.index : -1;
  if (cameras[held] && distance(knob(grid, cameras[held]), pixel) <= REACH) return { index: held, turns: true };
  const index = cameras.findLastIndex(
    ({ cell }) => distance(toPixel(centre(grid, cell)), pixel) <= cameraRadius(grid) + 2,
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
 * The plan is the same if there is no floor within so many `pixels`.
 * @param {Plan} now
 * @param {number} index
 * @param {Point} point
 * @param {number} pixels
 */
export function moveCamera(now, index, point, pixels) {
  const [cell, old] = [freeCell(now, index, point, pixels), now.camera?.[index]];
  if (!cell || !old || !state.grid) return now;
  const moved = standing(now, state.grid, old, cell);
  return JSON.stringify(moved) === JSON.stringify(old) ? now : set(now, ["camera", index], moved);
}

/** @param {Plan} now @param {number} index @param {number} degrees @param {number} step */
export function turnCamera(now, index, degrees, step) {
  const old = now.camera?.[index];
  const unit = old?.type ? 90 : step;
  const heading = (((Math.round(degrees / unit) * unit) % 360) + 360) % 360;
  return !old || old.heading === heading ? now : set(now, ["camera", index, "heading"], heading);
}

/** Selects the camera, and gives what dragging it does to the plan. @param {Grip} grip */
export function dragCamera({ index, turns }) {
  update({ selection: { type: "camera", index } });
  return (/** @type {Pointer} */ { at, free }) => {
    const [now, { grid }] = [state.trial ?? plan(), state];
    const { at: own, row = 0, col = 0 } = now.camera?.[index] ?? {};
    if (!turns || !grid) return moveCamera(now, index, at, 40);
    return turnCamera(now, index, bearing(own ?? centre(grid, [row, col]), at), free ? 1 : 5);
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
/** @type {Cell | null} */
let ghost = null;

/** @param {Plan} now */
function newCamera(now) {
  if (state.work?.format === "cctv") return { type: Number(state.model) || 1 };
  const models = Object.keys(now.model ?? {});
  const model = models.includes(state.model) ? state.model : models[0];
  return model === undefined ? {} : { model };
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
    [ghost, camera.cursor] = grip ? [null, "move"] : [freeCell(plan(), -1, pointer.at, 20), "crosshair"];
  },
  press(pointer) {
    const [now, grip, cell] = [plan(), cameraGrip(pointer), freeCell(plan(), -1, pointer.at, 20)];
    const index = now.camera?.length ?? 0;
    ghost = null;
    if (!grip && cell && state.grid) {
      const added = { ...standing(now, state.grid, newCamera(now), cell), heading: 0 };
      update({ trial: turnCamera({ ...now, camera: [...(now.camera ?? []), added] }, index, awayFromWalls(cell), 45) });
    }
    dragging = grip || cell ? dragCamera(grip ?? { index, turns: true }) : null;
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
    if (ghost && state.grid && state.cursor)
      dot(pen, toPixel(centre(state.grid, ghost)), cameraRadius(state.grid), `${BLUE}66`);
  },
};
