// The middle layer: the user's own drawing. It is slow to draw, so while the view moves the old picture is moved.

/** @import {Box, Point, ShownDrawing} from "../core/types.js" */
import { Refusal, follower, request } from "../core/api.js";
import { floorBox } from "../core/grid.js";
import { drawingOf } from "../core/items.js";
import { shownPlan, state, update, watch } from "../core/state.js";
import { BLUE, blank, font } from "./pen.js";
import { toPixel, view } from "./viewport.js";

/** The numbers of a sheet's lines are in these parts of its width. */
const PARTS = 1e6;
const REST_MILLISECONDS = 120;

/** @type {(ShownDrawing & {paths: Path2D[], picture: HTMLImageElement | null}) | null} */
let sheet = null;

export const shownSheet = () => sheet;

function source() {
  const { importing, work } = state;
  const isDrawn = importing?.result?.is_drawn ?? true;
  const named = drawingOf(importing ? importing.result?.plan : work?.plan);
  const own = importing && isDrawn ? { file: importing.file, page: importing.reading.page } : named;
  return own ? { id: state.id, file: own.file, page: own.page ?? 1 } : null;
}

/** Where the sheet lies. Until a reading has gone well, it is given a width of its own. @returns {Box | null} */
export function sheetBox() {
  if (!sheet) return null;
  if (!state.importing) return drawingOf(state.work?.plan)?.bounds ?? null;
  const { bounds, reading, result } = state.importing;
  const width = reading.width ?? 50;
  return drawingOf(result?.plan)?.bounds ?? bounds ?? [0, 0, width, width * sheet.height];
}

/** @type {string} */
let failed = "";

export const loader = follower(
  // Dropping in a drawing that was missing clears the fault, and so asks again.
  () => [JSON.stringify(source()), Boolean(failed) && !state.drawingFault],
  async () => {
    const wanted = source();
    if (sheet && JSON.stringify(wanted) === loaded) return;
    [sheet, failed, loaded] = [null, "", JSON.stringify(wanted)];
    update({ drawingFault: "" });
    if (!wanted) return;
    try {
      /** @type {ShownDrawing} */
      const reply = await request("drawing", wanted);
      const picture = reply.image ? Object.assign(new Image(), { src: reply.image }) : null;
      await picture?.decode();
      sheet = { ...reply, picture, paths: reply.strokes.map((stroke) => pathOf(stroke.lines)) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      failed = error.message;
      update({ drawingFault: failed });
    }
  },
);
let loaded = "";

watch(loader.follow);

/** @param {number[][]} lines */
function pathOf(lines) {
  const path = new Path2D();
  for (const line of lines) {
    path.moveTo(line[0], line[1]);
    for (let at = 2; at < line.length; at += 2) path.lineTo(line[at], line[at + 1]);
  }
  return path;
}

/**
 * The corner of the drawing's own lines that is nearest to `point`, within `reach` metres.
 * @param {Point} point
 * @param {number} reach
 * @returns {Point | null}
 */
export function cornerNear(point, reach) {
  const box = sheetBox();
  if (!sheet || !box || !(state.showsDrawing || state.importing)) return null;
  const unit = (box[2] - box[0]) / PARTS;
  const [x, y] = [(point[0] - box[0]) / unit, (point[1] - box[1]) / unit];
  let [best, least] = [/** @type {Point | null} */ (null), (reach / unit) ** 2];
  for (const line of sheet.strokes.flatMap((stroke) => (stroke.group === null ? [] : stroke.lines))) {
    for (let at = 0; at < line.length; at += 2) {
      const far = (line[at] - x) ** 2 + (line[at + 1] - y) ** 2;
      if (far < least) [best, least] = [[box[0] + line[at] * unit, box[1] + line[at + 1] * unit], far];
    }
  }
  return best;
}

let drawn = {
  content: "",
  floor: /** @type {Box | null} */ (null),
  sheet: /** @type {unknown} */ (null),
  x: 0,
  y: 0,
  scale: 0,
};
let [timer, aim] = [0, ""];

export const isDrawingStale = () => timer !== 0;

/** @param {HTMLCanvasElement} canvas */
export function drawDrawing(canvas) {
  const box = state.showsDrawing || state.importing ? sheetBox() : null;
  // Blending an empty layer would cost every frame.
  canvas.hidden = !box;
  const floor = state.importing ? null : floorBox(state);
  // A zone shows its own name.
  const named = (state.grid?.legend ?? shownPlan()?.zone ?? []).map((zone) => zone.name);
  const content = JSON.stringify([
    box,
    // The box of a building changes all through a drag.
    state.trial ? drawn.floor : floor,
    named,
    state.importing?.hovered,
    view.width,
    view.height,
    devicePixelRatio,
  ]);
  const redraw = () => {
    clearTimeout(timer);
    [timer, aim, canvas.style.transform] = [0, "", ""];
    drawn = { content, floor, sheet, x: view.x, y: view.y, scale: view.scale };
    const pen = blank(canvas);
    if (box) ink(pen, box, new Set(named));
    if (box && floor) fadeBeyond(pen, floor);
  };
  if (content !== drawn.content || sheet !== drawn.sheet) return redraw();
  const place = [view.x, view.y, view.scale].join();
  if (!box || place === (aim || [drawn.x, drawn.y, drawn.scale].join())) return;
  const [x, y] = toPixel([drawn.x, drawn.y]);
  [aim, canvas.style.transform] = [place, `translate(${x}px, ${y}px) scale(${view.scale / drawn.scale})`];
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    redraw();
    update();
  }, REST_MILLISECONDS);
}

/** A title block must not draw the eye from the floor. @param {CanvasRenderingContext2D} pen @param {Box} box */
function fadeBeyond(pen, [left, bottom, right, top]) {
  const outside = new Path2D();
  outside.rect(0, 0, view.width, view.height);
  outside.rect(...toPixel([left, top]), (right - left) * view.scale, (top - bottom) * view.scale);
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  Object.assign(pen, { globalCompositeOperation: "destination-out", globalAlpha: 0.6, fillStyle: "#000" }).fill(
    outside,
    "evenodd",
  );
}

/** @param {CanvasRenderingContext2D} pen @param {Box} box @param {Set<unknown>} named Labels to leave out. */
function ink(pen, [left, bottom, right, top], named) {
  if (!sheet) return;
  const [wide, tall] = [(right - left) * view.scale, (top - bottom) * view.scale];
  const [x, y] = toPixel([left, bottom]);
  pen.save();
  pen.translate(x, y);
  pen.rotate((-(drawingOf(shownPlan())?.turn ?? 0) * Math.PI) / 180);
  if (sheet.picture) pen.drawImage(sheet.picture, 0, -tall, wide, tall);
  pen.restore();
  const { hovered = null, names = [] } = state.importing ?? {};
  const { strokes, paths, groups, height } = sheet;
  pen.fillStyle = "#333";
  for (const label of sheet.labels.filter((one) => one.height * wide > 5 && hovered === null && !named.has(one.text))) {
    pen.font = font(Math.round(Math.min(label.height * wide, 200)), 400);
    pen.fillText(label.text, x + label.at[0] * wide, y - (label.at[1] / height) * tall);
  }
  pen.transform(wide / PARTS, 0, 0, -tall / height / PARTS, x, y);
  strokes.forEach(({ group, fill, grey, width }, index) => {
    const isHovered = hovered !== null && group !== null && (names[group] ?? groups[group]) === hovered;
    pen.globalAlpha = isHovered ? 1 : (1 - grey / 255) * (hovered === null ? 1 : 0.15);
    pen.fillStyle = pen.strokeStyle = isHovered ? BLUE : "#000";
    // A line under a pixel wide is far quicker to draw.
    pen.lineWidth = Math.max(width * PARTS, ((isHovered ? 2 : 0.7 / devicePixelRatio) * PARTS) / wide);
    if (fill) pen.fill(paths[index], "evenodd");
    else pen.stroke(paths[index]);
  });
}
