// Asking a question, following the search, and taking or leaving its answer.

/** @import {Job, Table} from "./types.js" */
import { currentTool } from "../tools/index.js";
import { Refusal, complain, newId, request } from "./api.js";
import { hasPrices } from "./edits.js";
import { cellAt } from "./grid.js";
import { commit, isSameDesign, openProposal, plan, planTypo, state, tell, update } from "./state.js";

const POLL_MILLISECONDS = 150;

/** A zone's name, which the answer then uses, if it means no other. @param {string} symbol */
function called(symbol) {
  const folded = (/** @type {string | undefined} */ text) => text?.normalize().trim().toLowerCase();
  const name = plan().legend?.[symbol]?.name;
  const isShared = Object.entries(plan().legend ?? {}).some(
    ([other, entry]) => other !== symbol && [other, entry.name].map(folded).includes(folded(name)),
  );
  return name && !isShared ? name : symbol;
}

/** What the server is asked, from the form. */
function question() {
  const { ask: kind, goal, everyone = false, depth, body, from, to, ...numbers } = state.question;
  if (kind === "place") return { [goal]: numbers[goal] ?? null };
  if (kind === "escape") return { escape: { everyone } };
  const place = (/** @type {any} */ end) => {
    if (end?.point) return state.grid ? cellAt(state.grid, end.point) : { at: end.point };
    return String(end).startsWith("zone:") ? { zone: called(end.slice("zone:".length)) } : end;
  };
  return kind === "aim" ? { aim: {} } : { [kind]: { from: place(from), to: place(to ?? "outside"), body, depth } };
}

/** Why the question cannot be asked as it stands, if it cannot. */
export function objection() {
  const { question: asked, fault, grid } = state;
  const hasPeople = grid?.ids.some((id) => grid.legend[id].person) ?? plan().person?.length;
  const reasons = [
    [fault, "The plan has a fault. Correct it first."],
    [planTypo(), "A value was not taken. Correct it first."],
    [Object.keys(state.typos).length > 0, "Correct the field that is marked first."],
    [state.building?.is_empty, "There is no floor to ask about. Draw a room, or mark a zone."],
    [asked.ask === "place" && asked[asked.goal] === undefined, "Fill in the goal first."],
    [
      asked.ask === "place" && asked.goal === "budget" && !hasPrices(plan()),
      "A budget needs models with prices. Add them under Models.",
    ],
    [asked.ask === "aim" && !plan().camera?.length, "There is no camera to aim. Add some, or ask Place."],
    [
      asked.ask === "escape" && !asked.everyone && !hasPeople,
      "There are no people. Put some on the floor, or clear every room.",
    ],
    [asked.ask === "sneak" && !asked.from && !hasPeople, "There are no people. Choose where the route starts."],
    [
      (asked.ask === "guard" || (asked.ask === "sneak" && asked.from === "outside")) && !asked.to,
      "Choose where the way leads to.",
    ],
  ];
  return /** @type {string | undefined} */ (reasons.find(([holds]) => holds)?.[1]);
}

export async function ask() {
  if (state.job?.running) return;
  currentTool().finish?.();
  if (objection()) return tell(objection() ?? "");
  const [basis, id] = [plan(), newId()];
  // Starting afresh takes down the cameras that are there, so the proposal replaces them.
  const isThere = (/** @type {Table} */ { status = "existing" }) => status === "existing";
  const isAfresh =
    state.question.afresh && ["place", "guard"].includes(state.question.ask) && basis.camera?.some(isThere);
  const takenDown = (/** @type {Table} */ one) => (isThere(one) ? { ...one, status: "remove" } : one);
  const given = isAfresh ? { ...basis, camera: state.grid ? [] : basis.camera?.map(takenDown) } : basis;
  const today = state.job && isSameDesign(state.job.basis, basis) ? state.job.today : state.sight;
  /** @type {Job} */
  const job = {
    id,
    question: state.question,
    floor: state.floor,
    basis,
    kept: given.camera?.length ?? 0,
    running: true,
    started: Date.now(),
    progress: null,
    answer: null,
    proposal: null,
    today,
    after: null,
  };
  update({
    job,
    discarded: null,
    step: "ask",
    tool: "select",
    selection: null,
    showsProposal: true,
    notice: null,
    refusal: "",
  });
  let layouts = 0;
  const poll = async () => {
    const { standings, cameras, layout } = await request("progress", { job: id, layout: layouts });
    if (!job.running) return;
    Object.assign(job, { progress: standings }, cameras && { proposal: { ...given, camera: cameras } });
    layouts = layout;
    update();
    setTimeout(() => poll().catch(complain), POLL_MILLISECONDS);
  };
  const asked = request("ask", {
    job: id,
    plan: given,
    question: question(),
    storey: state.floor || undefined,
    seconds: state.question.seconds ?? 30,
    keep: state.question.keep,
  });
  poll().catch(complain);
  try {
    const { answer, proposal, is_met: isMet } = await asked;
    Object.assign(job, { answer, proposal: isMet ? given : proposal, after: null });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (state.job === job) update({ job: null, refusal: error.message });
  } finally {
    job.running = false;
    update();
  }
}

/** Ends the search with the best answer so far. */
export function stop() {
  if (state.job?.running) request("stop", { job: state.job.id }).catch(complain);
}

export function accept() {
  const proposal = openProposal();
  if (!proposal) return;
  commit(proposal);
  tell("The proposal is now the plan. Undo takes it back.");
}

export const discard = () => update({ job: null, discarded: state.job });
export const bringBack = () => update({ job: state.discarded, discarded: null });
