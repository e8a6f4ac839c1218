// Adding, dragging and turning cameras.

/** @import {Camera, Cell, Plan, Point, Pointer, Table, Tool} from "../core/types.js" */
import { get, headingOf, ofModel, set, standing, withKeys } from "../core/edits.js";
import { bearing, distance, tidy } from "../core/geometry.js";
import { cellAt, centre, kindAt, nearestCell } from "../core/grid.js";
import { isShown, onShownFloor } from "../core/items.js";
import { commit, plan, state, tell, update } from "../core/state.js";
import { cameraRadius, knob } from "../stage/marks.js";
import { BLUE, dot } from "../stage/pen.js";
import { toPixel, view } from "../stage/viewport.js";
import { mountAt } from "./mounts.js";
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
 * `camera` at or near `point`, and a first heading there. On a grid there may be no floor within so many `pixels`,
 * and in a building 0 frees it from the walls.
 * @param {Plan} now
 * @param {number} index
 * @param {Camera} camera
 * @param {Point} point
 * @param {number} pixels
 */
function placed(now, index, camera, point, pixels) {
  const { grid } = state;
  if (!grid) {
    const { at, heading } = pixels > 0 ? mountAt(now, camera, point) : { at: tidy(point), heading: 0 };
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

/** Sets `keys` of one head, which may be the camera's only one. @param {Plan} now @param {number} index @param {number} head @param {Table} keys */
export function setHead(now, index, head, keys) {
  const path = ["camera", index, ...(now.camera?.[index].head ? ["head", head] : [])];
  return set(now, path, withKeys(get(now, path), keys));
}

/** Selects the camera, and gives what dragging it does to the plan. @param {Grip} grip */
export function dragCamera({ index, turns }) {
  update({ selection: { type: "camera", index }, head: 0 });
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
  const models = offeredModels(now);
  const model = models.includes(state.model) ? state.model : models[0];
  const bought = state.status === "proposed" && isForSale(now, model) && { name: nextName(now), status: "proposed" };
  return ofModel(now, { ...bought, ...onShownFloor(now), heading: 0 }, model);
}

/** @param {Plan} now @param {string} name */
const isForSale = (now, name) => get(now, ["model", name, "price"]) !== undefined;

/** The models that the tool places. A camera that is to be bought is of one that is for sale. @param {Plan} now */
export function offeredModels(now) {
  const all = Object.keys(now.model ?? {});
  const forSale = all.filter((name) => isForSale(now, name));
  return state.status === "proposed" && forSale.length > 0 ? forSale : all;
}

/** One more than any camera has, as the search names its own. @param {Plan} now */
function nextName({ camera = [] }) {
  const numbers = camera.map(({ name = "" }) => Number(/^C(\d+)$/.exec(name)?.[1] ?? 0));
  return `C${String(Math.max(camera.length, ...numbers) + 1).padStart(2, "0")}`;
}

/** @param {Pointer} pointer */
const reachOf = ({ free }) => (free && !state.grid ? 0 : 20);

/** @type {Tool} */
export const camera = {
  id: "camera",
  label: "Camera",
  key: "c",
  hint: "Click to add one, or drag to aim it as you add it. It slides along the walls, and Alt frees it.",
  offered: () => state.work?.format !== "jailbreak",
  hover(pointer) {
    const grip = cameraGrip(pointer);
    [ghost, camera.cursor] = grip
      ? [undefined, "move"]
      : [placed(plan(), -1, newCamera(plan()), pointer.at, reachOf(pointer))?.at, "crosshair"];
  },
  press(pointer) {
    const [now, grip] = [plan(), cameraGrip(pointer)];
    const [index, spot] = [now.camera?.length ?? 0, placed(now, -1, newCamera(now), pointer.at, reachOf(pointer))];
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
