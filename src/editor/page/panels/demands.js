// The fields that say what a zone or a door needs, on a map and in a building.

/** @import {Path, Table} from "../core/types.js" */
/** @import {Slot} from "./fields.js" */
import { h } from "../core/dom.js";
import { get, isBuilding, set, withKeys } from "../core/edits.js";
import { commit, plan } from "../core/state.js";
import { DEGREES, LENGTH, WHOLE, choice, field, inPlan, number, tick } from "./fields.js";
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

/** @type {[string | undefined, string][]} */
const OF_ZONES = [
  [undefined, "Watch it, if it can be"],
  ["see", "Must be seen"],
  ["face", "Identify faces"],
  ["plate", "Read number plates"],
  ["hide", "Private: no camera may see it"],
  ["mask", "Private: mask it in the pictures"],
  ["ignore", "Ignore it"],
];

/** @type {[string | undefined, string][]} */
const OF_DOORS = [
  [undefined, "None"],
  ["see", "Must be seen"],
  ["face", "Identify faces here"],
  ["plate", "Read number plates here"],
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
      /** @type {[string, string]} */ ([name, `${name[0].toUpperCase()}${name.slice(1)}, ${pixels} px/m`]),
  );
  const menu = { ...slot, name: isNumber ? `${slot.name}/menu` : slot.name, fault: isNumber ? undefined : slot.fault };
  return [
    choice("Detail", menu, [[undefined, absent], ...named, [isNumber ? slot.value : 100, "Another density…"]], {
      whole: !isNumber,
    }),
    isNumber && field("Density", slot, number("px/m")),
  ];
}

/** One menu for `must` and `task`. The keys that the new demand has no use for go. @param {Subject} subject @param {boolean} isDoor */
function demand({ entry, at, change }, isDoor) {
  const apply = (/** @type {string | undefined} */ chosen) => {
    const isTask = chosen === "face" || chosen === "plate";
    const isIdle = isPrivate({ must: chosen }) || chosen === "ignore" || (isDoor && !chosen);
    // A task has its own detail, which an earlier one would override.
    const dropped = [...(isIdle ? DETAIL : isTask ? ["density"] : []), ...(isIdle || !chosen ? DEMAND : [])];
    change({
      ...Object.fromEntries(dropped.map((key) => [key, undefined])),
      ...(entry.weight === 0 && { weight: undefined }),
      must: isTask || chosen === "ignore" ? undefined : chosen,
      task: isTask ? chosen : undefined,
      ...(chosen === "ignore" && { weight: 0 }),
      ...(isTask && (!isDoor || !isBuilding(plan())) && { facing: entry.facing ?? 0 }),
    });
  };
  const slot = at(entry.task ? "task" : "must");
  const value = slot.value ?? (entry.weight === 0 ? "ignore" : undefined);
  return choice("Demand", { ...slot, value, apply }, isDoor ? OF_DOORS : OF_ZONES, { whole: true });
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
  const isWatched = !isPrivate(entry);
  return [
    demand(subject, false),
    isWatched && density({ ...at("density"), apply: require }, entry.task ? "As the task needs" : "As the default"),
    isWatched && facing(subject),
  ];
}

/** @param {Subject} subject */
export function doorNeeds(subject) {
  const { entry, at } = subject;
  return [
    demand(subject, true),
    isDemanded(entry) && density(at("density"), entry.task ? "As the task needs" : "Any view will do"),
    // A door of a building knows which way people come through it.
    isDemanded(entry) && !isBuilding(plan()) && facing(subject),
  ];
}
