// The third step: the cameras that can be bought, and the settings that all cameras share.

/** @import {Table} from "../core/types.js" */
/** @import {Slot} from "./fields.js" */
import { attempt } from "../core/api.js";
import { addPrices, pickFiles } from "../core/documents.js";
import { h } from "../core/dom.js";
import { freshName, isBuilding, set } from "../core/edits.js";
import { commit, plan, state, update } from "../core/state.js";
import { count, money, sentence } from "../core/words.js";
import { DEGREES, LENGTH, TEXT, ZOOM, choice, field, fields, inPlan, number } from "./fields.js";
import { aside, button, faint, item, more, note, section, small } from "./parts.js";

function addModel() {
  const name = freshName("model", Object.keys(plan().model ?? {}));
  commit(set(plan(), ["model", name], { pixels: 1920, fov: 90 }), { selection: { type: "model", name } });
}

/** The list is cut here. A shorter one than the second has no field to search it. */
const [MOST_LISTED, LEAST_SEARCHED] = [100, 12];

/** A model's name with its price, for a menu. @param {string} name */
export function offer(name) {
  const price = plan().model?.[name]?.price;
  return price === undefined ? name : `${name}, ${money(price, "")}`;
}

/** @param {string} warning */
export const isAboutModel = (warning) => /^models? /.test(warning);

function models() {
  const [{ model = {} }, { selection, filter, listNotes }] = [plan(), state];
  const row = (/** @type {[string, Table]} */ [name, { price, fov }]) => {
    const detail = [
      fov && aside(`${ZOOM.show(fov)}°`),
      price === undefined ? aside("not for sale") : h("span", {}, money(price, "")),
    ];
    return item(null, name, detail, () => update({ selection: { type: "model", name } }), {
      "aria-current": selection?.type === "model" && selection.name === name,
    });
  };
  const all = Object.entries(model);
  const found = all.filter(
    ([name]) => all.length < LEAST_SEARCHED || name.toLowerCase().includes(filter.toLowerCase()),
  );
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => update({ filter: target.value });
  const pick = () => pickFiles(".csv,.tsv,.xlsx");
  const add = small("Add", addModel, { "aria-label": "Add a model" });
  if (all.length === 0) {
    return section(
      "Models",
      add,
      h(
        "div.drop",
        {},
        h("b", {}, "Drop your price list here"),
        faint("A workbook or a CSV, as the distributor sends it."),
        button("Open a price list…", pick),
        button("Try an example list", () => attempt("Opening…", () => addPrices()), { class: "quiet small" }),
      ),
      faint("Without prices, the fewest cameras are found."),
    );
  }
  return section(
    "Models",
    [small("Price list…", pick), add],
    faint(`${count(all.length, "model")}. Those with a price can be bought.`),
    [...new Set([...listNotes, ...state.warnings.filter(isAboutModel).map(sentence)])].map((text) => note(text)),
    all.length >= LEAST_SEARCHED &&
      h("input", { type: "text", "aria-label": "Find a model", placeholder: "Find a model", value: filter, oninput }),
    h("div.list", {}, found.slice(0, MOST_LISTED).map(row)),
    found.length > MOST_LISTED && faint(`And ${found.length - MOST_LISTED} more.`),
    fields(field("Currency", inPlan("currency"), TEXT, { absent: "such as EUR" })),
  );
}

/** Where cameras are added. */
export function mounts() {
  const slot = inPlan("defaults", "mounts");
  return { ...slot, value: slot.value === "ceiling" ? "ceiling" : undefined };
}

/** @type {[string | undefined, string][]} */
export const MOUNTS = [
  [undefined, "Walls"],
  ["ceiling", "Walls or ceiling"],
];

/**
 * The settings that a camera, a model and the defaults all have.
 * @param {(key: string) => Slot} at
 * @param {Table} base What holds where they give none.
 * @param {import("./fields.js").Notation} angle
 */
export function lens(at, base, angle = DEGREES) {
  return {
    fov: field("Field of view", at("fov"), angle, { absent: ZOOM.show(base.fov ?? 90) }),
    range: field("Range", at("range"), LENGTH, { absent: base.range ?? "unlimited" }),
    pixels: field("Pixels across", at("pixels"), number(), { absent: base.pixels }),
    height: field("Mounting height", at("height"), LENGTH, { absent: base.height }),
    tilt: field("Tilt down", at("tilt"), DEGREES, { absent: base.tilt }),
    rest: [
      field("Or detects up to", at("detect"), LENGTH, {
        absent: base.detect,
        title: "The datasheet's distance for 25 px/m, in place of the pixels",
      }),
      field("Vertical field", at("vertical_fov"), angle, { absent: ZOOM.show(base.vertical_fov) }),
      field("Height looked at", at("target_height"), LENGTH, { absent: base.target_height ?? 1.6 }),
      field("Step of headings", at("step"), DEGREES, { absent: base.step ?? (isBuilding(plan()) ? 1 : 15) }),
    ],
  };
}

function defaults() {
  const at = (/** @type {string} */ key) => inPlan("defaults", key);
  const { fov, range, pixels, height, tilt, rest } = lens(at, {});
  return section(
    "Defaults",
    null,
    faint("For every camera and model that says nothing else."),
    fields(choice("Cameras go on", mounts(), MOUNTS), height, fov, range, pixels),
    more(
      "More defaults",
      field("Most from the side", at("max_side"), DEGREES, { absent: 45 }),
      field("Most from above", at("max_down"), DEGREES, { absent: 30 }),
      tilt,
      rest,
      isBuilding(plan()) && [
        field("Ignored along walls", at("clearance"), LENGTH, {
          absent: 0.2,
          title: "A demand leaves out so much beside anything solid",
        }),
        field("Mounts off the wall", at("standoff"), LENGTH, { absent: 0.1 }),
        field("Mounts apart", at("spacing"), LENGTH, { absent: 0.25 }),
      ],
    ),
  );
}

export const modelsStep = () => [models(), defaults()];
