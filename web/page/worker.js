// Runs the editor's WebAssembly for `lane.js`. The build puts the module's own script, `wasm_bindgen`, before this.
//
// A request reads the files that came with it, and what it writes goes back with its reply. So one that crashes has
// changed nothing.

/** @import {Change, Kept, Shelf} from "./store.js" */

const FOLLOW_MILLISECONDS = 120;

/** @type {{request: string, files: Kept[], document?: Blob, job?: string, flag?: string}} */
let task = { request: "", files: [] };
/** @type {Change[]} */
let changes = [];
let [panic, due] = ["", 0];

const bytesOf = (/** @type {Blob} */ blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

/**
 * A busy worker gets no messages, and shared memory needs headers that a plain host does not send. But it can tell
 * whether the page has revoked the address of a blob.
 * @param {string} address
 */
function isRevoked(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "text";
  try {
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** What `web/module/src/lib.rs` calls. */
const host = {
  /** @param {Shelf} shelf */
  list: (shelf) =>
    JSON.stringify(
      task.files
        .filter((file) => file.shelf === shelf)
        .sort((one, other) => other.time - one.time)
        .map(({ name, time }) => [name, Math.max(0, Math.floor((Date.now() - time) / 1000))]),
    ),
  /** @param {Shelf} shelf @param {string} name */
  read(shelf, name) {
    const blob = [...task.files, ...changes].findLast((file) => file.shelf === shelf && file.name === name)?.blob;
    return blob ? bytesOf(blob) : undefined;
  },
  /** @param {Shelf} shelf @param {string} name @param {BlobPart} [content] */
  write(shelf, name, content) {
    if (content === undefined && !task.files.some((file) => file.shelf === shelf && file.name === name)) return;
    changes.push({ shelf, name, blob: content === undefined ? null : new Blob([content]), time: Date.now() });
  },
  /** @param {string} id @param {string} document */
  handed: (id, document) => host.write("open", id, document),
  heartbeat() {
    const { job, flag } = task;
    if (performance.now() < due) return;
    postMessage({ progress: JSON.parse(wasm_bindgen.reply(JSON.stringify({ progress: { job, layout: 0 } })) ?? "{}") });
    if (flag && isRevoked(flag)) {
      wasm_bindgen.reply(JSON.stringify({ stop: { job } }));
      task.flag = undefined;
    }
    due = performance.now() + FOLLOW_MILLISECONDS;
  },
  /** @param {string} message */
  panicked: (message) => (panic = message),
};
Object.assign(self, { host });

/** Empty if the memory ran out, which ends a module with no panic. @param {unknown} error */
function causeOf(error) {
  if (panic) return /capacity overflow/.test(panic) ? "" : panic;
  return /unreachable|memory|allocation|invalid .*length/i.test(String(error)) ? "" : String(error);
}

onmessage = ({ data }) => {
  if (data instanceof WebAssembly.Module) return wasm_bindgen.initSync({ module: data });
  [task, changes] = [data, []];
  try {
    if (task.document) wasm_bindgen.take_over(bytesOf(task.document));
    const reply = wasm_bindgen.reply(task.request);
    wasm_bindgen.hand_over();
    postMessage({ reply, changes });
  } catch (error) {
    postMessage({ changes: [], crash: causeOf(error) });
  }
};
