// The fourth step: the cameras that are there, and what they see.

/** @import {Sight, Stand, Zone} from "../core/types.js" */
import { h, remembered } from "../core/dom.js";
import { itemAt } from "../core/items.js";
import { commit, plan, state, update } from "../core/state.js";
import { sentence } from "../core/words.js";
import { COLOURS } from "../stage/pen.js";
import { keepInSight } from "../stage/viewport.js";
import { takeTool } from "../tools/index.js";
import { aside, button, faint, item, meter, note, said, section, small, swatch } from "./parts.js";

/** The list of cameras is cut here. */
const MOST_LISTED = 400;

/** Shows the zone or the door of a demand. @param {Zone} zone */
function reveal({ item: ref, symbol }) {
  const found = itemAt(plan(), ref ?? undefined);
  if (ref && found) update({ selection: { type: "items", refs: [ref] }, floor: found.floor ?? "" });
  else if (symbol) update({ selection: { type: "symbol", symbol } });
}

/** @param {Sight} sight */
function coverage({ coverage: share, zones }) {
  const key = [
    ["seen", "seen"],
    ["blind", "blind"],
    ["view", "selected camera"],
  ].map(([colour, words]) => h("span.row.faint", { style: "gap: 4px" }, swatch(COLOURS[colour]), words));
  const demands = zones
    .filter((zone) => zone.is_demand)
    .map((zone) => [item(null, zone.name, said(zone.verdict), () => reveal(zone)), zone.detail && faint(zone.detail)]);
  const figure = h(
    "div.row",
    { style: "align-items: baseline" },
    h("span.figure", { id: "coverage" }, share.figure),
    aside(share.words),
  );
  return section(
    "Coverage",
    null,
    figure,
    meter(share.percent),
    h("div.row.wrap", {}, key),
    demands.length > 0 && h("div.list", {}, demands),
  );
}

/** What is wrong with the design, each with the way to its camera. @param {Sight} sight */
export const faults = ({ design }) =>
  design.faults.map(({ camera, text }) =>
    note(sentence(text), "poor", camera !== null && small("Show", () => choose(camera))),
  );

/** @param {number} index */
function choose(index) {
  const stand = state.sight?.cameras[index];
  update({ selection: { type: "camera", index }, head: 0, floor: plan().camera?.[index]?.floor ?? "" });
  if (stand) keepInSight(stand.at);
}

const line = remembered((index, /** @type {[number, string, string, boolean]} */ ...[number, title, sees, isOn]) =>
  item(h("span.number", {}, number), title, aside(sees), () => choose(index), { "aria-current": isOn }),
);

/** @param {Stand} stand @param {number} index */
function row({ number, title, sees }, index) {
  return line(index, number, title, sees, state.selection?.type === "camera" && state.selection.index === index);
}

export function camerasStep() {
  const { sight } = state;
  const stands = sight?.cameras ?? [];
  const clear =
    stands.length > 0 &&
    button("Remove all", () => commit({ ...plan(), camera: [] }, { selection: null }), { class: "small" });
  const about =
    stands.length > 0
      ? "Click one to look through it. Drag it along its wall, and its knob to turn it."
      : "Add those that are already there, or try some by hand. The next step can find them all for you.";
  return [
    sight && coverage(sight),
    section(
      "Cameras",
      [clear, button("Add", () => takeTool("camera"), { class: "small", "aria-label": "Add a camera" })],
      faint(about),
      sight && faults(sight),
      h("div.list", {}, stands.slice(0, MOST_LISTED).map(row)),
      stands.length > MOST_LISTED && faint(`And ${stands.length - MOST_LISTED} more, on the floor.`),
    ),
  ];
}
