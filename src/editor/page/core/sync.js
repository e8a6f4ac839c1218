// Keeps the grid, the views, the lesson and the draft in step with the plan. The page works none of them out itself.

/** @import {Look, Plan, Table} from "./types.js" */
import { Refusal, follower, request } from "./api.js";
import { decode } from "./grid.js";
import { fork } from "./holding.js";
import { isContest, isDirty, shownPlan, shownProposal, state, update, watch } from "./state.js";

/** Without the text that only saving needs. @param {Plan} plan */
export const bare = (plan) => ({ ...plan, _text: undefined });

const focus = () =>
  shownProposal() ? state.pointed : state.selection?.type === "camera" ? state.selection.index : null;

/** The keys of the plan that `state.grid` was painted from, but for its cameras. @type {Table} */
let painted = {};

/** Edits share all that they leave alone, so nothing need be compared deeply. @param {Table} keys */
const isOnGrid = (keys) =>
  state.grid !== null && Object.keys({ ...keys, ...painted }).every((key) => keys[key] === painted[key]);

const look = follower(
  () => [shownPlan(), focus()],
  async () => {
    const { id } = state;
    const plan = shownPlan();
    if (!plan) return update({ grid: null, sight: null, fault: null });
    const { camera = [], ...rest } = bare(plan);
    const fields = { cameras: { camera }, known: state.grid?.key, focus: focus() };
    /** @type {Look | null} */
    const quick = isOnGrid(rest) ? await request("look", fields) : null;
    /** @type {Look} */
    const { floor, sight, warnings, fault } =
      quick && !quick.is_forgotten ? quick : await request("look", { ...fields, floor: rest });
    if (state.id !== id) return;
    painted = floor || sight ? rest : painted;
    update({ grid: floor ? decode(floor) : state.grid, sight: sight ?? state.sight, warnings, fault: fault ?? null });
    if (state.job?.basis === plan && sight) state.job.today = sight;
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
const isWorthKeeping = () => isDirty() || (state.importing !== null && !state.work?.plan && hasChoices());
const hasChoices = () => Object.keys(state.work?.reading ?? {}).length > 0;

const draft = follower(
  () => [state.work, state.saved, state.id],
  async () => {
    if (!state.work) return;
    update({ isDraftLost: true });
    const { id, revision } = state;
    const reply = await request("keep", { id, revision, work: isWorthKeeping() ? state.work : null });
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
