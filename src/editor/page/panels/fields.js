// Form fields. Text that is no value stays in its field with the cause, and so does a value that the plan refuses.

import { h } from "../core/dom.js";
import { get, set } from "../core/edits.js";
import { commit, isInFeet, plan, state, update } from "../core/state.js";
import { inUnits, parseLength, parseNumber, perUnit, rounded, sentence, unit } from "../core/words.js";
import { button } from "./parts.js";

/**
 * A value, and the way to change it. `undefined` is no value.
 * @typedef {{name: string, value: any, apply: (value: any) => void, fault?: string}} Slot
 * How a value is typed. `parse` throws a `RangeError` that says what is expected.
 * @typedef {{parse: (text: string) => any, show: (value: any) => string, unit?: () => string}} Notation
 */

/** The value at `path` in the plan. @param {...(string | number)} path @returns {Slot} */
export function inPlan(...path) {
  const [name, { fault }] = [path.join("/"), state];
  const isAtFault = fault?.path?.join("/") === name;
  return {
    name,
    value: get(plan(), path),
    apply: (value) => commit(set(plan(), path, value)),
    fault: isAtFault ? fault?.message : undefined,
  };
}

/** @param {(text: string) => number} parse @param {string} expected */
const orElse = (parse, expected) => (/** @type {string} */ text) => {
  if (!Number.isFinite(parse(text))) throw new RangeError(expected);
  return parse(text);
};

/** @type {Notation} */
export const TEXT = { parse: (text) => text, show: String };

/** @param {string} [symbol] @returns {Notation} */
export const number = (symbol) => ({
  parse: orElse(
    (text) => parseNumber(symbol && text.endsWith(symbol) ? text.slice(0, -symbol.length) : text),
    "Type a number, such as 12.5, with no mark between thousands.",
  ),
  show: String,
  unit: symbol ? () => symbol : undefined,
});

/** @type {Notation} */
export const WHOLE = {
  parse: orElse((text) => (/^\d{1,10}$/.test(text) ? Number(text) : NaN), "Type a whole number."),
  show: String,
};

/** @type {Notation} */
export const LENGTH = {
  parse: orElse(parseLength, "Type a length, such as 3.5 m or 11 ft."),
  show: (metres) => String(rounded(inUnits(metres), isInFeet() ? 2 : 3)),
  unit,
};

/** So much of `what` for each metre, which is typed for each foot in a plan of feet. @param {string} what @returns {Notation} */
export const perLength = (what) => ({
  parse: (text) => rounded(number().parse(text) * inUnits(1), 6),
  show: (value) => String(rounded(perUnit(value), 2)),
  unit: () => `${what}/${unit()}`,
});

/** @type {Notation} */
export const RATIO = {
  parse: orElse((text) => parseNumber(text.replace(/^1\s*[:/]/, "")), "Type a scale, such as 1:100."),
  show: (ratio) => `1:${ratio}`,
};

export const DEGREES = number("°");

/** An angle, or the two ends of a zoom lens. @type {Notation} */
export const ZOOM = {
  ...DEGREES,
  parse(text) {
    const ends = text.split(/(?<=[\d°])\s*(?:-|–|to)\s*/).map(DEGREES.parse);
    if (ends.length > 2) throw new RangeError("Type an angle, or the two ends of a zoom, such as 30 to 108.");
    return ends.length === 1 ? ends[0] : ends.sort((one, other) => one - other);
  },
  show: (value) => [value].flat().join(" to "),
};

/** @param {Notation} notation @param {number} least @param {number} most @returns {Notation} */
export function within(notation, least, most) {
  const parse = (/** @type {string} */ text) => {
    if (notation.parse(text) < least || notation.parse(text) > most)
      throw new RangeError(`It must be from ${least} to ${most}.`);
    return notation.parse(text);
  };
  return { ...notation, parse };
}

/**
 * @param {string} label
 * @param {Slot} slot
 * @param {string} tag
 * @param {Record<string, any>} props
 * @param {import("../core/dom.js").Child} content
 * @param {string} [symbol]
 */
function labelled(label, { name, fault }, tag, { whole, ...props }, content, symbol) {
  const [id, error] = [`field-${encodeURIComponent(name)}`, state.typos[name]?.message ?? (fault && sentence(fault))];
  return h(
    "div.field",
    { key: name, "data-key": name, class: whole && "whole" },
    h("label.cut", { for: id }, label),
    h(tag, { id, "aria-invalid": Boolean(error), "aria-describedby": error && `${id}-error`, ...props }, content),
    symbol && h("span.unit", {}, symbol),
    error && h("p.error", { id: `${id}-error`, role: "alert" }, error),
  );
}

/**
 * @param {string} label
 * @param {Slot} slot
 * @param {Notation} notation
 * @param {{absent?: any, whole?: boolean, title?: string, rows?: number}} more `absent` is what holds without a value, and
 *   `rows` allows several lines.
 */
export function field(label, slot, notation, { absent, ...more } = {}) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const text = target.value.trim();
    try {
      const value = text === "" ? undefined : notation.parse(text);
      update({ typos: set(state.typos, [slot.name], undefined) });
      if (value !== slot.value) slot.apply(value);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      update({
        typos: {
          ...state.typos,
          [slot.name]: { text, message: error.message, label, selection: state.selection, step: state.step },
        },
      });
    }
  };
  const value = state.typos[slot.name]?.text ?? (slot.value === undefined ? "" : notation.show(slot.value));
  const placeholder = typeof absent === "number" ? notation.show(absent) : absent;
  return labelled(
    label,
    slot,
    more.rows ? "textarea" : "input",
    { type: !more.rows && "text", autocomplete: "off", spellcheck: "false", value, placeholder, onchange, ...more },
    null,
    notation.unit?.(),
  );
}

/**
 * A value that is none of the `choices` is offered too.
 * @param {string} label
 * @param {Slot} slot
 * @param {[any, string][]} choices
 * @param {{whole?: boolean}} more
 */
export function choice(label, slot, choices, more = {}) {
  const isKnown = choices.some(([value]) => String(value) === String(slot.value));
  const all = isKnown ? choices : [...choices, [slot.value, String(slot.value ?? "")]];
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => slot.apply(all[target.selectedIndex][0]);
  const value = String(all.findIndex(([own]) => String(own) === String(slot.value)));
  return labelled(
    label,
    slot,
    "select",
    { value, onchange, ...more },
    all.map(([, words], index) => h("option", { value: String(index) }, words)),
  );
}

/**
 * A few choices that all show at once.
 * @param {string} label
 * @param {Slot} slot
 * @param {[any, string][]} choices
 */
export function chips(label, { name, value, apply, fault }, choices) {
  const one = (/** @type {[any, string]} */ [own, words]) =>
    button(words, () => own !== value && apply(own), { class: "small", "aria-pressed": own === value });
  return h(
    "div.whole",
    { key: name, "data-key": name },
    h("div.chips", { role: "group", "aria-label": label }, choices.map(one)),
    fault && h("p.error", { role: "alert" }, sentence(fault)),
  );
}

/** @param {string} label @param {Slot} slot */
export function tick(label, { name, value, apply, fault }) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => apply(target.checked || undefined);
  const box = h("label.row", {}, h("input", { type: "checkbox", checked: Boolean(value), onchange }), label);
  return h(
    "div.whole",
    { key: name, "data-key": name },
    box,
    fault && h("p.error", { role: "alert" }, sentence(fault)),
  );
}

/** A tick that stands for `false`. @param {string} label @param {Slot} slot */
export const untick = (label, slot) =>
  tick(label, { ...slot, value: slot.value === false, apply: (on) => slot.apply(on && false) });

/** @param {...import("../core/dom.js").Child} children */
export const fields = (...children) => h("div.fields", {}, ...children);
