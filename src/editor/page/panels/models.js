// The third step: the cameras that can be bought, and the settings that all cameras share.

/** @import {Table} from "../core/types.js" */
/** @import {Slot} from "./fields.js" */
import { pickFiles } from "../core/documents.js";
import { h } from "../core/dom.js";
import { freshName, isBuilding, set } from "../core/edits.js";
import { commit, plan, state, update } from "../core/state.js";
import { count, money } from "../core/words.js";
import { DEGREES, LENGTH, TEXT, ZOOM, choice, field, fields, inPlan, number } from "./fields.js";
import { aside, button, faint, item, more, section } from "./parts.js";

function addModel() {
  const name = freshName("model", Object.keys(plan().model ?? {}));
  commit(set(plan(), ["model", name], { pixels: 1920, fov: 90 }), { selection: { type: "model", name } });
}

function models() {
  const [{ model = {}, currency }, { selection }] = [plan(), state];
  const row = (/** @type {[string, Table]} */ [name, { price, fov }]) => {
    const detail = [
      fov && aside(`${ZOOM.show(fov)}°`),
      price === undefined ? aside("no price") : h("span", {}, money(price, "")),
    ];
    return item(null, name, detail, () => update({ selection: { type: "model", name } }), {
      "aria-current": selection?.type === "model" && selection.name === name,
    });
  };
  const rows = Object.entries(model).map(row);
  const columns =
    "Drop in a price list: a workbook or a CSV with columns such as name, pixels, fov and price. Without prices, the fewest cameras are found.";
  return section(
    "Models",
    [
      button("Price list…", () => pickFiles(".csv,.tsv,.xlsx"), { class: "small" }),
      button("Add", addModel, { class: "small", "aria-label": "Add a model" }),
    ],
    faint(rows.length > 0 ? `${count(rows.length, "model")}. Those with a price can be bought.` : columns),
    rows.length > 0 && h("div.list", {}, rows),
    (rows.length > 0 || currency) && fields(field("Currency", inPlan("currency"), TEXT, { absent: "such as EUR" })),
  );
}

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
      field("Step of headings", at("step"), DEGREES, { absent: base.step ?? (isBuilding(plan()) ? 1 : 15) }),
    ],
  };
}

function defaults() {
  const at = (/** @type {string} */ key) => inPlan("defaults", key);
  const { fov, range, pixels, height, tilt, rest } = lens(at, {});
  const mounts = { ...at("mounts"), value: at("mounts").value === "ceiling" ? "ceiling" : undefined };
  return section(
    "Defaults",
    null,
    faint("For every camera and model that says nothing else."),
    fields(
      choice("Cameras go on", mounts, [
        [undefined, "Walls"],
        ["ceiling", "The ceiling"],
      ]),
      height,
      fov,
      range,
      pixels,
    ),
    more(
      "More defaults",
      field("Height looked at", at("target_height"), LENGTH, { absent: 1.6 }),
      tilt,
      rest,
      isBuilding(plan()) && [
        field("Mounts off the wall", at("standoff"), LENGTH, { absent: 0.1 }),
        field("Mounts apart", at("spacing"), LENGTH, { absent: 0.25 }),
      ],
    ),
  );
}

export const modelsStep = () => [models(), defaults()];
