// Numbers and lengths as people read and type them.

import { state } from "./state.js";

const FOOT = 0.3048;

/** @type {Record<string, number>} */
const UNITS = { m: 1, cm: 0.01, mm: 0.001, ft: FOOT, feet: FOOT, "'": FOOT, in: FOOT / 12, '"': FOOT / 12 };

/** @param {number} number @param {number} places */
export const rounded = (number, places = 3) => Math.round(number * 10 ** places) / 10 ** places + 0;

/** By their decimal places. Making one takes far longer than using it. */
const FORMATS = [0, 1, 2, 3].map((places) => new Intl.NumberFormat("en", { maximumFractionDigits: places }));

/** @param {number} number @param {number} places */
const grouped = (number, places) => FORMATS[places].format(number);

/** What the forms call the keys of the plan file that messages name. @type {Record<string, string>} */
const LABELS = {
  fov: "the field of view",
  vertical_fov: "the vertical field",
  cell_size: "the cell size",
  target_height: "the height looked at",
  pixels: "the pixels across",
  detect: "detection",
  max_side: "the most from the side",
  max_down: "the most from above",
  must: "demand",
  into: "“People come into”",
};

/** A message of the server's as a sentence for the page. @param {string} message */
export function sentence(message) {
  const label = (/** @type {string} */ _, /** @type {string} */ key) =>
    Object.hasOwn(LABELS, key) ? LABELS[key] : key.replace("_", " ");
  const text = message
    .replace(/^(\w*fov|cell_size|target_height)(?= is )/, label)
    .replace(/`?\b([a-z_]+) = ([\d.]*\d)`?/g, (_, key, value) => `${label(_, key)} set to ${value}`)
    .replace(/`([a-z_]+)`/g, label)
    .replace(/`([^`]+)`/g, "“$1”")
    .replace("[defaults]", "Defaults");
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${grouped(number, 0)} ${noun}${number === 1 ? "" : "s"}`;

/** Never rounded to all or nothing. @param {number} share */
export function percent(share) {
  return share <= 0 || share >= 100 ? `${Math.round(share)}%` : `${Math.min(Math.max(share, 0.1), 99.9).toFixed(1)}%`;
}

/** @param {number} amount @param {string | undefined} currency */
export function money(amount, currency) {
  const digits = amount.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
  return currency ? `${digits} ${currency}` : digits;
}

export const unit = () => (state.feet ? "ft" : "m");

/** @param {number} metres */
export const inUnits = (metres) => (state.feet ? metres / FOOT : metres);

/** @param {number} metres */
export const length = (metres) => `${grouped(inUnits(metres), (state.feet ? 1 : 2) + Number(metres < 0.2))} ${unit()}`;

/** @param {number} squareMetres */
export function area(squareMetres) {
  const size = inUnits(inUnits(squareMetres));
  return `${grouped(size, size < 10 ? 2 : 0)} ${unit()}²`;
}

/** Takes a decimal comma, but not one that may part thousands. `NaN` if it is no number. @param {string} text */
export function parseNumber(text) {
  const bare = text.trim().replace("−", "-");
  const isNumber = /^[-+]?(\d+[.,]?\d*|[.,]\d+)$/.test(bare) && !/^[-+]?[1-9]\d{0,2},\d{3}$/.test(bare);
  return isNumber ? Number(bare.replace(",", ".")) : NaN;
}

/** The metres in "3.5", "350 cm" or `11' 6 1/2"`. A bare number is in the page's units. @param {string} text */
export function parseLength(text) {
  const plain = text.trim().toLowerCase().replace(/[’′]/g, "'").replace(/[”″]/g, '"');
  const mixed = /^([\d.]+)\s*(?:'|ft)[\s-]*(?:([\d.]+)(?![\d/]))?[\s-]*(?:(\d+)\/(\d+))?\s*(?:"|in)?$/.exec(plain);
  const [, feet = "", inches = "0", over = "0", under = "1"] = mixed ?? [];
  if (mixed) return rounded((parseNumber(feet) + (parseNumber(inches) + Number(over) / Number(under)) / 12) * FOOT, 6);
  const [, number = "", name = ""] = /^([-+\d.,]+)\s*([a-z'"]*)$/.exec(plain) ?? [];
  return rounded(parseNumber(number) * UNITS[name || unit()], 6);
}
