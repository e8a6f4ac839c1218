// Undo and redo: of the plan, or of the choices for a drawing that is being read.

/** @import {Plan} from "./types.js" */
import { adopt, setImporting } from "./importing.js";
import { plan, setWork, state, update } from "./state.js";

/** @param {"past" | "future"} way */
export const canTravel = (way) => (state.importing ?? state)[way].length > 0;

/** How many there are of each thing. @param {Plan} one */
const counts = (one) =>
  String(
    Object.entries(one).flatMap(([key, part]) => (typeof part === "object" ? [key, Object.keys(part).length] : [])),
  );

/** @param {"past" | "future"} from @param {"past" | "future"} to */
function travel(from, to) {
  const { importing } = state;
  if (!canTravel(from) || state.trial) return;
  update({ typos: {}, trail: [] });
  if (importing) {
    setImporting({ [from]: importing[from].slice(0, -1), [to]: [...importing[to], importing.reading] });
    return adopt(importing[from][importing[from].length - 1]);
  }
  const next = state[from][state[from].length - 1];
  update({ [from]: state[from].slice(0, -1), [to]: [...state[to], plan()] });
  if (counts(next) !== counts(plan()) || state.selection?.type === "model") update({ selection: null });
  setWork({ plan: next });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");
