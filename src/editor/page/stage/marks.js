// The top layer: zones, people, cameras, findings, routes, the selection, and the numbers of a lesson.

/** @import {Cell, Grid, Item, Point, Route, Runs, Shape, Stand} from "../core/types.js" */
import { isPerson } from "../core/edits.js";
import { between, plus } from "../core/geometry.js";
import { cellAt, cellOf, centre, eachCell, indexOf, kindAt, pointOf } from "../core/grid.js";
import { cornersIn, isShown, itemAt, pointsOf } from "../core/items.js";
import { fullName, isDoubted, isOutdated, selectedRefs, shownPlan, shownProposal, state } from "../core/state.js";
import { fillRings, markBuilding } from "./building.js";
import { shownBoard } from "./cells.js";
import { AMBER, BLUE, GREEN, INK, PURPLE, RED, dot, font, lengths, tag, trace } from "./pen.js";
import { toPixel, view } from "./viewport.js";

/** A shape with more corners than this shows no handles. */
const MOST_HANDLES = 400;

/** More routes than this get no numbers. */
const MOST_NUMBERED = 50;

/** With more watched stretches than this, none names its camera. */
const MOST_NAMED = 12;

/** The headings of the rays of each contest type, when it faces up. @type {Record<number, number[]>} */
const RAYS = { 1: [0], 2: [0, 180], 3: [0, 90], 4: [0, 90, 270], 5: [0, 90, 180, 270] };

/** In pixels. */
export const cameraRadius = () =>
  Math.min(Math.max((state.grid?.cell_size ?? 0) * view.scale * 0.28, view.scale < 8 ? 6.5 : 9), 20);

/** @param {Point} pixel @param {number} heading @param {number} far @returns {Point} */
function ahead([x, y], heading, far) {
  return [x + far * Math.sin((heading * Math.PI) / 180), y - far * Math.cos((heading * Math.PI) / 180)];
}

/** The pixel of the knob that turns a camera. @param {Stand} stand */
export const knob = (stand) => ahead(toPixel(stand.at), stand.heads[0]?.heading ?? 0, cameraRadius() + 40);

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
  return state.grid && selectedRefs().length === 1 ? itemAt(shownPlan(), selectedRefs()[0])?.symbol : undefined;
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

/** @param {CanvasRenderingContext2D} pen */
function cameras(pen) {
  const plan = shownPlan();
  const [radius, entries] = [cameraRadius(), plan?.camera ?? []];
  const own = shownProposal() ? (state.job?.kept ?? 0) : Infinity;
  const headings = shownBoard()?.headings;
  state.sight?.cameras.forEach((found, index) => {
    if (plan && entries[index] && !isShown(plan, entries[index])) return;
    // What is dragged does not wait for its view.
    const isMoved = state.trial && state.building && entries[index] !== state.work?.plan?.camera?.[index];
    const stand = isMoved ? { ...found, at: entries[index]?.at ?? found.at } : found;
    const pixel = toPixel(stand.at);
    const isSelected = state.selection?.type === "camera" && state.selection.index === index;
    const heading = headings ? (headings[index] ?? null) : (stand.heads[0]?.heading ?? null);
    const isNew = index >= own || entries[index]?.status === "proposed";
    const isFaulty = state.sight?.design.faults.some((fault) => fault.camera === index);
    const colour = isFaulty ? RED : isNew ? GREEN : heading === null ? "#7b8794" : BLUE;
    const type = entries[index]?.type;
    pen.beginPath();
    if (heading !== null && type) {
      RAYS[type]?.forEach((turn) => [pen.moveTo(...pixel), pen.lineTo(...ahead(pixel, heading + turn, radius * 1.75))]);
      Object.assign(pen, { strokeStyle: colour, lineWidth: radius / 2.5 }).stroke();
    } else if (heading !== null) {
      for (const head of stand.heads) {
        const [middle, half] = [head.heading - 90, head.fov / 2].map((degrees) => (degrees * Math.PI) / 180);
        if (head.fov < 360) pen.moveTo(...pixel);
        pen.arc(...pixel, radius * (head.fov < 360 ? 2.5 : 1.7), middle - half, middle + half);
      }
      Object.assign(pen, { fillStyle: `${colour}66` }).fill();
    }
    if (isSelected) {
      pen.beginPath();
      [pixel, knob(stand)].forEach((end) => pen.lineTo(...end));
      Object.assign(pen, { strokeStyle: INK, lineWidth: 1.5 }).stroke();
      dot(pen, knob(stand), 6, "#fff", INK);
      dot(pen, pixel, radius + 3, "#fff", INK);
    }
    dot(pen, pixel, radius, colour);
    if (radius < 9) return;
    const label = String(type ?? stand.number);
    Object.assign(pen, { font: font(Math.round(radius * (label.length > 2 ? 0.9 : 1.15)), 700), fillStyle: "#fff" });
    pen.fillText(label, pixel[0], pixel[1] + 0.5);
  });
  const pointed = shownProposal() && state.cursor && state.sight?.cameras[state.pointed ?? -1];
  if (pointed) tag(pen, plus(toPixel(pointed.at), [0, -radius - 16]), pointed.title);
}

/** @param {CanvasRenderingContext2D} pen @param {Grid} grid */
function findings(pen, grid) {
  grid.findings.filter(isDoubted).forEach(({ kind, cells, at }, index) => {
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

/** @param {Point[]} line */
const middleOf = (line) => between(line[(line.length - 1) >> 1], line[line.length >> 1], 0.5);

/** @param {CanvasRenderingContext2D} pen @param {Route[]} ways */
function routes(pen, ways) {
  for (const { line, is_bad: isBad, sightings } of ways) {
    const stretches = sightings.filter((sighting) => sighting.line.length > 0);
    const colour = isBad && stretches.length === 0 ? RED : GREEN;
    trace(pen, line, { colour: "#fff", width: 6 });
    trace(pen, line, { colour, width: 3 });
    stretches.forEach((stretch) => trace(pen, stretch.line, { colour: RED, width: 5 }));
    for (const stretch of ways.length * stretches.length > MOST_NAMED ? [] : stretches)
      tag(pen, plus(toPixel(middleOf(stretch.line)), [0, -16]), stretch.camera, RED);
    line.slice(-1).forEach((end) => dot(pen, toPixel(end), 5, colour));
  }
  if (ways.length < 2 || ways.length > MOST_NUMBERED || state.step !== "ask") return;
  ways.forEach(({ line }, index) => line[0] && tag(pen, toPixel(line[0]), String(index + 1)));
}

/** @param {CanvasRenderingContext2D} pen */
function answer(pen) {
  const marks = isOutdated() ? null : state.job?.answer?.marks;
  if (marks && fullName(state.job?.floor ?? "") === fullName(state.floor)) {
    marks.doors.forEach((line) => trace(pen, line, { colour: "#35c795", width: 8 }));
    // The answer does not list the cameras that are to be removed.
    const [all = [], pointed] = [shownProposal()?.camera, state.pointed ?? -1];
    const ifFails =
      state.cursor && marks.if_fails[all.filter(({ status }) => status !== "remove").indexOf(all[pointed])];
    routes(pen, [...marks.routes, ...(ifFails?.length ? [{ line: ifFails, is_bad: true, sightings: [] }] : [])]);
    fillRings(pen, marks.at_fault, `${RED}99`);
  }
  for (const end of ["sneak", "guard"].includes(state.question.ask) ? ["from", "to"] : []) {
    const point = state.question[end]?.point;
    if (point) tag(pen, toPixel(point), end === "from" ? "Start" : "Goal");
  }
}

/** The numbers cover the grid and a ring around it. @param {CanvasRenderingContext2D} pen @param {Grid} grid */
function lesson(pen, grid) {
  const { numbers, marked } = shownBoard() ?? {};
  const pitch = grid.cell_size * view.scale;
  if (!numbers) {
    shade(pen, grid, asRuns(grid, state.lesson?.doors ?? []), "#35c795");
    const lines = state.lesson?.routes.map((path) => path.map((cell) => centre(grid, cell))) ?? [];
    return routes(
      pen,
      lines.map((line) => ({ line, is_bad: false, sightings: [] })),
    );
  }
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

/** @param {Item} item */
export const handles = (item) => (cornersIn(item).length > MOST_HANDLES || item.at ? [] : cornersIn(item));

/** @param {CanvasRenderingContext2D} pen @param {Item} item @param {string} colour */
export function highlight(pen, item, colour) {
  const plan = shownPlan();
  if (item.room || item.at || (plan && isPerson(plan, item.symbol)))
    return dot(pen, toPixel(pointsOf(item)[0]), 11, "#ffffff00", colour);
  for (const points of [pointsOf(item), ...(item.holes ?? [])]) {
    trace(pen, points, { colour: "#fff", width: 5, closed: Boolean(item.area) });
    trace(pen, points, { colour, width: 2.5, closed: Boolean(item.area) });
  }
}

/** @param {CanvasRenderingContext2D} pen */
function selected(pen) {
  const { selection } = state;
  if (selection?.type !== "items") return;
  const items = selection.refs.flatMap((ref) => itemAt(shownPlan(), ref) ?? []);
  items.forEach((item) => highlight(pen, item, "#2b86d3"));
  if (items.length !== 1) return;
  const [[item], { segment }] = [items, selection];
  if (segment !== undefined) trace(pen, pointsOf(item).slice(segment, segment + 2), { width: 5 });
  if (item.room || handles(item).length === 0) return;
  handles(item).forEach((point) => dot(pen, toPixel(point), 4.5, "#fff", BLUE));
  lengths(pen, pointsOf(item), pointsOf(item).length === 2 ? 1 : 80);
}

/** @param {CanvasRenderingContext2D} pen */
export function drawMarks(pen) {
  const { grid, building, step } = state;
  if (grid) markGrid(pen, grid);
  if (building) markBuilding(pen, building);
  if (step === "ask") answer(pen);
  if (step === "learn" && grid) lesson(pen, grid);
  selected(pen);
  cameras(pen);
}

/** @param {CanvasRenderingContext2D} pen @param {Grid} grid */
function markGrid(pen, grid) {
  const { step, tool, importing } = state;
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
  // Messages about a map name its cells so.
  const cell = state.cursor && cellAt(grid, state.cursor);
  if (cell && indexOf(grid, cell) >= 0)
    tag(pen, [view.width - 80, view.height - 66], `row ${cell[0]}, column ${cell[1]}`, "#ffffffe0", INK);
  const hasNumbers = Boolean(shownBoard()?.numbers);
  for (const person of survey(grid).people) {
    const [pixel, radius] = [toPixel(centre(grid, person)), cameraRadius()];
    dot(
      pen,
      pixel,
      hasNumbers ? radius * 1.3 : radius * 0.7,
      hasNumbers ? "#ecd9f5" : PURPLE,
      hasNumbers ? PURPLE : "#fff",
    );
  }
}
