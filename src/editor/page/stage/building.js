// A building on the stage: its outlines and what is seen of it on the lowest layer, and its marks on the top one.

/** @import {Building, Item, Point, Rings} from "../core/types.js" */
import { between, plus } from "../core/geometry.js";
import { itemsOf, pointsOf } from "../core/items.js";
import { isDoubted, selectedRefs, shownPlan, state } from "../core/state.js";
import { AMBER, COLOURS, INK, PURPLE, TRACED, blank, dot, font, tag, trace } from "./pen.js";
import { toPixel, view } from "./viewport.js";

/** A path has few digits, so it starts from its own first point. @type {WeakMap<Rings, Path2D>} */
const paths = new WeakMap();

/** @param {CanvasRenderingContext2D} pen @param {Rings | undefined} rings @param {string} fill @param {string} [edge] */
export function fillRings(pen, rings, fill, edge) {
  const start = rings?.[0]?.[0];
  if (!rings || !start) return;
  const path = paths.get(rings) ?? new Path2D();
  for (const ring of paths.has(rings) ? [] : rings) {
    path.moveTo(...plus(ring[0], start, -1));
    ring.forEach((point) => path.lineTo(...plus(point, start, -1)));
    path.closePath();
  }
  paths.set(rings, path);
  pen.save();
  pen.transform(view.scale, 0, 0, -view.scale, ...toPixel(start));
  Object.assign(pen, { fillStyle: fill }).fill(path);
  // The edge keeps a thin wall in sight.
  if (edge) Object.assign(pen, { strokeStyle: edge, lineWidth: 1 / view.scale }).stroke(path);
  pen.restore();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Building} building
 * @param {import("../core/types.js").Views | undefined} views
 * @param {Record<string, string>} colours
 */
export function paintBuilding(canvas, { layers }, views, colours) {
  const pen = blank(canvas);
  Object.assign(pen, { fillStyle: colours.outside }).fillRect(0, 0, view.width, view.height);
  fillRings(pen, layers.ground, colours.floor);
  fillRings(pen, layers.outdoor, colours.outdoor);
  fillRings(pen, views?.seen, colours.seen);
  fillRings(pen, views?.blind, colours.blind);
  fillRings(pen, views?.view, colours.view);
  fillRings(pen, views?.missed, colours.exposed);
  fillRings(pen, layers.private, colours.private);
  fillRings(pen, views?.exposed, colours.exposed);
  for (const kind of /** @type {const} */ (["obstacle", "wall", "glass", "door"]))
    fillRings(pen, layers[kind], colours[kind], colours[kind]);
}

/** What a zone or a door asks for, in a word or two. @param {Item} item */
export function demandOf({ must, task }) {
  const words = { face: "faces", plate: "plates", see: "must see", hide: "private", mask: "masked" };
  return /** @type {string | undefined} */ (words[/** @type {keyof words} */ (task ?? must)]);
}

/** The way that people face. @param {CanvasRenderingContext2D} pen @param {Point} at @param {number} heading */
function arrow(pen, at, heading) {
  const [x, y] = [Math.sin, Math.cos].map((part) => part((heading * Math.PI) / 180) / view.scale);
  const point = (/** @type {number} */ ahead, aside = 0) => plus(plus(at, [x, y], ahead), [y, -x], aside);
  trace(pen, [point(14), point(36), point(29, 5), point(36), point(29, -5)], { colour: PURPLE });
}

/** @param {CanvasRenderingContext2D} pen @param {Building} building @param {import("../core/types.js").Plan} plan */
function zones(pen, building, plan) {
  const all = itemsOf(plan, ["zone"]);
  for (const { ref, item } of all) {
    const isSelected = selectedRefs().includes(ref);
    if (!demandOf(item) && !isSelected && state.step !== "needs") continue;
    const [colour, width] = demandOf(item) ? [PURPLE, 2] : [`${PURPLE}80`, 1];
    trace(pen, pointsOf(item), { colour, width, closed: true, dash: [6, 4], fill: isSelected ? `${PURPLE}1f` : "" });
  }
  pen.font = font();
  for (const { place, at, width } of building.rooms) {
    const [name, isSelected] = [all[place]?.item.name, selectedRefs().includes(all[place]?.ref)];
    if (name && (isSelected || pen.measureText(name).width + 12 < width * view.scale))
      tag(pen, toPixel(at), name, "#ffffffd9", PURPLE);
    if (all[place]?.item.facing !== undefined) arrow(pen, at, all[place].item.facing);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Building} building */
export function markBuilding(pen, building) {
  const plan = shownPlan();
  if (!plan) return;
  zones(pen, building, plan);
  if (state.step === "floor" || state.importing) {
    building.findings.filter(isDoubted).forEach(({ rings, at }, index) => {
      fillRings(pen, rings, `${AMBER}40`);
      if (!state.importing) tag(pen, plus(toPixel(at), [0, 22]), String(index + 1), AMBER);
    });
  }
  for (const { item } of itemsOf(plan, ["door"]).filter((door) => demandOf(door.item))) {
    const [from, to] = pointsOf(item);
    tag(pen, plus(toPixel(between(from, to, 0.5)), [0, 18]), demandOf(item) ?? "", PURPLE);
  }
  const pixelsOf = (/** @type {string} */ part) => itemsOf(plan, [part]).map(({ item }) => toPixel(pointsOf(item)[0]));
  pixelsOf("pole").forEach((pixel) => dot(pen, pixel, 6, "#fff", INK));
  pixelsOf("person").forEach((pixel) => dot(pen, pixel, 6, PURPLE));
}

/** The colours of the lowest layer. @param {boolean} isUnderDrawing */
export const floorColours = (isUnderDrawing) =>
  state.importing ? TRACED : isUnderDrawing ? { ...COLOURS, wall: "#6f7b89" } : COLOURS;
