// The cells that the server painted: where they lie, and which are joined.

/** @import {Box, Cell, Floor, Grid, Kind, Point, Runs} from "./types.js" */
import { rounded } from "./words.js";

/** @param {Floor} floor @returns {Grid} */
export function decode(floor) {
  const ids = new Uint16Array(floor.rows * floor.cols);
  for (let run = 0, at = 0; run < floor.cells.length; run += 2) {
    ids.fill(floor.cells[run], at, (at += floor.cells[run + 1]));
  }
  return { ...floor, ids };
}

/** @param {Runs} runs @param {(index: number) => void} visit */
export function eachCell(runs, visit) {
  for (let run = 0; run < runs.length; run += 2) {
    for (let index = runs[run]; index < runs[run] + runs[run + 1]; index++) visit(index);
  }
}

/**
 * The point that lies so many cells below and right of the top left corner.
 * @param {Grid} grid
 * @param {Cell} place
 * @returns {Point}
 */
export function pointOf({ origin, rows, cell_size }, [down, right]) {
  return [rounded(origin[0] + right * cell_size, 6), rounded(origin[1] + (rows - down) * cell_size, 6)];
}

/** @param {Grid} grid @param {Cell} cell */
export const centre = (grid, [row, col]) => pointOf(grid, [row + 0.5, col + 0.5]);

/** @param {Grid} grid @returns {Box} */
export const gridBox = (grid) => [...grid.origin, ...pointOf(grid, [0, grid.cols])];

/** It may lie beyond the grid. @param {Grid} grid @param {Point} point @returns {Cell} */
export function cellAt({ origin, rows, cell_size }, [x, y]) {
  return [rows - 1 - Math.floor((y - origin[1]) / cell_size + 1e-9), Math.floor((x - origin[0]) / cell_size + 1e-9)];
}

/** -1 beyond the grid. @param {Grid} grid @param {Cell} cell */
export function indexOf({ rows, cols }, [row, col]) {
  return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : -1;
}

/** @param {Grid} grid @param {number} index @returns {Cell} */
export const cellOf = ({ cols }, index) => [Math.floor(index / cols), index % cols];

/** @param {Grid} grid @param {Cell} cell */
export const meaningAt = (grid, cell) =>
  /** @type {Floor["legend"][0] | undefined} */ (grid.legend[grid.ids[indexOf(grid, cell)]]);

/** @param {Grid} grid @param {Cell} cell @returns {Kind} */
export const kindAt = (grid, cell) => meaningAt(grid, cell)?.kind ?? "outside";

/** @param {Cell} cell @returns {Cell[]} Clockwise from up. */
const neighbours = ([row, col]) => [
  [row - 1, col],
  [row, col + 1],
  [row + 1, col],
  [row, col - 1],
];

/**
 * The cells of one kind that are joined to `start`, and the shortest way through them off the grid, if there is one.
 * @param {Grid} grid
 * @param {Cell} start
 */
export function region(grid, start) {
  const kind = kindAt(grid, start);
  const before = new Int32Array(grid.ids.length).fill(-2);
  const cells = [indexOf(grid, start)].filter((index) => index >= 0);
  cells.forEach((index) => (before[index] = -1));
  let exit = -1;
  for (const index of cells) {
    for (const near of neighbours(cellOf(grid, index))) {
      const next = indexOf(grid, near);
      if (next < 0 && exit < 0) exit = index;
      if (next < 0 || before[next] !== -2 || grid.legend[grid.ids[next]].kind !== kind) continue;
      before[next] = index;
      cells.push(next);
    }
  }
  const wayOut = [];
  for (let index = exit; index >= 0; index = before[index]) wayOut.push(cellOf(grid, index));
  return { cells, wayOut, has: (/** @type {Cell} */ cell) => (before[indexOf(grid, cell)] ?? -2) !== -2 };
}

/**
 * The nearest cell within `reach` cells that is `wanted`.
 * @param {Grid} grid
 * @param {Point} point
 * @param {number} reach
 * @param {(cell: Cell) => boolean} wanted
 */
export function nearestCell(grid, point, reach, wanted) {
  const [row, col] = cellAt(grid, point);
  let [best, least] = [/** @type {Cell | null} */ (null), Infinity];
  for (let down = -reach; down <= reach; down++) {
    for (let right = -reach; right <= reach; right++) {
      /** @type {Cell} */
      const cell = [row + down, col + right];
      if (!wanted(cell)) continue;
      const [x, y] = centre(grid, cell);
      const far = Math.hypot(x - point[0], y - point[1]);
      if (far < least) [best, least] = [cell, far];
    }
  }
  return best;
}

/** All that there is of the floor. @param {Pick<typeof import("./state.js").state, "grid" | "building">} shown */
export const floorBox = ({ grid, building }) => (grid ? gridBox(grid) : (building?.box ?? null));
