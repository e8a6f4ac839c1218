// Asking a question, following the search, and taking or leaving its answer.

/** @import {Cell, Job, Marks, Plan, Table} from "./types.js" */
import { currentTool } from "../tools/index.js";
import { Refusal, complain, newId, request } from "./api.js";
import { hasPrices, standing } from "./edits.js";
import { cellAt, centre, pointOf } from "./grid.js";
import { commit, plan, planTypo, state, tell, update } from "./state.js";

const POLL_MILLISECONDS = 150;

/**
 * The plan with the `cameras` of a search that is still running. It is only looked at.
 * @param {Plan} basis
 * @param {Table[]} cameras
 * @returns {Plan}
 */
function withCameras(basis, cameras) {
  const { grid } = state;
  const own = basis.camera?.filter(({ status }) => status !== "remove") ?? [];
  const camera = cameras.map(({ row, col, position, heading, model, tilt, fov, head, floor, height, ...found }) => {
    const base = own[found.plan_index] ?? { model };
    if (grid) return { ...standing(basis, grid, base, [row, col]), heading };
    return {
      ...base,
      status: found.status,
      at: position,
      floor,
      height,
      ...(head?.length > 1 ? { head } : { heading, tilt, fov }),
    };
  });
  return { ...basis, camera };
}

/** What to call the camera at `index` of an answer. @param {Table} answer @param {number} index @returns {string} */
export const cameraName = (answer, index) => answer.cameras?.[index]?.name ?? `camera ${index + 1}`;

/** What `answer` shows on the floor. @param {Table} answer @returns {Marks} */
function marksOf(answer) {
  const { grid } = state;
  const half = (answer.body_cells ?? 1) / 2;
  const line = (/** @type {Cell[] | null} */ path) =>
    grid && path ? path.map(([row, col]) => pointOf(grid, [row + half, col + half])) : [];
  const square = (/** @type {Cell} */ [row, col]) =>
    grid
      ? [
          [1, 0],
          [1, 1],
          [0, 1],
          [0, 0],
        ].map(([down, right]) => pointOf(grid, [row + down, col + right]))
      : [];
  /** @type {Record<string, any[] | undefined>} */
  const { entrances, routes, doors, if_fails: ifFails, conflict, at_fault: atFault } = answer;
  /** The stretch of `path` that a camera sees. @param {Cell[]} path @param {Table} sighting */
  const stretch = (path, { from, to }) => {
    const [first, last] = [from, to].map((end) => path.findIndex((cell) => String(cell) === String(end)));
    return first < 0 ? [] : line([path[first], ...path.slice(first, last + 1)]);
  };
  const ways = (entrances ?? routes ?? []).map((route) => ({
    watched: route.watched,
    line: route.line ?? line(route.path),
    sightings: route.sightings?.map((/** @type {Table} */ one) => ({
      line: one.line ?? stretch(route.path, one),
      camera: cameraName(answer, one.camera),
    })),
  }));
  const tracks = (/** @type {(Table | null)[] | undefined} */ all) => all?.map((track) => track?.line ?? []);
  const walks = tracks(answer.unseen_tracks) ?? [answer.walk, ...(conflict ?? [])].filter(Boolean).map(line);
  const across = (/** @type {Cell[]} */ cells) => (grid ? [cells[0], ...cells].map((cell) => centre(grid, cell)) : []);
  return {
    doors: (Array.isArray(doors) ? doors : []).map((door) => door.line ?? across(door.cells)),
    routes: [...ways, ...walks.map((walk) => ({ line: walk, watched: 1 }))],
    if_fails: tracks(answer.if_fails_tracks) ?? ifFails?.map(line) ?? [],
    at_fault: atFault?.map(square) ?? [],
  };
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
  const today = state.job?.basis === basis ? state.job.today : state.sight;
  const empty = { value: null, bound: null, answer: null, finding: "", proof: "", proposal: null, warnings: [] };
  /** @type {Job} */
  const job = {
    ...empty,
    after: null,
    marks: null,
    floor: state.floor,
    id,
    basis,
    kept: given.camera?.length ?? 0,
    today,
    question: state.question,
    running: true,
    started: Date.now(),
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
    const { value, bound, cameras, layout } = await request("progress", { job: id, layout: layouts });
    if (!job.running) return;
    Object.assign(job, { value, bound }, cameras && { proposal: withCameras(given, cameras) });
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
    const { answer, finding, proof, proposal, is_met: isMet, fails: isFailed, warnings } = await asked;
    Object.assign(job, { answer, finding, proof, proposal: isMet ? given : proposal, warnings, isFailed, after: null });
    if (state.job === job) job.marks = marksOf(answer);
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

export const discard = () => update({ job: null, discarded: state.job });
export const bringBack = () => update({ job: state.discarded, discarded: null });
