// The first step: what looks wrong in the floor, and its grid.

/** @import {Finding, Grid} from "../core/types.js" */
import { pickFiles } from "../core/documents.js";
import { h } from "../core/dom.js";
import { anchored, set } from "../core/edits.js";
import { tidy } from "../core/geometry.js";
import { centre } from "../core/grid.js";
import { retrace } from "../core/importing.js";
import { commit, plan, state } from "../core/state.js";
import { area, count, length, sentence } from "../core/words.js";
import { reveal } from "../stage/viewport.js";
import { fillWithFloor } from "../tools/areas.js";
import { takeTool } from "../tools/index.js";
import { closeLeak, fillSealed } from "../tools/repairs.js";
import { LENGTH, field, fields, inPlan } from "./fields.js";
import { aside, button, faint, item, note, section } from "./parts.js";

/** In square metres: a sealed space that is smaller is no room. */
const SLIVER = 1.5;

/** @param {Grid} grid @param {Finding} found @param {number} index */
function finding(grid, found, index) {
  const { kind, at, size } = found;
  /** @type {Record<string, [string, string, string, () => void]>} */
  const kinds = {
    leak: ["Open to the outside", "Close", "Close it with a wall", () => closeLeak(grid, found)],
    sealed: [
      "No way out",
      "Fill",
      "Fill it with wall, so that no camera is spent on it",
      () => fillSealed(grid, [found]),
    ],
    hollow: ["No floor", "Floor", "Give it floor. A courtyard needs none", () => fillWithFloor(grid, at)],
  };
  const [name, action, title, repair] = kinds[kind];
  const show = () =>
    reveal(tidy(centre(grid, at)), Math.min(60, 300 / Math.max(kind === "leak" ? size : Math.sqrt(size), 1)));
  const row = item(
    h("span.number", { class: kind }, index + 1),
    name,
    aside(kind === "leak" ? length(size) : area(size)),
    show,
    { class: "grow" },
  );
  const addDoor = () => {
    show();
    takeTool("door");
  };
  const door =
    kind === "sealed" &&
    size >= SLIVER &&
    button("Door", addDoor, { class: "small", title: "Go there, and click a wall to give it a door" });
  return h("div.row", { style: "gap: 0" }, row, door, button(action, repair, { class: "small", title }));
}

/** @param {Grid} grid */
function findings(grid) {
  const { findings: all, more_findings: others } = grid;
  if (!state.sight?.floor.cells && !state.fault && all.length === 0) {
    const begin = button("Draw walls", () => takeTool("wall"), { class: "small" });
    return section(
      "Draw the floor",
      begin,
      faint(
        "Click each corner of the outer wall, and end on the first. Then add inner walls, and click a wall with the door tool.",
      ),
    );
  }
  const slivers = all.filter(({ kind, size }) => kind === "sealed" && size < SLIVER);
  const fillAll =
    slivers.length > 1 &&
    button(`Fill ${count(slivers.length, "sliver")}`, () => fillSealed(grid, slivers), {
      class: "small",
      title: `Sealed spaces under ${area(SLIVER)}`,
    });
  return section(
    "Check the floor",
    fillAll,
    all.length === 0
      ? note("No leaks to the outside, and every room has a way out.", "good")
      : faint("These may be slips. Click one to go there. An open entrance or a courtyard can stay."),
    all.length > 0 &&
      h(
        "div.list",
        {},
        all.map((found, index) => finding(grid, found, index)),
      ),
    others > 0 && faint(`And ${others} smaller ones.`),
  );
}

/** @param {Grid} grid */
function cells(grid) {
  const size = `${grid.cols} by ${grid.rows} cells`;
  if (plan().map !== undefined && plan().drawing)
    return section("Grid", null, faint(`${size} of ${length(grid.cell_size)}. For others, read the drawing again.`));
  const isShapes = plan().map === undefined;
  const slot = {
    ...inPlan("cell_size"),
    apply: (/** @type {number} */ metres) => commit(set(anchored(plan(), grid), ["cell_size"], metres)),
  };
  const about = isShapes
    ? "Smaller cells are truer, and slower to solve."
    : "The map keeps its cells, so this changes its scale.";
  return section("Grid", null, fields(field("Cell size", slot, LENGTH, { absent: 1 })), faint(`${size}. ${about}`));
}

function drawing() {
  const { drawingFault } = state;
  const file = plan().drawing?.file;
  const again =
    !drawingFault &&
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
  const { grid, warnings } = state;
  const notes =
    warnings.length > 0 &&
    section(
      "Warnings",
      null,
      warnings.map((warning) => note(sentence(warning))),
    );
  return grid ? [findings(grid), notes, cells(grid), drawing()] : [];
}
