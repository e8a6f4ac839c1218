// The floor in the window: its three layers, and the pointer that goes to the tool in hand.

/** @import {Box, Point, Pointer} from "../core/types.js" */
import { isAwaiting } from "../core/api.js";
import { byId } from "../core/dom.js";
import { isFrameDue, onFrame } from "../core/frames.js";
import { distance, plus } from "../core/geometry.js";
import { floorBox } from "../core/grid.js";
import { reader } from "../core/importing.js";
import { isContest, state, update, watch } from "../core/state.js";
import { isLooking, isSyncing } from "../core/sync.js";
import { currentTool } from "../tools/index.js";
import { drawCells, drawRules, shownSight } from "./cells.js";
import { drawDrawing, isDrawingStale, loader, sheetBox, shownSheet } from "./drawing.js";
import { drawMarks } from "./marks.js";
import { INK, blank, dot } from "./pen.js";
import { fit, pan, suits, toMetres, toPixel, view, zoom } from "./viewport.js";

/** A press that moves fewer pixels than this is a click. */
const SLACK = 4;

const [cells, drawing, marks] = ["cells", "drawing", "floor"].map((id) => /** @type {HTMLCanvasElement} */ (byId(id)));

/** What the keyboard adds to the pointer. */
export const keyboard = { isPanning: false, hasCursor: false };

/** @type {{last: Point, start: Point, isPan: boolean, isDrag: boolean, button: number} | null} */
let press = null;

/** All that there is to see. @returns {Box | null} */
function whole() {
  const { grid, importing } = state;
  const sheet = importing && (importing.reading.crop ?? sheetBox());
  const floor = floorBox(state);
  if (sheet || !floor) return sheet;
  const [left, bottom, right, top] = floor;
  const ring = grid && isContest() ? grid.cell_size : 0;
  return [left - ring, bottom - ring, right + ring, top + ring];
}

export function fitAll() {
  const box = whole();
  if (box) fit(box);
}

/** Gives the floor the keys. Its ring is only for those who reach it by Tab. */
export function focusFloor() {
  marks.classList.add("pointed");
  marks.focus();
}

marks.addEventListener("blur", () => marks.classList.remove("pointed"));

let fittedTo = "";

/** Fits the view once for each document, and for each page, scale and crop of a drawing. */
function fitIfNew() {
  const subject = JSON.stringify([
    state.id,
    state.building?.layers.outdoor.length,
    state.importing ? [state.importing.bounds, state.importing.reading.crop] : state.work?.reading.case,
  ]);
  const box = whole();
  if (subject === fittedTo || isLooking() || reader.isBusy() || (state.importing && loader.isBusy()) || !box) return;
  if (!fittedTo.includes(state.id) || !suits(box)) fit(box);
  fittedTo = subject;
}

function draw() {
  fitIfNew();
  drawCells(cells, shownSheet() !== null && (state.showsDrawing || state.importing !== null));
  drawDrawing(drawing);
  const pen = blank(marks);
  drawRules(pen);
  byId("stage").classList.toggle("covered", shownSight() !== null);
  const isPickingLayer = byId("stage").classList.toggle("picking", Boolean(state.importing?.hovered));
  if (!isPickingLayer) drawMarks(pen);
  currentTool().draw?.(pen);
  if (keyboard.hasCursor && state.cursor) dot(pen, toPixel(state.cursor), 7, "#ffffff00", INK);
  marks.style.cursor =
    press?.isPan && press.isDrag ? "grabbing" : keyboard.isPanning ? "grab" : (currentTool().cursor ?? "crosshair");
  const isBusy = isSyncing() || reader.isBusy() || loader.isBusy() || isDrawingStale() || Boolean(state.waiting);
  marks.ariaBusy = String(isBusy || isAwaiting() || isFrameDue());
}

watch(() => (marks.ariaBusy = "true"));
onFrame(draw);

new ResizeObserver(() => {
  Object.assign(view, { width: marks.clientWidth, height: marks.clientHeight });
  if (view.fitted) fit(view.fitted);
  draw();
}).observe(marks);

/** @param {MouseEvent} event @returns {Pointer} */
function pointerOf(event) {
  const { left, top } = marks.getBoundingClientRect();
  /** @type {Point} */
  const pixel = [event.clientX - left, event.clientY - top];
  return { pixel, at: toMetres(pixel), shift: event.shiftKey, free: event.altKey };
}

marks.onpointerdown = (/** @type {PointerEvent} */ event) => {
  if (press) return;
  // A field that is being typed in gives its value before the tool starts from the plan.
  focusFloor();
  marks.setPointerCapture(event.pointerId);
  const [pointer, tool] = [pointerOf(event), currentTool()];
  const isPan = event.button !== 0 || keyboard.isPanning || tool.press?.(pointer) === false || !tool.drag;
  press = {
    last: pointer.pixel,
    start: pointer.pixel,
    isPan,
    isDrag: false,
    button: keyboard.isPanning ? 1 : event.button,
  };
  keyboard.hasCursor = false;
  update();
};

/** @param {PointerEvent} event */
function move(event) {
  const pointer = pointerOf(event);
  if (press && distance(press.last, pointer.pixel) === 0) return;
  keyboard.hasCursor = false;
  update({ cursor: pointer.at });
  if (!press) return currentTool().hover?.(pointer);
  press.isDrag ||= distance(press.start, pointer.pixel) > SLACK;
  if (!press.isDrag) return;
  if (press.isPan) pan(plus(pointer.pixel, press.last, -1));
  else currentTool().drag?.(pointer);
  press.last = pointer.pixel;
}

marks.onpointermove = move;
// A `pointermove` waits for the next frame. By then, the server could have answered.
marks.addEventListener("pointerrawupdate", (event) => state.trial && move(/** @type {PointerEvent} */ (event)));

marks.onpointerup = (/** @type {PointerEvent} */ event) => {
  if (!press) return;
  const [{ isPan, isDrag, button }, tool] = [press, currentTool()];
  press = null;
  if (isDrag && !isPan) tool.drop?.(pointerOf(event));
  else if (!isDrag && button === 0) tool.click?.(pointerOf(event));
  else if (!isDrag && button === 2) tool.finish?.();
  update();
};

/** Gives up a drag, or else what the tool has begun. Says whether there was either. */
export function cancelGesture() {
  const wasPressed = press !== null;
  press = null;
  update({ trial: null });
  return Boolean(currentTool().cancel?.()) || wasPressed;
}

// A press may bring up a picture under the pointer, which the browser would then drag in place of the tool.
document.ondragstart = (event) => {
  if (press) event.preventDefault();
};
marks.onpointercancel = cancelGesture;
marks.onpointerleave = () => update({ cursor: null });
marks.oncontextmenu = (/** @type {PointerEvent} */ event) => event.preventDefault();
marks.ondblclick = () => currentTool().finish?.();

marks.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const notches = event.deltaY * (event.deltaMode === 0 ? 1 : 30);
    // A pinch comes with Ctrl, and only a touchpad scrolls sideways.
    if (event.deltaX !== 0 && !event.ctrlKey) pan([-event.deltaX, -event.deltaY]);
    else
      zoom(Math.exp(-Math.min(Math.max(notches * (event.ctrlKey ? 5 : 1), -200), 200) / 500), pointerOf(event).pixel);
  },
  { passive: false },
);
