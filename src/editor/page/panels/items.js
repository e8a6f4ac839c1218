// The forms of a building's items.

/** @import {Form} from "./inspector.js" */
/** @import {Item, Point, Ref} from "../core/types.js" */
import { set, withKeys } from "../core/edits.js";
import { distance, edges } from "../core/geometry.js";
import {
  THICKNESS,
  addItem,
  itemAt,
  pathOf,
  removeItems,
  removeSegment,
  renameZone,
  roomsBeside,
} from "../core/items.js";
import { commit, plan, state } from "../core/state.js";
import { length } from "../core/words.js";
import { doorNeeds, finerNeeds, isDemanded, isPrivate, subjectAt, zoneNeeds } from "./demands.js";
import { LENGTH, TEXT, WHOLE, choice, field, fields, inPlan, tick, untick } from "./fields.js";
import { button, faint, more, segments } from "./parts.js";

/** @typedef {(key: string) => import("./fields.js").Slot} Slots */

/** @param {Slots} at @param {string} usual */
function sight(at, usual) {
  const choices = Object.entries({ solid: "Solid", glass: "Glass", clear: "Open, as a fence" });
  const apply = (/** @type {string} */ chosen) => at("sight").apply(chosen === usual ? undefined : chosen);
  return choice("To a camera it is", { ...at("sight"), value: at("sight").value ?? usual, apply }, choices);
}

/** @param {Ref} ref @param {Item} zone @param {Slots} at @returns {Form} */
function zoneForm(ref, zone, at) {
  const [subject, [, index]] = [subjectAt(pathOf(ref)), pathOf(ref)];
  const share = state.sight?.zones.find((one) => one.item === ref);
  const name = { ...at("name"), apply: (/** @type {string} */ text) => commit(renameZone(plan(), index, text)) };
  return [
    zone.name ?? "Zone",
    fields(...zoneNeeds(subject), field("Name", name, TEXT, { whole: true }), tick("Outdoors", at("outdoor"))),
    !isPrivate(zone) &&
      more(
        "More settings",
        field("Height of cameras", at("height"), LENGTH, { absent: plan().defaults?.height }),
        choice("Cameras go on", at("mounts"), [
          [undefined, "As the default"],
          ["walls", "Walls"],
          ["ceiling", "The ceiling"],
        ]),
        choice("Adding cameras", at("mount"), [
          [undefined, "Allowed here"],
          [false, "Never here"],
          [true, "Only in such zones"],
        ]),
        ...finerNeeds(subject, false),
        tick("People are here, for Escape and Sneak", at("person")),
      ),
    share && faint(share.extent),
  ];
}

/** @param {Ref} ref @param {Item} door @param {Slots} at */
function doorFields(ref, door, at) {
  const subject = subjectAt(pathOf(ref));
  const names = new Set(roomsBeside(plan(), door).flatMap((room) => room.name ?? []));
  const inside = [...names].map((name) => /** @type {[string, string]} */ ([name, name]));
  return [
    fields(
      ...doorNeeds(subject),
      isDemanded(door) &&
        (inside.length > 1 || door.into || at("into").fault) &&
        choice("People come into", at("into"), [[undefined, "Not said"], ...inside], { whole: true }),
      field("Name", at("name"), TEXT),
      sight(at, "solid"),
    ),
    more(
      "More settings",
      field("Cost to open", at("cost"), WHOLE, { absent: 1 }),
      ...(isDemanded(door) ? finerNeeds(subject, true) : []),
    ),
  ];
}

/** @param {string} part @param {Item} solid @param {Slots} at */
const solidFields = (part, solid, at) =>
  fields(
    field("Name", at("name"), TEXT),
    solid.line && field("Thickness", at("thickness"), LENGTH, { absent: THICKNESS }),
    field("Height", at("height"), LENGTH, { absent: "to the ceiling" }),
    sight(at, "solid"),
    part === "wall" ? untick("Add no camera on it", at("mount")) : tick("Cameras may go on it", at("mount")),
  );

/** One height for many obstacles. @param {Ref[]} refs */
export function sharedHeight(refs) {
  const heights = new Set(refs.map((ref) => itemAt(plan(), ref)?.height));
  const apply = (/** @type {number | undefined} */ height) =>
    commit(refs.reduce((next, ref) => set(next, [...pathOf(ref), "height"], height), plan()));
  const slot = { name: "heights", value: heights.size > 1 ? undefined : [...heights][0], apply };
  return [
    fields(field("Height", slot, LENGTH, { absent: heights.size > 1 ? "various" : "to the ceiling" })),
    faint("Shift-click one to leave it out."),
  ];
}

/** Walls and obstacles turn into each other, and so do doors and windows. @param {Ref} ref @param {Item} item */
function kinds(ref, item) {
  const [part] = pathOf(ref);
  const isSolid = ["wall", "obstacle"].includes(part);
  const become = (/** @type {string} */ other) => {
    const kept = isSolid
      ? withKeys(item, { _from: undefined, mount: undefined })
      : withKeys({}, { name: item.name, line: item.line });
    const [next, own] = addItem(removeItems(plan(), [ref]), other, kept);
    if (other !== part) commit(next, { selection: { type: "items", refs: [own] } });
  };
  const offered = isSolid ? ["wall", "obstacle"] : ["door", "window"];
  return segments(
    "Kind",
    offered.map((kind) => [kind, titleOf(kind)]),
    part,
    become,
  );
}

/** @param {string} part */
const titleOf = (part) => part[0].toUpperCase() + part.slice(1);

/** @param {Point[]} line */
export const lengthOf = (line) => length(edges(line).reduce((sum, ends) => sum + distance(...ends), 0));

/** @param {Ref} ref @param {Item} item @param {number | undefined} segment */
export const cutButton = (ref, { line = [] }, segment) =>
  segment !== undefined &&
  line.length > 2 &&
  button("Delete only this stretch", () => commit(removeSegment(plan(), ref, segment), { selection: null }));

/** @param {Ref} ref @param {Item} item @param {number | undefined} segment @returns {Form} */
export function itemForm(ref, item, segment) {
  const [part, index] = pathOf(ref);
  const at = (/** @type {string} */ key) => inPlan(part, index, key);
  if (part === "zone") return zoneForm(ref, item, at);
  if (part === "person") return ["Person", faint("Drag them to move them, or press Delete.")];
  if (part === "hub") {
    const about = faint("A switch or a recorder. Each camera is wired to the nearest hub.");
    return [
      "Hub",
      fields(field("Name", at("name"), TEXT), field("Height", at("height"), LENGTH, { absent: 0 })),
      about,
    ];
  }
  if (part === "pole") {
    const height = field("Height", at("height"), LENGTH, { absent: plan().defaults?.height });
    return [
      "Pole",
      fields(field("Name", at("name"), TEXT), height, field("Cameras on it", at("cameras"), WHOLE, { absent: 4 })),
    ];
  }
  return [
    item.line ? `${titleOf(part)}, ${lengthOf(item.line)}` : titleOf(part),
    part === "door"
      ? doorFields(ref, item, at)
      : part === "window"
        ? fields(field("Name", at("name"), TEXT), sight(at, "glass"))
        : solidFields(part, item, at),
    kinds(ref, item),
    cutButton(ref, item, segment),
  ];
}
