// Bringing a drawing in: each choice reads it again, and the result is shown over it until it is accepted.

/** @import {Box, Imported, Importing, Reading} from "./types.js" */
import { Refusal, follower, request } from "./api.js";
import { set, withKeys } from "./edits.js";
import { floorsReadWith, takeFloors } from "./floors.js";
import { drawingOf, floorsOf, shownFloor } from "./items.js";
import { commit, isInFeet, setWork, state, update, watch } from "./state.js";
import { rounded } from "./words.js";

/** What a new reading of the drawing leaves as the user set it. */
const KEPT_KEYS = ["currency", "model", "defaults", "quote", "item"];

/** What is known of a file that could not even be opened. */
const UNREAD = {
  format: "",
  stamp: null,
  cases: 1,
  symbols: [],
  is_drawn: true,
  is_scale_guessed: false,
  lacks_scale: false,
};

/** The choices that `state.importing.result` is the result of. @type {Reading | null} */
let answered = null;

/** @param {Partial<Importing>} changes */
export function setImporting(changes) {
  if (state.importing) update({ importing: { ...state.importing, ...changes } });
}

/** @param {string} file @param {Reading} reading @param {{result?: Imported, floor?: string}} more */
export function beginImport(file, reading, { result, floor } = {}) {
  const importing = {
    file,
    reading,
    floor,
    result: null,
    bounds: null,
    names: [],
    roles: [],
    firstRoles: [],
    firstLegend: reading.legend,
    past: [],
    future: [],
    busy: false,
    hovered: null,
  };
  update({ importing, floor: "", tool: "pan", selection: null, typos: {} });
  if (!result) return;
  take(reading, result);
  if (result.is_scale_guessed && result.format === "image") update({ tool: "scale" });
}

/** Reads the drawing of the floor that is shown again, for that floor or for a new one. @param {string} [another] */
export function retrace(another) {
  const { plan, format, reading: first = {} } = state.work ?? {};
  const drawing = drawingOf(plan);
  if (!plan || !drawing) return;
  // Floors that came from one reading are read again together.
  const together = floorsReadWith(plan, shownFloor(plan));
  const floor = another ?? (together.length < floorsOf(plan).length ? together[0] : undefined);
  const reading = floor ? {} : first;
  // The scale and the meaning of a scan are in the file that names it.
  if (format === "ros" && /\.ya?ml$/i.test(state.source)) return beginImport(state.source, { ...reading });
  const { file, page, bounds, crop, legend, gap, threshold } = drawing;
  const width = rounded(bounds[2] - bounds[0], 6);
  // The drafts of the first release have the choices only in their work.
  const chosen = withKeys(
    {},
    { crop: another ? undefined : crop, legend, gap, threshold, width: reading.ratio ? undefined : width },
  );
  beginImport(file, { ...chosen, ...reading, page }, { floor });
}

/** @param {Reading} reading @param {Imported} result */
function take(reading, result) {
  const { names = [], roles = [], firstRoles = [], bounds = null } = state.importing ?? {};
  answered = reading;
  setImporting({
    result,
    bounds: drawingOf(result.plan, "")?.bounds ?? bounds,
    // The list keeps the names that it first had, so that its rows stay where they are.
    names: names.length > 0 ? names : result.layers.map(([name]) => name),
    firstRoles: names.length > 0 ? firstRoles : result.layers.map(([, role]) => role),
    ...(names.length === 0 && { firstLegend: reading.legend }),
    roles: result.layers.length > 0 ? result.layers.map(([, role]) => role) : roles,
  });
}

/** @param {Reading} reading */
const isAnotherPage = (reading) => (reading.page ?? 1) !== (state.importing?.reading.page ?? 1);

/** Reads the drawing with these choices. @param {Reading} reading */
export function adopt(reading) {
  if (isAnotherPage(reading)) setImporting({ names: [], roles: [], result: null, bounds: null });
  setImporting({ reading });
  if (!state.work?.plan) setWork({ reading });
}

/** The same, as one step of undo. @param {Reading} reading */
export function read(reading) {
  const { importing } = state;
  if (importing) setImporting({ past: [...importing.past, importing.reading], future: [] });
  adopt(isAnotherPage(reading) ? withKeys(reading, { crop: undefined, legend: undefined }) : reading);
}

/** Makes the whole drawing `width` metres wide. The crop keeps its place on it. @param {number | undefined} width */
export function setWidth(width) {
  const { reading = {}, bounds } = state.importing ?? {};
  const factor = width && bounds ? width / (bounds[2] - bounds[0]) : 0;
  const crop = factor
    ? /** @type {Box | undefined} */ (reading.crop?.map((edge) => rounded(edge * factor)))
    : undefined;
  read({ ...reading, width, ratio: undefined, crop });
}

/** Says that the sheet is at 1:`ratio`. A crop is in metres, so it goes. @param {number | undefined} ratio */
export function setRatio(ratio) {
  read({ ...state.importing?.reading, ratio, width: undefined, crop: undefined });
}

/** Says what the layer or pen `name` is. If that is what was guessed, it is a guess again. @param {string} name @param {string} role */
export function setRole(name, role) {
  const { reading = {}, names = [], firstRoles = [], firstLegend } = state.importing ?? {};
  const isGuess = !firstLegend?.[name] && role === (firstRoles[names.indexOf(name)] ?? "nothing");
  const legend = set(reading.legend ?? {}, [name], isGuess ? undefined : role);
  read(set(reading, ["legend"], Object.keys(legend).length > 0 ? legend : undefined));
}

export function acceptImport() {
  const { importing, work } = state;
  const made = importing?.result?.plan;
  if (!made || importing.result?.lacks_scale || reader.isBusy()) return;
  const kept = KEPT_KEYS.filter((key) => work?.plan?.[key]).map((key) => [key, work?.plan?.[key]]);
  const defaults = { ...made.defaults, ...work?.plan?.defaults };
  const whole = { ...made, ...Object.fromEntries(kept), ...(made.defaults && { defaults }) };
  const { floor } = importing;
  const next = floor && work?.plan ? takeFloors(work.plan, made, floor) : whole;
  const shown = { importing: null, step: "floor", tool: "select", typos: {}, floor: floor ?? "" };
  commit(set(next, ["units"], isInFeet() ? "ft" : undefined), shown);
  if (!floor) setWork({ reading: importing.reading });
}

export const reader = follower(
  () => [state.importing?.reading],
  async () => {
    const { importing, id } = state;
    if (!importing || importing.reading === answered) return;
    const { file, reading } = importing;
    setImporting({ busy: true });
    const result = await request("import", { id, file, reading }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return { ...UNREAD, ...importing.result, plan: undefined, layers: [], warnings: [], fault: error.fault };
    });
    setImporting({ busy: false });
    if (state.importing?.reading === reading) take(reading, result);
  },
);

watch(reader.follow);
