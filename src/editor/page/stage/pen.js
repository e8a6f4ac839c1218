// The colours of the floor, and the strokes that its marks and the tools share. All sizes are in pixels.

/** @import {Point} from "../core/types.js" */
import { between, distance, edges } from "../core/geometry.js";
import { length } from "../core/words.js";
import { toPixel, view } from "./viewport.js";

export const INK = "#1d2733";
export const BLUE = "#0b5cad";
export const GREEN = "#00775a";
export const RED = "#c22f10";
export const PURPLE = "#7a3b96";
export const GREY = "#66727f";
export const AMBER = "#9a5200";

/** @type {Record<string, string>} */
export const COLOURS = {
  floor: "#f6f4ee",
  wall: "#2f3a47",
  door: "#c98a45",
  glass: "#7cc9c2",
  obstacle: "#a9b2bd",
  outside: "#ffffff",
  outdoor: "#eaf2e3",
  ignored: "#e9ebee",
  seen: "#cfe5f8",
  view: "#86bdf0",
  blind: "#fbdcb0",
  private: "#e6d5f0",
  exposed: "#f2a08c",
};

/** Over a drawing that is being read, where a misread line must stand out. @type {Record<string, string>} */
export const TRACED = { ...COLOURS, floor: "#dcebf9", wall: "#f08a5d", door: "#35b37e", glass: "#38bfe0" };

const { fontFamily } = getComputedStyle(document.body);

export const font = (size = 12, weight = 600) => `${weight} ${size}px ${fontFamily}`;

/** Clears `canvas`, at the size of the view. @param {HTMLCanvasElement} canvas */
export function blank(canvas) {
  const [width, height] = [view.width, view.height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { lineJoin: "round", lineCap: "round", textAlign: "center", textBaseline: "middle" });
  return pen;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[]} points In metres.
 * @param {{colour?: string, width?: number, fill?: string, closed?: boolean, dash?: number[]}} style
 */
export function trace(pen, points, { colour = BLUE, width = 2, fill, closed, dash = [] } = {}) {
  pen.beginPath();
  points.forEach((point) => pen.lineTo(...toPixel(point)));
  if (closed) pen.closePath();
  if (fill) Object.assign(pen, { fillStyle: fill }).fill("evenodd");
  pen.setLineDash(dash);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  pen.setLineDash([]);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} pixel
 * @param {number} radius
 * @param {string} fill
 * @param {string} edge
 */
export function dot(pen, pixel, radius, fill, edge = "#fff") {
  pen.beginPath();
  pen.arc(...pixel, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: fill, strokeStyle: edge, lineWidth: 1.75 }).fill();
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {Point} pixel @param {string} text */
export function tag(pen, [x, y], text, fill = INK, colour = "#fff") {
  pen.font = font();
  const width = pen.measureText(text).width + 12;
  pen.beginPath();
  pen.roundRect(x - width / 2, y - 10, width, 20, 5);
  Object.assign(pen, { fillStyle: fill }).fill();
  Object.assign(pen, { fillStyle: colour }).fillText(text, x, y + 0.5);
}

/**
 * Writes its length beside each stretch that has room for it.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[]} points
 */
export function lengths(pen, points, least = 60) {
  for (const [from, to] of edges(points)) {
    const metres = distance(from, to);
    if (metres === 0 || metres * view.scale < least) continue;
    const [x, y] = toPixel(between(from, to, 0.5));
    const isLevel = Math.abs(to[0] - from[0]) >= Math.abs(to[1] - from[1]);
    tag(pen, isLevel ? [x, y - 22] : [x + 44, y], length(metres));
  }
}
