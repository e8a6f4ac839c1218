// What floats over the floor: the tools, their options, a fault of the plan, the hint, and the switches of the view.

/** @import {Fault, Selection, Tool} from "../core/types.js" */
import { Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { BUILT_IN, hasPrices, isBuilding, isZone } from "../core/edits.js";
import { undo } from "../core/history.js";
import { PARTS, itemAt, refTo } from "../core/items.js";
import { isContest, isInFeet, plan, planTypo, setFeet, state, update } from "../core/state.js";
import { help } from "../keys.js";
import { shownSheet } from "../stage/drawing.js";
import { COLOURS, PURPLE } from "../stage/pen.js";
import { fitAll, focusFloor } from "../stage/stage.js";
import { zoom } from "../stage/viewport.js";
import { offeredModels } from "../tools/camera.js";
import { currentTool, takeTool, toolGroups } from "../tools/index.js";
import { MOUNTS, mounts } from "./models.js";
import { aside, button, icon, iconButton, segments, swatch } from "./parts.js";

export function toolBar() {
  const take = (/** @type {Tool} */ tool) => () => {
    takeTool(tool.id);
    focusFloor();
  };
  const one = (/** @type {Tool} */ tool) =>
    button(
      [
        icon(tool.id),
        h("span.word", {}, tool.word ?? tool.label.split(" ")[0]),
        h("span.tip", {}, tool.label, " ", h("kbd", {}, tool.key?.toUpperCase())),
      ],
      take(tool),
      {
        class: "quiet icon",
        "aria-label": tool.label,
        "aria-keyshortcuts": tool.key,
        "aria-pressed": tool === currentTool(),
      },
    );
  return toolGroups().map((group) => h("div", {}, group.map(one)));
}

/** @returns {[string, import("../core/dom.js").Child][]} */
function brushes() {
  const offered = { cctv: "#.", jailbreak: "#+@." }[state.work?.format ?? ""] ?? "#+=. @";
  const plain = [...offered].map((symbol) => [symbol, symbol === "@" ? "person" : BUILT_IN[symbol]]);
  const own = Object.entries(plan().legend ?? {}).filter(([symbol]) => !(symbol in BUILT_IN) && !isContest());
  const all = [...plain, ...own.map(([symbol, entry]) => [symbol, entry.name ?? symbol, entry.kind])];
  return all.map(([symbol, name, kind = name]) => [
    symbol,
    [swatch(isZone(plan(), symbol) || name === "person" ? PURPLE : COLOURS[kind]), name],
  ]);
}

/** More choices than this go in a menu. */
const MOST_SEGMENTS = 7;

/** So do choices that have more letters than this together. */
const MOST_LETTERS = 60;

/** @param {string} label @param {[string, any][]} choices @param {"brush" | "model" | "floor" | "status"} key */
function picker(label, choices, key) {
  const chosen = choices.find(([value]) => value === state[key])?.[0] ?? choices[0][0];
  const choose = (/** @type {string} */ value) => update({ [key]: value, ...(key === "floor" && { selection: null }) });
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose(target.value);
  const menu = () =>
    h(
      "select",
      { "aria-label": label, value: chosen, style: "width: 220px", onchange },
      choices.map(([value, words]) => h("option", { value }, [words].flat().at(-1))),
    );
  return h(
    "div.card.row",
    {},
    aside(label),
    choices.length > MOST_SEGMENTS || choices.map(([value]) => value).join("").length > MOST_LETTERS
      ? menu()
      : segments(label, choices, chosen, choose),
  );
}

function toolOptions() {
  const { id } = currentTool();
  const models = id === "camera" ? offeredModels(plan()) : [];
  if (id === "paint") return picker("Paint", brushes(), "brush");
  if (id === "camera" && isContest())
    return picker(
      "Type",
      [..."12345"].map((type) => [type, type]),
      "model",
    );
  if (id === "camera" && models.length > 0)
    return [
      picker(
        "Model",
        models.map((name) => [name, name]),
        "model",
      ),
      hasPrices(plan()) &&
        picker("It is", Object.entries({ proposed: "To be bought", existing: "There today" }), "status"),
      isBuilding(plan()) &&
        h("div.card.row", {}, aside("On"), segments("It goes on", MOUNTS, mounts().value, mounts().apply)),
    ];
  const zone = id === "zone" && plan().legend?.[state.zone];
  return (
    zone &&
    h(
      "div.card.row",
      {},
      `Adding to ${zone.name ?? state.zone}`,
      button("Done", () => takeTool("select"), { class: "small" }),
    )
  );
}

/** Goes to the field of `fault`. @param {Fault} fault */
function reveal({ path: [part, name] = [] }) {
  /** @type {Record<string, [string, Selection | null]>} */
  const places = {
    camera: ["cameras", { type: "camera", index: Number(name) }],
    legend: ["needs", { type: "symbol", symbol: String(name) }],
    model: ["models", { type: "model", name: String(name) }],
    defaults: [name === "density" ? "needs" : "models", null],
    currency: ["models", null],
    quote: ["quote", null],
    item: ["quote", null],
  };
  const ref = refTo(String(part), Number(name));
  if ([...PARTS, "shape"].includes(String(part)))
    places[part] = [part === "zone" ? "needs" : "floor", { type: "items", refs: [ref] }];
  const [step, selection] = places[part] ?? ["floor", null];
  update({ step, selection, floor: itemAt(plan(), ref)?.floor ?? "" });
  requestAnimationFrame(() => {
    const wrong = /** @type {HTMLElement | null} */ (document.querySelector('[aria-invalid="true"]'));
    wrong?.closest("details")?.setAttribute("open", "");
    wrong?.focus();
  });
}

export function options() {
  const { fault, importing, trial, past } = state;
  const words = fault && new Refusal(fault).message;
  const actions = fault && [
    fault.path?.length ? button("Show", () => reveal(fault), { class: "small" }) : null,
    past.length > 0 && button("Undo", undo, { class: "small" }),
  ];
  const typo = !importing && planTypo();
  const mend = typo && [
    h("span", {}, `${typo.label}: “${typo.text}” was not taken.`),
    button("Show", () => update({ step: typo.step, selection: typo.selection }), { class: "small" }),
    button("Keep the old value", () => update({ typos: {} }), { class: "small" }),
  ];
  const floors = state.building?.floors ?? [];
  return [
    floors.length > 1 &&
      picker(
        "Floor",
        floors.map((name) => [name, name]),
        "floor",
      ),
    !importing && toolOptions(),
    mend && h("div.card.row.poor", {}, mend),
    words && !importing && h("div.card.row.poor", { role: "alert" }, h("span", {}, words), !trial && actions),
  ];
}

export function status() {
  const { label, hint } = currentTool();
  const toggle = (/** @type {string} */ words, /** @type {"showsDrawing" | "showsCoverage"} */ key) =>
    button(words, () => update({ [key]: !state[key] }), {
      class: "quiet small",
      "aria-pressed": state[key],
      title: `Show the ${words.toLowerCase()}`,
    });
  /** @type {[boolean, string][]} */
  const units = [
    [false, "m"],
    [true, "ft"],
  ];
  return [
    h("p", { id: "hint" }, h("b", {}, `${label}. `), hint),
    h(
      "div.card.row",
      { style: "gap: 2px" },
      !state.importing && shownSheet() && toggle("Drawing", "showsDrawing"),
      !state.importing && !isContest() && toggle("Coverage", "showsCoverage"),
      !isContest() && segments("Metres or feet", units, isInFeet(), setFeet),
      iconButton("further", "Zoom out", () => zoom(1 / 1.4)),
      iconButton("closer", "Zoom in", () => zoom(1.4)),
      iconButton("fit", "Fit the floor", fitAll),
      iconButton("help", "Shortcuts", help, { title: "Shortcuts (?)" }),
    ),
  ];
}
