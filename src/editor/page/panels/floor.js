// The first step: what looks wrong in the floor, its grid and its drawing.

/** @import {Grid} from "../core/types.js" */
import { pickFiles } from "../core/documents.js";
import { retrace } from "../core/importing.js";
import { drawingOf, floorsOf, shownFloor } from "../core/items.js";
import { plan, state } from "../core/state.js";
import { length, sentence } from "../core/words.js";
import { LENGTH, field, fields, inPlan } from "./fields.js";
import { buildingFindings, gridFindings } from "./findings.js";
import { button, faint, note, section } from "./parts.js";

function storey() {
  const name = shownFloor(plan());
  const at = (/** @type {string} */ key) => inPlan("floor", name, key);
  const heights = [
    field("Ceiling", at("ceiling"), LENGTH, { absent: "any height", title: "No camera goes higher" }),
    field("Elevation", at("elevation"), LENGTH, { absent: 0 }),
  ];
  return name && section("This floor", null, fields(heights));
}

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
    !drawingFault &&
    floorsOf(plan()).length < 2 &&
    button("Read it again…", retrace, { class: "small", title: "Choose its scale, part and layers anew" });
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
        : faint(file),
    )
  );
}

export function floorStep() {
  const { grid, building, warnings } = state;
  const notes =
    warnings.length > 0 &&
    section(
      "Warnings",
      null,
      warnings.map((warning) => note(sentence(warning))),
    );
  if (building) return [buildingFindings(building), notes, storey(), drawing()];
  return grid ? [gridFindings(grid), notes, cells(grid), drawing()] : [];
}
