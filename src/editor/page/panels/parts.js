// The small things that every panel is made of.

/** @import {Child} from "../core/dom.js" */
/** @import {Figures, Said} from "../core/types.js" */
import { h } from "../core/dom.js";
import { tell } from "../core/state.js";

/** Lines on a square of 20. @type {Record<string, string>} */
const ICONS = {
  select: "M5 3v13l3.6-3.4L11 18l2.3-1-2.4-5.2H16z",
  pan: "M10 2v16M2 10h16M7.5 4.5 10 2l2.5 2.5M7.5 15.5 10 18l2.5-2.5M4.5 7.5 2 10l2.5 2.5M15.5 7.5 18 10l-2.5 2.5",
  wall: "M2.5 4h15v12h-15zM2.5 8h15M2.5 12h15M10 4v4M6.5 8v4M13.5 8v4M10 12v4",
  door: "M2 16h3V4a12 12 0 0 1 11 12h2",
  glass: "M3 4h14v12H3zM7 11l3.5-4M10 13l3.5-4",
  window: "M3 4h14v12H3zM10 4v12M3 10h14",
  obstacle: "M3 7h11v10H3zM3 7l3-3h11v10l-3 3M14 7l3-3",
  pole: "M10 18V3M6 18h8M5 6h10M5 6v2M15 6v2",
  hub: "M2.5 7h15v7h-15zM5.5 10.5h1M9.5 10.5h1M13.5 10.5h1M10 14v4",
  outdoors: "M10 18v-4M4 14l3.5-5H6l4-6.5L14 9h-1.5l3.5 5z",
  floor: "M3 3h14v14H3zM3 10h14M10 3v14",
  outside: "M10 18v-4M4 14l3.5-5H6l4-6.5L14 9h-1.5l3.5 5z",
  paint: "M17.5 2.5 9 9l2 2zM8 11.5C5 11 5.5 15 2.5 17c4 1 7.5-1 7-4z",
  erase: "M7 16.5 3 12.5 11.5 4l5.5 5.5-7 7zM7 8.5l5.5 5.5M10 16.5h7",
  zone: "M3 6V3h3M14 3h3v3M17 14v3h-3M6 17H3v-3M7 7h6v6H7z",
  person: "M10 3a3 3 0 1 0 0 6 3 3 0 0 0 0-6M4 17a6 5.5 0 0 1 12 0",
  unmount: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M5 5l10 10",
  camera: "M2 6h11v8H2zM13 9l5-3v8l-5-3",
  scale: "M2 7h16v6H2zM6 7v3M10 7v3M14 7v3",
  crop: "M5 2v13h13M2 5h13v13",
  undo: "M7 4 3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  help: "M7 7a3 3 0 1 1 4.5 2.6C10.5 10.2 10 11 10 12M10 16v.1",
  tick: "M4 10.5l4 4 8-9",
  close: "M5 5l10 10M15 5 5 15",
  remove: "M3.5 5.5h13M8 5V3h4v2M5 6l1 11h8l1-11",
  closer: "M10 5v10M5 10h10",
  further: "M5 10h10",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
};

/** @param {string} name */
export const icon = (name) => h("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, h("path", { d: ICONS[name] }));

/**
 * @param {Child} content
 * @param {() => unknown} action
 * @param {Record<string, any>} props Its `unless` is the reason why it cannot be used now, which a click then tells.
 */
export function button(content, action, { unless, ...props } = {}) {
  const onclick = () => (unless ? tell(unless) : action());
  return h(
    "button",
    { type: "button", "aria-disabled": unless ? true : undefined, onclick, ...props, title: unless || props.title },
    content,
  );
}

/** @param {string} name @param {string} label @param {() => unknown} action @param {Record<string, any>} props */
export const iconButton = (name, label, action, props = {}) =>
  button(icon(name), action, { class: "quiet icon", "aria-label": label, title: label, ...props });

/**
 * One of a few choices.
 * @template T
 * @param {string} label
 * @param {[T, Child][]} choices
 * @param {T} chosen
 * @param {(choice: T) => void} choose
 */
export function segments(label, choices, chosen, choose) {
  const buttons = choices.map(([choice, content]) =>
    button(content, () => choose(choice), { "aria-pressed": choice === chosen }),
  );
  return h("div.segments", { role: "group", "aria-label": label }, buttons);
}

/** @param {string} title @param {Child} beside @param {...Child} children */
export const section = (title, beside, ...children) =>
  h("section", { "aria-label": title }, h("div.row", {}, h("h2.grow", {}, title), beside), ...children);

/**
 * A row of a list.
 * @param {Child} lead
 * @param {string} name
 * @param {Child} detail
 * @param {() => unknown} action
 * @param {Record<string, any>} props
 */
export const item = (lead, name, detail, action, props = {}) =>
  h(
    "button.item",
    { type: "button", onclick: action, title: name, ...props },
    lead,
    h("span.grow.cut", {}, name),
    detail,
  );

/** @param {Child} text */
export const faint = (text) => h("p.faint", {}, text);

/** @param {string} text */
export const aside = (text) => h("span.faint", {}, text);

/** @param {string} text @param {string} mood @param {Child} [action] */
export const note = (text, mood = "", action = null) =>
  h("div.note", { class: mood !== "plain" && mood }, h("p", {}, text), action);

/** @param {string} colour */
export const swatch = (colour) => h("span.swatch", { style: `background: ${colour}` });

/** @param {number} percent @param {string} kind */
export const meter = (percent, kind = "") => h("div.meter", { class: kind }, h("div", { style: `width: ${percent}%` }));

/** @param {string[]} heads @param {Child[][]} rows */
export function table(heads, rows) {
  const body = rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))));
  return h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        heads.map((head) => h("th", {}, head)),
      ),
    ),
    h("tbody", {}, body),
  );
}

/** Words of an answer, in their colour. @param {Said} words */
export const said = ({ text, mood }) => h("span", { class: mood === "plain" ? "" : mood }, text);

/** @param {Figures | null | undefined} all */
export const figures = (all) =>
  all &&
  table(
    all.heads,
    all.rows.map((row) => row.map(said)),
  );

/** @param {string} label @param {() => unknown} action @param {Record<string, any>} props */
export const small = (label, action, props = {}) => button(label, action, { class: "small", ...props });

/** What few people need. @param {string} label @param {...Child} children */
export const more = (label, ...children) => h("details", {}, h("summary", {}, label), h("div.fields", {}, ...children));
