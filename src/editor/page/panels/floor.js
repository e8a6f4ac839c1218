// The first step: what looks wrong in the floor, its grid and its drawing.

/** @import {Grid} from "../core/types.js" */
import { pickFiles } from "../core/documents.js";
import { addFloor, copyFloor, nextFloorName, removeFloor, renameFloor } from "../core/floors.js";
import { undo } from "../core/history.js";
import { beginImport, retrace } from "../core/importing.js";
import { drawingOf, floorsOf, shownFloor } from "../core/items.js";
import { commit, plan, state, tell } from "../core/state.js";
import { length, sentence } from "../core/words.js";
import { addGrounds } from "../tools/rooms.js";
import { askWidth, chooseFrom } from "./dialogs.js";
import { LENGTH, TEXT, field, fields, inPlan } from "./fields.js";
import { buildingFindings, gridFindings } from "./findings.js";
import { isAboutModel } from "./models.js";
import { button, faint, iconButton, note, section, small } from "./parts.js";

async function another() {
  const ways = ["From another drawing…", "A copy of this floor", "An empty floor"];
  const [name, hasDrawing] = [nextFloorName(plan()), drawingOf(plan()) && !state.drawingFault];
  const way = await chooseFrom("Add a floor", hasDrawing ? [...ways, "Another page or part of this drawing"] : ways);
  if (way === 0) pickFiles("", (file) => beginImport(file, {}, { floor: name }));
  if (way === 1) commit(copyFloor(plan(), name, shownFloor(plan())), { floor: name, selection: null });
  if (way === 2) commit(addFloor(plan(), name), { floor: name, selection: null, tool: "wall" });
  if (way === 3) retrace(name);
}

function storey() {
  const name = shownFloor(plan());
  const at = (/** @type {string} */ key) => inPlan("floor", name, key);
  const rename = (/** @type {string | undefined} */ other) => {
    if (!other || floorsOf(plan()).includes(other))
      throw new RangeError(other ? "Another floor has this name." : "A floor needs a name.");
    commit(renameFloor(plan(), other, name), { floor: other });
  };
  const remove = () => {
    commit(removeFloor(plan(), name), { floor: "", selection: null });
    tell(`${name} is deleted, with all that was on it.`, { action: ["Undo", undo] });
  };
  return section(
    name ? "This floor" : "Floors",
    [small("Add a floor…", another), floorsOf(plan()).length > 1 && iconButton("remove", "Delete this floor", remove)],
    name
      ? fields(
          field("Name of the floor", { name: "name of the floor", value: name, apply: rename }, TEXT, { whole: true }),
          field("Ceiling", at("ceiling"), LENGTH, { absent: "any height", title: "No camera goes higher" }),
          field("Elevation", at("elevation"), LENGTH, { absent: 0 }),
        )
      : faint("All floors get one search and one quote."),
  );
}

/** In metres. */
const GROUNDS = 5;

async function surround() {
  const metres = await askWidth(GROUNDS);
  if (metres) await addGrounds(metres);
}

const outdoors = () =>
  section("Outdoors", small("Add the ground around…", surround), faint("For cameras on the outer walls."));

/** @param {Grid} grid */
function cells(grid) {
  const size = `${grid.cols} by ${grid.rows} cells`;
  if (plan().map !== undefined && plan().drawing)
    return section("Grid", null, faint(`${size} of ${length(grid.cell_size)}. For others, read the drawing again.`));
  const about = faint(`${size}. The map keeps its cells, so this changes its scale.`);
  return section("Grid", null, fields(field("Cell size", inPlan("cell_size"), LENGTH, { absent: 1 })), about);
}

function drawing() {
  const { drawingFault } = state;
  const file = drawingOf(plan())?.file;
  const again =
    !drawingFault && small("Read it again…", () => retrace(), { title: "Choose its scale, part and layers anew" });
  return (
    file &&
    section(
      "Drawing",
      again,
      drawingFault
        ? note(
            drawingFault,
            "",
            button("Find it…", () => pickFiles(), { class: "small" }),
          )
        : faint(`${file}. If a legend or an arrow was taken for walls, Shift-drag around it and press Delete.`),
    )
  );
}

export function floorStep() {
  const { grid, building } = state;
  const warnings = state.warnings.filter((warning) => !isAboutModel(warning));
  const notes =
    warnings.length > 0 &&
    section(
      "Warnings",
      null,
      warnings.map((warning) => note(sentence(warning))),
    );
  if (building) return [buildingFindings(building), notes, storey(), !building.is_empty && outdoors(), drawing()];
  return grid ? [gridFindings(grid), notes, cells(grid), drawing()] : [];
}
