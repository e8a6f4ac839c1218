// The fourth step: the cameras that are there, and what they see.

/** @import {Plan, Sight, Stand, Zone} from "../core/types.js" */
import { h, remembered } from "../core/dom.js";
import { commit, plan, state, update } from "../core/state.js";
import { area, length, percent } from "../core/words.js";
import { COLOURS } from "../stage/pen.js";
import { keepInSight } from "../stage/viewport.js";
import { takeTool } from "../tools/index.js";
import { aside, button, faint, item, meter, section, swatch } from "./parts.js";

/** The list of cameras is cut here. */
const MOST_LISTED = 400;

/** How much of a zone is seen, and whether its demand is met. @param {Zone} zone */
export function verdict({ must, percent: share, is_met: isMet }) {
  const words = { hide: isMet ? "unseen" : "seen", mask: "masked", see: share > 0 ? percent(share) : "unseen" };
  return h(
    "span",
    { class: must && (isMet ? "good" : "poor") },
    must ? `${isMet ? "✓" : "✗"} ${words[/** @type {keyof words} */ (must)]}` : percent(share),
  );
}

/** How the camera that serves a task sees it, at the worst. @param {Zone} zone @param {Plan} shown */
export function taskView({ seen_by: view }, shown, lead = "") {
  if (!view) return null;
  const angles = [
    view.side !== null && `${Math.round(view.side)}° from the side`,
    `${Math.round(view.down)}° from above`,
  ];
  const figures = [length(view.distance), ...angles, view.density > 0 && `${Math.floor(view.density)} px/m`];
  return faint(
    `${lead}${shown.camera?.[view.camera]?.name ?? `Camera ${view.camera + 1}`} at ${figures.filter(Boolean).join(", ")}.`,
  );
}

/** @param {Sight} sight */
function coverage({ floor, zones }) {
  const key = [
    ["seen", "seen"],
    ["blind", "blind"],
    ["view", "selected camera"],
  ].map(([colour, words]) => h("span.row.faint", { style: "gap: 4px" }, swatch(COLOURS[colour]), words));
  const demands = zones
    .filter((zone) => zone.must)
    .map((zone) =>
      h("div", {}, h("div.row", {}, h("span.grow.cut", {}, zone.name), verdict(zone)), taskView(zone, plan())),
    );
  const share = floor.area > 0 ? floor.percent : 0;
  const figure = h(
    "div.row",
    { style: "align-items: baseline" },
    h("span.figure", { id: "coverage" }, percent(share)),
    aside(`of ${area(floor.area)} is seen`),
  );
  return section("Coverage", null, figure, meter(share), h("div.row.wrap", {}, key), demands);
}

/** @param {number} index */
function choose(index) {
  const stand = state.sight?.cameras[index];
  update({ selection: { type: "camera", index }, floor: plan().camera?.[index]?.floor ?? "" });
  if (stand) keepInSight(stand.at);
}

const line = remembered((index, /** @type {string} */ name, /** @type {string} */ sees, /** @type {boolean} */ isOn) =>
  item(h("span.number", {}, index + 1), name, aside(sees), () => choose(index), { "aria-current": isOn }),
);

/** @param {Stand} stand @param {number} index */
function row(stand, index) {
  const [{ name, model, status } = {}, { selection }] = [plan().camera?.[index], state];
  const sees = status === "remove" ? "to be removed" : stand.heads.length === 0 ? "not aimed" : area(stand.seen_area);
  return line(
    index,
    [name, model].filter(Boolean).join(", ") || "Camera",
    sees,
    selection?.type === "camera" && selection.index === index,
  );
}

export function camerasStep() {
  const { sight } = state;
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
      h("div.list", {}, stands.slice(0, MOST_LISTED).map(row)),
      stands.length > MOST_LISTED && faint(`And ${stands.length - MOST_LISTED} more, on the floor.`),
    ),
  ];
}
