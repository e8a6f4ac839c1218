// Drawing walls, glass, doors and windows.

/** @import {Cell, Point, Pointer, Tool} from "../core/types.js" */
import { addShape, isBuilding, kindOf } from "../core/edits.js";
import { between, distance, edges, holds, nearestOn, plus, tidy } from "../core/geometry.js";
import { centre, kindAt, nearestCell } from "../core/grid.js";
import { addItem, itemsOf, sidesOf } from "../core/items.js";
import { commit, isContest, plan, state, tell, update } from "../core/state.js";
import { parseLength, unit } from "../core/words.js";
import { COLOURS, lengths, tag, trace } from "../stage/pen.js";
import { toPixel, view } from "../stage/viewport.js";
import { areaAt, named } from "./rooms.js";
import { REACH, drawSnap, lineNear, snap } from "./snap.js";

/** The symbols of what is drawn over a map. @type {Record<string, string>} */
const SYMBOLS = { wall: "#", glass: "=", door: "+" };

/** @param {string} part @param {Point[]} line */
function addLine(part, line) {
  if (!isBuilding(plan())) return commit(addShape(plan(), { symbol: SYMBOLS[part], line })[0], { selection: null });
  let [next] = addItem(plan(), part, { line });
  // A ring of walls that is drawn on no room gets one at once.
  const isRing = line.length > 3 && distance(line[0], line[line.length - 1]) === 0;
  if (isRing && edges(line).some((ends) => !areaAt(next, between(...ends, 0.5), ["zone"])) && !isOverRooms(line))
    [next] = addItem(next, "zone", named(next, { area: line.slice(1) }, "room"));
  commit(next, { selection: null });
}

/** @param {Point[]} ring */
const isOverRooms = (ring) =>
  itemsOf(plan(), ["zone"]).some(({ item }) => item.area?.every((corner) => holds(ring, corner)));

/** @param {"wall" | "glass"} kind @param {string} key @returns {Tool} */
function lineTool(kind, key) {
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
    offered: () => !isContest() && (kind === "wall" || !isBuilding(plan())),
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
      if (line.length > 1) addLine(kind, line);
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
      } else if (typed ? /^[\d.,'"a-z /-]$/.test(pressedKey) : /^[\d.]$/.test(pressedKey)) {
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

export const wall = lineTool("wall", "w");
export const glass = lineTool("glass", "g");

/**
 * A doorway of this `width` along the wall at `point`.
 * @param {Point} point
 * @param {number} width
 * @returns {Point[] | null}
 */
export function openingAt(point, width) {
  const [now, { grid }] = [plan(), state];
  const reach = Math.max((2 * REACH) / view.scale, grid?.cell_size ?? 0);
  const isSolid = (/** @type {string | undefined} */ kind) => kind === "wall" || kind === "glass";
  const line = lineNear(now, point, reach, (item, part) => isSolid(grid ? kindOf(now, item.symbol) : part))?.ends;
  const off = (/** @type {[Point, Point]} */ side) => distance(nearestOn(point, ...side), point);
  // A wall that is drawn as an area has no middle, so its opening lies along a face.
  const faces = itemsOf(now, ["wall"]).flatMap(({ item }) => (item.area ? sidesOf(item) : []));
  const near = faces.filter((side) => off(side) <= reach).sort((one, other) => off(one) - off(other));
  const ends = [...(line ? [line] : []), ...near].find((side) => distance(...side) >= width);
  if (ends) {
    const span = distance(...ends);
    const middle = Math.min(Math.max(distance(ends[0], nearestOn(point, ...ends)), width / 2), span - width / 2);
    return [-0.5, 0.5].map((side) => tidy(between(...ends, (middle + side * width) / span)));
  }
  const isWall = (/** @type {Cell} */ cell) => grid !== null && isSolid(kindAt(grid, cell));
  const cell = grid && nearestCell(grid, point, Math.min(Math.ceil(reach / grid.cell_size), 12), isWall);
  if (!grid || !cell) return null;
  const solidAlong = (/** @type {Cell} */ [down, right]) =>
    [-4, -3, -2, -1, 1, 2, 3, 4].filter((far) => isWall([cell[0] + far * down, cell[1] + far * right])).length;
  /** @type {Point} */
  const along = solidAlong([0, 1]) >= solidAlong([1, 0]) ? [1, 0] : [0, 1];
  return [-0.5, 0.5].map((side) => tidy(plus(centre(grid, cell), along, side * width)));
}

/** @param {"door" | "window"} part @param {string} key @param {number} width In metres. @returns {Tool} */
function openingTool(part, key, width) {
  /** @type {Point[] | null} */
  let line = null;
  /** @type {Point} */
  let hinge = [0, 0];
  /** @type {Tool} */
  const tool = {
    id: part,
    label: part === "door" ? "Door" : "Window",
    key,
    hint: `Click a wall to put a ${part} in it, or drag from one side of the opening to the other.`,
    offered: () => !isContest() && (part === "door" || isBuilding(plan())),
    hover: ({ at }) => void (line = openingAt(at, width)),
    press: (pointer) => void (hinge = snap(plan(), pointer).at),
    drag: (pointer) => void (line = [hinge, snap(plan(), pointer, { from: [hinge] }).at]),
    drop() {
      if (line && distance(line[0], line[1]) > 0) addLine(part, line);
      line = null;
    },
    click(pointer) {
      tool.hover?.(pointer);
      if (!line) tell(`There is no wall here. Drag across an opening to put a ${part} in it.`);
      tool.drop?.(pointer);
    },
    draw(pen) {
      if (!line || !state.cursor) return;
      trace(pen, line, { colour: "#fff", width: 9 });
      trace(pen, line, { colour: part === "door" ? COLOURS.door : COLOURS.glass, width: 6 });
      lengths(pen, line, 1);
    },
  };
  return tool;
}

export const door = openingTool("door", "d", 0.9);
export const windowTool = openingTool("window", "g", 1.2);
