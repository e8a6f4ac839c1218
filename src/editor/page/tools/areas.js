// Marking areas: floor, outside, zones, obstacles, and where no camera may go. A click takes a whole room.

/** @import {Cell, Grid, Plan, Point, Pointer, Shape, Tool} from "../core/types.js" */
import { attempt } from "../core/api.js";
import { addShape, addSymbol, freshName, isBuilding, isPainted, isZone, paint } from "../core/edits.js";
import { boxOf, cornersOf, distance, holds, tidy } from "../core/geometry.js";
import { cellAt, cellOf, centre, kindAt, meaningAt, region } from "../core/grid.js";
import { refTo } from "../core/items.js";
import { commit, isContest, plan, state, tell, update } from "../core/state.js";
import { shade } from "../stage/marks.js";
import { BLUE, GREEN, PURPLE, lengths, trace } from "../stage/pen.js";
import { add as addToBuilding, addRoom, addYard, named } from "./rooms.js";
import { drawSnap, snap } from "./snap.js";

const HOW = "Drag for a rectangle, or Shift-click the corners of any shape.";

/**
 * @param {Pick<Tool, "id" | "label" | "word" | "key" | "hint" | "offered">} about
 * @param {string} colour
 * @param {(where: Shape) => void} add Takes an `area` or a `room`.
 * @param {(grid: Grid, cell: Cell) => void} [fill] What a click does, if not adding the room.
 * @returns {Tool}
 */
function areaTool(about, colour, add, fill) {
  /** @type {Point[][]} */
  let [corners, box] = [[], []];
  /** @type {import("./snap.js").Snapped | null} */
  let end = null;
  /** @type {Point} */
  let pressed = [0, 0];
  /** @type {{grid: Grid, room: ReturnType<typeof region>, runs: number[]} | null} */
  let hovered = null;
  const follow = (/** @type {Pointer} */ pointer) =>
    (end = snap(plan(), pointer, {
      from: [...corners.slice(-1), ...corners.slice(0, 1)],
      corners: corners.slice(0, 1),
    })).at;
  /** @type {Tool} */
  const tool = {
    offered: () => !isContest() && !isBuilding(plan()),
    ...about,
    hint: `${about.hint} ${HOW}`,
    hover(pointer) {
      const { grid } = state;
      follow(pointer);
      if (!grid || pointer.shift || kindAt(grid, cellAt(grid, pointer.at)) !== (fill ? "outside" : "floor"))
        return void (hovered = null);
      if (hovered?.grid === grid && hovered.room.has(cellAt(grid, pointer.at))) return;
      const room = region(grid, cellAt(grid, pointer.at));
      hovered = { grid, room, runs: fill && room.wayOut.length > 0 ? [] : runsOf(room.cells) };
    },
    press: (pointer) => void (pressed = follow(pointer)),
    drag: (pointer) => void (box = corners.length > 0 ? [] : cornersOf(boxOf([pressed, follow(pointer)]))),
    drop(pointer) {
      const area = box;
      box = [];
      if (area.length === 0) tool.click?.(pointer);
      else if (distance(area[0], area[1]) > 0 && distance(area[1], area[2]) > 0) add({ area });
    },
    click(pointer) {
      const { grid } = state;
      if (pointer.shift || corners.length > 0) {
        const point = follow(pointer);
        if (corners.some((corner) => distance(corner, point) === 0)) tool.finish?.();
        else corners.push(point);
      } else if (!grid) {
        add({ room: pointer.at });
      } else if (fill) {
        fill(grid, cellAt(grid, pointer.at));
      } else if (kindAt(grid, cellAt(grid, pointer.at)) === "floor") {
        add({ room: tidy(centre(grid, cellAt(grid, pointer.at))) });
      } else {
        tell("There is no floor here. Click inside a room.");
      }
    },
    finish() {
      const area = corners;
      corners = [];
      if (area.length > 2) add({ area });
      return area.length > 0;
    },
    cancel() {
      const wasBegun = corners.length > 0;
      [corners, box, hovered] = [[], [], null];
      return wasBegun;
    },
    draw(pen) {
      const shown = corners.length > 0 && end ? [...corners, end.at] : box;
      if (shown.length === 0 && hovered?.grid === state.grid && state.cursor)
        shade(pen, hovered.grid, hovered.runs, `${colour}2e`);
      trace(pen, shown, { colour, fill: `${colour}2e`, closed: true });
      lengths(pen, shown === box ? box.slice(0, 3) : shown, 1);
      if (shown.length > 0) drawSnap(pen, end);
    },
  };
  return tool;
}

/** @param {number[]} cells */
function runsOf(cells) {
  /** @type {number[]} */
  const runs = [];
  for (const index of Int32Array.from(cells).sort()) {
    if (runs.length > 0 && runs[runs.length - 2] + runs[runs.length - 1] === index) runs[runs.length - 1]++;
    else runs.push(index, 1);
  }
  return runs;
}

/**
 * Makes floor of the outside that walls enclose at `cell`, or shows the way by which it is not enclosed.
 * @param {Grid} grid
 * @param {Cell} cell
 */
export function fillWithFloor(grid, cell) {
  if (kindAt(grid, cell) !== "outside")
    return tell("Click a closed room that has no floor yet, or drag over walls to clear them.");
  const part = region(grid, cell);
  if (part.wayOut.length > 0 || part.cells.length === 0) {
    update({ trail: part.wayOut });
    return tell("This is not closed: the dotted line gets out. Close the gap with a wall or a door, and click again.", {
      bad: true,
    });
  }
  if (plan().map === undefined) return tell("Drag a rectangle over it.");
  commit(
    paint(
      plan(),
      grid,
      part.cells.map((index) => cellOf(grid, index)),
      ".",
    ),
  );
}

/** The cells that an `area` or a `room` takes. @param {Grid} grid @param {Shape} shape */
function cellsOf(grid, { area = [], room, floor_only: isFloorOnly }) {
  if (room) return region(grid, cellAt(grid, room)).cells.map((index) => cellOf(grid, index));
  const [left, bottom, right, top] = boxOf(area);
  const [first, last] = [cellAt(grid, [left, top]), cellAt(grid, [right, bottom])];
  /** @type {Cell[]} */
  const cells = [];
  for (let row = Math.max(first[0], 0); row <= Math.min(last[0], grid.rows - 1); row++) {
    for (let col = Math.max(first[1], 0); col <= Math.min(last[1], grid.cols - 1); col++) cells.push([row, col]);
  }
  return cells.filter((cell) => holds(area, centre(grid, cell)) && (!isFloorOnly || kindAt(grid, cell) === "floor"));
}

/**
 * A zone hides the symbols of the map under it, so their people and mounts are put back over it.
 * @param {Plan} next
 * @param {Grid} grid
 * @param {Shape} where
 */
function withMapKept(next, grid, where) {
  const isDrawn = (/** @type {Point} */ point) =>
    next.shape?.some(({ line }) => line?.every((own) => distance(own, point) === 0));
  return (next.map === undefined ? [] : cellsOf(grid, where)).reduce((rest, cell) => {
    const [{ symbol = "", person = false } = {}, point] = [meaningAt(grid, cell), centre(grid, cell)];
    const mount = next.legend?.[symbol]?.mount;
    const kept = person ? { symbol, floor_only: true } : mount !== undefined && { mount };
    return kept && !isDrawn(point) ? addShape(rest, { ...kept, line: [point, point] })[0] : rest;
  }, next);
}

/** @param {Shape} shape */
function addArea(shape) {
  if (state.grid && shape.symbol && isPainted(plan()))
    return commit(paint(plan(), state.grid, cellsOf(state.grid, shape), shape.symbol));
  commit(addShape(plan(), shape)[0], { selection: null });
}

/** @param {Shape} where */
function addZone(where) {
  const [now, { grid }] = [plan(), state];
  const { room } = where;
  if (isBuilding(now))
    return room ? void attempt("Finding the room…", () => addRoom(room)) : addToBuilding("zone", named(now, where));
  const there = where.room && grid ? meaningAt(grid, cellAt(grid, where.room))?.symbol : undefined;
  // A click on a zone means that zone, not another on top of it.
  if (there && isZone(now, there) && !isZone(now, state.zone))
    return update({ selection: { type: "symbol", symbol: there } });
  const name = freshName(
    "zone",
    Object.values(now.legend ?? {}).map((entry) => entry.name),
  );
  const [listed, symbol] = isZone(now, state.zone) ? [now, state.zone] : addSymbol(now, { kind: "floor", name });
  const [next, index] = addShape(listed, { symbol, ...where, floor_only: true });
  commit(grid ? withMapKept(next, grid, where) : next, { selection: { type: "items", refs: [refTo("shape", index)] } });
}

export const floor = areaTool(
  {
    id: "floor",
    label: "Floor, or clear walls",
    word: "Floor",
    key: "f",
    hint: "Click a closed room to give it floor. An area clears all that is in it.",
  },
  BLUE,
  (where) => addArea({ symbol: ".", ...where }),
  fillWithFloor,
);

export const outside = areaTool(
  { id: "outside", label: "Outside", key: "o", hint: "Click a yard or a terrace to make it outside." },
  "#566270",
  (where) => addArea({ symbol: " ", ...where, floor_only: true }),
);

export const zone = areaTool(
  {
    id: "zone",
    label: "Zone",
    key: "z",
    hint: "Mark a till or an aisle, or click a room.",
    offered: () => !isContest(),
  },
  PURPLE,
  addZone,
);

export const unmount = areaTool(
  {
    id: "unmount",
    label: "No mounts here",
    word: "No mount",
    key: "n",
    hint: "Cameras may be added on the green dots. Click a room to keep them out.",
  },
  "#566270",
  (where) => addArea({ mount: false, ...where }),
);

export const obstacle = areaTool(
  {
    id: "obstacle",
    label: "Obstacle",
    key: "o",
    hint: "For shelves, counters and cars. Give it a height, and cameras look over it.",
    offered: () => isBuilding(plan()),
  },
  "#566270",
  (where) => (where.area ? addToBuilding("obstacle", where) : tell(HOW)),
);

export const outdoors = areaTool(
  {
    id: "outdoors",
    label: "Outdoor ground",
    key: "y",
    hint: "For a yard, a car park or a drive.",
    offered: () => isBuilding(plan()),
  },
  GREEN,
  ({ area }) => (area ? void attempt("Adding the ground…", () => addYard(area)) : tell(HOW)),
);
