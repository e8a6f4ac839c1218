// Adding, renaming and removing the floors of a building.

/** @import {Box, Item, Plan, Point} from "./types.js" */
import { freshName, get, set, withKeys } from "./edits.js";
import { boxOf, plus, tidy } from "./geometry.js";
import { PARTS, cornersIn, drawingOf, firstFloor, floorsOf, mapped } from "./items.js";

const LISTS = [...PARTS, "camera"];

/** In metres: how far a new floor lies above the last. */
const STOREY = 3;

export const GROUND_FLOOR = "Ground floor";

/** @param {Plan} plan @param {(items: Item[], part: string) => Item[]} change @returns {Plan} */
function withLists(plan, change) {
  const lists = LISTS.map((part) => /** @type {const} */ ([part, change(plan[part] ?? [], part)]));
  return withKeys(plan, Object.fromEntries(lists.map(([part, list]) => [part, list.length > 0 ? list : undefined])));
}

/** The same plan, in which the first floor has a name, and its items and its drawing say so. @param {Plan} plan */
function spelledOut(plan) {
  const first = firstFloor(plan) ?? GROUND_FLOOR;
  const own = { _from: 0, ...(plan.drawing && { drawing: plan.drawing }), ...plan.floor?.[first] };
  const named = set(set(plan, ["floor", first], own), ["drawing"], undefined);
  return withLists(named, (items) => items.map((item) => (item.floor ? item : { ...item, floor: first })));
}

/** @param {Plan} plan */
export function nextFloorName(plan) {
  const taken = floorsOf(spelledOut(plan));
  return taken.includes(`Floor ${taken.length}`) ? freshName("Floor", taken) : `Floor ${taken.length}`;
}

/** With an empty floor on top, unless it has one of that name. @param {Plan} plan @param {string} name */
export function addFloor(plan, name) {
  const named = spelledOut(plan);
  const most = (/** @type {string} */ key) =>
    Math.max(...floorsOf(named).map((own) => get(named, ["floor", own, key]) ?? 0));
  const floor = { elevation: most("elevation") + STOREY, _from: most("_from") + 1 };
  return get(named, ["floor", name]) ? named : set(named, ["floor", name], floor);
}

/** With a new floor that has the walls and the rooms of `old`. @param {Plan} plan @param {string} name */
export function copyFloor(plan, name, old = GROUND_FLOOR) {
  const isCopied = (/** @type {Item} */ item, /** @type {string} */ part) =>
    item.floor === old && !item.outdoor && !["camera", "hub", "pole", "person"].includes(part);
  return withLists(addFloor(plan, name), (items, part) => [
    ...items,
    ...items.filter((item) => isCopied(item, part)).map((item) => withKeys(item, { floor: name, _from: undefined })),
  ]);
}

/** @param {Plan} plan @param {string} name @returns {Plan} */
export function renameFloor(plan, name, old = GROUND_FLOOR) {
  const named = spelledOut(plan);
  const floor = Object.fromEntries(
    Object.entries(named.floor ?? {}).map(([own, keys]) => [own === old ? name : own, keys]),
  );
  return withLists({ ...named, floor }, (items) =>
    items.map((item) => (item.floor === old ? { ...item, floor: name } : item)),
  );
}

/** With all that is on it. @param {Plan} plan @param {string} name */
export const removeFloor = (plan, name) =>
  withLists(set(spelledOut(plan), ["floor", name], undefined), (items) => items.filter(({ floor }) => floor !== name));

/** Around the walls and the rooms of a floor. @param {Plan} plan @param {string} name */
function extent(plan, name) {
  /** @type {Item[]} */
  const all = [...(plan.wall ?? []), ...(plan.zone ?? [])];
  return boxOf(all.filter(({ floor, outdoor }) => floor === name && !outdoor).flatMap(cornersIn));
}

/**
 * The step that lays `box` over `base`, since cables run from floor to floor. Drawings that share their coordinates
 * lie so already, and need none.
 * @param {Box} box
 * @param {Box} base
 * @returns {Point}
 */
function stepOnto(box, base) {
  const isOver = [0, 1].every((axis) => {
    const shared = Math.min(box[axis + 2], base[axis + 2]) - Math.max(box[axis], base[axis]);
    return shared > 0.8 * Math.min(box[axis + 2] - box[axis], base[axis + 2] - base[axis]);
  });
  return isOver || ![...box, ...base].every(Number.isFinite) ? [0, 0] : [base[0] - box[0], base[1] - box[1]];
}

/** The floors that came from the same reading of a drawing as the one called `name`. @param {Plan} plan @param {string} name */
export function floorsReadWith(plan, name) {
  const sheet = (/** @type {string} */ own) => {
    const drawing = drawingOf(plan, own);
    return drawing ? JSON.stringify([drawing.file, drawing.page, drawing.crop]) : own;
  };
  return floorsOf(plan).filter((own) => sheet(own) === sheet(name));
}

/**
 * `plan` with the floors of `made` in place of those that were read with the one called `name`, or else on top.
 * @param {Plan} plan
 * @param {Plan} made
 * @param {string} name
 * @returns {Plan}
 */
export function takeFloors(plan, made, name) {
  const [given, old] = [spelledOut(made), spelledOut(plan)];
  const step = stepOnto(
    extent(given, firstFloor(given)),
    extent(old, get(old, ["floor", name]) ? name : firstFloor(old)),
  );
  const shifted = (/** @type {Point} */ point) => tidy(plus(point, step));
  const replaced = get(old, ["floor", name]) ? floorsReadWith(old, name) : [name];
  return floorsOf(given).reduce(
    (rest, own, place) => {
      const floor = replaced[place] ?? nextFloorName(rest);
      const sheet = given.floor?.[own].drawing;
      const drawing = sheet && { ...sheet, bounds: sheet.bounds.map((edge, index) => edge + step[index % 2]) };
      return withLists(set(addFloor(rest, floor), ["floor", floor, "drawing"], drawing), (items, part) => [
        ...items.filter((item) => item.floor !== floor),
        .../** @type {Item[]} */ (given[part] ?? [])
          .filter((item) => item.floor === own)
          .map((item) => withKeys(mapped(item, shifted), { floor, _from: undefined })),
      ]);
    },
    replaced.slice(floorsOf(given).length).reduce(removeFloor, old),
  );
}
