// Edits: each takes a plan and gives another, and shares all that it leaves alone.

/** @import {Camera, Cell, Grid, Kind, Path, Plan, Point, Shape, Table} from "./types.js" */
import { boxOf, tidy } from "./geometry.js";
import { centre, indexOf } from "./grid.js";
import { rounded } from "./words.js";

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

/** Whether the floor is that of its map, so that painting the map changes it. @param {Plan} plan */
export const isPainted = (plan) =>
  plan.map !== undefined && !plan.shape?.some((shape) => !shape.line && rank(plan, shape) === 0);

/** @param {Plan} plan */
export const hasPrices = (plan) => Object.values(plan.model ?? {}).some((model) => model.price !== undefined);

/** @param {Shape} shape */
export const pointsOf = (shape) => shape.line ?? shape.area ?? (shape.room ? [shape.room] : []);

/** @param {Shape} shape @param {Point[]} points @returns {Shape} */
export function withPoints(shape, points) {
  return { ...shape, ...(shape.line ? { line: points } : shape.area ? { area: points } : { room: points[0] }) };
}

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

/** Lays floor within `area`, under all walls and doors. @param {Plan} plan @param {Point[]} area @returns {Plan} */
export function addGround(plan, area) {
  const shapes = plan.shape ?? [];
  const isGround = (/** @type {Shape} */ shape) => shape.area && [".", " "].includes(shape.symbol ?? "");
  const index = shapes.findIndex((shape) => !isGround(shape));
  return { ...plan, shape: shapes.toSpliced(index < 0 ? shapes.length : index, 0, { symbol: ".", area }) };
}

/**
 * Gives cameras on a plan of shapes their places in metres, which outlast a change of the grid.
 * @param {Plan} plan
 * @param {Grid} grid
 * @returns {Plan}
 */
export function anchored(plan, grid) {
  if (plan.map !== undefined || !plan.camera) return plan;
  const anchor = (/** @type {Camera} */ camera) =>
    camera.at ? camera : standing(plan, grid, camera, [camera.row ?? 0, camera.col ?? 0]);
  return { ...plan, camera: plan.camera.map(anchor) };
}

/**
 * Widens a plan of shapes by whole cells until it holds `points`.
 * @param {Plan} plan
 * @param {Grid} grid
 * @param {Point[]} points
 * @returns {Plan}
 */
export function grown(plan, grid, points) {
  const { size, origin = [0, 0], cell_size: cell = 1 } = plan;
  if (!size || points.length === 0) return plan;
  const box = boxOf(points);
  const more = (/** @type {number} */ over) => (over > 0 ? Math.ceil((over + 1) / cell) * cell : 0);
  const before = [0, 1].map((axis) => more(origin[axis] - box[axis]));
  const after = [0, 1].map((axis) => more(box[axis + 2] - origin[axis] - size[axis]));
  if (![...before, ...after].some(Boolean)) return plan;
  const both = (/** @type {(axis: number) => number} */ of) =>
    /** @type {Point} */ ([rounded(of(0), 6), rounded(of(1), 6)]);
  return {
    ...anchored(plan, grid),
    origin: both((axis) => origin[axis] - before[axis]),
    size: both((axis) => size[axis] + before[axis] + after[axis]),
  };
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

/** @param {Plan} plan @param {number[]} indices @param {Point} step @returns {Plan} */
export function moveShapes(plan, indices, [across, up]) {
  const chosen = new Set(indices);
  const moved = (/** @type {Shape} */ shape) =>
    withPoints(
      shape,
      pointsOf(shape).map(([x, y]) => tidy([x + across, y + up])),
    );
  return { ...plan, shape: plan.shape?.map((shape, index) => (chosen.has(index) ? moved(shape) : shape)) };
}

/**
 * Moves a corner in every shape that has it, so that joined walls stay joined.
 * @param {Plan} plan
 * @param {[Point, Point][]} moves
 * @returns {Plan}
 */
export function moveCorners(plan, moves) {
  const target = (/** @type {Point} */ [x, y]) => moves.find(([from]) => from[0] === x && from[1] === y)?.[1];
  const moved = (/** @type {Shape} */ shape) =>
    pointsOf(shape).some(target)
      ? withPoints(
          shape,
          pointsOf(shape).map((point) => target(point) ?? point),
        )
      : shape;
  return { ...plan, shape: plan.shape?.map(moved) };
}

/**
 * Also forgets the zones that only those shapes painted.
 * @param {Plan} plan
 * @param {number[]} indices
 * @returns {Plan}
 */
export function removeShapes(plan, indices) {
  const [chosen, shapes] = [new Set(indices), plan.shape ?? []];
  const shape = shapes.filter((_, index) => !chosen.has(index));
  const isUnused = (/** @type {string} */ symbol) =>
    isZone(plan, symbol) && !plan.map?.includes(symbol) && !shape.some((other) => other.symbol === symbol);
  const unused = indices.map((index) => shapes[index].symbol ?? "").filter(isUnused);
  return unused.reduce(
    (rest, symbol) => set(rest, ["legend", symbol], undefined),
    /** @type {Plan} */ ({ ...plan, shape }),
  );
}

/** @param {Plan} plan @param {number} index @param {number} segment @returns {Plan} */
export function removeSegment(plan, index, segment) {
  const shapes = plan.shape ?? [];
  const line = shapes[index].line ?? [];
  const pieces = [line.slice(0, segment + 1), line.slice(segment + 1)].filter((piece) => piece.length > 1);
  const made = pieces.map((piece, place) => ({
    ...(place ? set(shapes[index], ["_from"], undefined) : shapes[index]),
    line: piece,
  }));
  return { ...plan, shape: shapes.toSpliced(index, 1, ...made) };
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

/**
 * With no `name`, removes the model. Its cameras follow.
 * @param {Plan} plan
 * @param {string} old
 * @param {string} [name]
 * @returns {Plan}
 */
export function renameModel(plan, old, name) {
  const entries = Object.entries(plan.model ?? {}).flatMap(([own, model]) =>
    own !== old ? [[own, model]] : name ? [[name, model]] : [],
  );
  const camera = plan.camera?.map((one) => (one.model === old ? set(one, ["model"], name) : one));
  return set({ ...plan, model: Object.fromEntries(entries) }, ["camera"], camera);
}

/** The first of "`stem` 1", "`stem` 2" and so on that is not `taken`. @param {string} stem @param {unknown[]} taken */
export function freshName(stem, taken) {
  let number = 1;
  while (taken.includes(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}
