// Tools that work on single cells: painting a map, placing people, and picking the ends of a route.

/** @import {Cell, Grid, Point, Pointer, Tool} from "../core/types.js" */
import { addShape, isBuilding, isPerson, kindOf, paint } from "../core/edits.js";
import { between, distance, tidy } from "../core/geometry.js";
import { cellAt, centre, indexOf, kindAt, meaningAt } from "../core/grid.js";
import { pointsOf, refTo, removeItems } from "../core/items.js";
import { commit, isContest, plan, state, tell, update } from "../core/state.js";
import { shade } from "../stage/marks.js";
import { toggle } from "./rooms.js";

/** @param {CanvasRenderingContext2D} pen */
function drawCell(pen) {
  const { grid, cursor } = state;
  const index = grid && cursor ? indexOf(grid, cellAt(grid, cursor)) : -1;
  if (grid && index >= 0) shade(pen, grid, [index, 1], "#2b86d366");
}

/**
 * The cells from one point to another, joined by their sides so that a painted wall has no chink.
 * @param {Grid} grid
 * @param {Point} from
 * @param {Point} to
 */
function cellsBetween(grid, from, to) {
  const steps = Math.ceil((2 * distance(from, to)) / grid.cell_size) + 1;
  const cells = [cellAt(grid, from)];
  for (let step = 1; step <= steps; step++) {
    const [row, col] = cellAt(grid, between(from, to, step / steps));
    cells.push([row, cells[cells.length - 1][1]], [row, col]);
  }
  return cells;
}

/** @param {Pick<Tool, "id" | "label" | "key" | "hint">} about @param {() => string} symbol @returns {Tool} */
function brush(about, symbol) {
  /** @type {Point} */
  let last = [0, 0];
  const stroke = (/** @type {Pointer} */ { at }) => {
    const [now, { grid }] = [state.trial ?? plan(), state];
    if (!grid) return;
    const cells = cellsBetween(grid, last, at);
    const painted = new Set(cells.map(String));
    const next = paint(now, grid, cells, symbol());
    const clearsCameras = about.id === "erase" || kindOf(now, symbol()) !== "floor";
    const camera = now.camera?.filter(({ row, col }) => !clearsCameras || !painted.has(String([row, col])));
    last = at;
    update({ trial: camera?.length === now.camera?.length ? next : { ...next, camera }, selection: null });
  };
  const end = () => commit(state.trial ?? plan());
  const press = (/** @type {Pointer} */ pointer) => {
    last = pointer.at;
    stroke(pointer);
  };
  return {
    ...about,
    offered: () => plan().map !== undefined,
    press,
    drag: stroke,
    drop: end,
    click: end,
    draw: drawCell,
  };
}

export const painter = brush(
  {
    id: "paint",
    label: "Paint cells",
    key: "b",
    hint: "Choose what to paint above, then click or drag over the cells.",
  },
  () => (kindOf(plan(), state.brush) ? state.brush : "#"),
);

export const eraser = brush(
  { id: "erase", label: "Erase cells", key: "e", hint: "Click or drag to turn cells back into plain floor." },
  () => ".",
);

/** @type {Tool} */
export const person = {
  id: "person",
  label: "Person",
  key: "p",
  hint: "Click the floor to put a person there, and click a person to take them away.",
  offered: () => !isContest(),
  draw: drawCell,
  click({ at }) {
    const [now, { grid }] = [plan(), state];
    if (isBuilding(now)) return toggle("person", at);
    if (!grid || kindAt(grid, cellAt(grid, at)) !== "floor")
      return tell("A person stands on floor, and there is none here.");
    const cell = cellAt(grid, at);
    const isHere = (/** @type {Point} */ point) => String(cellAt(grid, point)) === String(cell);
    const index =
      now.shape?.findLastIndex((shape) => isPerson(now, shape.symbol) && pointsOf(shape).every(isHere)) ?? -1;
    if (index >= 0) return commit(removeItems(now, [refTo("shape", index)]), { selection: null });
    if (now.map !== undefined && !now.shape?.length)
      return commit(paint(now, grid, [cell], meaningAt(grid, cell)?.person ? "." : "@"));
    const point = centre(grid, cell);
    commit(addShape(now, { symbol: "@", line: [point, point], floor_only: true })[0], { selection: null });
  },
};

/** @type {Tool} */
export const routeEnd = {
  id: "end",
  label: "End of a route",
  hint: "Click the floor where the route starts or ends.",
  offered: () => false,
  draw: drawCell,
  click({ at }) {
    const { grid, question, picking } = state;
    if (grid && kindAt(grid, cellAt(grid, at)) !== "floor") return tell("Click on floor.");
    const spot = { point: grid ? centre(grid, cellAt(grid, at)) : tidy(at) };
    update({ question: { ...question, [picking]: spot }, picking: "", tool: "select" });
  },
};
