// The second step: what each zone needs, and what the rest of the floor does.

/** @import {Table} from "../core/types.js" */
import { h } from "../core/dom.js";
import { isBuilding, zonesOf } from "../core/edits.js";
import { itemsOf } from "../core/items.js";
import { plan, selectedRefs, update } from "../core/state.js";
import { demandOf } from "../stage/building.js";
import { selectedSymbol } from "../stage/marks.js";
import { takeTool } from "../tools/index.js";
import { density } from "./demands.js";
import { fields, inPlan } from "./fields.js";
import { aside, button, faint, item, section } from "./parts.js";

/** What a zone asks for, in a word. @param {Table} entry */
function demand(entry) {
  const { must, density: detail, weight } = entry;
  const words = typeof detail === "number" ? `${detail} px/m` : detail;
  if (demandOf(entry)) return h("span.badge.need", {}, (must === "see" && words) || demandOf(entry));
  return (words || weight !== undefined) && aside(words ?? (weight === 0 ? "ignored" : `weight ${weight}`));
}

/** The zones of a building, and its doors that ask for something. */
function rooms() {
  const all = itemsOf(plan(), ["door", "zone"]).filter(({ part, item: entry }) => part === "zone" || demandOf(entry));
  return all.map(({ ref, part, item: entry }) =>
    item(
      null,
      entry.name ?? `Unnamed ${part}`,
      demand(entry),
      () => update({ selection: { type: "items", refs: [ref] } }),
      {
        "aria-current": selectedRefs().includes(ref),
      },
    ),
  );
}

function zones() {
  const row = (/** @type {[string, Table]} */ [symbol, entry]) =>
    item(null, entry.name ?? symbol, demand(entry), () => update({ selection: { type: "symbol", symbol } }), {
      "aria-current": symbol === selectedSymbol(),
    });
  const entries = isBuilding(plan()) ? rooms() : zonesOf(plan()).map(row);
  const about =
    entries.length > 0
      ? "Choose one, here or on the floor, to say what it needs. A door can need a camera too."
      : "Mark what must be seen, such as a till, and what must stay private.";
  const list = h("div.list", {}, entries);
  return section(
    "Zones",
    button("Mark a zone", () => takeTool("zone"), { class: "small" }),
    faint(about),
    entries.length > 0 && list,
  );
}

export const needsStep = () => [
  section("The whole floor", null, fields(density(inPlan("defaults", "density"), "Any view will do"))),
  zones(),
];
