// One-click repairs of what the floor's check finds.

/** @import {Cell, Finding, Grid} from "../core/types.js" */
import { addShape, isPainted, paint } from "../core/edits.js";
import { tidy } from "../core/geometry.js";
import { cellOf, centre, eachCell } from "../core/grid.js";
import { commit, plan } from "../core/state.js";

/** @param {Grid} grid @param {Finding} finding */
function cellsOf(grid, finding) {
  /** @type {Cell[]} */
  const cells = [];
  eachCell(finding.cells, (index) => cells.push(cellOf(grid, index)));
  return cells;
}

/** Makes wall of the rooms. @param {Grid} grid @param {Finding[]} rooms */
export function fillSealed(grid, rooms) {
  if (isPainted(plan()))
    return commit(
      paint(
        plan(),
        grid,
        rooms.flatMap((room) => cellsOf(grid, room)),
        "#",
      ),
    );
  commit(
    rooms.reduce((next, { at }) => addShape(next, { symbol: "#", room: tidy(centre(grid, at)) })[0], plan()),
    { selection: null },
  );
}

/**
 * Draws walls over the floor that meets the outside: as few straight ones as go through its cells.
 * @param {Grid} grid
 * @param {Finding[]} leaks
 */
export function closeLeaks(grid, leaks) {
  const cells = leaks.flatMap((leak) => cellsOf(grid, leak));
  if (isPainted(plan())) return commit(paint(plan(), grid, cells, "#"));
  const left = new Set(cells.map(String));
  let next = plan();
  for (const [row, col] of cells) {
    if (!left.delete(String([row, col]))) continue;
    const [down, right] = [
      [0, 1],
      [1, 0],
      [1, 1],
      [1, -1],
    ].find((step) => left.has(String([row + step[0], col + step[1]]))) ?? [0, 0];
    let far = 0;
    while (left.delete(String([row + (far + 1) * down, col + (far + 1) * right]))) far++;
    [next] = addShape(next, {
      symbol: "#",
      line: [centre(grid, [row, col]), centre(grid, [row + far * down, col + far * right])],
    });
  }
  commit(next, { selection: null });
}
