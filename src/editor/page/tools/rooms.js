// The tools that only a building has, and what the others add to one.

/** @import {Item, Plan, Point, Tool} from "../core/types.js" */
import { request } from "../core/api.js";
import { freshName, isBuilding } from "../core/edits.js";
import { distance, holds, sizeOf, tidy } from "../core/geometry.js";
import { addItem, itemsOf, pointsOf, removeItems } from "../core/items.js";
import { commit, plan, state, tell, update } from "../core/state.js";
import { bare } from "../core/sync.js";
import { toPixel } from "../stage/viewport.js";
import { REACH } from "./snap.js";

/** @param {Item} item @param {Point} point */
export const covers = ({ area, holes = [] }, point) =>
  Boolean(area && holds(area, point) && !holes.some((hole) => holds(hole, point)));

/** The smallest area of these `parts` at `point`. @param {Plan} now @param {Point} point @param {string[]} parts */
export function areaAt(now, point, parts) {
  const found = itemsOf(now, parts).filter(({ item }) => covers(item, point));
  return found.sort((one, other) => sizeOf(pointsOf(one.item)) - sizeOf(pointsOf(other.item))).at(0);
}

/** Adds an item and selects it, so that its form shows. @param {string} part @param {Item} item */
export function add(part, item) {
  const [next, ref] = addItem(plan(), part, item);
  commit(next, { selection: { type: "items", refs: [ref] } });
}

/** `where` with a name of its own. @param {Plan} now @param {Item} where */
export const named = (now, where, stem = "zone") => ({
  name: freshName(stem, now.zone?.map((zone) => zone.name) ?? []),
  ...where,
});

/** @param {Point[][]} rings @returns {Item} */
const areaOf = ([area, ...holes]) => ({ area, ...(holes.length > 0 && { holes }) });

/** Makes a zone of the space that walls enclose at `at`, or selects the one that it has. @param {Point} at */
export async function addRoom(at) {
  const now = plan();
  const rings = await request("room", { plan: bare(now), storey: state.floor, at });
  if (plan() !== now) return;
  const room = areaOf(rings);
  const there = areaAt(now, at, ["zone"]);
  // A zone that is much larger than the room holds other rooms too.
  if (there && (!room.area || sizeOf(pointsOf(there.item)) < 1.2 * sizeOf(room.area)))
    return update({ selection: { type: "items", refs: [there.ref] } });
  if (room.area) add("zone", named(now, room, "room"));
  else tell("Walls do not close this in. Close the gap, or drag a rectangle.");
}

/** Takes away the item of `part` at the pointer, or else adds one. @param {string} part @param {Point} at @param {Item} keys */
export function toggle(part, at, keys = {}) {
  const isHere = (/** @type {{item: Item}} */ { item }) => distance(toPixel(pointsOf(item)[0]), toPixel(at)) <= REACH;
  const there = itemsOf(plan(), [part]).find(isHere);
  if (there) commit(removeItems(plan(), [there.ref]), { selection: null });
  else add(part, { at: tidy(at), ...keys });
}

/** In metres. */
const POLE_HEIGHT = 4;

/** @type {Tool} */
export const pole = {
  id: "pole",
  label: "Pole",
  key: "l",
  hint: "Click to put up a pole that cameras may go on, and click a pole to take it away.",
  offered: () => isBuilding(plan()),
  click: ({ at }) => toggle("pole", at, { height: POLE_HEIGHT }),
};

/** Gives a zone to each closed space that has none. @param {import("../core/types.js").Space[]} spaces */
export function addRooms(spaces) {
  const one = (/** @type {Plan} */ next, /** @type {(typeof spaces)[0]} */ { rings }) =>
    addItem(next, "zone", named(next, areaOf(rings), "room"))[0];
  commit(spaces.reduce(one, plan()));
}
