// The second step: what each zone needs, and what the rest of the floor does.

/** @import {Table} from "../core/types.js" */
import { h } from "../core/dom.js";
import { isBuilding, zonesOf } from "../core/edits.js";
import { itemsOf } from "../core/items.js";
import { plan, selectedRefs, state, update } from "../core/state.js";
import { density as inPixels } from "../core/words.js";
import { demandOf } from "../stage/building.js";
import { selectedSymbol } from "../stage/marks.js";
import { takeTool } from "../tools/index.js";
import { demandOfAll, density } from "./demands.js";
import { fields, inPlan } from "./fields.js";
import { aside, faint, item, section, small } from "./parts.js";

/** What a zone asks for, in a word. @param {Table} entry */
function demand(entry) {
  const { must, density: detail, weight } = entry;
  const words = typeof detail === "number" ? inPixels(detail) : detail;
  if (demandOf(entry)) return h("span.badge.need", {}, (must === "see" && words) || demandOf(entry));
  return aside(weight === 0 ? "ignored" : (words ?? (weight === undefined ? "watched" : `weight ${weight}`)));
}

/** The zones of a building, and its doors that ask for something. */
function rooms() {
  const all = itemsOf(plan(), ["door", "zone"]).filter(({ part, item: entry }) => part === "zone" || demandOf(entry));
  return all.map(({ ref, part, item: entry }) =>
    item(
      null,
      entry.name ?? state.sight?.zones.find((zone) => zone.item === ref)?.name ?? `Unnamed ${part}`,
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
      ? "Click a room to watch it, keep it private or ignore it. Click a door to identify faces there."
      : "Mark what must be seen, such as a till, and what must stay private.";
  const plain = itemsOf(plan(), ["zone"]).flatMap(({ ref, item: entry }) => (demandOf(entry) ? [] : [ref]));
  const all = (/** @type {string} */ label, /** @type {string | undefined} */ chosen) =>
    small(label, () => demandOfAll(plain, chosen), { title: "Each room of this floor that asks for nothing more" });
  const list = h("div.list", {}, entries);
  return section(
    "Rooms and doors",
    small("Mark a zone", () => takeTool("zone"), { title: "A part of a room, such as a till" }),
    faint(about),
    plain.length > 1 && h("div.row", {}, all("Watch all", undefined), all("Ignore all", "ignore")),
    entries.length > 0 && list,
  );
}

export const needsStep = () => [
  section("All that is watched", null, fields(density(inPlan("defaults", "density"), "Any view will do"))),
  zones(),
];
