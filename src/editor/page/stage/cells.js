// The lowest layer: the cells, coloured by what they are and whether they are seen. Its canvas has a pixel for each
// cell, and the browser stretches it. A building is drawn there at the size of the view.

/** @import {Grid, Sight} from "../core/types.js" */
import { eachCell, gridBox, indexOf, pointOf } from "../core/grid.js";
import { state } from "../core/state.js";
import { isRebuilding } from "../core/sync.js";
import { floorColours, paintBuilding } from "./building.js";
import { trace } from "./pen.js";
import { toPixel, view } from "./viewport.js";

/** From this many pixels to a cell, the lines between cells are drawn. */
const RULED = 14;

/** @param {string} colour As a pixel of `ImageData`. */
function packed(colour) {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];
}

/** The board of the lesson that is on the floor. */
export const shownBoard = () => (state.step === "learn" ? state.lesson?.boards[state.board] : undefined);

/** @returns {Pick<Sight, "seen" | "view" | "views"> | null} */
export function shownSight() {
  const { grid, sight } = state;
  const board = shownBoard();
  if (board && grid)
    return board.seen ? { seen: board.seen.flatMap((cell) => [indexOf(grid, cell), 1]), view: [] } : null;
  const isAboutCameras = state.step !== "floor" || state.selection?.type === "camera";
  return sight?.cameras.length && state.showsCoverage && isAboutCameras && !state.importing ? sight : null;
}

/** @param {HTMLCanvasElement} canvas @param {Grid} grid @param {boolean} isUnderDrawing */
function paint(canvas, grid, isUnderDrawing) {
  const sight = shownSight();
  const colours = floorColours(isUnderDrawing);
  const byLegend = (/** @type {(meaning: Grid["legend"][0]) => string} */ name) =>
    Uint32Array.from(grid.legend, (meaning) => packed(colours[name(meaning)]));
  const plain = byLegend(({ kind, must, weight }) =>
    must === "hide" ? "private" : sight && (weight > 0 || (kind === "floor" && must)) ? "blind" : kind,
  );
  const pixels = new Uint32Array(grid.ids.length);
  for (let index = 0; index < pixels.length; index++) pixels[index] = plain[grid.ids[index]];
  for (const part of /** @type {const} */ (["seen", "view"])) {
    const lit = byLegend(({ must }) => (must === "hide" ? "exposed" : part));
    eachCell(sight?.[part] ?? [], (index) => (pixels[index] = lit[grid.ids[index]]));
  }
  if (canvas.width !== grid.cols || canvas.height !== grid.rows)
    Object.assign(canvas, { width: grid.cols, height: grid.rows });
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), grid.cols), 0, 0);
}

/** @type {unknown[]} */
let painted = [];

/** @param {HTMLCanvasElement} canvas @param {boolean} isUnderDrawing */
export function drawCells(canvas, isUnderDrawing) {
  const { grid, building } = state;
  canvas.hidden = !grid && !building;
  const place = building && [view.x, view.y, view.scale, view.width, view.height].join();
  const trial = isRebuilding() ? state.trial : null;
  const content = [grid ?? building, shownBoard() ?? shownSight(), isUnderDrawing, !state.importing, place, trial];
  const isStale = content.some((value, index) => value !== painted[index]);
  painted = content;
  if (building && isStale) {
    paintBuilding(canvas, building, shownSight()?.views, floorColours(isUnderDrawing), trial);
    Object.assign(canvas.style, { transform: `scale(${1 / devicePixelRatio})`, imageRendering: "auto" });
  }
  if (!grid) return;
  if (isStale) paint(canvas, grid, isUnderDrawing);
  const [pitch, [x, y]] = [grid.cell_size * view.scale, toPixel(pointOf(grid, [0, 0]))];
  canvas.style.transform = `translate(${x}px, ${y}px) scale(${pitch})`;
  canvas.style.imageRendering = pitch < 1.5 ? "auto" : "pixelated";
}

/** The edge of the grid, and the lines between cells that are large. @param {CanvasRenderingContext2D} pen */
export function drawRules(pen) {
  const { grid } = state;
  if (!grid) return;
  const [left, bottom, right, top] = gridBox(grid);
  const frame = /** @type {[number, number][]} */ ([
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ]);
  trace(pen, frame, { colour: "#c6ced8", width: 1, closed: true });
  const pitch = grid.cell_size * view.scale;
  if (pitch < RULED || state.importing) return;
  const [x, y] = toPixel(pointOf(grid, [0, 0]));
  pen.fillStyle = pitch > 30 ? "#1d273320" : "#1d27330d";
  for (let col = Math.max(1, Math.ceil(-x / pitch)); col < grid.cols && x + col * pitch < view.width; col++) {
    pen.fillRect(Math.round(x + col * pitch), y, 1, grid.rows * pitch);
  }
  for (let row = Math.max(1, Math.ceil(-y / pitch)); row < grid.rows && y + row * pitch < view.height; row++) {
    pen.fillRect(x, Math.round(y + row * pitch), grid.cols * pitch, 1);
  }
}
