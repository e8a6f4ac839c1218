// Edits: each takes a plan and gives another, and shares all that it leaves alone.

/** @import {Camera, Cell, Grid, Kind, Path, Plan, Shape, Table} from "./types.js" */
import { centre, indexOf } from "./grid.js";

/** @type {Record<string, Kind>} */
export const BUILT_IN = { ".": "floor", "#": "wall", "+": "door", "=": "glass", " ": "outside", "@": "floor" };

const graphemes = new Intl.Segmenter();

/** @param {any} value @param {Path} path @returns {any} */
export const get = (value, path) =>
  path.reduce((part, key) => (part && Object.hasOwn(part, key) ? part[key] : undefined), value);

/** `undefined` takes the key out. @template T @param {T} table @param {Path} path @param {any} value @returns {T} */
export function set(table, [key, ...rest], value) {
  const inner = rest.length > 0 ? set(get(table, [key]) ?? {}, rest, value) : value;
  if (Array.isArray(table)) {
    return /** @type {T} */ (
      table.flatMap((item, index) => (index !== key ? [item] : inner === undefined ? [] : [inner]))
    );
  }
  return /** @type {T} */ (
    Object.fromEntries(Object.entries({ ...table, [key]: inner }).filter(([, item]) => item !== undefined))
  );
}

/** Sets several keys. @template T @param {T} table @param {Table} keys @returns {T} */
export const withKeys = (table, keys) =>
  Object.entries(keys).reduce((rest, [key, value]) => set(rest, [key], value), table);

/** @param {Plan} plan @param {string | undefined} symbol @returns {Kind | undefined} */
export const kindOf = (plan, symbol = "") => get(plan, ["legend", symbol, "kind"]) ?? get(BUILT_IN, [symbol]);

/** @param {Plan} plan @param {string | undefined} symbol */
export const isPerson = (plan, symbol = "") =>
  Boolean(get(plan, ["legend", symbol]) ? plan.legend?.[symbol].person : symbol === "@");

/** @param {Plan} plan @param {string | undefined} symbol */
export const isZone = (plan, symbol = "") => get(plan, ["legend", symbol, "kind"]) === "floor";

/** The symbol and the entry of each zone. @param {Plan} plan */
export const zonesOf = (plan) =>
  Object.entries(plan.legend ?? {}).filter(([symbol]) => isZone(plan, symbol) && !isPerson(plan, symbol));

/** Whether its truth is its geometry, and not cells. @param {Plan} plan */
export const isBuilding = (plan) => plan.map === undefined && !plan.shape?.length;

/** Whether the floor is that of its map, so that painting the map changes it. @param {Plan} plan */
export const isPainted = (plan) =>
  plan.map !== undefined && !plan.shape?.some((shape) => !shape.line && rank(plan, shape) === 0);

/** @param {Plan} plan */
export const hasPrices = (plan) => Object.values(plan.model ?? {}).some((model) => model.price !== undefined);

/**
 * Shapes are painted in this order: the building, then zones and mounts, then people.
 * @param {Plan} plan
 * @param {Shape} shape
 */
export function rank(plan, shape) {
  if (isPerson(plan, shape.symbol)) return 2;
  return shape.symbol === undefined || isZone(plan, shape.symbol) ? 1 : 0;
}

/**
 * The plan with `shape` after the last of its rank, and the place that it got.
 * @param {Plan} plan
 * @param {Shape} shape
 * @returns {[Plan, number]}
 */
export function addShape(plan, shape) {
  const shapes = plan.shape ?? [];
  const index = shapes.findLastIndex((other) => rank(plan, other) <= rank(plan, shape)) + 1;
  return [{ ...plan, shape: shapes.toSpliced(index, 0, shape) }, index];
}

/**
 * `camera` on `cell`, written as the plan writes places.
 * @param {Plan} plan
 * @param {Grid} grid
 * @param {Camera} camera
 * @param {Cell} cell
 * @returns {Camera}
 */
export function standing(plan, grid, camera, cell) {
  const isInMetres = plan.map === undefined || camera.at;
  const place = isInMetres ? { at: centre(grid, cell) } : { row: cell[0], col: cell[1] };
  return {
    ...["row", "col"].reduce((rest, key) => (isInMetres ? set(rest, [key], undefined) : rest), camera),
    ...place,
  };
}

/** @param {string} row */
const symbolsOf = (row) =>
  /^[ -~]*$/.test(row) ? [...row] : Array.from(graphemes.segment(row), (part) => part.segment);

/**
 * Writes `symbol` on `cells` of the map.
 * @param {Plan} plan
 * @param {Grid} grid
 * @param {Cell[]} cells
 * @param {string} symbol
 * @returns {Plan}
 */
export function paint(plan, grid, cells, symbol) {
  const rows = (plan.map ?? "").split(/\r?\n/);
  /** @type {Map<number, string[]>} */
  const changed = new Map();
  for (const [row, col] of cells.filter((cell) => indexOf(grid, cell) >= 0)) {
    const symbols = changed.get(row) ?? symbolsOf(rows[row]);
    while (symbols.length < col) symbols.push(" ");
    symbols[col] = symbol;
    changed.set(row, symbols);
  }
  const map = rows.map((row, index) => changed.get(index)?.join("") ?? row).join("\n");
  return map === plan.map ? plan : { ...plan, map };
}

/**
 * The plan with a new symbol that means `entry`, and that symbol.
 * @param {Plan} plan
 * @param {Table} entry
 * @returns {[Plan, string]}
 */
export function addSymbol(plan, entry) {
  const spare = function* () {
    yield* "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    for (let code = 0x4e00; ; code++) yield String.fromCodePoint(code);
  };
  for (const symbol of spare()) {
    if (!plan.legend?.[symbol]) return [set(plan, ["legend", symbol], entry), symbol];
  }
  throw new Error("there is always another symbol");
}

/** Its cells become plain again. @param {Plan} plan @param {string} symbol @returns {Plan} */
export function removeSymbol(plan, symbol) {
  const plain = Object.keys(BUILT_IN).find((other) => BUILT_IN[other] === kindOf(plan, symbol)) ?? ".";
  const isOwn = (/** @type {Shape} */ shape) => shape.symbol === symbol;
  const shape = plan.shape?.filter((one) => !isOwn(one) || rank(plan, one) === 0 || !(one.floor_only || one.room));
  const repainted = (/** @type {string} */ row) =>
    symbolsOf(row)
      .map((one) => (one === symbol ? plain : one))
      .join("");
  const next = set(
    plan,
    ["shape"],
    shape?.map((one) => (isOwn(one) ? { ...one, symbol: plain } : one)),
  );
  return set(set(next, ["map"], plan.map?.split(/\r?\n/).map(repainted).join("\n")), ["legend", symbol], undefined);
}

/** The cameras, zones and doors that name the model. @param {Plan} plan @param {string} name @returns {Table[]} */
export const usersOf = (plan, name) =>
  [plan.camera, plan.zone, plan.door, Object.values(plan.legend ?? {})]
    .flatMap((list) => list ?? [])
    .filter((/** @type {Table} */ user) => user.model === name || user.models?.includes(name));

/** All that name the model follow. @param {Plan} plan @param {string} old @param {string} name @returns {Plan} */
export function renameModel(plan, old, name) {
  const renamed = (/** @type {string} */ own) => (own === old ? name : own);
  const users = new Set(usersOf(plan, old));
  const follow = (/** @type {Table} */ user) =>
    users.has(user) ? withKeys(user, { model: renamed(user.model), models: user.models?.map(renamed) }) : user;
  return withKeys(plan, {
    model: Object.fromEntries(Object.entries(plan.model ?? {}).map(([own, model]) => [renamed(own), model])),
    legend:
      plan.legend && Object.fromEntries(Object.entries(plan.legend).map(([symbol, entry]) => [symbol, follow(entry)])),
    camera: plan.camera?.map(follow),
    zone: plan.zone?.map(follow),
    door: plan.door?.map(follow),
  });
}

/** The heads of a camera turn together, by the first. @param {Camera} camera @returns {number | undefined} */
export const headingOf = (camera) => camera.head?.[0]?.heading ?? camera.heading;

/**
 * `camera` as one of the model called `name`. A zoom lens starts at its widest, and heads start side by side.
 * @param {Plan} plan
 * @param {Camera} camera
 * @param {string | undefined} name
 * @returns {Camera}
 */
export function ofModel(plan, camera, name) {
  const { fov, heads: own = 1 } = { ...plan.defaults, ...get(plan, ["model", name ?? ""]) };
  // On a map a camera sees with one head.
  const heads = isBuilding(plan) ? own : 1;
  const [heading, widest] = [headingOf(camera), [fov ?? 90].flat().at(-1)];
  const apart = Math.min(widest, 360 / heads);
  const head = Array.from({ length: heads }, (_, index) => ({ heading: ((heading ?? 0) + index * apart) % 360 }));
  // The keys of the old lens would override those of the new one.
  const lens = Object.fromEntries(["vertical_fov", "pixels", "detect", "range"].map((key) => [key, undefined]));
  return withKeys(camera, {
    ...lens,
    model: name,
    fov: Array.isArray(fov) ? widest : undefined,
    heading: heads > 1 ? undefined : heading,
    head: heads > 1 ? head : undefined,
  });
}

/** The first of "`stem` 1", "`stem` 2" and so on that is not `taken`. @param {string} stem @param {unknown[]} taken */
export function freshName(stem, taken) {
  let number = 1;
  while (taken.includes(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}
