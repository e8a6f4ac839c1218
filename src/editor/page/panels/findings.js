// What looks wrong in the floor, each with the way to it and its repair.

/** @import {Child} from "../core/dom.js" */
/** @import {Building, Finding, Grid, Point, Space} from "../core/types.js" */
import { h } from "../core/dom.js";
import { set } from "../core/edits.js";
import { centre } from "../core/grid.js";
import { commit, isDoubted, plan } from "../core/state.js";
import { area, count, length } from "../core/words.js";
import { reveal } from "../stage/viewport.js";
import { fillWithFloor } from "../tools/areas.js";
import { takeTool } from "../tools/index.js";
import { closeLeaks, fillSealed } from "../tools/repairs.js";
import { addRooms } from "../tools/rooms.js";
import { choose } from "./dialogs.js";
import { aside, button, faint, iconButton, item, note, section } from "./parts.js";

/** In square metres: a sealed space that is smaller is no room. */
const SLIVER = 1.5;

/** @param {string} label @param {string} title @param {() => unknown} action */
const small = (label, title, action) => button(label, action, { class: "small", title });

/** @param {Finding | Space} found @param {Point} at */
const show = ({ kind, size }, at) =>
  reveal(at, Math.min(60, 300 / Math.max(kind === "leak" ? size : Math.sqrt(size), 1)));

/** @param {Finding | Space} found @param {Point} at */
const doorButton = (found, at) =>
  small("Door", "Go there, and click a wall to give it a door", () => {
    show(found, at);
    takeTool("door");
  });

/** Marks findings as intended. @param {{key: string}[]} all */
const pass = (all) => commit({ ...plan(), intended: [...(plan().intended ?? []), ...all.map(({ key }) => key)] });

/** @param {Finding | Space} found @param {number} index @param {Point} at @param {string} name @param {Child} repair */
function row(found, index, at, name, repair) {
  const size = aside(found.kind === "leak" ? length(found.size) : area(found.size));
  return h(
    "div.row",
    { style: "gap: 0" },
    item(h("span.number", { class: found.kind }, index + 1), name, size, () => show(found, at), { class: "grow" }),
    repair,
    iconButton("tick", "It is intended", () => pass([found])),
  );
}

/** A room's row can come under a pointer that was closing gaps, so filling one asks first. @param {Grid} grid @param {Finding} room */
async function fill(grid, room) {
  const text = `${area(room.size)} of floor becomes wall, and no camera will watch it.`;
  if (room.size < SLIVER || (await choose("Fill this room?", text, ["Keep it", "Fill it"])) === 1)
    fillSealed(grid, [room]);
}

/** @param {Grid} grid @param {Finding} found @param {number} index */
function onGrid(grid, found, index) {
  const at = centre(grid, found.at);
  if (found.kind === "leak")
    return row(
      found,
      index,
      at,
      "Open to the outside",
      small("Close", "Close it with a wall", () => closeLeaks(grid, [found])),
    );
  if (found.kind === "hollow")
    return row(
      found,
      index,
      at,
      "No floor",
      small("Floor", "Give it floor. A courtyard needs none", () => fillWithFloor(grid, found.at)),
    );
  const filler = small("Fill", "Fill it with wall, so that no camera is spent on it", () => fill(grid, found));
  return row(found, index, at, "No way out", [found.size >= SLIVER && doorButton(found, at), filler]);
}

/** @param {Space} found @param {number} index */
const inBuilding = (found, index) =>
  found.kind === "hollow"
    ? row(
        found,
        index,
        found.at,
        "No zone",
        small("Add", "Make it a room, so that it counts. A shaft needs none", () => addRooms([found])),
      )
    : row(found, index, found.at, "No way out", doorButton(found, found.at));

/**
 * @param {Grid | Building} floor
 * @param {import("../core/dom.js").View[]} rows
 * @param {Child[]} repairs Of many at once.
 * @param {string} well What to say if nothing is found.
 */
function check({ findings, more_findings: others }, rows, repairs, well) {
  const passed = findings.length - rows.length;
  return section(
    "Check the floor",
    null,
    findings.length === 0 && note(well, "good"),
    rows.length > 0 && faint("These may be slips. Click one to go there, or tick it if it is intended."),
    repairs.some(Boolean) && h("div.row.wrap", {}, ...repairs),
    rows.length > 0 && h("div.list", {}, rows),
    others > 0 && faint(`And ${others} smaller ones.`),
    passed > 0 &&
      h(
        "div.row",
        {},
        h("div.grow", {}, faint(`${passed} marked as intended.`)),
        small("List again", "", () => commit(set(plan(), ["intended"], undefined))),
      ),
  );
}

/** @param {Grid} grid */
export function gridFindings(grid) {
  const all = grid.findings.filter(isDoubted);
  const leaks = all.filter(({ kind }) => kind === "leak");
  const slivers = all.filter(({ kind, size }) => kind === "sealed" && size < SLIVER);
  const repairs = [
    leaks.length > 1 && small(`Close ${count(leaks.length, "gap")}`, "With walls", () => closeLeaks(grid, leaks)),
    slivers.length > 1 &&
      small(`Fill ${count(slivers.length, "sliver")}`, `Sealed spaces under ${area(SLIVER)}`, () =>
        fillSealed(grid, slivers),
      ),
  ];
  const rows = all.map((found, index) => onGrid(grid, found, index));
  return check(grid, rows, repairs, "No leaks to the outside, and every room has a way out.");
}

/** @param {Building} building */
export function buildingFindings(building) {
  if (building.layers.ground.length === 0 && building.findings.length === 0) {
    return section(
      "Draw the floor",
      small("Draw walls", "", () => takeTool("wall")),
      faint(
        "Click each corner of the outer wall, and end on the first. Then add inner walls, and click a wall with the door tool.",
      ),
    );
  }
  const all = building.findings.filter(isDoubted);
  const hollow = all.filter(({ kind }) => kind === "hollow");
  const repair =
    hollow.length > 1 &&
    small(`Add ${count(hollow.length, "room")}`, "Only what lies in a zone counts", () => addRooms(hollow));
  const sealed = all.filter(({ kind }) => kind === "sealed");
  const doors = sealed.length > 1 && [
    faint("Doors count as shut, so a missing one changes no coverage. It matters for faces, masks and routes."),
    small(`Leave ${count(sealed.length, "room")} without a door`, "Mark them as intended", () => pass(sealed)),
  ];
  const well = "Every closed space has a zone, and every room has a way out.";
  return check(building, all.map(inBuilding), [repair, doors], well);
}
