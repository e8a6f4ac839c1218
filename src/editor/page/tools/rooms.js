// The tools that only a building has, and what the others add to one.

/** @import {Item, Plan, Point, Tool} from "../core/types.js" */
import { attempt, request } from "../core/api.js";
import { freshName, isBuilding } from "../core/edits.js";
import { distance, sizeOf, tidy } from "../core/geometry.js";
import { addItem, covers, itemsOf, pointsOf, removeItems } from "../core/items.js";
import { commit, plan, state, tell, update } from "../core/state.js";
import { bare } from "../core/sync.js";
import { toPixel } from "../stage/viewport.js";
import { REACH } from "./snap.js";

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

/** Makes outdoor ground of what lies in `area` and in no room. @param {Point[]} area */
export async function addYard(area) {
  const now = plan();
  const parts = await request("yard", { plan: bare(now), storey: state.floor, area });
  if (plan() !== now) return;
  if (parts.length === 0) return tell("All of this is indoors.");
  const { name } = named(now, {}, "yard");
  const withPart = (/** @type {[Plan, string]} */ [rest], /** @type {Point[][]} */ rings) =>
    addItem(rest, "zone", { name, ...areaOf(rings), outdoor: true });
  const [next, ref] = parts.reduce(withPart, [now, ""]);
  commit(next, { selection: { type: "items", refs: [ref] } });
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

/** @type {Tool} */
export const hub = {
  id: "hub",
  label: "Hub: a switch or a recorder",
  word: "Hub",
  key: "h",
  hint: "Click where the cables end. Each camera is wired to the nearest hub, on any floor.",
  offered: () => isBuilding(plan()),
  click({ at }) {
    toggle("hub", at, { name: freshName("Hub", plan().hub?.map(({ name }) => name) ?? []) });
    // Its form would hide the cables, and one hub is mostly enough.
    update({ selection: null, tool: "select" });
  },
};

/** Gives the building outdoor ground that reaches so many `metres` from its walls. @param {number} metres */
export function addGrounds(metres) {
  return attempt("Adding the ground…", async () => {
    const now = plan();
    const next = await request("grounds", { plan: now, metres });
    if (plan() === now) commit(next, { selection: null, floor: "" });
  });
}

/** Gives a zone to each closed space that has none. @param {import("../core/types.js").Space[]} spaces */
export function addRooms(spaces) {
  const one = (/** @type {Plan} */ next, /** @type {(typeof spaces)[0]} */ { rings }) =>
    addItem(next, "zone", named(next, areaOf(rings), "room"))[0];
  commit(spaces.reduce(one, plan()));
}
