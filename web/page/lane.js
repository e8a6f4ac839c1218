// A worker that answers one request at a time. It holds nothing that a new one cannot be given, but for its searches.

/** @import {Program} from "./modules.js" */
/** @import {Change, Kept} from "./store.js" */
import { Trouble, loadReaders, program } from "./modules.js";
import { allFiles, commit } from "./store.js";

/**
 * @typedef {{job: string, flag: string, follow: (progress: any) => void}} Search It stops when `flag` is revoked.
 * @typedef {{reply?: string, changes: Change[], crash?: string}} Outcome
 */

/** The open documents of this tab, by their ids. @type {Map<string, Kept>} */
const documents = new Map();

/** The newer of this tab's copy and the browser's. @param {string} id @param {Kept[]} files */
function documentOf(id, files) {
  const [own, kept] = [documents.get(id), files.find(({ shelf, name }) => shelf === "open" && name === id)];
  return own && !(kept && kept.time > own.time) ? own : kept;
}

/** @param {string} cause A panic's message, or empty if the memory ran out. */
function crashed(cause) {
  if (!cause) {
    const help = "use a part of it, or the floorsight command, which has all of the computer's memory";
    return new Trouble("this is too large for a browser, and the plan is as it was", help);
  }
  // The command catches the panics of the DWG decoder. A module cannot.
  if (cause.includes("acadrust")) return new Trouble("the DWG is damaged", "ask for the file again, or for a DXF");
  return new Trouble("that failed through a bug in floorsight, and the plan is as it was", `the cause was: ${cause}`);
}

export class Lane {
  /** @type {{worker: Worker, program: Program, times: Map<string, number>} | null} `times` are of its documents. */
  #running = null;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {boolean} hasFiles Whether its requests read or write any. */
  constructor(hasFiles) {
    this.hasFiles = hasFiles;
  }

  /**
   * Gives the reply, the files that the request wrote, and whether the browser has kept those.
   * @param {string} action
   * @param {Record<string, any>} fields
   * @param {Search} [search]
   */
  send(action, fields, search) {
    const request = JSON.stringify({ [action]: fields });
    const sent = this.#last.then(() => this.#answer(request, fields.id, search));
    this.#last = sent.catch(() => {});
    return sent;
  }

  /**
   * @param {string} request
   * @param {string} id
   * @param {Search} [search]
   * @returns {Promise<{reply: any, written: Change[], isKept: boolean}>}
   */
  async #answer(request, id, search) {
    // An answer cannot move to another worker, so it is sought in one that can also draw the plan's drawing.
    if (search && this.#running?.program !== (await program())) this.#end();
    const running = (this.#running ??= start(await program()));
    const files = this.hasFiles ? await allFiles() : [];
    const opened = documentOf(id, files);
    const document = opened?.time === running.times.get(id) ? undefined : opened?.blob;
    const { reply, changes, crash } = await /** @type {Promise<Outcome>} */ (
      new Promise((resolve) => {
        running.worker.onmessage = ({ data }) => (data.progress ? search?.follow(data.progress) : resolve(data));
        running.worker.onerror = (event) => resolve({ changes: [], crash: event.message ?? "no worker started" });
        running.worker.postMessage({ request, files, document, job: search?.job, flag: search?.flag });
      })
    );
    if (reply === undefined) {
      this.#end();
      if (crash !== undefined || running.program.isFull) throw crashed(crash ?? "a reader is missing");
      await loadReaders();
      return this.#answer(request, id, search);
    }
    const handed = /** @type {Kept[]} */ (changes.filter(({ shelf }) => shelf === "open"));
    const written = changes.filter(({ shelf }) => shelf !== "open");
    if (opened) running.times.set(id, opened.time);
    for (const one of handed) {
      documents.set(one.name, one);
      running.times.set(one.name, one.time);
    }
    const isKept = await commit(written);
    // The worker takes the draft's uploads for written, until it is given the document again.
    if (!isKept) running.times.delete(id);
    await commit(handed);
    return { reply: JSON.parse(reply), written, isKept };
  }

  #end() {
    this.#running?.worker.terminate();
    this.#running = null;
  }
}

/** @param {Program} own */
function start(own) {
  const worker = new Worker(own.script);
  worker.postMessage(own.module);
  return { worker, program: own, times: new Map() };
}
