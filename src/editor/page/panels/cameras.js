// The fourth step: the cameras that are there, and what they see.

/** @import {Grid, Sight, Stand, Zone} from "../core/types.js" */
import { h, remembered } from "../core/dom.js";
import { centre } from "../core/grid.js";
import { commit, plan, state, update } from "../core/state.js";
import { area, percent } from "../core/words.js";
import { COLOURS } from "../stage/pen.js";
import { keepInSight } from "../stage/viewport.js";
import { takeTool } from "../tools/index.js";
import { aside, button, faint, item, meter, section, swatch } from "./parts.js";

/** The list of cameras is cut here. */
const MOST_LISTED = 400;

/** How much of a zone is seen, and whether its demand is met. @param {Zone} zone */
export function verdict({ must, cells, seen_cells: seen, percent: share, views = 1, least_views: least = views }) {
  const isMet = must === "hide" ? seen === 0 : seen === cells && least >= views;
  return h(
    "span",
    { class: must && (isMet ? "good" : "poor") },
    `${must ? (isMet ? "✓ " : "✗ ") : ""}${must === "hide" && isMet ? "unseen" : percent(share)}`,
  );
}

/** @param {Sight} sight */
function coverage({ floor, zones, missed_doors: missed = [] }) {
  const doors = missed.map(({ name, cells }) =>
    h(
      "div.row",
      {},
      h("span.grow.cut", {}, name ?? `The door at ${cells[0].join(", ")}`),
      h("span.poor", {}, "✗ unseen"),
    ),
  );
  const key = [
    ["seen", "seen"],
    ["blind", "blind"],
    ["view", "selected camera"],
  ].map(([colour, words]) => h("span.row.faint", { style: "gap: 4px" }, swatch(COLOURS[colour]), words));
  const demands = zones
    .filter((zone) => zone.must)
    .map((zone) => h("div.row", {}, h("span.grow.cut", {}, zone.name ?? zone.symbol), verdict(zone)));
  const share = floor.cells > 0 ? floor.percent : 0;
  const figure = h(
    "div.row",
    { style: "align-items: baseline" },
    h("span.figure", { id: "coverage" }, percent(share)),
    aside(`of ${area(floor.area)} is seen`),
  );
  return section("Coverage", null, figure, meter(share), h("div.row.wrap", {}, key), demands, doors);
}

/** @param {number} index */
function choose(index) {
  const [grid, stand] = [state.grid, state.sight?.cameras[index]];
  update({ selection: { type: "camera", index } });
  if (grid && stand) keepInSight(centre(grid, stand.cell));
}

const line = remembered((index, /** @type {string} */ name, /** @type {string} */ sees, /** @type {boolean} */ isOn) =>
  item(h("span.number", {}, index + 1), name, aside(sees), () => choose(index), { "aria-current": isOn }),
);

/** @param {Grid} grid @param {Stand} stand @param {number} index */
function row(grid, stand, index) {
  const [{ name, model } = {}, { selection }] = [plan().camera?.[index], state];
  const sees = stand.heading === null ? "not aimed" : area(stand.seen_cells * grid.cell_size ** 2);
  return line(index, name ?? model ?? "Camera", sees, selection?.type === "camera" && selection.index === index);
}

export function camerasStep() {
  const { sight, grid } = state;
  const stands = sight?.cameras ?? [];
  const clear =
    stands.length > 0 &&
    button("Remove all", () => commit({ ...plan(), camera: [] }, { selection: null }), { class: "small" });
  const about =
    stands.length > 0
      ? "Drag one to move it, and its knob to turn it."
      : "Add those that are already there, or try some by hand. The next step can find them all for you.";
  return [
    sight && coverage(sight),
    section(
      "Cameras",
      [clear, button("Add", () => takeTool("camera"), { class: "small", "aria-label": "Add a camera" })],
      faint(about),
      grid &&
        h(
          "div.list",
          {},
          stands.slice(0, MOST_LISTED).map((stand, index) => row(grid, stand, index)),
        ),
      stands.length > MOST_LISTED && faint(`And ${stands.length - MOST_LISTED} more, on the floor.`),
    ),
  ];
}
