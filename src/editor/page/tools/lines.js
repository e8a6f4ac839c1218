// Drawing walls, glass and doors.

/** @import {Cell, Grid, Point, Pointer, Shape, Tool} from "../core/types.js" */
import { addGround, addShape, grown, kindOf } from "../core/edits.js";
import { between, distance, edges, plus, tidy } from "../core/geometry.js";
import { cellAt, centre, kindAt, nearestCell } from "../core/grid.js";
import { commit, isContest, plan, state, tell, update } from "../core/state.js";
import { parseLength, unit } from "../core/words.js";
import { COLOURS, lengths, tag, trace } from "../stage/pen.js";
import { toPixel, view } from "../stage/viewport.js";
import { REACH, drawSnap, lineNear, snap } from "./snap.js";

/** In metres. */
const DOOR_WIDTH = 0.9;

/** @param {Shape & {line: Point[]}} shape */
function addLine(shape) {
  const [{ grid }, { line }] = [state, shape];
  if (!grid) return;
  let [next] = addShape(grown(plan(), grid, line), shape);
  // A ring of walls that is drawn on the outside gets its floor at once.
  const isRing = line.length > 3 && distance(line[0], line[line.length - 1]) === 0;
  const isOutside = (/** @type {[Point, Point]} */ ends) =>
    kindAt(grid, cellAt(grid, between(...ends, 0.5))) !== "floor";
  if (isRing && next.map === undefined && edges(line).every(isOutside)) next = addGround(next, line.slice(1));
  commit(next, { selection: null });
}

/** @param {"wall" | "glass"} kind @param {string} symbol @param {string} key @returns {Tool} */
function lineTool(kind, symbol, key) {
  /** @type {Point[]} */
  let points = [];
  /** @type {import("./snap.js").Snapped | null} */
  let end = null;
  /** @type {Point} */
  let pressed = [0, 0];
  let typed = "";
  const follow = (/** @type {Pointer} */ pointer) =>
    (end = snap(plan(), pointer, { from: [...points.slice(-1), ...points.slice(0, 1)], corners: points.slice(0, 1) }))
      .at;
  const add = (/** @type {Point} */ point) => {
    typed = "";
    if (points.length > 0 && distance(point, points[points.length - 1]) === 0) return void tool.finish?.();
    points.push(point);
    if (points.length > 2 && distance(point, points[0]) === 0) tool.finish?.();
  };
  /** @type {Tool} */
  const tool = {
    id: kind,
    label: kind === "wall" ? "Wall" : "Glass or furniture",
    key,
    hint: "Click each corner, and double-click to end; or drag one stretch. Type a length for an exact one. Alt stops snapping.",
    offered: () => !isContest(),
    hover: follow,
    press: (pointer) => void (pressed = follow(pointer)),
    drag(pointer) {
      if (points.length === 0) points = [pressed];
      follow(pointer);
    },
    drop(pointer) {
      const isOneStretch = points.length === 1 && points[0] === pressed;
      add(follow(pointer));
      if (isOneStretch) tool.finish?.();
    },
    click: (pointer) => add(follow(pointer)),
    finish() {
      const line = points;
      [points, typed] = [[], ""];
      if (line.length > 1) addLine({ symbol, line });
      update();
      return line.length > 0;
    },
    typed(pressedKey) {
      const last = points.at(-1);
      if (!last || !end) return false;
      if (pressedKey === "Backspace") {
        [points, typed] = typed ? [points, typed.slice(0, -1)] : [points.slice(0, -1), ""];
      } else if (pressedKey === "Enter" && typed) {
        const [metres, far] = [parseLength(typed), distance(last, end.at)];
        if (metres > 0 && far > 0) add(tidy(between(last, end.at, metres / far)));
        else tell("Point the way that it goes, and type a length such as 3.5.");
      } else if (typed ? /^[\d.,'"a-z]$/.test(pressedKey) : /^[\d.]$/.test(pressedKey)) {
        typed += pressedKey;
      } else {
        return false;
      }
      return true;
    },
    // What was clicked stays, and only the stretch that follows the pointer is given up.
    cancel: () => Boolean(tool.finish?.()),
    draw(pen) {
      const line = end && points.length > 0 ? [...points, end.at] : [];
      trace(pen, line, { colour: COLOURS[kind], width: 4 });
      lengths(pen, line.slice(0, -1));
      lengths(pen, line.slice(-2), 1);
      drawSnap(pen, end);
      if (!typed || !end) return;
      tag(pen, plus(toPixel(end.at), [0, 26]), /^[\d.,]+$/.test(typed) ? `${typed} ${unit()}` : typed, "#0b5cad");
    },
  };
  return tool;
}

export const wall = lineTool("wall", "#", "w");
export const glass = lineTool("glass", "=", "g");

/**
 * A door of the usual width along the wall at `point`.
 * @param {Grid} grid
 * @param {Point} point
 * @returns {Point[] | null}
 */
function doorAt(grid, point) {
  const reach = Math.max((2 * REACH) / view.scale, grid.cell_size);
  const isSolid = (/** @type {string | undefined} */ kind) => kind === "wall" || kind === "glass";
  const line = lineNear(plan(), point, reach, (shape) => isSolid(kindOf(plan(), shape.symbol)));
  const span = line ? distance(...line.ends) : 0;
  if (line && span >= DOOR_WIDTH) {
    const middle = Math.min(Math.max(distance(line.ends[0], line.at), DOOR_WIDTH / 2), span - DOOR_WIDTH / 2);
    return [-0.5, 0.5].map((side) => tidy(between(...line.ends, (middle + side * DOOR_WIDTH) / span)));
  }
  const cell = nearestCell(grid, point, Math.min(Math.ceil(reach / grid.cell_size), 12), (near) =>
    isSolid(kindAt(grid, near)),
  );
  if (!cell) return null;
  const solidAlong = (/** @type {Cell} */ [down, right]) =>
    [-4, -3, -2, -1, 1, 2, 3, 4].filter((far) => isSolid(kindAt(grid, [cell[0] + far * down, cell[1] + far * right])))
      .length;
  /** @type {Point} */
  const along = solidAlong([0, 1]) >= solidAlong([1, 0]) ? [1, 0] : [0, 1];
  return [-0.5, 0.5].map((side) => tidy(plus(centre(grid, cell), along, side * DOOR_WIDTH)));
}

/** @type {Point[] | null} */
let doorLine = null;
/** @type {Point} */
let hinge = [0, 0];

/** @type {Tool} */
export const door = {
  id: "door",
  label: "Door",
  key: "d",
  hint: "Click a wall to put a door in it, or drag from one side of the doorway to the other.",
  offered: () => !isContest(),
  hover: ({ at }) => void (doorLine = state.grid && doorAt(state.grid, at)),
  press: (pointer) => void (hinge = snap(plan(), pointer).at),
  drag: (pointer) => void (doorLine = [hinge, snap(plan(), pointer, { from: [hinge] }).at]),
  drop() {
    if (doorLine && distance(doorLine[0], doorLine[1]) > 0) addLine({ symbol: "+", line: doorLine });
    doorLine = null;
  },
  click(pointer) {
    door.hover?.(pointer);
    if (!doorLine) tell("There is no wall here. Drag across an opening to put a door in it.");
    door.drop?.(pointer);
  },
  draw(pen) {
    if (!doorLine || !state.cursor) return;
    trace(pen, doorLine, { colour: "#fff", width: 9 });
    trace(pen, doorLine, { colour: COLOURS.door, width: 6 });
    lengths(pen, doorLine, 1);
  },
};
