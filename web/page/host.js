// The editor's host when the page has no server. It takes the place of `core/host.js`.
//
// What may take long has a worker of its own, so that a drag and a draft never wait for a search or a report.

import { Lane } from "./lane.js";
import { Trouble, lacksReaders, loadReaders } from "./modules.js";
import { allFiles, commit } from "./store.js";

/** @typedef {Record<string, any>} Fields */

/** A document with no unsaved work can be reloaded for this long. */
const OPEN_MILLISECONDS = 86_400_000;

/** A PNG has this many pixels for each of the SVG's, unless a side would pass what every browser can paint. */
const [ZOOM, LONGEST_SIDE] = [2, 16_384];

const [desk, looking, searching, drawing] = [true, false, true, true].map((hasFiles) => new Lane(hasFiles));

/** The searches that have not ended, by their jobs. @type {Map<string, {flag: string, progress: Fields}>} */
const searches = new Map();

/** @param {Lane} lane @param {string} action @param {Fields} fields */
async function replyOf(lane, action, fields) {
  const { reply, isKept } = await lane.send(action, fields);
  if (isKept) return reply;
  throw new Trouble("the browser has no room for a draft, or keeps nothing for this site", "save your work");
}

/** @param {Blob} blob @returns {Promise<string>} */
const base64 = (blob) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1]);
    reader.readAsDataURL(blob);
  });

/** The PNG of an SVG, both in Base64. @param {string} svg */
async function painted(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml;base64,${svg}` });
  await image.decode();
  const zoom = Math.min(ZOOM, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * zoom, image.height * zoom);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return base64(await canvas.convertToBlob());
}

/** The requests that do not simply go to the desk. @type {Record<string, (fields: Fields) => Promise<any>>} */
const ACTIONS = {
  ping: async () => ({}),
  look: (fields) => replyOf(looking, "look", fields),
  retell: (fields) => replyOf(searching, "retell", fields),
  teach: (fields) => replyOf(drawing, "teach", fields),

  async start() {
    const stale = (await allFiles()).filter(
      ({ shelf, name, time }) =>
        shelf === "open" && Date.now() - time > OPEN_MILLISECONDS && name !== location.hash.slice(1),
    );
    await commit(stale.map((file) => ({ ...file, blob: null })));
    return { ...(await replyOf(desk, "start", {})), browser: { lacksReaders: await lacksReaders() } };
  },

  async ask(fields) {
    const { job } = fields;
    const search = { flag: URL.createObjectURL(new Blob(["go"])), progress: { standings: null, layout: 0 } };
    searches.set(job, search);
    const follow = (/** @type {any} */ progress) => (search.progress = progress);
    try {
      return (await searching.send("ask", fields, { job, flag: search.flag, follow })).reply;
    } finally {
      URL.revokeObjectURL(search.flag);
      searches.delete(job);
    }
  },

  async progress(fields) {
    const progress = searches.get(fields.job)?.progress;
    if (!progress) return replyOf(searching, "progress", fields);
    return { ...progress, cameras: progress.layout > fields.layout ? progress.cameras : null };
  },

  async stop({ job }) {
    URL.revokeObjectURL(searches.get(job)?.flag ?? "");
    return {};
  },

  async export(fields) {
    const isPng = fields.kind === "png";
    const reply = await replyOf(fields.job ? searching : drawing, "export", isPng ? { ...fields, kind: "svg" } : fields);
    return isPng && reply.data ? { ...reply, data: await painted(reply.data) } : reply;
  },

  /** A browser may clear what it keeps, so the plan is also a download. So is a drawing that had to change its name. */
  async save(fields) {
    const { reply, written, isKept } = await desk.send("save", fields);
    const named = JSON.stringify(fields.plan);
    const wanted = written.filter(({ name }) => name === fields.name || !named.includes(name));
    const downloads = wanted.map(async ({ name, blob }) => ({ name, data: blob && (await base64(blob)) }));
    return { ...reply, downloads: await Promise.all(downloads), is_kept: isKept };
  },

  // Only this host has these two.
  readers: () => loadReaders().then(() => ({})),
  remove: ({ name }) => commit([{ shelf: "saved", name, blob: null, time: 0 }]).then(() => ({})),
};

/** @param {string} action @param {Fields} fields @returns {Promise<any>} */
export async function send(action, fields) {
  try {
    return await (ACTIONS[action]?.(fields) ?? replyOf(desk, action, fields));
  } catch (error) {
    if (!(error instanceof Trouble)) throw error;
    return { refused: { message: error.message, help: error.help, path: [] } };
  }
}
