// The tools, in the groups of the tool bar, and which one is in hand.

/** @import {Tool} from "../core/types.js" */
import { shownProposal, state, update } from "../core/state.js";
import { sheetBox } from "../stage/drawing.js";
import { floor, obstacle, outdoors, outside, unmount, zone } from "./areas.js";
import { camera } from "./camera.js";
import { eraser, painter, person, routeEnd } from "./cells.js";
import { door, glass, wall, windowTool } from "./lines.js";
import { hub, pole } from "./rooms.js";
import { select } from "./select.js";
import { crop, panner, scale } from "./sheet.js";

const EDITING = [
  [select],
  [wall, door, glass, windowTool, floor, outside, obstacle, outdoors, pole],
  [painter, eraser],
  [zone, person, unmount],
  [camera, hub, routeEnd],
];

/** The groups of tools that suit what is open. */
export function toolGroups() {
  if (state.importing || !state.work?.plan) return [sheetBox() ? [panner, scale, crop] : [panner]];
  return EDITING.map((group) => group.filter((tool) => tool.offered?.() ?? true)).filter((group) => group.length > 0);
}

export function currentTool() {
  const isEditing = !state.importing && state.work?.plan;
  if (isEditing && state.tool === routeEnd.id) return routeEnd;
  const tools = toolGroups().flat();
  return tools.find((tool) => tool.id === state.tool) ?? tools[0];
}

/** The step in which the work of a tool can be seen. @type {Record<string, string>} */
const STEPS = {
  wall: "floor",
  door: "floor",
  glass: "floor",
  window: "floor",
  obstacle: "floor",
  floor: "floor",
  outside: "floor",
  outdoors: "needs",
  zone: "needs",
  hub: "quote",
  camera: "cameras",
};

/** @param {string} id @param {Partial<typeof state>} changes */
export function takeTool(id, changes = {}) {
  currentTool().cancel?.();
  const step = state.step === "learn" ? "learn" : (STEPS[id] ?? state.step);
  const showsProposal = state.showsProposal && (id === "select" || !shownProposal());
  update({
    tool: id,
    trial: null,
    zone: "",
    picking: "",
    step,
    showsProposal,
    // A crop is in the coordinates of the sheet, which lies unmoved under its first floor.
    ...(id === "crop" && { floor: "" }),
    ...(id !== "select" && { selection: null }),
    ...changes,
  });
}
