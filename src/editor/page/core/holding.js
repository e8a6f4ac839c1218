// Each tab has a document, and so a draft, of its own. One that finds a document held by another tab takes a copy.

/** @import {Opened} from "./types.js" */
import { newId, request } from "./api.js";

/** A tab that is being reloaded lets go within this time. */
const PATIENCE_MILLISECONDS = 500;

let held = { id: "", release: () => {} };

export function letGo() {
  held.release();
  held = { id: "", release: () => {} };
}

/** Whether this tab now holds `id`, in place of what it held. @param {string} id @returns {Promise<boolean>} */
async function hold(id) {
  // Plain http has no locks. There two tabs part when the second one writes the draft.
  if (held.id === id || !navigator.locks) return true;
  return new Promise((resolve) => {
    const granted = () =>
      new Promise((release) => {
        letGo();
        held = { id, release: () => release(null) };
        resolve(true);
      });
    navigator.locks
      .request(id, { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) }, granted)
      .catch(() => resolve(false));
  });
}

/** Holds a new copy of a document, which has no draft yet, and gives its id. @param {string} id */
export async function fork(id) {
  const copy = newId();
  await request("fork", { id, copy });
  await hold(copy);
  return copy;
}

/** @param {Opened} opened @returns {Promise<Opened>} */
export async function own(opened) {
  return (await hold(opened.id)) ? opened : { ...opened, id: await fork(opened.id), revision: null, isCopy: true };
}
