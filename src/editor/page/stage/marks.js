// The top layer: zones, people, cameras, findings, routes, the selection, and the numbers of a lesson.

/** @import {Cell, Grid, Point, Runs, Shape, Stand} from "../core/types.js" */
import { isPerson, pointsOf } from "../core/edits.js";
import { centre, cellOf, eachCell, kindAt, pointOf } from "../core/grid.js";
import { isOutdated, shownPlan, shownProposal, state } from "../core/state.js";
import { shownBoard } from "./cells.js";
import { AMBER, BLUE, GREEN, INK, PURPLE, RED, dot, font, lengths, tag, trace } from "./pen.js";
import { toPixel, view } from "./viewport.js";

/** A shape with more corners than this shows no handles. */
const MOST_HANDLES = 400;

/** More routes than this get no numbers. */
const MOST_NUMBERED = 50;

/** The headings of the rays of each contest type, when it faces up. @type {Record<number, number[]>} */
const RAYS = { 1: [0], 2: [0, 180], 3: [0, 90], 4: [0, 90, 270], 5: [0, 90, 180, 270] };

/** In pixels. @param {Grid} grid */
export const cameraRadius = (grid) =>
  Math.min(Math.max(grid.cell_size * view.scale * 0.28, view.scale < 8 ? 6.5 : 9), 20);

/** @param {Point} pixel @param {number} heading @param {number} far @returns {Point} */
function ahead([x, y], heading, far) {
  return [x + far * Math.sin((heading * Math.PI) / 180), y - far * Math.cos((heading * Math.PI) / 180)];
}

/** The pixel of the knob that turns a camera. @param {Grid} grid @param {Stand} stand */
export const knob = (grid, stand) =>
  ahead(toPixel(centre(grid, stand.cell)), stand.heading ?? 0, cameraRadius(grid) + 40);

/** @typedef {{people: Cell[], zones: Map<number, {path: Path2D, rows: [number, number, number][]}>}} Survey */

/** @type {WeakMap<Grid, Survey>} */
const surveys = new WeakMap();

/** The people, and each zone's border in cells and its stretches along the rows. @param {Grid} grid */
function survey(grid) {
  const { ids, cols, legend } = grid;
  /** @type {Survey} */
  const found = surveys.get(grid) ?? { people: [], zones: new Map() };
  if (surveys.has(grid)) return found;
  ids.forEach((id, index) => {
    if (legend[id].person) found.people.push(cellOf(grid, index));
    if (!legend[id].zone || legend[id].person) return;
    const [row, col] = cellOf(grid, index);
    const zone = found.zones.get(id) ?? { path: new Path2D(), rows: [] };
    found.zones.set(id, zone);
    if (col === 0 || ids[index - 1] !== id) zone.rows.push([row, col, 0]);
    zone.rows[zone.rows.length - 1][2]++;
    const side = (/** @type {number[]} */ ...[x, y, endX, endY]) => {
      zone.path.moveTo(col + x, row + y);
      zone.path.lineTo(col + endX, row + endY);
    };
    if (ids[index - cols] !== id) side(0, 0, 1, 0);
    if (ids[index + cols] !== id) side(0, 1, 1, 1);
    if (col === 0 || ids[index - 1] !== id) side(0, 0, 0, 1);
    if (col === cols - 1 || ids[index + 1] !== id) side(1, 0, 1, 1);
  });
  surveys.set(grid, found);
  return found;
}

/** @param {CanvasRenderingContext2D} pen @param {Grid} grid @param {Runs} runs @param {string} colour */
export function shade(pen, grid, runs, colour) {
  const [pitch, [x, y]] = [grid.cell_size * view.scale, toPixel(pointOf(grid, [0, 0]))];
  pen.beginPath();
  for (let run = 0; run < runs.length; run += 2) {
    for (let index = runs[run], end = index + runs[run + 1]; index < end;) {
      const [row, col] = cellOf(grid, index);
      const count = Math.min(end - index, grid.cols - col);
      pen.rect(x + col * pitch, y + row * pitch, count * pitch, pitch);
      index += count;
    }
  }
  Object.assign(pen, { fillStyle: colour }).fill();
}

/** @param {Grid} grid @param {Cell[]} cells */
const asRuns = (grid, cells) => cells.flatMap(([row, col]) => [row * grid.cols + col, 1]);

/** The symbol that the selection paints. */
export function selectedSymbol() {
  const { selection } = state;
  if (selection?.type === "symbol") return selection.symbol;
  const isOne = selection?.type === "shapes" && selection.indices.length === 1;
  return isOne ? shownPlan()?.shape?.[selection.indices[0]]?.symbol : undefined;
}

/** @param {CanvasRenderingContext2D} pen @param {Grid} grid */
function zones(pen, grid) {
  const pitch = grid.cell_size * view.scale;
  for (const [id, { path, rows }] of survey(grid).zones) {
    const { name, must, symbol } = grid.legend[id];
    const isSelected = symbol === selectedSymbol();
    if (isSelected)
      shade(
        pen,
        grid,
        rows.flatMap(([row, col, count]) => [row * grid.cols + col, count]),
        `${PURPLE}2b`,
      );
    pen.save();
    pen.translate(...toPixel(pointOf(grid, [0, 0])));
    pen.scale(pitch, pitch);
    const isStrong = must || isSelected;
    Object.assign(pen, {
      strokeStyle: isStrong ? PURPLE : `${PURPLE}80`,
      lineWidth: (isStrong ? 2 : 1) / pitch,
    }).stroke(path);
    pen.restore();
    const widest = rows.reduce((most, [, , count]) => Math.max(most, count), 0);
    const wide = rows.filter(([, , count]) => count >= 0.7 * widest);
    const [row, col, count] = wide[wide.length >> 1];
    pen.font = font();
    if (name && (isSelected || pen.measureText(name).width + 12 < count * pitch)) {
      tag(pen, toPixel(pointOf(grid, [row + 0.5, col + count / 2])), name, "#ffffffd9", PURPLE);
    }
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Grid} grid */
function cameras(pen, grid) {
  const [radius, entries] = [cameraRadius(grid), shownPlan()?.camera ?? []];
  const own = shownProposal() ? (state.job?.kept ?? 0) : Infinity;
  const headings = shownBoard()?.headings;
  state.sight?.cameras.forEach((stand, index) => {
    const pixel = toPixel(centre(grid, stand.cell));
    const isSelected = state.selection?.type === "camera" && state.selection.index === index;
    const heading = headings ? (headings[index] ?? null) : stand.heading;
    const colour = index >= own ? GREEN : heading === null ? "#7b8794" : BLUE;
    const type = entries[index]?.type;
    pen.beginPath();
    if (heading !== null && type) {
      RAYS[type]?.forEach((turn) => [pen.moveTo(...pixel), pen.lineTo(...ahead(pixel, heading + turn, radius * 1.75))]);
      Object.assign(pen, { strokeStyle: colour, lineWidth: radius / 2.5 }).stroke();
    } else if (heading !== null) {
      const [middle, half] = [heading - 90, stand.fov / 2].map((degrees) => (degrees * Math.PI) / 180);
      if (stand.fov < 360) pen.moveTo(...pixel);
      pen.arc(...pixel, radius * (stand.fov < 360 ? 2.5 : 1.7), middle - half, middle + half);
      Object.assign(pen, { fillStyle: `${colour}66` }).fill();
    }
    if (isSelected) {
      pen.beginPath();
      [pixel, knob(grid, stand)].forEach((end) => pen.lineTo(...end));
      Object.assign(pen, { strokeStyle: INK, lineWidth: 1.5 }).stroke();
      dot(pen, knob(grid, stand), 6, "#fff", INK);
      dot(pen, pixel, radius + 3, "#fff", INK);
    }
    dot(pen, pixel, radius, colour);
    if (radius < 9) return;
    const label = String(type ?? index + 1);
    Object.assign(pen, { font: font(Math.round(radius * (label.length > 2 ? 0.9 : 1.15)), 700), fillStyle: "#fff" });
    pen.fillText(label, pixel[0], pixel[1] + 0.5);
  });
  const index = shownProposal() && state.cursor ? (state.pointed ?? -1) : -1;
  const [stand, entry] = [state.sight?.cameras[index], entries[index]];
  if (!stand || !entry) return;
  const [x, y] = toPixel(centre(grid, stand.cell));
  tag(pen, [x, y - radius - 16], `${entry.name ?? entry.model ?? `Camera ${index + 1}`}, facing ${stand.heading}°`);
}

/** @param {CanvasRenderingContext2D} pen @param {Grid} grid */
function findings(pen, grid) {
  grid.findings.forEach(({ kind, cells, at }, index) => {
    const [colour, pixel] = [kind === "leak" ? RED : AMBER, toPixel(centre(grid, at))];
    shade(pen, grid, cells, kind === "leak" ? colour : `${colour}40`);
    if (!state.importing) tag(pen, [pixel[0], pixel[1] - (kind === "leak" ? 20 : 0)], String(index + 1), colour);
  });
  trace(
    pen,
    state.trail.map((cell) => centre(grid, cell)),
    { colour: RED, width: 3, dash: [2, 6] },
  );
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Grid} grid
 * @param {Cell[]} doors
 * @param {{path: Cell[] | null, watched?: number}[]} ways
 * @param {number} body A path is that of the top left of so many cells a side.
 */
function routes(pen, grid, doors, ways, body = 1) {
  shade(pen, grid, asRuns(grid, doors), "#35c795");
  for (const { path, watched } of ways) {
    const points = path?.map(([row, col]) => pointOf(grid, [row + body / 2, col + body / 2])) ?? [];
    const colour = watched ? RED : GREEN;
    trace(pen, points, { colour: "#fff", width: 6 });
    trace(pen, points, { colour, width: 3 });
    points.slice(-1).forEach((end) => dot(pen, toPixel(end), 5, colour));
  }
  if (ways.length < 2 || ways.length > MOST_NUMBERED || state.step !== "ask") return;
  ways.forEach(({ path }, index) => path && tag(pen, toPixel(centre(grid, path[0])), String(index + 1)));
}

/** @param {CanvasRenderingContext2D} pen @param {Grid} grid */
function answer(pen, grid) {
  const found = isOutdated() ? null : state.job?.answer;
  if (found) {
    const doors =
      state.job?.question.ask === "escape" ? found.doors.flatMap((/** @type {any} */ door) => door.cells) : [];
    const ifFails = shownProposal() && state.cursor ? found.if_fails?.[state.pointed ?? -1] : null;
    const walks = [found.walk, ifFails, ...(found.conflict ?? [])];
    const unguarded = walks.filter(Boolean).map((path) => ({ path, watched: 1 }));
    routes(pen, grid, doors, [...(found.entrances ?? found.routes ?? []), ...unguarded], found.body_cells);
    shade(pen, grid, asRuns(grid, found.at_fault ?? []), `${RED}99`);
  }
  for (const end of ["sneak", "guard"].includes(state.question.ask) ? ["from", "to"] : []) {
    const cell = state.question[end];
    if (Array.isArray(cell))
      tag(pen, toPixel(centre(grid, /** @type {Cell} */ (cell))), end === "from" ? "Start" : "Goal");
  }
}

/** The numbers cover the grid and a ring around it. @param {CanvasRenderingContext2D} pen @param {Grid} grid */
function lesson(pen, grid) {
  const { numbers, marked } = shownBoard() ?? {};
  const pitch = grid.cell_size * view.scale;
  if (!numbers)
    return routes(pen, grid, state.lesson?.doors ?? [], state.lesson?.routes.map((path) => ({ path })) ?? []);
  if (marked) dot(pen, toPixel(centre(grid, marked)), Math.max(pitch * 0.45, 6), "#a8ebd2", GREEN);
  if (pitch < 11 || numbers.length !== (grid.rows + 2) * (grid.cols + 2)) return;
  pen.font = font(Math.round(Math.min(pitch * 0.5, 26)));
  numbers.forEach((number, place) => {
    /** @type {Cell} */
    const cell = [Math.floor(place / (grid.cols + 2)) - 1, (place % (grid.cols + 2)) - 1];
    const kind = kindAt(grid, cell);
    pen.fillStyle = kind === "outside" ? "#66727f" : INK;
    if (kind !== "wall") pen.fillText(String(number ?? "–"), ...toPixel(centre(grid, cell)));
  });
}

/** @param {Shape} shape */
export const handles = (shape) => (pointsOf(shape).length > MOST_HANDLES ? [] : pointsOf(shape));

/** @param {CanvasRenderingContext2D} pen @param {Shape} shape @param {string} colour */
export function highlight(pen, shape, colour) {
  const plan = shownPlan();
  if (shape.room || (plan && isPerson(plan, shape.symbol)))
    return dot(pen, toPixel(pointsOf(shape)[0]), 11, "#ffffff00", colour);
  trace(pen, pointsOf(shape), { colour: "#fff", width: 5, closed: Boolean(shape.area) });
  trace(pen, pointsOf(shape), { colour, width: 2.5, closed: Boolean(shape.area) });
}

/** @param {CanvasRenderingContext2D} pen */
function selected(pen) {
  const { selection } = state;
  if (selection?.type !== "shapes") return;
  const shapes = selection.indices.flatMap((index) => shownPlan()?.shape?.[index] ?? []);
  shapes.forEach((shape) => highlight(pen, shape, "#2b86d3"));
  if (shapes.length !== 1) return;
  const [points, { segment }] = [handles(shapes[0]), selection];
  if (segment !== undefined) trace(pen, pointsOf(shapes[0]).slice(segment, segment + 2), { width: 5 });
  if (!shapes[0].room) points.forEach((point) => dot(pen, toPixel(point), 4.5, "#fff", BLUE));
  lengths(pen, points, points.length === 2 ? 1 : 80);
}

/** @param {CanvasRenderingContext2D} pen */
export function drawMarks(pen) {
  const { grid, step, tool, importing } = state;
  if (!grid) return;
  zones(pen, grid);
  if (tool === "unmount" && !importing) {
    const size = Math.max(grid.cell_size * view.scale * 0.4, 2);
    pen.fillStyle = GREEN;
    eachCell(grid.mounts, (index) => {
      const [x, y] = toPixel(centre(grid, cellOf(grid, index)));
      pen.fillRect(x - size / 2, y - size / 2, size, size);
    });
  }
  const isBare = (/** @type {Shape} */ shape) => shape.mount === false && !shape.symbol && !shape.room;
  for (const shape of shownPlan()?.shape?.filter(isBare) ?? []) {
    trace(pen, pointsOf(shape), { colour: "#566270", width: 1.5, dash: [5, 4], fill: "#5662701f", closed: true });
  }
  if (step === "floor" || importing) findings(pen, grid);
  const hasNumbers = Boolean(shownBoard()?.numbers);
  for (const cell of survey(grid).people) {
    const [pixel, radius] = [toPixel(centre(grid, cell)), cameraRadius(grid)];
    dot(
      pen,
      pixel,
      hasNumbers ? radius * 1.3 : radius * 0.7,
      hasNumbers ? "#ecd9f5" : PURPLE,
      hasNumbers ? PURPLE : "#fff",
    );
  }
  if (step === "ask") answer(pen, grid);
  if (step === "learn") lesson(pen, grid);
  selected(pen);
  cameras(pen, grid);
}
