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

/** @type {Promise<Record<"light" | "full", string[]>>} */
const paths = fetched("web/modules.json").then((response) => response.json());

/** @param {"light" | "full"} name @returns {Promise<Program>} */
async function load(name) {
  const [packed, script] = await Promise.all((await paths)[name].map(fetched));
  try {
    const bytes = await new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    const blob = new Blob([await script.text()], { type: "text/javascript" });
    return { module: await WebAssembly.compile(bytes), script: URL.createObjectURL(blob), isFull: name === "full" };
  } catch (cause) {
    throw new Trouble(`the editor cannot be started (${cause})`, "reload it in a recent Chrome, Edge or Firefox");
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
