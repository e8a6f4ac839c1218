// The tools for a drawing that is being read: its scale and its crop.

/** @import {Box, Point, Pointer, Tool} from "../core/types.js" */
import { boxOf, cornersOf, distance, tidy } from "../core/geometry.js";
import { read, setWidth } from "../core/importing.js";
import { state, update } from "../core/state.js";
import { rounded } from "../core/words.js";
import { askLength } from "../panels/dialogs.js";
import { cornerNear, sheetBox } from "../stage/drawing.js";
import { BLUE, dot, lengths, trace } from "../stage/pen.js";
import { toMetres, toPixel, view } from "../stage/viewport.js";
import { REACH } from "./snap.js";

/** The ends that were clicked, and where the pointer is. @type {Point[]} */
let ends = [];
/** @type {Point | null} */
let end = null;

/** @param {Pointer} pointer @returns {Point} */
function follow({ at, free }) {
  const reach = REACH / view.scale;
  const square = (/** @type {number} */ axis) =>
    ends[0] && Math.abs(ends[0][axis] - at[axis]) < reach ? ends[0][axis] : at[axis];
  end = free ? at : (cornerNear(at, reach * 0.6) ?? [square(0), square(1)]);
  return end;
}

/** @type {Tool} */
export const scale = {
  id: "scale",
  label: "Set the scale",
  word: "Measure",
  key: "s",
  hint: "Click the two ends of something whose length you know, such as an outer wall.",
  hover: follow,
  async click(pointer) {
    ends.push(follow(pointer));
    const box = sheetBox();
    if (ends.length < 2 || !box) return;
    const drawn = distance(ends[0], ends[1]);
    const metres = drawn > 0 ? await askLength(drawn) : null;
    ends = [];
    if (metres) setWidth(rounded(((box[2] - box[0]) * metres) / drawn, 4));
    update({ tool: metres ? "pan" : "scale" });
  },
  cancel: () => ends.splice(0).length > 0,
  draw(pen) {
    const line = [...ends, ...(end && state.cursor ? [end] : [])].slice(0, 2);
    trace(pen, line, { colour: "#fff", width: 6 });
    trace(pen, line, { width: 3 });
    line.forEach((point) => dot(pen, toPixel(point), 5, BLUE));
    lengths(pen, line, 1);
    drawCrop(pen);
  },
};

/** @type {Box | null} */
let band = null;

/** Dims what the crop leaves out. @param {CanvasRenderingContext2D} pen */
function drawCrop(pen) {
  const box = band ?? state.importing?.reading.crop;
  if (!box) return;
  const [kept, all] = [
    cornersOf(box),
    cornersOf(boxOf([toMetres([-9, -9]), toMetres([view.width + 9, view.height + 9])])),
  ];
  trace(pen, [...all, all[0], ...kept, kept[0]], { colour: "#ffffff00", fill: "#eceff3c4" });
  trace(pen, kept, { closed: true });
  if (band) lengths(pen, kept.slice(0, 3), 1);
}

/** @type {Tool} */
export const crop = {
  id: "crop",
  label: "Crop",
  key: "x",
  hint: "Drag a rectangle around the part of the drawing to keep.",
  press: ({ at }) => void (ends = [tidy(at)]),
  drag: ({ at }) => void (band = boxOf([ends[0], tidy(at)])),
  drop() {
    const { reading = {}, bounds } = state.importing ?? {};
    const sheet = sheetBox();
    // A crop is in metres, so a scale that no reading has settled is pinned to what is shown.
    const width = bounds || !sheet ? {} : { width: sheet[2] - sheet[0] };
    if (band && band[0] < band[2] && band[1] < band[3]) read({ ...reading, ...width, crop: band });
    crop.cancel?.();
    update({ tool: "pan" });
  },
  cancel() {
    [band, ends] = [null, []];
    return false;
  },
  draw: drawCrop,
};

/** @type {Tool} */
export const panner = {
  id: "pan",
  label: "Pan",
  key: "v",
  cursor: "grab",
  hint: "Drag to pan, and scroll to zoom.",
  draw: drawCrop,
};
