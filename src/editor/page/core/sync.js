// Keeps the grid, the views, the lesson and the draft in step with the plan. The page works none of them out itself.

/** @import {Look, Plan, Table} from "./types.js" */
import { Refusal, follower, request } from "./api.js";
import { isBuilding } from "./edits.js";
import { decode } from "./grid.js";
import { fork } from "./holding.js";
import {
  isContest,
  isDirty,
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

const look = follower(
  () => [shownPlan(), focus(), state.floor],
  async () => {
    const { id } = state;
    const plan = shownPlan();
    if (!plan) return update({ grid: null, building: null, sight: null, fault: null });
    const { camera = [], ...rest } = bare(plan);
    const keys = { ...rest, storey: state.floor };
    const known = (state.grid ?? state.building)?.key;
    const fields = { cameras: { camera }, known, focus: focus(), storey: state.floor };
    /** @type {Look | null} */
    const quick = known && isPainted(keys) ? await request("look", fields) : null;
    /** @type {Look} */
    const { floor, building, sight, warnings, fault } =
      quick && !quick.is_forgotten ? quick : await request("look", { ...fields, floor: rest });
    if (state.id !== id) return;
    if (building && !isBuilding(plan)) return upgrade(plan);
    painted = floor || building || sight ? keys : painted;
    if (floor || building) update({ grid: floor ? decode(floor) : null, building: building ?? null });
    update({ sight: sight ?? state.sight, warnings, fault: fault ?? null });
    if (state.job?.basis === plan && sight) state.job.today = sight;
    if (state.job?.proposal === plan && sight) state.job.after = sight;
  },
);

const lesson = follower(
  () => [isContest() && state.work?.plan],
  async () => {
    const { id, work } = state;
    if (!isContest() || !work?.plan) return;
    const reply = await request("teach", { plan: bare(work.plan), problem: work.format }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return { answer: "?", boards: [{ title: "No answer", text: error.message }], text: "", doors: [], routes: [] };
    });
    if (state.id === id) update({ lesson: reply, board: Math.min(state.board, reply.boards.length - 1) });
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
  const today = job.today && { ...job.today, views: undefined, seen: undefined, view: undefined };
  return { ...work, job: { ...job, basis: undefined, today, after: null }, is_saved: !isDirty() };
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

const followers = [look, lesson, draft];

export const isLooking = look.isBusy;
export const isKeeping = draft.isBusy;
export const isSyncing = () => followers.some((one) => one.isBusy());

watch(() => followers.forEach((one) => one.follow()));
