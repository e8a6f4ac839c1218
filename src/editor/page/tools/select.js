// Selecting, moving and deleting.

/** @import {Grid, Item, Plan, Point, Pointer, Ref, Selection, Shape, Tool} from "../core/types.js" */
import { accept } from "../core/asking.js";
import { isZone, kindOf, rank, removeSymbol, set, usersOf } from "../core/edits.js";
import { between, boxOf, cornersOf, distance, holds, plus, tidy } from "../core/geometry.js";
import { cellAt, centre, meaningAt, region } from "../core/grid.js";
import {
  cornersInLine,
  isShown,
  itemAt,
  itemsOf,
  moveCorners,
  moveItems,
  pathOf,
  pointsOf,
  refTo,
  removeItems,
} from "../core/items.js";
import { commit, openProposal, plan, selectedRefs, shownProposal, state, tell, update } from "../core/state.js";
import { count } from "../core/words.js";
import { handles, highlight } from "../stage/marks.js";
import { trace } from "../stage/pen.js";
import { toPixel, view } from "../stage/viewport.js";
import { cameraGrip, dragCamera, moveCamera } from "./camera.js";
import { openingAt } from "./lines.js";
import { areaAt } from "./rooms.js";
import { REACH, drawSnap, lineNear, roundStep, snap, toRound } from "./snap.js";

/**
 * What lies under the pointer, the smallest and the topmost first.
 * @param {Pointer} pointer
 * @returns {Selection | null}
 */
function pick(pointer) {
  const [now, { at, pixel }, { grid }] = [plan(), pointer, state];
  const camera = cameraGrip(pointer);
  if (camera) return { type: "camera", index: camera.index };
  const spot = itemsOf(now).findLast(({ item }) => item.at && distance(toPixel(item.at), pixel) <= REACH);
  if (spot) return { type: "items", refs: [spot.ref] };
  const line = lineNear(now, at, Math.max((REACH * 0.7) / view.scale, (grid?.cell_size ?? 0) / 2), () => true);
  if (line) return { type: "items", refs: [line.ref], segment: line.segment };
  if (grid) return pickOnGrid(grid, at);
  const area = areaAt(now, at, ["wall", "obstacle"]) ?? areaAt(now, at, ["zone"]);
  return area ? { type: "items", refs: [area.ref] } : null;
}

/** @param {Grid} grid @param {Point} at @returns {Selection | null} */
function pickOnGrid(grid, at) {
  const [now, cell] = [plan(), cellAt(grid, at)];
  const meaning = meaningAt(grid, cell);
  /** @type {ReturnType<typeof region> | undefined} */
  let room;
  const isHit = (/** @type {Shape} */ shape) => {
    if (shape.symbol !== undefined && shape.symbol !== meaning?.symbol) return false;
    if (shape.area) return holds(shape.area, at);
    return shape.room !== undefined && (room ??= region(grid, cell)).has(cellAt(grid, shape.room));
  };
  const index = now.shape?.findLastIndex(isHit) ?? -1;
  if (index >= 0) return { type: "items", refs: [refTo("shape", index)] };
  return meaning && now.legend?.[meaning.symbol] ? { type: "symbol", symbol: meaning.symbol } : null;
}

/** @param {Pointer} pointer */
function handleAt({ pixel }) {
  const [ref, ...others] = selectedRefs();
  const item = others.length === 0 ? itemAt(plan(), ref) : undefined;
  return item && handles(item).find((point) => distance(toPixel(point), pixel) <= REACH);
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
  const points = pointsOf(itemAt(plan(), selectedRefs()[0]) ?? {});
  const from = points.filter((_, index) =>
    [points[index - 1], points[index + 1]].some((near) => near && distance(near, corner) === 0),
  );
  return (/** @type {Pointer} */ pointer) => {
    snapped = snap(plan(), pointer, { from, without: corner });
    return moveCorners(plan(), [[corner, snapped.at]]);
  };
}

/**
 * A stretch of wall pulls along what is joined to it, and a door or a window slides along the walls. A pole takes
 * its cameras. Anything else moves whole, and alone.
 * @param {Point} step
 * @param {boolean} isFree
 * @returns {Plan}
 */
function moved(step, isFree = false) {
  const [now, { selection }, refs] = [plan(), state, selectedRefs()];
  const [[part], line] = [pathOf(refs[0]), itemAt(now, refs[0])?.line];
  const segment = selection?.type === "items" ? selection.segment : undefined;
  const pole = part === "pole" && refs.length === 1 && itemAt(now, refs[0])?.at;
  if (pole) return moveCorners(now, [[pole, tidy(plus(pole, step))]]);
  if (!line || refs.length > 1) return moveItems(now, refs, step);
  if (["door", "window"].includes(part)) {
    const slid = !isFree && openingAt(plus(between(line[0], line[1], 0.5), step), distance(line[0], line[1]));
    return slid ? set(now, [...pathOf(refs[0]), "line"], slid) : moveItems(now, refs, step);
  }
  if (part !== "wall" && (segment === undefined || line.length <= 2)) return moveItems(now, refs, step);
  const ends = segment === undefined ? line : line.slice(segment, segment + 2);
  // A wall goes straight ahead, so that those that meet it keep their directions.
  const [x, y] = plus(ends[1], ends[0], -1);
  const isAhead = part === "wall" && ends.length === 2 && !isFree && (x !== 0 || y !== 0);
  const way = isAhead ? plus([0, 0], [-y, x], (step[1] * x - step[0] * y) / (x * x + y * y)) : step;
  return distance(way, [0, 0]) === 0
    ? now
    : moveCorners(
        now,
        (isAhead ? cornersInLine(now, ends) : ends).map((end) => [end, tidy(plus(end, way))]),
      );
}

/** @param {Pointer} start */
function dragItems(start) {
  return (/** @type {Pointer} */ { at, free }) => {
    const step = plus(at, start.at, -1);
    const isSlight = (/** @type {number} */ axis) =>
      Math.abs(step[axis]) * view.scale < REACH && Math.abs(step[axis]) < Math.abs(step[1 - axis]);
    const round = /** @type {Point} */ ([0, 1].map((axis) => (isSlight(axis) ? 0 : toRound(step[axis]))));
    return moved(free ? step : round, free);
  };
}

/** Whoever moves a camera of the proposal wants the rest of it. @param {Pointer} start */
function dragProposed(start) {
  const grip = openProposal() && cameraGrip(start, openProposal() ?? plan());
  if (!grip) return null;
  return (/** @type {Pointer} */ pointer) => {
    accept();
    update({ step: "cameras" });
    dragging = dragCamera(grip);
    return dragging(pointer);
  };
}

/** @type {Tool} */
export const select = {
  id: "select",
  label: "Select and move",
  key: "v",
  cursor: "default",
  hint: "Click a room or a door. Drag a wall or a camera. Scroll to zoom.",
  hover(pointer) {
    hovered = shownProposal() ? null : pick(pointer);
    const pointed = shownProposal() && cameraGrip(pointer, shownProposal() ?? plan());
    update({ pointed: pointed?.index ?? null });
    const isGrip = !shownProposal() && (handleAt(pointer) || hovered?.type === "camera");
    select.cursor = isGrip || pointed ? "move" : hovered ? "pointer" : "default";
  },
  press(pointer) {
    if (shownProposal()) return Boolean((dragging = dragProposed(pointer)));
    const [corner, grip, hit] = [handleAt(pointer), cameraGrip(pointer), pick(pointer)];
    const ref = hit?.type === "items" ? hit.refs[0] : "";
    const isHeld = selectedRefs().includes(ref);
    // A drag on a room that is not selected pans.
    const isLoose = ref && (itemAt(plan(), ref)?.line || !["zone", "shape"].includes(pathOf(ref)[0]));
    hovered = null;
    if (pointer.shift && !grip) {
      dragging = ({ at }) => void (band = cornersOf(boxOf([pointer.at, at])));
    } else if (grip) {
      dragging = dragCamera(grip);
    } else if (corner) {
      dragging = dragCorner(corner);
    } else if (isHeld || isLoose) {
      if (!isHeld || selectedRefs().length === 1) update({ selection: hit });
      dragging = dragItems(pointer);
    }
    return dragging !== null;
  },
  drag(pointer) {
    update({ trial: dragging?.(pointer) ?? state.trial });
  },
  drop() {
    const isInBand = (/** @type {{item: Item}} */ { item }) => pointsOf(item).every((point) => holds(band, point));
    if (state.trial) commit(state.trial);
    else if (band.length > 0)
      selectItems(
        itemsOf(plan())
          .filter(isInBand)
          .map(({ ref }) => ref),
      );
    select.cancel?.();
  },
  click(pointer) {
    select.cancel?.();
    if (shownProposal() || (handleAt(pointer) && !pointer.shift)) return;
    const [hit, held] = [pick(pointer), selectedRefs()];
    if (!pointer.shift || hit?.type !== "items") return update({ selection: hit });
    const [ref] = hit.refs;
    selectItems(held.includes(ref) ? held.filter((other) => other !== ref) : [...held, ref]);
  },
  cancel() {
    [dragging, band, snapped, hovered] = [null, [], null, null];
    return false;
  },
  draw(pen) {
    const ref = hovered?.type === "items" && state.cursor ? hovered.refs[0] : "";
    const item = itemAt(plan(), ref);
    if (item && !item.room && !selectedRefs().includes(ref)) highlight(pen, item, "#86bdf0");
    trace(pen, band, { width: 1, fill: "#2b86d31f", closed: true });
    drawSnap(pen, snapped);
  },
};

/** @param {Ref[]} refs */
function selectItems(refs) {
  update({ selection: refs.length > 0 ? { type: "items", refs } : null });
}

export function deleteSelection() {
  const [{ selection }, now] = [state, plan()];
  // Its cameras would have no price and the default lens, and a zone that names it would take any camera.
  const users = selection?.type === "model" ? usersOf(now, selection.name) : [];
  const cameras = users.filter((user) => user.model).length;
  if (cameras > 0) return tell(`This model has ${count(cameras, "camera")}. Change or delete them first.`);
  if (users.length > 0) return tell(`${users[0].name ?? "A zone or a door"} counts on this model. Change that first.`);
  const next =
    (selection?.type === "items" && removeItems(now, selection.refs)) ||
    (selection?.type === "camera" && set(now, ["camera", selection.index], undefined)) ||
    (selection?.type === "symbol" && removeSymbol(now, selection.symbol)) ||
    (selection?.type === "model" && set(now, ["model", selection.name], undefined));
  select.cancel?.();
  if (next) commit(next, { selection: null });
}

/** Moves the selection by so many cells or round steps. Says whether it is of a kind that moves. @param {Point} step */
export function nudge(step) {
  const { selection, grid } = state;
  const metres = plus([0, 0], step, grid?.cell_size ?? roundStep());
  if (selection?.type === "items") commit(moved(metres, true));
  if (selection?.type !== "camera") return selection?.type === "items";
  const { at, row = 0, col = 0 } = plan().camera?.[selection.index] ?? {};
  const from = at ?? (grid && centre(grid, [row, col]));
  if (from) commit(moveCamera(plan(), selection.index, plus(from, metres), grid ? 0 : REACH));
  return true;
}

/** Selects the camera or the item after or before the selected one, and gives its place. @param {1 | -1} way */
export function selectNext(way) {
  const [now, { selection, sight }] = [plan(), state];
  /** @type {{selection: Selection, at: Point}[]} */
  const all = [];
  sight?.cameras.forEach(({ at }, index) => {
    if (isShown(now, now.camera?.[index] ?? {})) all.push({ selection: { type: "camera", index }, at });
  });
  itemsOf(now).forEach(({ ref, item }) =>
    all.push({ selection: { type: "items", refs: [ref] }, at: pointsOf(item)[0] }),
  );
  const key = (/** @type {any} */ one) => one?.index ?? one?.refs?.[0];
  const place = all.findIndex((one) => key(one.selection) === key(selection));
  const next = all.at(place < 0 ? Math.min(way, 0) : (place + way) % all.length);
  if (next) update({ selection: next.selection });
  return next?.at;
}

/** What to call `shape`. @param {Plan} now @param {Shape} shape */
export function nameOf(now, shape) {
  if (shape.symbol === undefined) return shape.mount ? "Area of mounts" : "Area with no mounts";
  if (rank(now, shape) === 2) return "Person";
  const kind = isZone(now, shape.symbol) ? "zone" : (kindOf(now, shape.symbol) ?? "shape");
  return kind[0].toUpperCase() + kind.slice(1);
}
