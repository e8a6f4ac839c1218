// A building on the stage: its outlines and what is seen of it on the lowest layer, and its marks on the top one.

/** @import {Building, Item, Plan, Point, Rings} from "../core/types.js" */
import { between, boxOf, plus } from "../core/geometry.js";
import { halfWidth, itemsOf, liesOn, pointsOf } from "../core/items.js";
import { isDoubted, selectedRefs, shownPlan, state } from "../core/state.js";
import { length } from "../core/words.js";
import { shownSight } from "./cells.js";
import { AMBER, COLOURS, GREEN, GREY, INK, PURPLE, RED, TRACED, blank, dot, font, tag, trace } from "./pen.js";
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
    // Chromium takes ever longer to close a ring as the path grows, and a filling needs none closed.
    if (edge) path.closePath();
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
 * @param {Plan | null} trial The plan in the middle of a drag, whose items are drawn in place of the building's.
 */
export function paintBuilding(canvas, { layers }, views, colours, trial) {
  const pen = blank(canvas);
  Object.assign(pen, { fillStyle: colours.outside }).fillRect(0, 0, view.width, view.height);
  if (trial) sketch(pen, trial, ["zone"], colours);
  else fillRings(pen, layers.ground, colours.floor);
  fillRings(pen, layers.outdoor, colours.outdoor);
  fillRings(pen, layers.ignored, colours.ignored);
  fillRings(pen, views?.seen, colours.seen);
  fillRings(pen, views?.blind, colours.blind);
  fillRings(pen, views?.view, colours.view);
  fillRings(pen, views?.missed, colours.exposed);
  fillRings(pen, layers.private, colours.private);
  fillRings(pen, views?.exposed, colours.exposed);
  if (trial) return sketch(pen, trial, ["obstacle", "wall", "window", "door"], colours);
  for (const kind of /** @type {const} */ (["obstacle", "wall", "glass", "door"]))
    fillRings(pen, layers[kind], colours[kind], colours[kind]);
}

/** Half the thickness of the wall that each opening lies in. @type {WeakMap<Item, number>} */
const depths = new WeakMap();

/**
 * Draws items as they are written. That takes no geometry, so it keeps up with a drag in a building of any size.
 * @param {CanvasRenderingContext2D} pen
 * @param {Plan} plan
 * @param {string[]} parts
 * @param {Record<string, string>} colours
 */
function sketch(pen, plan, parts, colours) {
  const walls = itemsOf(plan, ["wall"]);
  Object.assign(pen, { lineJoin: "miter", lineCap: "butt" });
  for (const { part, item } of itemsOf(plan, parts)) {
    const [points, isOpening] = [pointsOf(item), part === "door" || part === "window"];
    if (isOpening && !depths.has(item)) {
      const wall = walls.find((one) => liesOn(one.item, between(points[0], points[1], 0.5)));
      depths.set(item, Math.max(wall ? halfWidth("wall", wall.item) : 0, 0.05));
    }
    const isGlass = part === "window" || (part === "wall" && (item.sight ?? "solid") !== "solid");
    const colour = colours[isGlass ? "glass" : part === "zone" ? "floor" : part];
    if (item.area) {
      pen.beginPath();
      for (const ring of [item.area, ...(item.holes ?? [])]) {
        pen.moveTo(...toPixel(ring[0]));
        ring.forEach((point) => pen.lineTo(...toPixel(point)));
      }
      Object.assign(pen, { fillStyle: colour }).fill("evenodd");
    } else {
      const width = 2 * (depths.get(item) ?? halfWidth(part, item)) * view.scale + 1;
      trace(pen, points, { colour, width, closed: String(points[0]) === String(points.at(-1)) });
    }
  }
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

/**
 * Says at `pixel` what an item asks for and, once there are cameras, whether it is met.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} pixel
 * @param {{ref: string, item: Item}} entry
 */
function demandTag(pen, pixel, { ref, item }) {
  const found = shownSight() && state.sight?.zones.find((zone) => zone.item === ref);
  const [sign, colour] = !found ? ["", PURPLE] : found.verdict.mood === "good" ? ["✓ ", GREEN] : ["✗ ", RED];
  tag(pen, pixel, `${sign}${demandOf(item)}`, colour);
}

/** @param {CanvasRenderingContext2D} pen @param {Building} building @param {Plan} plan */
function zones(pen, building, plan) {
  const all = itemsOf(plan, ["zone"]);
  for (const { ref, item } of all) {
    const isSelected = selectedRefs().includes(ref);
    if (!demandOf(item) && !isSelected && state.step !== "needs") continue;
    const [colour, width] = demandOf(item) ? [PURPLE, 2] : [`${PURPLE}80`, 1];
    trace(pen, pointsOf(item), { colour, width, closed: true, dash: [6, 4], fill: isSelected ? `${PURPLE}1f` : "" });
  }
  pen.font = font();
  for (const { place, at, width } of building.rooms.filter((room) => all[room.place])) {
    const [{ ref, item }, pixel] = [all[place], toPixel(at)];
    const fits = (/** @type {string} */ text) => pen.measureText(text).width + 12 < width * view.scale;
    const isNamed = item.name && (selectedRefs().includes(ref) || fits(item.name));
    if (isNamed) tag(pen, pixel, item.name, "#ffffffd9", item.weight === 0 && !demandOf(item) ? GREY : PURPLE);
    if (item.facing !== undefined) arrow(pen, at, item.facing);
    // A small private room is marked by its colour.
    if (demandOf(item) && (fits("✓ private") || !["hide", "mask"].includes(item.must)))
      demandTag(pen, plus(pixel, [0, isNamed ? 21 : 0]), all[place]);
  }
}

/** The ground in front of each door that must be seen. @param {CanvasRenderingContext2D} pen @param {Plan} plan */
function doors(pen, plan) {
  for (const door of itemsOf(plan, ["door"]).filter(({ item }) => demandOf(item))) {
    const patch = state.sight?.zones.find((zone) => zone.item === door.ref)?.patch ?? [];
    patch.forEach((ring) => trace(pen, ring, { colour: PURPLE, closed: true, dash: [6, 4] }));
    const [from, to] = pointsOf(door.item);
    const middle = toPixel(between(from, to, 0.5));
    // The tag lies on the other side of the door.
    const [x, y] = patch[0] ? plus(middle, toPixel(centreOf(patch[0])), -1) : [0, 1];
    const far = Math.hypot(x, y) || 1;
    demandTag(pen, plus(middle, [(44 * x) / far, (20 * y) / far]), door);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Plan} plan */
function fixtures(pen, plan) {
  const pixelsOf = (/** @type {string} */ part) => itemsOf(plan, [part]).map(({ item }) => toPixel(pointsOf(item)[0]));
  const isWiring = state.step === "quote" || selectedRefs().some((ref) => ref.startsWith("hub"));
  for (const line of isWiring ? (state.sight?.design.cables ?? []) : [])
    trace(pen, line, { colour: AMBER, width: 1.5, dash: [5, 3] });
  for (const { item } of state.step === "floor" && !state.importing ? itemsOf(plan, ["obstacle"]) : []) {
    const [left, bottom, right, top] = boxOf(pointsOf(item));
    if (item.height && Math.min((right - left) / 3, top - bottom) * view.scale > 16)
      tag(pen, toPixel(centreOf(pointsOf(item))), length(item.height), "#ffffff00", INK);
  }
  pixelsOf("pole").forEach((pixel) => dot(pen, pixel, 6, "#fff", INK));
  pixelsOf("hub").forEach((pixel) => tag(pen, pixel, "H", AMBER));
  pixelsOf("person").forEach((pixel) => dot(pen, pixel, 6, PURPLE));
}

/** @param {Point[]} ring */
function centreOf(ring) {
  const [left, bottom, right, top] = boxOf(ring);
  return between([left, bottom], [right, top], 0.5);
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
  doors(pen, plan);
  fixtures(pen, plan);
}

/** The colours of the lowest layer. @param {boolean} isUnderDrawing */
export const floorColours = (isUnderDrawing) =>
  state.importing ? TRACED : isUnderDrawing ? { ...COLOURS, wall: "#6f7b89" } : COLOURS;
