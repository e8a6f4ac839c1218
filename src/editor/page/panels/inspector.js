// The form of whatever is selected.

/** @import {Child} from "../core/dom.js" */
/** @import {Shape, Table} from "../core/types.js" */
import { h } from "../core/dom.js";
import { BUILT_IN, addSymbol, get, isZone, kindOf, removeSegment, renameModel, set } from "../core/edits.js";
import { distance, edges } from "../core/geometry.js";
import { commit, plan, state, update } from "../core/state.js";
import { area, count, length, percent } from "../core/words.js";
import { takeTool } from "../tools/index.js";
import { deleteSelection, nameOf } from "../tools/select.js";
import { DEGREES, LENGTH, TEXT, WHOLE, choice, field, fields, inPlan, number, tick } from "./fields.js";
import { lens } from "./models.js";
import { density } from "./needs.js";
import { button, faint, iconButton, more, segments } from "./parts.js";

/** @typedef {[string, ...Child[]]} Form A title, and what is under it. */

/** @type {[number | undefined, string][]} */
const FACINGS = [
  [undefined, "Any way"],
  [0, "↑ Up"],
  [45, "↗"],
  [90, "→ Right"],
  [135, "↘"],
  [180, "↓ Down"],
  [225, "↙"],
  [270, "← Left"],
  [315, "↖"],
];

/** @param {string} symbol @returns {Form} */
function zoneForm(symbol) {
  const at = (/** @type {string} */ key) => inPlan("legend", symbol, key);
  const must = at("must").value;
  const setMust = (/** @type {string | undefined} */ chosen) => {
    const dropped = chosen === "hide" ? ["density", "facing", "views", "weight"] : chosen ? [] : ["views"];
    commit(
      dropped.reduce(
        (next, key) => set(next, ["legend", symbol, key], undefined),
        set(plan(), ["legend", symbol, "must"], chosen),
      ),
    );
  };
  const share = state.sight?.zones.find((zone) => zone.symbol === symbol);
  const views = choice("Cameras on each spot", at("views"), [
    [undefined, "One"],
    [2, "Two"],
    [3, "Three"],
  ]);
  const weight = field("Weight", at("weight"), WHOLE, {
    absent: 1,
    title: "How much each cell counts. 0 ignores the zone",
  });
  return [
    "Zone",
    field("Name", at("name"), TEXT),
    segments(
      "Demand",
      [
        [undefined, "If it can be"],
        ["see", "Must be seen"],
        ["hide", "Private"],
      ],
      must,
      setMust,
    ),
    must !== "hide" &&
      fields(
        density(at("density"), "As the default"),
        choice("People face", at("facing"), FACINGS),
        must ? views : weight,
      ),
    tick("Add no camera here", {
      ...at("mount"),
      value: at("mount").value === false,
      apply: (on) => at("mount").apply(on && false),
    }),
    h(
      "div.row",
      {},
      h("div.grow", {}, faint(share ? `${area(share.area)}, ${percent(share.percent)} seen` : "It has no floor.")),
      button("Extend", () => takeTool("zone", { zone: symbol, selection: { type: "symbol", symbol } }), {
        class: "small",
      }),
    ),
  ];
}

/**
 * The keys of a door. A plain door gets a symbol of its own once one is set.
 * @param {string} symbol
 * @param {number} [index] Its shape.
 */
function doorFields(symbol, index) {
  const isShared =
    index !== undefined &&
    (symbol in BUILT_IN || plan().shape?.some((shape, other) => other !== index && shape.symbol === symbol));
  const change = (/** @type {Table} */ keys) => {
    const entry = Object.entries(keys).reduce(
      (rest, [key, value]) => set(rest, [key], value),
      get(plan(), ["legend", symbol]) ?? { kind: "door" },
    );
    if (!isShared) return commit(set(plan(), ["legend", symbol], entry));
    const [next, own] = addSymbol(plan(), entry);
    commit(set(next, ["shape", index, "symbol"], own));
  };
  const at = (/** @type {string} */ key) => ({
    ...inPlan("legend", symbol, key),
    apply: (/** @type {any} */ value) => change({ [key]: value }),
  });
  const must = {
    ...at("must"),
    apply: (/** @type {boolean} */ on) => change(on ? { must: "see" } : { must: undefined, density: undefined }),
  };
  return fields(
    field("Name", at("name"), TEXT),
    field("Cost to open", at("cost"), WHOLE, { absent: 1 }),
    tick("Cameras see through it", at("clear")),
    tick("It must be seen", must),
    must.value && density(at("density"), "Any view will do"),
  );
}

/** @param {string} symbol @returns {Form} */
function symbolForm(symbol) {
  const kind = kindOf(plan(), symbol);
  if (kind === "floor") return zoneForm(symbol);
  return [
    nameOf(plan(), { symbol }),
    kind === "door" ? doorFields(symbol) : field("Name", inPlan("legend", symbol, "name"), TEXT),
  ];
}

/** @param {Shape} shape @param {number} index @param {number | undefined} segment @returns {Form} */
function shapeForm(shape, index, segment) {
  const { symbol, line } = shape;
  const [kind, title] = [kindOf(plan(), symbol), nameOf(plan(), shape)];
  if (symbol !== undefined && title === "Zone" && isZone(plan(), symbol)) return zoneForm(symbol);
  if (!line || !symbol || !["wall", "door", "glass"].includes(kind ?? ""))
    return [title, faint("Drag it to move it, or press Delete.")];
  const long = edges(line).reduce((sum, ends) => sum + distance(...ends), 0);
  const kinds = /** @type {[string | undefined, string][]} */ ([
    ["wall", "Wall"],
    ["door", "Door"],
    ["glass", "Glass"],
  ]);
  const become = (/** @type {string | undefined} */ other) =>
    other !== kind &&
    inPlan("shape", index, "symbol").apply(Object.keys(BUILT_IN).find((own) => BUILT_IN[own] === other));
  const cut =
    segment !== undefined &&
    line.length > 2 &&
    button("Delete only this stretch", () => commit(removeSegment(plan(), index, segment), { selection: null }));
  return [
    `${title}, ${length(long)}`,
    segments("Kind", kinds, kind, become),
    kind === "door"
      ? doorFields(symbol, index)
      : fields(field("Thickness", inPlan("shape", index, "width"), LENGTH, { absent: "one cell" })),
    cut,
  ];
}

/** @param {number} index @returns {Form} */
function cameraForm(index) {
  const at = (/** @type {string} */ key) => inPlan("camera", index, key);
  const [now, { grid, sight }] = [plan(), state];
  const [models, stand] = [Object.keys(now.model ?? {}), sight?.cameras[index]];
  const { fov, range, pixels, height, rest } = lens(at, { ...now.defaults, ...get(now, ["model", at("model").value]) });
  const cells = (/** @type {number} */ many) => area(many * (grid?.cell_size ?? 1) ** 2);
  const title = `Camera ${index + 1}`;
  if (at("type").value)
    return [
      title,
      fields(
        choice(
          "Type",
          at("type"),
          [1, 2, 3, 4, 5].map((type) => [type, String(type)]),
        ),
        field("Heading", at("heading"), DEGREES),
      ),
    ];
  const model =
    models.length > 0 &&
    choice(
      "Model",
      at("model"),
      [[undefined, "None"], ...models.map((name) => /** @type {[string, string]} */ ([name, name]))],
      { whole: true },
    );
  return [
    title,
    fields(
      model,
      field("Name", at("name"), TEXT),
      field("Heading", at("heading"), DEGREES, { absent: "not aimed", title: "Clockwise from up" }),
      !model && [fov, range],
    ),
    more(
      "More settings",
      tick("Never turn it", at("fixed")),
      tick("It may be moved", at("movable")),
      model && [fov, range],
      pixels,
      height,
      rest,
    ),
    faint(
      stand && stand.alone_cells !== null
        ? `It sees ${cells(stand.seen_cells)}, and ${cells(stand.alone_cells)} that no other does.`
        : "\u00a0",
    ),
  ];
}

/** @param {string} name @returns {Form} */
function modelForm(name) {
  const at = (/** @type {string} */ key) => inPlan("model", name, key);
  const { fov, range, pixels, height, rest } = lens(at, plan().defaults ?? {});
  const rename = (/** @type {string | undefined} */ other) => {
    if (!other || get(plan(), ["model", other]))
      throw new RangeError(other ? "Another model has this name." : "A model needs a name.");
    commit(renameModel(plan(), name, other), { selection: { type: "model", name: other } });
  };
  // The other fields keep their places in the page when the name changes, so that Tab goes on from it.
  const steady = (/** @type {import("../core/dom.js").View} */ view) => ({
    ...view,
    props: { ...view.props, key: undefined },
  });
  const named = field("Name", { name: `name of ${name}`, value: name, apply: rename }, TEXT);
  const shown = [named, field("Price", at("price"), number(plan().currency), { absent: "not for sale" }), pixels, fov];
  return ["Model", fields(shown.map(steady)), more("More settings", range, height, rest)];
}

/** @returns {Form | null} */
function form() {
  const [{ selection }, now] = [state, plan()];
  if (selection?.type === "camera") return now.camera?.[selection.index] ? cameraForm(selection.index) : null;
  if (selection?.type === "symbol") return get(now, ["legend", selection.symbol]) ? symbolForm(selection.symbol) : null;
  if (selection?.type === "model") return get(now, ["model", selection.name]) ? modelForm(selection.name) : null;
  const [index, ...others] = selection?.indices ?? [];
  if (others.length > 0) return [count(others.length + 1, "shape"), faint("Drag them to move them, or press Delete.")];
  return now.shape?.[index] ? shapeForm(now.shape[index], index, selection?.segment) : null;
}

export function inspector() {
  const [title, ...content] = form() ?? [];
  const actions = [
    iconButton("remove", "Delete", deleteSelection),
    iconButton("close", "Close", () => update({ selection: null })),
  ];
  const head = h("div.row", { style: "gap: 0; margin-right: -8px" }, h("h2.grow", {}, title), actions);
  return title && h("section.inspector", { "aria-label": "Selection" }, head, ...content);
}
