// Bringing a drawing in: each choice reads it again, and the result is shown over it until it is accepted.

/** @import {Box, Imported, Importing, Reading} from "./types.js" */
import { Refusal, follower, request } from "./api.js";
import { set } from "./edits.js";
import { commit, setWork, state, update, watch } from "./state.js";
import { rounded } from "./words.js";

/** What a new reading of the drawing leaves as the user set it. */
const KEPT_KEYS = ["currency", "model", "defaults"];

/** The choices that `state.importing.result` is the result of. @type {Reading | null} */
let answered = null;

/** @param {Partial<Importing>} changes */
export function setImporting(changes) {
  if (state.importing) update({ importing: { ...state.importing, ...changes } });
}

/** @param {string} file @param {Reading} reading @param {Imported} [result] */
export function beginImport(file, reading, result) {
  const importing = {
    file,
    reading,
    result: null,
    bounds: null,
    names: [],
    roles: [],
    firstRoles: [],
    busy: false,
    hovered: null,
  };
  update({ importing, tool: "pan", selection: null, typos: {} });
  if (!result) return;
  take(reading, result);
  if (result.is_scale_guessed && result.format === "image") update({ tool: "scale" });
}

/** Reads the plan's own drawing again. */
export function retrace() {
  const { plan, format, reading = {} } = state.work ?? {};
  if (!plan?.drawing) return;
  // The scale and the meaning of a scan are in the file that names it.
  if (format === "ros" && /\.ya?ml$/i.test(state.source)) return beginImport(state.source, { ...reading });
  const { file, page, bounds } = plan.drawing;
  beginImport(file, { width: rounded(bounds[2] - bounds[0], 6), ...reading, page, cell_size: plan.cell_size });
}

/** @param {Reading} reading @param {Imported} result */
function take(reading, result) {
  const { names = [], roles = [], firstRoles = [], bounds = null } = state.importing ?? {};
  answered = reading;
  setImporting({
    result,
    bounds: result.plan?.drawing?.bounds ?? bounds,
    // The list keeps the names that it first had, so that its rows stay where they are.
    names: names.length > 0 ? names : result.layers.map(([name]) => name),
    firstRoles: names.length > 0 ? firstRoles : result.layers.map(([, role]) => role),
    roles: result.layers.length > 0 ? result.layers.map(([, role]) => role) : roles,
  });
}

/** @param {Reading} reading */
export function read(reading) {
  const isAnotherPage = (reading.page ?? 1) !== (state.importing?.reading.page ?? 1);
  if (isAnotherPage) setImporting({ names: [], roles: [], result: null, bounds: null });
  const chosen = isAnotherPage ? set(set(reading, ["crop"], undefined), ["legend"], undefined) : reading;
  setImporting({ reading: chosen });
  if (!state.work?.plan) setWork({ reading: chosen });
}

/** Makes the whole drawing `width` metres wide. The crop keeps its place on it. @param {number | undefined} width */
export function setWidth(width) {
  const { reading = {}, bounds } = state.importing ?? {};
  const factor = width && bounds ? width / (bounds[2] - bounds[0]) : 0;
  const crop = factor
    ? /** @type {Box | undefined} */ (reading.crop?.map((edge) => rounded(edge * factor)))
    : undefined;
  read(set(set(reading, ["width"], width), ["crop"], crop));
}

/**
 * Says what the layer or pen `name` is. Walls that were guessed are named too, or they would be dropped.
 * @param {string} name
 * @param {string} role
 */
export function setRole(name, role) {
  const { reading = {}, names = [], roles = [] } = state.importing ?? {};
  const walls = names.filter((own, group) => own && roles[group] === "wall").map((own) => [own, "wall"]);
  read({ ...reading, legend: { ...Object.fromEntries(walls), ...reading.legend, [name]: role } });
}

export function acceptImport() {
  const { importing, work } = state;
  const made = importing?.result?.plan;
  if (!made || reader.isBusy()) return;
  const kept = KEPT_KEYS.filter((key) => work?.plan?.[key]).map((key) => [key, work?.plan?.[key]]);
  commit({ ...made, ...Object.fromEntries(kept) }, { importing: null, step: "floor", tool: "select", typos: {} });
  setWork({ reading: importing.reading });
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
      return { symbols: [], ...importing.result, plan: undefined, layers: [], warnings: [], fault: error.fault };
    });
    setImporting({ busy: false });
    if (state.importing?.reading === reading) take(reading, result);
  },
);

watch(reader.follow);
