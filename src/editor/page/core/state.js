// All that the page knows. Plans are never changed in place, so undo is a stack of them.

/** @import {Building, Cell, Comparison, Fault, Grid, Home, Importing, Job, Lesson, Plan, Point, Selection, Sight, Table, Work} from "./types.js" */

const MOST_UNDONE = 500;

/** What belongs to one open document. */
export const closed = () => ({
  id: "",
  source: "",
  /** Of the draft that this tab last read or wrote. */
  revision: /** @type {string | null} */ (null),
  work: /** @type {Work | null} */ (null),
  /** The plan as it was last read or saved. */
  saved: /** @type {Plan | null} */ (null),
  past: /** @type {Plan[]} */ ([]),
  future: /** @type {Plan[]} */ ([]),
  /** The plan as it would be if the drag ended now. */
  trial: /** @type {Plan | null} */ (null),
  importing: /** @type {Importing | null} */ (null),
  grid: /** @type {Grid | null} */ (null),
  building: /** @type {Building | null} */ (null),
  /** The name of the floor that is shown. */
  floor: "",
  sight: /** @type {Sight | null} */ (null),
  fault: /** @type {Fault | null} */ (null),
  warnings: /** @type {string[]} */ ([]),
  /** Why the drawing is not shown. */
  drawingFault: "",
  /** Text that is no value, by the name of its field. */
  typos:
    /** @type {Record<string, {text: string, message: string, label: string, selection: Selection | null, step: string}>} */ ({}),
  step: "floor",
  tool: "select",
  brush: "#",
  /** The zone that the zone tool adds to, and the model or contest type that the camera tool places. */
  zone: "",
  model: "",
  /** The status of the cameras that it places. */
  status: "proposed",
  /** The head of the selected camera that is looked through. */
  head: 0,
  /** Only the models whose names hold this are listed. */
  filter: "",
  /** What the last price list left out. */
  listNotes: /** @type {string[]} */ ([]),
  comparison: /** @type {Comparison | null} */ (null),
  /** Whether the downloads list the changes. */
  listsChanges: false,
  selection: /** @type {Selection | null} */ (null),
  question: /** @type {Table} */ ({ ask: "place", goal: "coverage", coverage: 95, cameras: 4, depth: 1 }),
  /** The end of a route that the next click picks. */
  picking: "",
  job: /** @type {Job | null} */ (null),
  /** The last proposal that was discarded. */
  discarded: /** @type {Job | null} */ (null),
  /** Why the last question got no answer. */
  refusal: "",
  showsProposal: true,
  /** The camera of the proposal that the pointer is on. */
  pointed: /** @type {number | null} */ (null),
  lesson: /** @type {Lesson | null} */ (null),
  board: 0,
  /** A path to point at: how the outside gets in. */
  trail: /** @type {Cell[]} */ ([]),
});

export const state = {
  ...closed(),
  start: /** @type {Home | null} */ (null),
  /** For new plans. One that is open has its own units. */
  prefersFeet: localStorage.getItem("units") === "feet",
  /** The price lists that wait for a plan, in Base64. */
  lists: /** @type {{name: string, data: string}[]} */ ([]),
  showsDrawing: true,
  showsCoverage: true,
  cursor: /** @type {Point | null} */ (null),
  notice: /** @type {{text: string, bad?: boolean, action?: [string, () => void]} | null} */ (null),
  /** What is being waited for. */
  waiting: "",
  isOffline: false,
  /** Whether the last change has not reached the draft. */
  isDraftLost: false,
};

/** @type {(() => void)[]} */
const watchers = [];
let isQueued = false;

/** Calls `watcher` soon after any change. @param {() => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {Partial<typeof state>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  if (isQueued) return;
  isQueued = true;
  queueMicrotask(() => {
    isQueued = false;
    watchers.forEach((watcher) => watcher());
  });
}

/** The plan that is being edited. There must be one. */
export const plan = () => /** @type {Plan} */ (state.work?.plan);

export const isInFeet = () => (state.work?.plan ? state.work.plan.units === "ft" : state.prefersFeet);

export const isDirty = () => Boolean(state.work?.plan) && state.work?.plan !== state.saved;

/** Text that was typed into the plan and not taken. The plan still holds the old value, so it must not be used. */
export const planTypo = () => Object.entries(state.typos).find(([name]) => !name.startsWith("question/"))?.[1];

/** Whether the last price may rest on a value that has since been replaced by a wrong one. */
export const isPriceStale = () => Boolean(state.fault || planTypo());

export const selectedRefs = () => (state.selection?.type === "items" ? state.selection.refs : []);

export const isContest = () => ["cctv", "jailbreak"].includes(state.work?.format ?? "");

/** The keys of a plan that no search minds. An answer outlasts a change to them, and so does its proof. */
const TERMS = ["quote", "item", "hub", "units", "intended"];

/** @param {Plan | null | undefined} one @param {Plan | null | undefined} other */
export const isSameDesign = (one, other) =>
  Boolean(one && other) &&
  Object.keys({ ...one, ...other }).every((key) => TERMS.includes(key) || one?.[key] === other?.[key]);

/** Whether the plan was changed since the question was asked, other than by accepting the answer. */
export function isOutdated() {
  const { job } = state;
  return job !== null && !isSameDesign(plan(), job.basis) && !isSameDesign(plan(), job.proposal);
}

/** The last result of `proposed`, and the plans that it was made of. @type {(Plan | null)[]} */
let merged = [];

/** The cameras of the search with today's terms, while the plan is the one that was asked about. */
function proposed() {
  const [{ job }, now] = [state, plan()];
  if (!job?.proposal || !isSameDesign(job.basis, now)) return null;
  if (job.proposal === job.basis) return now;
  if (merged[1] !== job.proposal || merged[2] !== now) {
    const changed = TERMS.filter((key) => now[key] !== job.basis[key]).map((key) => [key, now[key]]);
    merged = [{ ...job.proposal, ...Object.fromEntries(changed) }, job.proposal, now];
  }
  return merged[0];
}

/** The answer's plan, if it waits to be accepted or discarded. */
export const openProposal = () => (state.job?.answer && proposed() !== plan() ? proposed() : null);

/** The first floor may go without its name. @param {string} name */
export const fullName = (name) => name || (state.building?.floors[0] ?? "");

/** Whether a finding has not been marked as intended. @param {{key: string}} found */
export const isDoubted = ({ key }) => Boolean(state.importing) || !state.work?.plan?.intended?.includes(key);

/** The answer's plan, if that is what the floor shows. */
export const shownProposal = () => (state.step === "ask" && state.showsProposal ? proposed() : null);

/** The plan that the floor shows. */
export function shownPlan() {
  const read = state.importing?.result;
  // What is traced from an image at a made-up scale would only mislead.
  if (state.importing) return read?.lacks_scale && read.format === "image" ? null : (read?.plan ?? null);
  return state.trial ?? shownProposal() ?? state.work?.plan ?? null;
}

/** @param {Partial<Work>} changes */
export function setWork(changes) {
  update({ work: { .../** @type {Work} */ (state.work), ...changes } });
}

/** Makes `next` the plan, as one step of undo. @param {Plan} next @param {Partial<typeof state>} changes */
export function commit(next, changes = {}) {
  const now = state.work?.plan;
  if (now && next !== now) update({ past: [...state.past, now].slice(-MOST_UNDONE), future: [] });
  setWork({ plan: next });
  update({ trial: null, trail: [], refusal: "", ...(state.notice?.bad && { notice: null }), ...changes });
}

let noticeTimer = 0;

/** Says `text` for a while. @param {string} text @param {{bad?: boolean, action?: [string, () => void]}} more */
export function tell(text, more = {}) {
  clearTimeout(noticeTimer);
  update({ notice: { text, ...more } });
  noticeTimer = window.setTimeout(() => update({ notice: null }), more.bad || more.action ? 12_000 : 4000);
}

/** The plan keeps its units, so that its quote is in them too. @param {boolean} isFeet */
export function setFeet(isFeet) {
  localStorage.setItem("units", isFeet ? "feet" : "metres");
  update({ prefersFeet: isFeet });
  if (!state.work?.plan || isFeet === isInFeet()) return;
  const next = { ...plan() };
  if (isFeet) next.units = "ft";
  else delete next.units;
  commit(next);
}
