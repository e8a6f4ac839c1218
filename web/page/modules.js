// Fetches the editor's WebAssembly: the light module at once, and the full one when a file needs its readers.

/** @typedef {{module: WebAssembly.Module, script: string, isFull: boolean}} Program `script` is a worker's address. */

/** A failure that the page shows as a refusal. */
export class Trouble extends Error {
  /** @param {string} message @param {string} help */
  constructor(message, help) {
    super(message);
    this.help = help;
  }
}

/** @param {string} path */
async function fetched(path) {
  const response = await fetch(path).catch(() => null);
  if (response?.ok) return response;
  throw new Trouble(
    "a part of the editor that this needs is not in the browser yet, and cannot be fetched",
    response ? "close every tab of the editor, and open it again" : "connect to the network once, and try again",
  );
}

/** @typedef {"unpack" | "light" | "full"} Name */

/** @type {Promise<Record<Name, string[]>>} */
const paths = fetched("web/modules.json").then((response) => response.json());

/** The bytes of a module, and the address of its worker. @param {Name} name */
async function partsOf(name) {
  const [module, script] = await Promise.all((await paths)[name].map(fetched));
  const blob = new Blob([await script.text()], { type: "text/javascript" });
  return { bytes: await module.arrayBuffer(), script: URL.createObjectURL(blob) };
}

/** @param {"light" | "full"} name @returns {Promise<Program>} */
async function load(name) {
  /** @type {Worker | undefined} */
  let unpacking;
  try {
    const [unpack, { bytes: packed, script }] = await Promise.all([partsOf("unpack"), partsOf(name)]);
    const module = await WebAssembly.compile(unpack.bytes);
    const worker = (unpacking = new Worker(unpack.script));
    const bytes = await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => (event.preventDefault(), reject(event.message));
      worker.postMessage({ module, packed }, [packed]);
    });
    return { module: await WebAssembly.compile(bytes), script, isFull: name === "full" };
  } catch (cause) {
    if (cause instanceof Trouble) throw cause;
    throw new Trouble(`the editor cannot be started (${cause})`, "reload it in a recent Chrome, Edge or Firefox");
  } finally {
    unpacking?.terminate();
  }
}

const light = load("light");
/** @type {Promise<Program> | null} */
let full = null;

/** The fullest program that has been asked for. */
export const program = () => full?.catch(() => light) ?? light;

export function loadReaders() {
  full ??= load("full").catch((error) => {
    full = null;
    throw error;
  });
  return full;
}

/** Whether the page is kept for use with no network, but for the heavy readers. */
export const lacksReaders = async () =>
  "serviceWorker" in navigator && !full && !(await caches.match((await paths).full[0]).catch(() => true));

/** A browser has service workers only on https and on localhost. Elsewhere the page needs the network to start. */
async function keepOffline() {
  await light;
  // What was fetched before the service worker took over has not passed through it.
  navigator.serviceWorker.oncontrollerchange = async () => full && (await paths).full.map((path) => fetch(path));
  await navigator.serviceWorker.register("offline.js");
}

keepOffline().catch(() => {});
