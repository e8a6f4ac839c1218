// The lowest layer: the cells, coloured by what they are and whether they are seen.

/** @import {Grid, Sight} from "../core/types.js" */
import { eachCell, gridBox, indexOf, pointOf } from "../core/grid.js";
import { state } from "../core/state.js";
import { COLOURS, TRACED, blank, trace } from "./pen.js";
import { toPixel, view } from "./viewport.js";

/** From this many pixels to a cell, the lines between cells are drawn. */
const RULED = 14;

const image = document.createElement("canvas");

/** @param {string} colour As a pixel of `ImageData`. */
function packed(colour) {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];
}

/** The board of the lesson that is on the floor. */
export const shownBoard = () => (state.step === "learn" ? state.lesson?.boards[state.board] : undefined);

/** @returns {Pick<Sight, "seen" | "view"> | null} */
export function shownSight() {
  const { grid, sight } = state;
  const board = shownBoard();
  if (board && grid)
    return board.seen ? { seen: board.seen.flatMap((cell) => [indexOf(grid, cell), 1]), view: [] } : null;
  const isAboutCameras = state.step !== "floor" || state.selection?.type === "camera";
  return sight?.cameras.length && state.showsCoverage && isAboutCameras && !state.importing ? sight : null;
}

/** Puts a pixel for each cell in `image`. @param {Grid} grid @param {boolean} isUnderDrawing */
function paintImage(grid, isUnderDrawing) {
  const sight = shownSight();
  const colours =
    state.importing && isUnderDrawing ? TRACED : isUnderDrawing ? { ...COLOURS, wall: "#6f7b89" } : COLOURS;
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
  Object.assign(image, { width: grid.cols, height: grid.rows });
  image.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), grid.cols), 0, 0);
}

/** @type {unknown[][]} */
let [coloured, drawn] = [[], []];

/** @param {unknown[]} one @param {unknown[]} other */
const differ = (one, other) => one.some((value, index) => value !== other[index]);

/** @param {HTMLCanvasElement} canvas @param {boolean} isUnderDrawing */
export function drawCells(canvas, isUnderDrawing) {
  const { grid } = state;
  const content = [grid, shownBoard() ?? shownSight(), isUnderDrawing, !state.importing];
  const whole = [...content, view.x, view.y, view.scale, view.width, view.height, devicePixelRatio];
  if (!differ(whole, drawn)) return;
  drawn = whole;
  const pen = blank(canvas);
  if (!grid) return;
  if (differ(content, coloured)) paintImage(grid, isUnderDrawing);
  coloured = content;
  const [left, bottom, right, top] = gridBox(grid);
  const pitch = grid.cell_size * view.scale;
  pen.imageSmoothingEnabled = pitch < 1.5;
  pen.drawImage(image, ...toPixel([left, top]), grid.cols * pitch, grid.rows * pitch);
  if (pitch >= RULED && !state.importing) rule(pen, grid, pitch);
  const frame = /** @type {[number, number][]} */ ([
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ]);
  trace(pen, frame, { colour: "#c6ced8", width: 1, closed: true });
}

/** @param {CanvasRenderingContext2D} pen @param {Grid} grid @param {number} pitch */
function rule(pen, grid, pitch) {
  const [x, y] = toPixel(pointOf(grid, [0, 0]));
  pen.fillStyle = pitch > 30 ? "#1d273320" : "#1d27330d";
  for (let col = Math.max(1, Math.ceil(-x / pitch)); col < grid.cols && x + col * pitch < view.width; col++) {
    pen.fillRect(Math.round(x + col * pitch), y, 1, grid.rows * pitch);
  }
  for (let row = Math.max(1, Math.ceil(-y / pitch)); row < grid.rows && y + row * pitch < view.height; row++) {
    pen.fillRect(x, Math.round(y + row * pitch), grid.cols * pitch, 1);
  }
}
