// Keeps the grid, the views, the lesson and the draft in step with the plan. The page works none of them out itself.

/** @import {Plan, Table} from "./types.js" */
import { Refusal, follower, request } from "./api.js";
import { isBuilding } from "./edits.js";
import { decode } from "./grid.js";
import { fork } from "./holding.js";
import { PARTS } from "./items.js";
import {
  isContest,
  isDirty,
  isSameDesign,
  openProposal,
  setWork,
  shownPlan,
  shownProposal,
  state,
  tell,
  update,
  watch,
} from "./state.js";

/** Without the text that only saving needs. @param {Plan} plan */
export const bare = (plan) => ({ ...plan, _text: undefined });

const focus = () =>
  shownProposal() ? state.pointed : state.selection?.type === "camera" ? state.selection.index : null;

/** The keys of the plan that the floor was painted from, but for its cameras, and its storey. @type {Table} */
let painted = {};

/** Edits share all that they leave alone, so nothing need be compared deeply. @param {Table} keys */
const isPainted = (keys) => Object.keys({ ...keys, ...painted }).every((key) => keys[key] === painted[key]);

/** A plan of shapes, from a file or a draft, is edited as the building that it stands for. @param {Plan} old */
async function upgrade(old) {
  const plan = await request("upgrade", { plan: old });
  if (state.work?.plan !== old) return;
  update({ saved: state.saved === old ? plan : state.saved, selection: null });
  setWork({ plan });
  const words = "Its shapes are now walls, doors and zones, and saving writes version 3.";
  tell([state.notice?.text, words].filter(Boolean).join(" "), { action: state.notice?.action });
}

/** Whether a drag has moved the building's own items. */
export const isRebuilding = () =>
  Boolean(state.building && state.trial && PARTS.some((part) => state.trial?.[part] !== state.work?.plan?.[part]));

const look = follower(
  () => [shownPlan(), focus(), state.floor, state.head, state.trial !== null],
  async () => {
    const { id, trial } = state;
    const plan = shownPlan();
    if (!plan) return update({ grid: null, building: null, sight: null, fault: null });
    const { camera = [], ...rest } = bare(plan);
    const keys = { ...rest, storey: state.floor };
    const known = (state.grid ?? state.building)?.key;
    const fields = {
      cameras: { camera },
      known,
      focus: focus(),
      head: state.head,
      storey: state.floor,
      is_dragging: trial !== null,
    };
    const quick = known && isPainted(keys) ? await request("look", fields) : null;
    const { floor, building, sight, warnings, fault } =
      quick && !quick.is_forgotten ? quick : await request("look", { ...fields, floor: rest });
    if (state.id !== id) return;
    if (building && !isBuilding(plan)) return upgrade(plan);
    painted = floor || building || sight ? keys : painted;
    if (floor || building) update({ grid: floor ? decode(floor) : null, building: building ?? null });
    update({ sight: sight ?? state.sight, warnings, fault: fault ?? null });
    if (state.job && sight && isSameDesign(state.job.basis, plan)) state.job.today = sight;
    if (state.job && sight && isSameDesign(state.job.proposal, plan)) state.job.after = sight;
  },
);

const lesson = follower(
  () => [isContest() && state.work?.plan],
  async () => {
    const { id, work } = state;
    if (!isContest() || !work?.plan) return;
    const reply = await request("teach", { plan: bare(work.plan), problem: work.format }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      const board = {
        title: "No answer",
        text: error.message,
        headings: null,
        marked: null,
        numbers: null,
        seen: null,
      };
      return { answer: "?", boards: [board], text: "", doors: [], routes: [] };
    });
    if (state.id === id) update({ lesson: reply, board: Math.min(state.board, reply.boards.length - 1) });
  },
);

/** The plan's own fault is shown already. @param {unknown} error */
function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
  return null;
}

const comparison = follower(
  () => [state.step === "quote" && state.work?.plan, state.work?.earlier],
  async () => {
    const { id, work, step } = state;
    if (step !== "quote" || !work?.plan || !work.earlier) return update({ comparison: null });
    const reply = await request("compare", { plan: bare(work.plan), earlier: bare(work.earlier) }).catch(unlessRefused);
    if (state.id === id) update({ comparison: reply });
  },
);

/** An answer follows the plan's units, and tells of the cables to its hubs. */
const retelling = follower(
  () => [state.work?.plan?.units, state.work?.plan?.hub, state.job?.running, state.job],
  async () => {
    const { job, work } = state;
    const terms = (/** @type {Plan} */ { units, hub }) => JSON.stringify([units, hub]);
    if (!job?.answer || !job.id || !work?.plan || (job.toldOn ?? terms(job.basis)) === terms(work.plan)) return;
    const told = await request("retell", { job: job.id, plan: bare(work.plan) }).catch(unlessRefused);
    if (told) Object.assign(job, { answer: told, toldOn: terms(work.plan) });
  },
);

/** An example or a file that was only looked at leaves no draft. */
const isWorthKeeping = () =>
  isDirty() ||
  openProposal() !== null ||
  Object.keys(state.work?.edited ?? {}).length > 0 ||
  (state.importing !== null && !state.work?.plan && hasChoices());
const hasChoices = () => Object.keys(state.work?.reading ?? {}).length > 0;

/** The work, and the proposal that is open for it. */
function drafted() {
  const { work, job } = state;
  if (!job || !openProposal()) return work;
  const today = job.today && { ...job.today, views: undefined, seen: undefined, view: undefined, focus: null };
  return {
    ...work,
    job: { ...job, proposal: openProposal(), basis: undefined, today, after: null },
    is_saved: !isDirty(),
  };
}

const draft = follower(
  () => [state.work, state.saved, state.id, openProposal()],
  async () => {
    if (!state.work) return;
    update({ isDraftLost: true });
    const { id, revision } = state;
    const reply = await request("keep", { id, revision, work: isWorthKeeping() ? drafted() : null });
    if (state.id !== id) return;
    if (!reply.is_taken) return update({ revision: reply.revision, isDraftLost: false });
    // Another browser or another editor has gone on with this draft.
    update({ id: await fork(id), revision: null });
    history.replaceState(null, "", `#${state.id}`);
  },
);

const followers = [look, lesson, comparison, retelling, draft];

export const isLooking = look.isBusy;
export const isKeeping = draft.isBusy;
export const isSyncing = () => followers.some((one) => one.isBusy());

watch(() => followers.forEach((one) => one.follow()));
