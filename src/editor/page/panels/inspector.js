// The form of whatever is selected.

/** @import {Child} from "../core/dom.js" */
/** @import {Shape, Table} from "../core/types.js" */
import { h } from "../core/dom.js";
import { BUILT_IN, addSymbol, get, isBuilding, isZone, kindOf, ofModel, renameModel, set } from "../core/edits.js";
import { itemAt, pathOf, refTo } from "../core/items.js";
import { commit, plan, state, update } from "../core/state.js";
import { count, sentence } from "../core/words.js";
import { takeTool } from "../tools/index.js";
import { deleteSelection, nameOf } from "../tools/select.js";
import { doorNeeds, finerNeeds, isDemanded, isPrivate, sharedDemand, subjectAt, zoneNeeds } from "./demands.js";
import { DEGREES, LENGTH, TEXT, WHOLE, ZOOM, choice, field, fields, inPlan, number, tick, untick } from "./fields.js";
import { cutButton, itemForm, lengthOf, sharedHeight } from "./items.js";
import { lens, offer } from "./models.js";
import { button, faint, iconButton, more, note, segments, small } from "./parts.js";

/** @typedef {[string, ...Child[]]} Form A title, and what is under it. */

/** @param {string} symbol @returns {Form} */
function zoneForm(symbol) {
  const subject = subjectAt(["legend", symbol]);
  const share = state.sight?.zones.find((zone) => zone.symbol === symbol);
  return [
    "Zone",
    fields(...zoneNeeds(subject), field("Name", subject.at("name"), TEXT, { whole: true })),
    more(
      "More settings",
      untick("Add no camera here", subject.at("mount")),
      ...(isPrivate(subject.entry) ? [] : finerNeeds(subject, false)),
    ),
    h(
      "div.row",
      {},
      h("div.grow", {}, faint(share?.extent ?? "It has no floor.")),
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
  const subject = subjectAt(["legend", symbol], (keys) => {
    const entry = { kind: "door", ...keys };
    if (!isShared) return commit(set(plan(), ["legend", symbol], entry));
    const [next, own] = addSymbol(plan(), entry);
    commit(set(next, ["shape", index, "symbol"], own));
  });
  return fields(
    field("Name", subject.at("name"), TEXT),
    field("Cost to open", subject.at("cost"), WHOLE, { absent: 1 }),
    tick("Cameras see through it", subject.at("clear")),
    ...doorNeeds(subject),
    ...(isDemanded(subject.entry) ? finerNeeds(subject, true) : []),
    index === undefined && tick("Each of its cells is a door of its own", subject.at("separate")),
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
  const kinds = /** @type {[string | undefined, string][]} */ ([
    ["wall", "Wall"],
    ["door", "Door"],
    ["glass", "Glass"],
  ]);
  const become = (/** @type {string | undefined} */ other) =>
    other !== kind &&
    inPlan("shape", index, "symbol").apply(Object.keys(BUILT_IN).find((own) => BUILT_IN[own] === other));
  return [
    `${title}, ${lengthOf(line)}`,
    segments("Kind", kinds, kind, become),
    kind === "door"
      ? doorFields(symbol, index)
      : fields(field("Thickness", inPlan("shape", index, "width"), LENGTH, { absent: "one cell" })),
    cutButton(refTo("shape", index), shape, segment),
  ];
}

const STATUSES = Object.entries({ existing: "There today", proposed: "To be bought", remove: "To be removed" });

/** The heading, the tilt and the zoom of each head of a multi-sensor camera. @param {number} index */
function heads(index) {
  /** @type {Table[] | undefined} */
  const aims = state.sight?.cameras[index]?.heads;
  const labels = Object.entries({ heading: "Heading", tilt: "Tilt down", fov: "Field of view" });
  return (plan().camera?.[index].head ?? []).flatMap((_, head, all) =>
    labels.map(([key, label]) =>
      field(
        all.length > 1 ? `Head ${head + 1}, ${label.toLowerCase()}` : label,
        inPlan("camera", index, "head", head, key),
        DEGREES,
        {
          absent: aims?.[head]?.[key],
        },
      ),
    ),
  );
}

/** @param {number} index @returns {Form} */
function cameraForm(index) {
  const at = (/** @type {string} */ key) => inPlan("camera", index, key);
  const [now, { sight }] = [plan(), state];
  const [models, stand] = [Object.keys(now.model ?? {}), sight?.cameras[index]];
  const base = { ...now.defaults, ...get(now, ["model", at("model").value]) };
  const { fov, range, pixels, height, tilt, rest } = lens(at, { ...base, tilt: stand?.heads[0]?.tilt ?? base.tilt });
  const [isZoom, isExact] = [Array.isArray(base.fov), isBuilding(now)];
  const title = at("name").value ?? `Camera ${stand?.number ?? index + 1}`;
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
  const refit = (/** @type {string | undefined} */ name) =>
    commit(set(plan(), ["camera", index], ofModel(plan(), plan().camera?.[index] ?? {}, name)));
  /** @type {[string | undefined, string][]} */
  const offered = models.map((name) => [name, offer(name)]);
  // A camera that is to be bought would be free without its model.
  if (at("status").value !== "proposed" || !at("model").value) offered.unshift([undefined, "None"]);
  const model = models.length > 0 && choice("Model", { ...at("model"), apply: refit }, offered, { whole: true });
  return [
    title,
    sight?.design.faults.filter(({ camera }) => camera === index).map(({ text }) => note(sentence(text), "poor")),
    fields(
      model,
      field("Name", at("name"), TEXT),
      choice(
        "Status",
        { ...at("status"), value: at("status").value ?? "existing" },
        STATUSES.slice(0, isExact ? 3 : 2),
      ),
      !at("head").value &&
        field("Heading", at("heading"), DEGREES, { absent: "not aimed", title: "Clockwise from up" }),
      !at("head").value && [isExact && tilt, (!model || isZoom) && fov],
      heads(index),
      !model && range,
      isExact && height,
      tick(at("status").value === "proposed" ? "Keep it as it is when asking again" : "Never turn it", at("fixed")),
    ),
    more(
      "More settings",
      tick("It may be moved", at("movable")),
      model && [!isZoom && fov, range],
      pixels,
      !isExact && [height, tilt],
      rest,
    ),
    sight?.focus?.camera === index && sight.focus.about.map(faint),
  ];
}

/** @param {string} name @returns {Form} */
function modelForm(name) {
  const at = (/** @type {string} */ key) => inPlan("model", name, key);
  const { fov, range, pixels, height, tilt, rest } = lens(at, plan().defaults ?? {}, ZOOM);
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
  const build = [
    field("Heads", at("heads"), WHOLE, { absent: 1 }),
    field("Price of installing", at("install"), number(plan().currency), { absent: 0 }),
    field("Power", at("watts"), number("W")),
    field("Bit rate", at("mbps"), number("Mbit/s")),
    tick("It may go outdoors", at("outdoor")),
  ];
  const withdraw = at("price").value !== undefined && small("Take it off sale", () => at("price").apply(undefined));
  return [
    "Model",
    fields(shown.map(steady)),
    h("div.row", {}, withdraw),
    more("More settings", range, height, tilt, rest, build),
  ];
}

/** @returns {Form | null} */
function form() {
  const [{ selection }, now] = [state, plan()];
  if (selection?.type === "camera") return now.camera?.[selection.index] ? cameraForm(selection.index) : null;
  if (selection?.type === "symbol") return get(now, ["legend", selection.symbol]) ? symbolForm(selection.symbol) : null;
  if (selection?.type === "model") return get(now, ["model", selection.name]) ? modelForm(selection.name) : null;
  const [ref, ...others] = selection?.refs ?? [];
  const zones = selection?.refs.filter((one) => pathOf(one)[0] === "zone") ?? [];
  if (zones.length > 1 && zones.length > others.length) return [count(zones.length, "zone"), sharedDemand(zones)];
  if (others.length > 0 && selection?.refs.every((one) => pathOf(one)[0] === "obstacle"))
    return [count(others.length + 1, "obstacle"), sharedHeight(selection.refs)];
  if (others.length > 0) return [count(others.length + 1, "item"), faint("Drag them to move them, or press Delete.")];
  const item = itemAt(now, ref);
  if (!item) return null;
  return isBuilding(now)
    ? itemForm(ref, item, selection?.segment)
    : shapeForm(item, pathOf(ref)[1], selection?.segment);
}

export function inspector() {
  const [title, ...content] = form() ?? [];
  const actions = [
    iconButton("remove", "Delete", deleteSelection),
    iconButton("close", "Close", () => update({ selection: null })),
  ];
  const head = h("div.row", { style: "gap: 0; margin-right: -8px" }, h("h2.grow.cut", {}, title), actions);
  return title && h("section.inspector", { "aria-label": "Selection" }, head, ...content);
}
