// Asking a question, following the search, and taking or leaving its answer.

/** @import {Grid, Job, Plan, Table} from "./types.js" */
import { Refusal, complain, request } from "./api.js";
import { hasPrices, standing } from "./edits.js";
import { commit, plan, state, tell, update } from "./state.js";
import { bare } from "./sync.js";

const POLL_MILLISECONDS = 150;

/**
 * The plan with the `cameras` of an answer: its own turned and moved, and then the added ones.
 * @param {Plan} basis
 * @param {Grid} grid
 * @param {Table[]} cameras
 * @returns {Plan}
 */
function withCameras(basis, grid, cameras) {
  const camera = cameras.map(({ row, col, heading, model, moved_from }, index) => {
    const own = basis.camera?.[index];
    if (own) return { ...(moved_from ? standing(basis, grid, own, [row, col]) : own), heading };
    return { ...standing(basis, grid, model ? { model } : {}, [row, col]), heading };
  });
  return JSON.stringify(camera) === JSON.stringify(basis.camera ?? []) ? basis : { ...basis, camera };
}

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
  const place = (/** @type {any} */ end) =>
    String(end).startsWith("zone:") ? { zone: called(end.slice("zone:".length)) } : end;
  return kind === "aim" ? { aim: {} } : { [kind]: { from: place(from), to: place(to ?? "outside"), body, depth } };
}

/** Why the question cannot be asked as it stands, if it cannot. */
export function objection() {
  const { question: asked, fault, typos, grid } = state;
  const hasPeople = grid?.ids.some((id) => grid.legend[id].person);
  const reasons = [
    [fault, "The plan has a fault. Correct it first."],
    [Object.keys(typos).some((name) => name.startsWith("question/")), "Correct the field that is marked first."],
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
  const { grid } = state;
  if (!grid || state.job?.running) return;
  if (objection()) return tell(objection() ?? "");
  const [basis, id] = [plan(), crypto.randomUUID()];
  // Starting afresh leaves out the cameras that are there, so the proposal replaces them.
  const isAfresh = state.question.afresh && ["place", "guard"].includes(state.question.ask) && basis.camera?.length;
  const given = isAfresh ? { ...basis, camera: [] } : basis;
  const today = state.job?.basis === basis ? state.job.today : state.sight;
  const empty = { value: null, bound: null, answer: null, finding: "", proof: "", proposal: null, warnings: [] };
  /** @type {Job} */
  const job = {
    ...empty,
    id,
    basis,
    kept: given.camera?.length ?? 0,
    today,
    question: state.question,
    running: true,
    started: Date.now(),
  };
  update({ job, step: "ask", tool: "select", selection: null, showsProposal: true, notice: null, refusal: "" });
  let layouts = 0;
  const poll = async () => {
    const { value, bound, cameras, layout } = await request("progress", { job: id, layout: layouts });
    if (!job.running) return;
    Object.assign(job, { value, bound }, cameras && { proposal: withCameras(given, grid, cameras) });
    layouts = layout;
    update();
    setTimeout(() => poll().catch(complain), POLL_MILLISECONDS);
  };
  const asked = request("ask", {
    job: id,
    plan: bare(given),
    question: question(),
    seconds: state.question.seconds ?? 30,
  });
  poll().catch(complain);
  try {
    const { answer, finding, proof, proposes, warnings } = await asked;
    const proposal = proposes ? withCameras(given, grid, answer.cameras) : null;
    Object.assign(job, { answer, finding, proof, proposal, warnings });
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
  const { job } = state;
  if (!job?.proposal || job.running || job.basis !== plan()) return;
  commit(job.proposal);
  tell("The proposal is now the plan.");
}
