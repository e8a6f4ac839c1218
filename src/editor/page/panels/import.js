// The choices for reading a drawing: its page, its scale, its part, and what its layers are.

/** @import {Importing, Reading} from "../core/types.js" */
/** @import {Slot} from "./fields.js" */
import { Refusal, attempt, complain } from "../core/api.js";
import { goHome, takeLists } from "../core/documents.js";
import { h } from "../core/dom.js";
import { BUILT_IN, isBuilding, set } from "../core/edits.js";
import { boxOf } from "../core/geometry.js";
import { floorBox } from "../core/grid.js";
import { acceptImport, read, reader, setImporting, setRatio, setRole, setWidth } from "../core/importing.js";
import { floorsOf } from "../core/items.js";
import { shownPlan, state, update } from "../core/state.js";
import { area, count, length, sentence } from "../core/words.js";
import { sheetBox, shownSheet } from "../stage/drawing.js";
import { AMBER, TRACED } from "../stage/pen.js";
import { takeTool } from "../tools/index.js";
import { choose } from "./dialogs.js";
import { LENGTH, RATIO, WHOLE, choice, field, fields, tick, within } from "./fields.js";
import { aside, button, faint, more, note, section, swatch } from "./parts.js";

const ROLES = {
  wall: "Walls",
  door: "Doors",
  glass: "Glass",
  obstacle: "Obstacles",
  floor: "Rooms",
  outside: "Outside",
  person: "People",
  camera: "Cameras",
  nothing: "Nothing",
};

/** The list of layers is cut here. */
const MOST_LAYERS = 300;

/** @param {Reading} reading @param {keyof Reading} key @returns {Slot} */
const inReading = (reading, key) => ({
  name: key,
  value: reading[key],
  apply: (value) => read(set(reading, [key], value)),
});

/** What the reading gave, in numbers, with the colours of the preview. @param {Importing} importing */
function outcome({ result, reading, busy }) {
  const corners = Object.values(state.building?.layers ?? {}).flat(2);
  const box = corners.length > 0 ? boxOf(corners) : floorBox(state);
  const floor = state.sight?.coverage.area;
  const size =
    result?.plan &&
    box &&
    `${length(box[2] - box[0])} by ${length(box[3] - box[1])}${floor ? `, with ${area(floor)} of floor` : ""}.`;
  const colours = ["wall", "door", "glass", "obstacle", "floor", "private"].map((kind) => [kind, TRACED[kind]]);
  if ((state.grid ?? state.building)?.findings.some(({ kind }) => kind !== "leak"))
    colours.push(["closed in", `${AMBER}40`]);
  const key = colours.map(([words, colour]) => h("span.row.faint", { style: "gap: 4px" }, swatch(colour), words));
  const advice = result?.warnings
    .filter((warning) => !warning.is_about_scale)
    .map(({ text, choices, is_doubt: isDoubt }) => {
      const action =
        Object.keys(choices).length > 0 &&
        button("Try that", () => read({ ...reading, ...choices }), { class: "small" });
      return note(sentence(text), isDoubt ? "poor" : "", action);
    });
  return section(
    "What was found",
    busy && aside("Reading…"),
    size && [h("p", {}, size), h("div.row.wrap", {}, key)],
    advice,
  );
}

/** @param {Importing} importing */
function scale({ reading, result }) {
  const [box, doubt] = [sheetBox(), result?.warnings.find((warning) => warning.is_about_scale)];
  const width = { name: "width", value: reading.width, apply: setWidth };
  const guess = doubt
    ? sentence(doubt.text)
    : "An image has no scale of its own. Measure something whose length you know.";
  const isSure = !doubt && !result?.is_scale_guessed;
  const measure = button("Measure", () => takeTool("scale"), { class: isSure ? "small" : "small primary" });
  return section(
    "Scale",
    measure,
    isSure ? faint(reading.width || reading.ratio ? "As you set it." : "As the drawing says.") : note(guess),
    fields(
      field("Width of the whole sheet", width, LENGTH, { absent: box ? box[2] - box[0] : undefined, whole: true }),
      ["pdf", "svg"].includes(result?.format ?? "") &&
        field("Or its scale on paper", { name: "ratio", value: reading.ratio, apply: setRatio }, RATIO, {
          absent: "such as 1:100",
          whole: true,
        }),
    ),
  );
}

/** A model has no sheet to measure on. @param {Importing} importing */
const unit = ({ reading }) =>
  section(
    "Scale",
    null,
    faint("For a model that does not say what its numbers are in."),
    fields(field("One unit is", inReading(reading, "unit"), LENGTH, { absent: "such as 1 mm", whole: true })),
  );

/** @param {Importing} importing */
function part({ reading }) {
  const pages = Array.from(
    { length: shownSheet()?.pages ?? reading.page ?? 1 },
    (_, index) => /** @type {[number, string]} */ ([index + 1, `Page ${index + 1}`]),
  );
  const { crop } = reading;
  const whole = crop && button("Whole sheet", () => read(set(reading, ["crop"], undefined)), { class: "small" });
  return section(
    "Part",
    [whole, button("Crop", () => takeTool("crop"), { class: "small" })],
    pages.length > 1 &&
      choice(`Of ${count(pages.length, "page")}`, { ...inReading(reading, "page"), value: reading.page ?? 1 }, pages),
    faint(
      crop
        ? `Cropped to ${length(crop[2] - crop[0])} by ${length(crop[3] - crop[1])}.`
        : "Leave out a title block, or other floors.",
    ),
  );
}

/** A layer or a pen, and a menu of what it stands for. @param {string} name @param {string} meaning A role or a height. */
function layer(name, meaning) {
  const metres = /^[\d.]+m$/.test(meaning) ? parseFloat(meaning) : undefined;
  const role = metres === undefined ? meaning : "obstacle";
  const apply = (/** @type {number | undefined} */ high) => setRole(name, high === undefined ? "obstacle" : `${high}m`);
  const height =
    role === "obstacle" &&
    field("Their height", { name: `height of ${name}`, value: metres, apply }, LENGTH, { absent: "as guessed" });
  const hover = (/** @type {string | null} */ hovered) => () => setImporting({ hovered });
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    setImporting({ hovered: null });
    setRole(name, target.value);
  };
  const words = Object.entries({ ...ROLES, opening: "Doors and glass" }).filter(
    ([value]) => value in ROLES || value === role,
  );
  const menu = h(
    "select",
    { "aria-label": name, value: role, onchange, onfocus: hover(name), onblur: hover(null) },
    words.map(([value, label]) => h("option", { value }, label)),
  );
  const colour = TRACED[role === "opening" ? "door" : role] ?? "#fff";
  return h(
    "div.row.wrap.layer",
    { key: name, title: name, onpointerenter: hover(name), onpointerleave: hover(null) },
    swatch(colour),
    h("span.grow.cut", {}, name),
    menu,
    height,
  );
}

/** @param {Importing} importing */
function layers({ names, roles, reading, firstRoles }) {
  const all = names.some(Boolean) ? names : (shownSheet()?.groups ?? []);
  const rank = (/** @type {number} */ group) =>
    ["wall", "opening", ...Object.keys(ROLES)].indexOf(firstRoles[group] ?? "nothing");
  const groups = all
    .map((_, group) => group)
    .filter((group) => all[group])
    .sort((one, other) => rank(one) - rank(other));
  const listed = [...new Map(groups.map((group) => [all[group], 0])).keys()];
  const roleOf = (/** @type {string} */ name) =>
    reading.legend?.[name] ?? roles[groups.find((group) => all[group] === name) ?? -1] ?? "nothing";
  const rows = listed.slice(0, MOST_LAYERS).map((name) => layer(name, roleOf(name)));
  const rest = listed.length > MOST_LAYERS && faint(`And ${listed.length - MOST_LAYERS} more.`);
  return (
    rows.length > 0 &&
    section("Layers and pens", null, faint("Point at one to see its lines."), h("div.list", {}, rows), rest)
  );
}

/** What each symbol of a text map, or each name in a level, stands for. @param {Importing} importing */
function symbols({ reading, result }) {
  const isText = result?.format === "text";
  const offered = Object.entries(ROLES).filter(([role]) => !["nothing", "obstacle"].includes(role));
  // A role that is given to one name is guessed for no other, so the guesses are given too.
  const legend = { ...Object.fromEntries(result?.layers ?? []), ...reading.legend };
  const row = (/** @type {string} */ name) => {
    const role = Object.hasOwn(legend, name) ? legend[name] : "";
    const usual = !isText ? "Not said" : name in BUILT_IN ? "As usual" : "Choose…";
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
      read(set({ ...reading, legend }, ["legend", name], target.value || undefined));
    const choices = [["", usual], ...offered].map(([value, label]) => h("option", { value }, label));
    const shown = name === " " ? "space" : name;
    return h(
      "div.row.layer",
      { key: name, title: shown },
      h("span.grow.cut", {}, shown),
      h("select", { "aria-label": shown, value: role, onchange }, choices),
    );
  };
  const rows = result?.symbols.map(row) ?? [];
  return rows.length > 0 && section(isText ? "Symbols" : "Layers and objects", null, h("div.list", {}, rows));
}

/** @param {Importing} importing */
const isReplacing = ({ floor }) => state.work?.plan && (!floor || floorsOf(state.work.plan).includes(floor));

/** @param {Importing} importing */
export function importStep(importing) {
  const { reading, result } = importing;
  const format = result?.format ?? "";
  const isDrawn = result?.is_drawn;
  const ink = {
    name: "ink",
    value: reading.legend?.ink,
    apply: (/** @type {boolean} */ on) => read(set(reading, ["legend", "ink"], on && "wall")),
  };
  const settings = [
    !(result?.plan && isBuilding(result.plan)) &&
      field("Cell size", inReading(reading, "cell_size"), LENGTH, { absent: result?.plan?.cell_size }),
    isDrawn &&
      field("Widest opening", inReading(reading, "gap"), LENGTH, {
        absent: "by itself",
        title: "A narrower gap in the outer wall does not let the outside in",
      }),
    format === "ros" &&
      choice("Unknown space", inReading(reading, "unknown"), [
        [undefined, "By itself"],
        ["wall", "Wall"],
        ["outside", "Outside"],
        ["floor", "Floor"],
      ]),
    format === "image" && [
      field("Threshold of ink", inReading(reading, "threshold"), within(WHOLE, 0, 255), { absent: "by itself" }),
      tick("All ink is wall", ink),
    ],
  ];
  return [
    section(
      "Bring the drawing in",
      null,
      faint("The colours show what was understood. You can correct the rest by hand next."),
      isReplacing(importing) &&
        note(`This replaces the walls, zones and cameras of ${importing.floor ?? "the plan"}. Undo brings them back.`),
    ),
    isDrawn && scale(importing),
    format === "ifc" && (result?.lacks_scale || result?.fault || reading.unit) && unit(importing),
    isDrawn && part(importing),
    result?.fault
      ? section("It cannot be read like this", null, note(new Refusal(result.fault).message, "poor"))
      : shownPlan() && outcome(importing),
    isDrawn ? layers(importing) : symbols(importing),
    h("section", {}, more("Finer settings", ...settings)),
  ];
}

/** @param {Importing} importing */
export function importActions(importing) {
  const { result } = importing;
  const use = isReplacing(importing)
    ? "Replace the floor"
    : floorsOf(result?.plan ?? { _text: "" }).length > 1
      ? "Use these floors"
      : "Use this floor";
  const isDoubted = result?.warnings.some((warning) => warning.is_doubt);
  const take = async () => {
    const text =
      "Little of it was understood, and a quote on it may be far off. Say what its layers are, crop it, or correct it by hand.";
    if (isDoubted && (await choose("This drawing looks misread", text, ["Go back", "Correct it by hand"])) !== 1)
      return;
    acceptImport();
    await attempt("Opening…", takeLists);
  };
  const cancel = () => (state.work?.plan ? update({ importing: null, tool: "select" }) : goHome().catch(complain));
  const unless = reader.isBusy()
    ? "The drawing is still being read."
    : !result?.plan
      ? "There is no plan yet. Change a choice above."
      : result.lacks_scale && "Nothing in the drawing gives its scale. Set that first.";
  return [button("Cancel", cancel), button(use, take, { class: "primary", unless })];
}
