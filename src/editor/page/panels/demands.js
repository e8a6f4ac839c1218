// The fields that say what a zone or a door needs, on a map and in a building.

/** @import {Path, Plan, Ref, Table} from "../core/types.js" */
/** @import {Slot} from "./fields.js" */
import { h } from "../core/dom.js";
import { freshName, get, isBuilding, set, withKeys } from "../core/edits.js";
import { pathOf, roomsBeside } from "../core/items.js";
import { commit, plan } from "../core/state.js";
import { density as inPixels } from "../core/words.js";
import { DEGREES, LENGTH, WHOLE, chips, choice, field, inPlan, perLength, tick } from "./fields.js";
import { faint } from "./parts.js";

/**
 * A zone or a door: its keys, the slot of each, and the way to change several as one step of undo.
 * @typedef {{entry: Table, at: (key: string) => Slot, change: (keys: Table) => void}} Subject
 */

/** The names of IEC 62676-4, of 2014 and of 2025, with their pixels per metre. */
const DENSITIES = {
  detect: 25,
  observe: 62.5,
  recognise: 125,
  identify: 250,
  overview: 20,
  outline: 40,
  discern: 80,
  perceive: 125,
  characterise: 250,
  validate: 500,
  scrutinise: 1500,
};

/** Every 45 degrees from up. */
const WAYS = ["↑ Up", "↗", "→ Right", "↘", "↓ Down", "↙", "← Left", "↖"];

/** The keys that say how something is seen, and those that need a demand. */
const DETAIL = ["density", "facing", "max_side", "max_down", "target_height", "weight", "into"];
const DEMAND = ["views", "single", "models"];

/** Each demand's key, its word, and what it means. @type {[string | undefined, string, string][]} */
const OF_ZONES = [
  [undefined, "Watch", "It counts towards the coverage."],
  ["hide", "Private", "No camera may see any of it."],
  ["ignore", "Ignore", "No camera is bought for it."],
  ["see", "See all of it", "Every spot of it must be seen."],
  ["face", "Faces", "One camera must identify the people here."],
  ["plate", "Plates", "One camera must read the number plates here."],
  ["mask", "Mask", "It is blacked out in each picture that shows it, as for a neighbour's garden."],
];

/** @type {[string | undefined, string, string][]} */
const OF_DOORS = [
  [undefined, "No demand", "No camera is bought for it."],
  ["face", "Identify faces here", "One camera must identify those who come in."],
  ["see", "Must be seen", "The ground in front of it must be seen."],
  ["plate", "Read plates here", "One camera must read the number plates that come in."],
];

/** @param {Path} path @param {(entry: Table) => void} [put] Takes the changed entry. @returns {Subject} */
export function subjectAt(path, put = (changed) => commit(set(plan(), path, changed))) {
  const change = (/** @type {Table} */ keys) => put(withKeys(get(plan(), path) ?? {}, keys));
  const at = (/** @type {string} */ key) => ({
    ...inPlan(...path, key),
    apply: (/** @type {any} */ value) => change({ [key]: value }),
  });
  return { entry: get(plan(), path) ?? {}, at, change };
}

/** @param {Table} entry */
export const isDemanded = (entry) => entry.must === "see" || Boolean(entry.task);

/** @param {Table} entry */
export const isPrivate = (entry) => ["hide", "mask"].includes(entry.must);

/** A density by its name, or else as a number. @param {Slot} slot @param {string} absent */
export function density(slot, absent) {
  const isNumber = typeof slot.value === "number";
  const named = Object.entries(DENSITIES).map(
    ([name, pixels]) =>
      /** @type {[string, string]} */ ([name, `${name[0].toUpperCase()}${name.slice(1)}, ${inPixels(pixels)}`]),
  );
  const menu = { ...slot, name: isNumber ? `${slot.name}/menu` : slot.name, fault: isNumber ? undefined : slot.fault };
  return [
    choice("Detail", menu, [[undefined, absent], ...named, [isNumber ? slot.value : 100, "Another density…"]], {
      whole: !isNumber,
    }),
    isNumber && field("Density", slot, perLength("px")),
  ];
}

/** A door that asks for something is named, so that the answer and the quote can speak of it. @param {Table} door */
function nameOfDoor(door) {
  const rooms = roomsBeside(plan(), door).filter((room) => !room.outdoor);
  const name = rooms.length > 1 ? `Door to ${rooms[0].name ?? "a room"}` : "Entrance";
  const taken = plan().door?.map((other) => other.name) ?? [];
  return taken.includes(name) ? freshName(name, [...taken, `${name} 1`]) : name;
}

/**
 * The keys that give a zone or a door the `chosen` demand. Those that it has no use for go.
 * @param {Table} entry
 * @param {string | undefined} chosen
 * @param {boolean} isDoor
 */
function demanding(entry, chosen, isDoor) {
  const isTask = chosen === "face" || chosen === "plate";
  const isIdle = isPrivate({ must: chosen }) || chosen === "ignore" || (isDoor && !chosen);
  // A task has its own detail, which an earlier one would override.
  const detail = isIdle || (entry.task && !chosen) ? DETAIL : isTask ? ["density"] : [];
  const indoors = isTask && entry.line ? roomsBeside(plan(), entry).filter((room) => !room.outdoor) : [];
  return {
    ...Object.fromEntries([...detail, ...(isIdle || !chosen ? DEMAND : [])].map((key) => [key, undefined])),
    // A closet that is imported as ignored has no mounts either.
    ...(entry.weight === 0 && { weight: undefined, mount: undefined }),
    must: isTask || chosen === "ignore" ? undefined : chosen,
    task: isTask ? chosen : undefined,
    ...(chosen === "ignore" && { weight: 0 }),
    ...(isTask && (!isDoor || !isBuilding(plan())) && { facing: entry.facing ?? 0 }),
    ...(chosen && entry.line && !entry.name && { name: nameOfDoor(entry) }),
    ...(indoors.length > 1 && { into: entry.into ?? indoors[0].name }),
  };
}

/** @param {Table} entry @returns {string | undefined} */
const demandIn = (entry) => entry.task ?? entry.must ?? (entry.weight === 0 ? "ignore" : undefined);

/** One choice for `must` and `task`. @param {Subject} subject @param {boolean} isDoor */
function demand({ entry, at, change }, isDoor) {
  const [all, value] = [isDoor ? OF_DOORS : OF_ZONES, demandIn(entry)];
  const apply = (/** @type {string | undefined} */ chosen) => change(demanding(entry, chosen, isDoor));
  return [
    chips(
      "Demand",
      { ...at(entry.task ? "task" : "must"), value, apply },
      all.map(([key, word]) => [key, word]),
    ),
    h("div.whole", {}, faint(all.find(([key]) => key === value)?.[2])),
  ];
}

/** Gives all these zones one demand. @param {Ref[]} refs @param {string | undefined} chosen */
export function demandOfAll(refs, chosen) {
  const one = (/** @type {Plan} */ next, /** @type {Ref} */ ref) => {
    const entry = get(next, pathOf(ref));
    return set(next, pathOf(ref), withKeys(entry, demanding(entry, chosen, false)));
  };
  commit(refs.reduce(one, plan()));
}

/** The demands that suit many zones at once. @param {Ref[]} refs */
export function sharedDemand(refs) {
  const [first, ...others] = refs.map((ref) => demandIn(get(plan(), pathOf(ref))));
  const value = others.every((other) => other === first) ? first : "mixed";
  const slot = { name: "demands", value, apply: (/** @type {any} */ chosen) => demandOfAll(refs, chosen) };
  return chips(
    "Demand",
    slot,
    OF_ZONES.slice(0, 4).map(([key, word]) => [key, word]),
  );
}

/** One of eight ways, or else a heading. @param {Subject} subject */
function facing({ entry, at, change }) {
  const isOdd = entry.facing !== undefined && entry.facing % 45 !== 0;
  const apply = (/** @type {number | undefined} */ way) =>
    change(way === undefined ? { facing: way, max_side: way, max_down: way } : { facing: way });
  /** @type {[number | undefined, string][]} */
  const ways = WAYS.map((words, index) => [45 * index, words]);
  if (!entry.task) ways.unshift([undefined, "Any way"]);
  ways.push([isOdd ? entry.facing : 30, "Another heading…"]);
  const menu = { ...at("facing"), apply, ...(isOdd && { name: `${at("facing").name}/menu`, fault: undefined }) };
  return [
    choice(entry.task === "plate" ? "Cars face" : "People face", menu, ways, { whole: !isOdd }),
    isOdd && field("Their heading", at("facing"), DEGREES, { title: "Clockwise from up" }),
  ];
}

/** A tick for each model. With none ticked, all count. @param {Slot} slot */
function models({ name, value = [], apply, fault }) {
  const one = (/** @type {string} */ model) =>
    tick(model, {
      name: `${name}/${model}`,
      value: value.includes(model),
      apply(isOn) {
        const chosen = isOn ? [...value, model] : value.filter((/** @type {string} */ other) => other !== model);
        apply(chosen.length > 0 ? chosen : undefined);
      },
      fault: model === value[0] ? fault : undefined,
    });
  const all = [...new Set([...Object.keys(plan().model ?? {}), ...value])];
  return all.length > 0 && [h("div.whole", {}, faint("Only these models count, if any is ticked:")), ...all.map(one)];
}

/** What few zones and doors need. @param {Subject} subject @param {boolean} isDoor */
export function finerNeeds({ entry, at }, isDoor) {
  const { task } = entry;
  const single = {
    ...at("single"),
    value: entry.single ?? Boolean(task),
    apply: (/** @type {boolean | undefined} */ isOn) =>
      at("single").apply(Boolean(isOn) === Boolean(task) ? undefined : Boolean(isOn)),
  };
  return [
    !isDoor && field("Weight", at("weight"), WHOLE, { absent: 1, title: "How much its floor counts for coverage" }),
    field("Height looked at", at("target_height"), LENGTH, {
      absent: task === "plate" ? 0.5 : (plan().defaults?.target_height ?? 1.6),
    }),
    (task || entry.facing !== undefined) && [
      field("Most from the side", at("max_side"), DEGREES, { absent: task ? 30 : 45 }),
      field("Most from above", at("max_down"), DEGREES, { absent: task === "face" ? 20 : 30 }),
    ],
    isDemanded(entry) && [
      choice("Cameras on each spot", at("views"), [
        [undefined, "One"],
        [2, "Two"],
        [3, "Three"],
      ]),
      tick("One camera sees all of it", single),
    ],
    isDemanded(entry) && models(at("models")),
  ];
}

/** @param {Subject} subject */
export function zoneNeeds(subject) {
  const { entry, at, change } = subject;
  // Whoever picks a detail for a zone means that it must be seen so.
  const require = (/** @type {any} */ chosen) =>
    change({ density: chosen, ...(chosen && !isDemanded(entry) && { must: "see" }) });
  const isWatched = !isPrivate(entry) && demandIn(entry) !== "ignore";
  return [
    demand(subject, false),
    isWatched && density({ ...at("density"), apply: require }, entry.task ? "As the task needs" : "As the default"),
    isWatched && (isDemanded(entry) || entry.facing !== undefined) && facing(subject),
  ];
}

/** @param {Subject} subject */
export function doorNeeds(subject) {
  const { entry, at } = subject;
  return [
    demand(subject, true),
    isDemanded(entry) && density(at("density"), entry.task ? "As the task needs" : "Any view will do"),
    // A door of a building knows which way people come through it.
    isDemanded(entry) && (!isBuilding(plan()) || entry.facing !== undefined) && facing(subject),
  ];
}
