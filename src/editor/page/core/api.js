// The one way to the host, which is the command's server or the browser's own workers.

/** @import {Fault, Reply} from "./types.js" */
import { send } from "./host.js";
import { state, tell, update } from "./state.js";
import { sentence } from "./words.js";

const HEARTBEAT_MILLISECONDS = 2000;

/** The page can be used while these are under way. */
const BACKGROUND = ["ask", "ping", "progress"];

let awaited = 0;

/** Whether the reply to some other request is still to come. */
export const isAwaiting = () => awaited > 0;

export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    const parts = [fault.message, fault.help].flatMap((part) => part ?? []);
    // One who mends a text needs its keys as they are written.
    super(fault.line ? `${fault.line} ${parts.join("; ")}` : parts.map(sentence).join(" "));
    this.fault = fault;
  }
}

/** A name for a document or a search. `crypto.randomUUID` is missing where a page comes by plain http. */
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16).padStart(8, "0")).join("-");

/**
 * @template {keyof Reply} Action
 * @param {Action} action
 * @param {Record<string, any>} fields
 * @returns {Promise<Reply[Action]>}
 */
export async function request(action, fields = {}) {
  const count = (/** @type {number} */ change) => {
    if (BACKGROUND.includes(action)) return;
    awaited += change;
    update();
  };
  count(1);
  const reply = await send(action, fields).finally(() => count(-1));
  if (!reply) {
    update({ isOffline: true });
    throw new Refusal({ message: "the editor has stopped" });
  }
  if (reply.refused) throw new Refusal(reply.refused);
  return reply;
}

/** Notices a server that has stopped before more work is done, and one that is back. */
export async function heartbeat() {
  await request("ping").then(() => state.isOffline && update({ isOffline: false }), complain);
  setTimeout(heartbeat, HEARTBEAT_MILLISECONDS);
}

/** Shows a refusal. Any other error is a bug, and goes on its way. @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  if (!state.isOffline) tell(error.message, { bad: true });
}

/** Runs `job` while the page says what it waits for. @param {string} waiting @param {() => Promise<unknown>} job */
export async function attempt(waiting, job) {
  update({ waiting });
  await job()
    .catch(complain)
    .finally(() => update({ waiting: "" }));
}

/**
 * Keeps the server's answer in step with something that changes faster than it replies. `wanted` lists what the
 * answer depends on. One `job` runs at a time, and the states in between are skipped.
 * @param {() => unknown[]} wanted
 * @param {() => Promise<void>} job
 */
export function follower(wanted, job) {
  /** @type {unknown[]} */
  let done = [];
  let isRunning = false;
  const isBehind = () => wanted().some((value, index) => value !== done[index]);
  const follow = async () => {
    if (isRunning || state.isOffline || !isBehind()) return;
    [isRunning, done] = [true, wanted()];
    await job()
      .catch(complain)
      .finally(() => (isRunning = false));
    // What did not reach the server is sent again if that comes back.
    if (state.isOffline) done = [];
    update();
  };
  return { follow, isBusy: () => isRunning || isBehind() };
}
