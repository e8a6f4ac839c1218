// Selecting, moving and deleting.

/** @import {Grid, Plan, Point, Pointer, Selection, Shape, Tool} from "../core/types.js" */
import {
  grown,
  isZone,
  kindOf,
  moveCorners,
  moveShapes,
  pointsOf,
  rank,
  removeShapes,
  removeSymbol,
  renameModel,
  set,
} from "../core/edits.js";
import { boxOf, cornersOf, distance, holds, plus, tidy } from "../core/geometry.js";
import { cellAt, centre, meaningAt, region } from "../core/grid.js";
import { commit, plan, shownProposal, state, update } from "../core/state.js";
import { handles, highlight } from "../stage/marks.js";
import { trace } from "../stage/pen.js";
import { toPixel, view } from "../stage/viewport.js";
import { cameraGrip, dragCamera, moveCamera } from "./camera.js";
import { REACH, drawSnap, lineNear, snap, toRound } from "./snap.js";

/**
 * What lies under the pointer, the smallest and the topmost first.
 * @param {Grid} grid
 * @param {Pointer} pointer
 * @returns {Selection | null}
 */
function pick(grid, pointer) {
  const [now, { at }] = [plan(), pointer];
  const camera = cameraGrip(pointer);
  if (camera) return { type: "camera", index: camera.index };
  const line = lineNear(now, at, Math.max((REACH * 0.7) / view.scale, grid.cell_size / 2), () => true);
  if (line) return { type: "shapes", indices: [line.index], segment: line.segment };
  const [cell, shapes] = [cellAt(grid, at), now.shape ?? []];
  const meaning = meaningAt(grid, cell);
  const isPlain = (/** @type {Shape} */ shape) => [".", " "].includes(shape.symbol ?? "");
  const hasWalls = shapes.findIndex((shape) => !isPlain(shape));
  /** @type {ReturnType<typeof region> | undefined} */
  let room;
  const isHit = (/** @type {Shape} */ shape, /** @type {number} */ index) => {
    if (shape.symbol !== undefined && shape.symbol !== meaning?.symbol) return false;
    // The ground under the whole building is not in the way of a click on nothing.
    if (shape.area) return holds(shape.area, at) && !(isPlain(shape) && index < hasWalls);
    return shape.room !== undefined && (room ??= region(grid, cell)).has(cellAt(grid, shape.room));
  };
  const index = shapes.findLastIndex(isHit);
  if (index >= 0) return { type: "shapes", indices: [index] };
  return meaning && now.legend?.[meaning.symbol] ? { type: "symbol", symbol: meaning.symbol } : null;
}

const selectedShapes = () => (state.selection?.type === "shapes" ? state.selection.indices : []);

/** @param {Pointer} pointer */
function handleAt({ pixel }) {
  const [index, ...others] = selectedShapes();
  const shape = others.length === 0 ? plan().shape?.[index] : undefined;
  return shape && handles(shape).find((point) => distance(toPixel(point), pixel) <= REACH);
}

/** What a drag does to the plan. @type {((pointer: Pointer) => Plan | void) | null} */
let dragging = null;
/** @type {Point[]} */
let band = [];
/** @type {import("./snap.js").Snapped | null} */
let snapped = null;
/** @type {Selection | null} */
let hovered = null;

/** @param {Point} corner */
function dragCorner(corner) {
  const points = pointsOf(plan().shape?.[selectedShapes()[0]] ?? {});
  const from = points.filter((_, index) =>
    [points[index - 1], points[index + 1]].some((near) => near && distance(near, corner) === 0),
  );
  return (/** @type {Pointer} */ pointer) => {
    snapped = snap(plan(), pointer, { from, without: corner });
    return moveCorners(plan(), [[corner, snapped.at]]);
  };
}

/**
 * A stretch of a longer line pulls its neighbours along. Anything else moves whole.
 * @param {Point} step
 * @returns {Plan}
 */
function moved(step) {
  const { selection } = state;
  const [now, indices] = [plan(), selectedShapes()];
  const line = now.shape?.[indices[0]]?.line ?? [];
  if (selection?.type !== "shapes" || selection.segment === undefined || line.length <= 2)
    return moveShapes(now, indices, step);
  const ends = line.slice(selection.segment, selection.segment + 2);
  return moveCorners(
    now,
    ends.map((end) => [end, tidy(plus(end, step))]),
  );
}

/** @param {Pointer} start */
function dragShapes(start) {
  return (/** @type {Pointer} */ { at, free }) => {
    const step = plus(at, start.at, -1);
    const isSlight = (/** @type {number} */ axis) =>
      Math.abs(step[axis]) * view.scale < REACH && Math.abs(step[axis]) < Math.abs(step[1 - axis]);
    return moved(free ? step : /** @type {Point} */ ([0, 1].map((axis) => (isSlight(axis) ? 0 : toRound(step[axis])))));
  };
}

/** @param {Plan} next */
function commitMoved(next) {
  const points = selectedShapes().flatMap((index) => pointsOf(next.shape?.[index] ?? {}));
  commit(state.grid ? grown(next, state.grid, points) : next);
}

/** @type {Tool} */
export const select = {
  id: "select",
  label: "Select and move",
  key: "v",
  cursor: "default",
  hint: "Shift-drag selects many. Drag the floor to pan, and scroll to zoom.",
  hover(pointer) {
    hovered = state.grid && !shownProposal() ? pick(state.grid, pointer) : null;
    const pointed = shownProposal() && cameraGrip(pointer, shownProposal() ?? plan());
    update({ pointed: pointed?.index ?? null });
    const isGrip = !shownProposal() && (handleAt(pointer) || hovered?.type === "camera");
    select.cursor = isGrip ? "move" : hovered ? "pointer" : "default";
  },
  press(pointer) {
    if (!state.grid || shownProposal()) return false;
    const [corner, grip, hit] = [handleAt(pointer), cameraGrip(pointer), pick(state.grid, pointer)];
    const index = hit?.type === "shapes" ? hit.indices[0] : -1;
    const isHeld = selectedShapes().includes(index);
    hovered = null;
    if (pointer.shift && !grip) {
      dragging = ({ at }) => void (band = cornersOf(boxOf([pointer.at, at])));
    } else if (grip) {
      dragging = dragCamera(grip);
    } else if (corner) {
      dragging = dragCorner(corner);
    } else if (isHeld || plan().shape?.[index]?.line) {
      if (!isHeld || selectedShapes().length === 1) update({ selection: hit });
      dragging = dragShapes(pointer);
    }
    return dragging !== null;
  },
  drag(pointer) {
    update({ trial: dragging?.(pointer) ?? state.trial });
  },
  drop() {
    const isInBand = (/** @type {Shape} */ shape) => pointsOf(shape).every((point) => holds(band, point));
    if (state.trial) commitMoved(state.trial);
    else if (band.length > 0)
      selectShapes((plan().shape ?? []).flatMap((shape, index) => (isInBand(shape) ? [index] : [])));
    select.cancel?.();
  },
  click(pointer) {
    select.cancel?.();
    if (!state.grid || shownProposal() || (handleAt(pointer) && !pointer.shift)) return;
    const [hit, held] = [pick(state.grid, pointer), selectedShapes()];
    if (!pointer.shift || hit?.type !== "shapes") return update({ selection: hit });
    const [index] = hit.indices;
    selectShapes(held.includes(index) ? held.filter((other) => other !== index) : [...held, index]);
  },
  cancel() {
    [dragging, band, snapped, hovered] = [null, [], null, null];
    return false;
  },
  draw(pen) {
    const index = hovered?.type === "shapes" && state.cursor ? hovered.indices[0] : -1;
    const shape = plan()?.shape?.[index];
    if (shape && !shape.room && !selectedShapes().includes(index)) highlight(pen, shape, "#86bdf0");
    trace(pen, band, { width: 1, fill: "#2b86d31f", closed: true });
    drawSnap(pen, snapped);
  },
};

/** @param {number[]} indices */
function selectShapes(indices) {
  update({ selection: indices.length > 0 ? { type: "shapes", indices } : null });
}

export function deleteSelection() {
  const [{ selection }, now] = [state, plan()];
  const next =
    (selection?.type === "shapes" && removeShapes(now, selection.indices)) ||
    (selection?.type === "camera" && set(now, ["camera", selection.index], undefined)) ||
    (selection?.type === "symbol" && removeSymbol(now, selection.symbol)) ||
    (selection?.type === "model" && renameModel(now, selection.name));
  select.cancel?.();
  if (next) commit(next, { selection: null });
}

/** Moves the selection by so many cells. Says whether it is of a kind that moves. @param {Point} step */
export function nudge(step) {
  const { selection, grid, sight } = state;
  if (!grid) return false;
  const metres = plus([0, 0], step, grid.cell_size);
  if (selection?.type === "shapes") commitMoved(moved(metres));
  if (selection?.type !== "camera") return selection?.type === "shapes";
  const { at, row = 0, col = 0 } = plan().camera?.[selection.index] ?? {};
  if (sight) commit(moveCamera(plan(), selection.index, plus(at ?? centre(grid, [row, col]), metres), 0));
  return true;
}

/** Selects the camera or the shape after or before the selected one, and gives its place. @param {1 | -1} way */
export function selectNext(way) {
  const [{ selection, sight, grid }, shapes] = [state, plan().shape ?? []];
  const cameras = sight?.cameras ?? [];
  const total = cameras.length + shapes.length;
  const now =
    selection?.type === "camera"
      ? selection.index
      : selection?.type === "shapes"
        ? cameras.length + selection.indices[0]
        : -Math.max(way, 0);
  if (!grid || total === 0) return null;
  const index = (now + way + total) % total;
  update({
    selection:
      index < cameras.length ? { type: "camera", index } : { type: "shapes", indices: [index - cameras.length] },
  });
  return index < cameras.length ? centre(grid, cameras[index].cell) : pointsOf(shapes[index - cameras.length])[0];
}

/** What to call `shape`. @param {Plan} now @param {Shape} shape */
export function nameOf(now, shape) {
  if (shape.symbol === undefined) return shape.mount ? "Area of mounts" : "Area with no mounts";
  if (rank(now, shape) === 2) return "Person";
  const kind = isZone(now, shape.symbol) ? "zone" : (kindOf(now, shape.symbol) ?? "shape");
  return kind[0].toUpperCase() + kind.slice(1);
}
