// The second step: what each zone needs, and what the rest of the floor does.

/** @import {Table} from "../core/types.js" */
/** @import {Slot} from "./fields.js" */
import { h } from "../core/dom.js";
import { zonesOf } from "../core/edits.js";
import { plan, update } from "../core/state.js";
import { selectedSymbol } from "../stage/marks.js";
import { takeTool } from "../tools/index.js";
import { choice, field, fields, inPlan, number } from "./fields.js";
import { aside, button, faint, item, section } from "./parts.js";

/** The names of IEC 62676-4, of 2014 and of 2025, with their pixels per metre. */
const DENSITIES = {
  detect: 25,
  observe: 62.5,
  recognise: 125,
  identify: 250,
  overview: 20,
  outline: 40,
  discern: 80,
  perceive: 125,
  characterise: 250,
  validate: 500,
  scrutinise: 1500,
};

/** A density by its name, or else as a number. @param {Slot} slot @param {string} absent */
export function density(slot, absent) {
  const isNumber = typeof slot.value === "number";
  const named = Object.entries(DENSITIES).map(
    ([name, pixels]) =>
      /** @type {[string, string]} */ ([name, `${name[0].toUpperCase()}${name.slice(1)}, ${pixels} px/m`]),
  );
  const menu = { ...slot, name: isNumber ? `${slot.name}/menu` : slot.name, fault: isNumber ? undefined : slot.fault };
  return [
    choice("Detail", menu, [[undefined, absent], ...named, [isNumber ? slot.value : 100, "Another density…"]], {
      whole: !isNumber,
    }),
    isNumber && field("Density", slot, number("px/m")),
  ];
}

/** What a zone asks for, in a word. @param {Table} entry */
function demand({ must, density: detail, weight }) {
  const words = typeof detail === "number" ? `${detail} px/m` : detail;
  if (must) return h("span.badge.need", {}, must === "hide" ? "private" : (words ?? "must see"));
  return (words || weight !== undefined) && aside(words ?? (weight === 0 ? "ignored" : `weight ${weight}`));
}

function zones() {
  const entries = zonesOf(plan());
  const row = (/** @type {[string, Table]} */ [symbol, entry]) =>
    item(null, entry.name ?? symbol, demand(entry), () => update({ selection: { type: "symbol", symbol } }), {
      "aria-current": symbol === selectedSymbol(),
    });
  const about =
    entries.length > 0
      ? "Choose one, here or on the floor, to say what it needs."
      : "Mark what must be seen, such as a till, and what must stay private.";
  const list = h("div.list", {}, entries.map(row));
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
