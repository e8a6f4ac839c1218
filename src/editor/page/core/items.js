// What can be picked and moved: the items of a building, and the shapes that lie over a map.

/** @import {Item, Plan, Point, Ref} from "./types.js" */
import { get, isBuilding, isZone, set } from "./edits.js";
import { between, distance, edges, holds, nearestOn, plus, sizeOf, tidy } from "./geometry.js";
import { state } from "./state.js";

/** The lists of a building, the lowest first. */
export const PARTS = ["zone", "obstacle", "wall", "window", "door", "pole", "hub", "person"];

/** In metres. */
export const THICKNESS = 0.1;

/** In metres: walls whose middles are no further out of line than this are one wall. */
const JOG = 0.12;

/** How far from its wall a camera is put. @param {Plan} plan */
export const standoff = (plan) => plan.defaults?.standoff ?? 0.1;

/** What is no further than this from a wall hangs on it. @param {Plan} plan */
export const hanging = (plan) => standoff(plan) + 0.12;

/** Points that are nearer than this, in metres, are the same. */
const TOUCH = 0.003;

/** In the order of the file, which JSON does not keep. @param {Plan} plan */
export const floorsOf = ({ floor = {} }) =>
  Object.keys(floor).sort((one, other) => get(floor, [one, "_from"]) - get(floor, [other, "_from"]));

/** The name of the floor that is shown, if the plan names its floors. @param {Plan} plan */
export const shownFloor = (plan) => (floorsOf(plan).includes(state.floor) ? state.floor : firstFloor(plan));

/** @param {Plan} plan */
export const firstFloor = (plan) => floorsOf(plan)[0];

/** @param {Plan} plan @param {Item} item */
export const isShown = (plan, item) => !plan.floor || (item.floor ?? firstFloor(plan)) === shownFloor(plan);

/** The drawing under a floor, or else under the first. @param {Plan | null | undefined} plan @returns {Plan["drawing"]} */
export function drawingOf(plan, name = state.floor) {
  if (!plan?.floor) return plan?.drawing;
  const own = floorsOf(plan).includes(name) ? name : firstFloor(plan);
  return plan.floor[own]?.drawing ?? (own === firstFloor(plan) ? plan.drawing : undefined);
}

/** The keys that put a new item on the floor that is shown. @param {Plan} plan */
export const onShownFloor = (plan) => (floorsOf(plan).length > 1 ? { floor: shownFloor(plan) } : {});

/** @param {string} part @param {number} index @returns {Ref} */
export const refTo = (part, index) => `${part}/${index}`;

/** @param {Ref} ref @returns {[string, number]} */
export const pathOf = (ref) => [ref.split("/")[0], Number(ref.split("/")[1])];

/** @param {Plan | null} plan @param {Ref | undefined} ref @returns {Item | undefined} */
export const itemAt = (plan, ref = "") => plan?.[pathOf(ref)[0]]?.[pathOf(ref)[1]];

/** Those of the floor that is shown, the lowest first. @param {Plan} plan @param {string[]} [parts] */
export function itemsOf(plan, parts = isBuilding(plan) ? PARTS : ["shape"]) {
  return parts.flatMap((part) =>
    /** @type {Item[]} */ (plan[part] ?? []).flatMap((item, index) =>
      isShown(plan, item) ? [{ ref: refTo(part, index), part, item }] : [],
    ),
  );
}

/** Its line, its outline or its one point. @param {Item} item @returns {Point[]} */
export const pointsOf = (item) =>
  item.line ?? item.area ?? [item.room ?? item.at].flatMap((point) => (point ? [point] : []));

/** Every corner, those of its holes too. @param {Item} item */
export const cornersIn = (item) => [...pointsOf(item), ...(item.holes ?? []).flat()];

/** @param {Item} item */
export const sidesOf = (item) => [
  ...edges(pointsOf(item), Boolean(item.area)),
  ...(item.holes ?? []).flatMap((hole) => edges(hole, true)),
];

/** @param {Item} item @param {Point} point */
export const covers = ({ area, holes = [] }, point) =>
  Boolean(area && holds(area, point) && !holes.some((hole) => holds(hole, point)));

/** Half as thick as its line is. @param {string} part @param {Item} item */
export function halfWidth(part, { line, thickness, width }) {
  const usual = ["wall", "obstacle"].includes(part) ? THICKNESS : 0;
  return line ? (thickness ?? width ?? usual) / 2 : 0;
}

/** Whether `point` lies on a line of `item`, or within `slack` of its face. @param {Item} item @param {Point} point */
export const liesOn = (item, point, slack = 0) =>
  sidesOf(item).some((side) => distance(nearestOn(point, ...side), point) <= halfWidth("wall", item) + slack + TOUCH);

/** `item` itself if `move` leaves all of its points. @param {Item} item @param {(point: Point) => Point | undefined} move */
export function mapped(item, move) {
  if (!cornersIn(item).some(move)) return item;
  const all = (/** @type {Point[]} */ points) => points.map((point) => move(point) ?? point);
  const key = ["line", "area", "room", "at"].find((own) => item[own]) ?? "";
  const points = all(pointsOf(item));
  return {
    ...item,
    [key]: item.line || item.area ? points : points[0],
    ...(item.holes && { holes: item.holes.map(all) }),
  };
}

/** @param {Plan} plan @param {(item: Item, part: string, ref: Ref) => Item} change @returns {Plan} */
function changed(plan, change) {
  return (isBuilding(plan) ? [...PARTS, "camera"] : ["shape"]).reduce((next, part) => {
    const old = /** @type {Item[]} */ (plan[part] ?? []);
    const list = old.map((item, index) => (isShown(plan, item) ? change(item, part, refTo(part, index)) : item));
    return list.every((item, index) => item === old[index]) ? next : { ...next, [part]: list };
  }, plan);
}

/** The plan with a new item on the floor that is shown. @param {Plan} plan @param {string} part @param {Item} item */
export function addItem(plan, part, item) {
  const list = [...(plan[part] ?? []), { ...item, ...onShownFloor(plan) }];
  return /** @type {[Plan, Ref]} */ ([{ ...plan, [part]: list }, refTo(part, list.length - 1)]);
}

/** Moves these items, and nothing else. @param {Plan} plan @param {Ref[]} refs @param {Point} step */
export function moveItems(plan, refs, step) {
  const chosen = new Set(refs);
  return changed(plan, (item, _, ref) => (chosen.has(ref) ? mapped(item, (point) => tidy(plus(point, step))) : item));
}

/**
 * Where `point` goes when a stretch of wall goes from `old` to `now`, if it lies within `reach` of that. It keeps its
 * distance from the wall, and from an end that stays, so a door keeps its width.
 * @param {Point} point
 * @param {number} reach
 * @param {{old: Point[], now: Point[]}} stretch
 */
function carried(point, reach, { old, now }) {
  const [fixed, free] = distance(old[1], now[1]) === 0 ? [1, 0] : [0, 1];
  const [before, after] = [old, now].map((ends) => distance(ends[0], ends[1]));
  if (before === 0 || after === 0) return undefined;
  const [[x, y], [newX, newY]] = [plus(old[free], old[fixed], -1), plus(now[free], now[fixed], -1)];
  const [across, up] = plus(point, old[fixed], -1);
  const [along, off] = [(across * x + up * y) / before, (up * x - across * y) / before];
  if (Math.abs(off) > reach || along < -TOUCH || along > before + TOUCH) return undefined;
  const kept = along > before - TOUCH ? after : Math.min(along, after);
  const target = tidy(plus(now[fixed], [kept * newX - off * newY, kept * newY + off * newX], 1 / after));
  return distance(target, point) > TOUCH / 2 ? target : undefined;
}

/**
 * Moves corners in every item that has them. In a building, what lies along a wall goes with it: its doors and
 * windows, the ends of other walls, the corners of rooms, and cameras.
 * @param {Plan} plan
 * @param {[Point, Point][]} moves
 */
export function moveCorners(plan, moves) {
  const walls = isBuilding(plan) ? itemsOf(plan, ["wall"]).filter(({ item }) => item.line) : [];
  const sides = walls.flatMap(({ item }) => sidesOf(item).map((old) => ({ old, half: halfWidth("wall", item) })));
  /** @type {{old: Point[], now: Point[], half: number}[]} */
  let stretches = [];
  const target = (/** @type {Point} */ point, part = "wall") => {
    const slack = (/** @type {number} */ half) => half + TOUCH + (["camera", "hub"].includes(part) ? hanging(plan) : 0);
    const corner = moves.find(([from]) => distance(from, point) < TOUCH)?.[1];
    if (corner || ["obstacle", "pole", "person"].includes(part)) return corner;
    return stretches.map((stretch) => carried(point, slack(stretch.half), stretch)).find(Boolean);
  };
  // A wall that ends on a moved one turns, and takes its own doors along.
  for (let round = 0; round < 2; round++) {
    const all = sides.map((side) => ({ ...side, now: side.old.map((end) => target(end) ?? end) }));
    stretches = all.filter(({ old, now }) => old.some((end, index) => end !== now[index]));
    // What lies in a corner goes with the wall that moves whole, and not with the one that gets shorter.
    stretches.sort((one, other) => Number(hasFixedEnd(one)) - Number(hasFixedEnd(other)));
  }
  return changed(plan, (item, part) => {
    const moved = mapped(item, (point) => target(point, part));
    const isHeld = pointsOf(item).some((point) => moves.some(([from]) => distance(from, point) < TOUCH));
    return ["door", "window"].includes(part) && moved !== item && !isHeld ? asWideAs(item, moved) : moved;
  });
}

/** @param {{old: Point[], now: Point[]}} stretch */
const hasFixedEnd = ({ old, now }) => old.some((end, index) => end === now[index]);

/** An opening that the end of its wall has run into is pushed ahead of it. @param {Item} old @param {Item} moved */
function asWideAs(old, moved) {
  const [before, after] = [pointsOf(old), pointsOf(moved)];
  if (distance(after[0], after[1]) > distance(before[0], before[1]) - TOUCH) return moved;
  const steps = before.map((end, index) => plus(after[index], end, -1));
  const step = distance(steps[0], [0, 0]) > distance(steps[1], [0, 0]) ? steps[0] : steps[1];
  return mapped(old, (end) => tidy(plus(end, step)));
}

/**
 * The corners of the straight wall that the stretch between `ends` is part of, though it is drawn in pieces.
 * @param {Plan} plan
 * @param {Point[]} ends
 */
export function cornersInLine(plan, ends) {
  const [[x, y], span] = [plus(ends[1], ends[0], -1), distance(ends[0], ends[1])];
  const isInLine = (/** @type {Point} */ point) =>
    Math.abs((point[0] - ends[0][0]) * y - (point[1] - ends[0][1]) * x) <= JOG * span;
  const sides = itemsOf(plan, ["wall"]).flatMap(({ item }) => (item.line ? sidesOf(item) : []));
  const [corners, others] = [[...ends], new Set(sides.filter((side) => side.every(isInLine)))];
  for (const corner of corners) {
    for (const side of [...others].filter((own) => own.some((end) => distance(end, corner) <= JOG))) {
      others.delete(side);
      corners.push(...side);
    }
  }
  return corners;
}

/** The rooms on each side of a door, the smallest first. @param {Plan} plan @param {Item} door */
export function roomsBeside(plan, door) {
  const [from, to] = pointsOf(door);
  const [[x, y], span] = [plus(to, from, -1), distance(from, to)];
  const sides = [0.5, -0.5].map((metres) => plus(between(from, to, 0.5), [-y, x], metres / span));
  const zones = itemsOf(plan, ["zone"]).map(({ item }) => item);
  zones.sort((one, other) => sizeOf(pointsOf(one)) - sizeOf(pointsOf(other)));
  return zones.filter((zone) => sides.filter((side) => covers(zone, side)).length === 1);
}

/**
 * Also forgets the zones of a map that only those shapes painted.
 * @param {Plan} plan
 * @param {Ref[]} refs
 * @returns {Plan}
 */
export function removeItems(plan, refs) {
  const chosen = new Set(refs);
  const without = (/** @type {Plan} */ rest, /** @type {string} */ part) =>
    set(
      rest,
      [part],
      plan[part].filter((/** @type {Item} */ _, /** @type {number} */ index) => !chosen.has(refTo(part, index))),
    );
  const next = [...new Set(refs.map((ref) => pathOf(ref)[0]))].reduce(without, plan);
  const isUnused = (/** @type {string} */ symbol) =>
    isZone(plan, symbol) && !plan.map?.includes(symbol) && !next.shape?.some((other) => other.symbol === symbol);
  const unused = refs.map((ref) => itemAt(plan, ref)?.symbol ?? "").filter(isUnused);
  return unused.reduce((rest, symbol) => set(rest, ["legend", symbol], undefined), next);
}

/** @param {Plan} plan @param {Ref} ref @param {number} segment @returns {Plan} */
export function removeSegment(plan, ref, segment) {
  const [[part, index], item] = [pathOf(ref), itemAt(plan, ref) ?? {}];
  const line = item.line ?? [];
  const [before, after] = [line.slice(0, segment + 1), line.slice(segment + 1)];
  // A ring stays one line, so that its corners stay mitred.
  const pieces = distance(line[0], line[line.length - 1]) === 0 ? [[...after, ...before.slice(1)]] : [before, after];
  const made = pieces
    .filter((piece) => piece.length > 1)
    .map((piece, place) => ({ ...(place ? set(item, ["_from"], undefined) : item), line: piece }));
  return { ...plan, [part]: plan[part].toSpliced(index, 1, ...made) };
}

/** Doors that lead into the zone follow its name. @param {Plan} plan @param {number} index @param {string} [name] */
export function renameZone(plan, index, name) {
  const old = plan.zone?.[index].name;
  const next = set(plan, ["zone", index, "name"], name);
  if (!old || next.zone?.some((zone) => zone.name === old) || !plan.door) return next;
  return { ...next, door: plan.door.map((door) => (door.into === old ? set(door, ["into"], name) : door)) };
}
