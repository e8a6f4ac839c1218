// Numbers and lengths as people read and type them.

import { isInFeet } from "./state.js";

const FOOT = 0.3048;

/** @type {Record<string, number>} */
const UNITS = {
  m: 1,
  cm: 0.01,
  mm: 0.001,
  yd: 3 * FOOT,
  ft: FOOT,
  feet: FOOT,
  "'": FOOT,
  in: FOOT / 12,
  '"': FOOT / 12,
};

/** @param {number} number @param {number} places */
export const rounded = (number, places = 3) => Math.round(number * 10 ** places) / 10 ** places + 0;

/** By their decimal places. Making one takes far longer than using it. */
const FORMATS = [0, 1, 2, 3].map((places) => new Intl.NumberFormat("en", { maximumFractionDigits: places }));

/** @param {number} number @param {number} places */
const grouped = (number, places) => FORMATS[places].format(number);

/** A clause as a sentence. @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${grouped(number, 0)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} amount @param {string | undefined} currency */
export function money(amount, currency) {
  const digits = amount.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
  return currency ? `${digits} ${currency}` : digits;
}

export const unit = () => (isInFeet() ? "ft" : "m");

/** @param {number} metres */
export const inUnits = (metres) => (isInFeet() ? metres / FOOT : metres);

/** @param {number} perMetre */
export const perUnit = (perMetre) => perMetre / inUnits(1);

/** @param {number} perMetre */
export const density = (perMetre) => `${grouped(perUnit(perMetre), isInFeet() ? 0 : 1)} px/${unit()}`;

/** @param {number} metres */
export const length = (metres) => `${grouped(inUnits(metres), (isInFeet() ? 1 : 2) + Number(metres < 0.2))} ${unit()}`;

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
  const mixed = /^(?:([\d.]+)\s*(?:'|ft))?[\s-]*(?:([\d.]+)(?![\d/]))?[\s-]*(?:(\d+)\/(\d+))?\s*("|in)?$/.exec(plain);
  const [, feet, inches = "0", over = "0", under = "1", sign] = mixed ?? [];
  if (/^[\d.]/.test(plain) && (feet || sign))
    return rounded((parseNumber(feet ?? "0") + (parseNumber(inches) + Number(over) / Number(under)) / 12) * FOOT, 6);
  const [, number = "", name = ""] = /^([-+\d.,]+)\s*([a-z'"]*)$/.exec(plain) ?? [];
  return rounded(parseNumber(number) * UNITS[name || unit()], 6);
}
