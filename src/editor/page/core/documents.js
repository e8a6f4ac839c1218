// Opening, saving and downloading.

/** @import {Draft, Imported, Job, Opened, Reading, Work} from "./types.js" */
import { askColumn, askName, choose } from "../panels/dialogs.js";
import { currentTool } from "../tools/index.js";
import { Refusal, attempt, newId, request } from "./api.js";
import { set } from "./edits.js";
import { letGo, own } from "./holding.js";
import { beginImport } from "./importing.js";
import { drawingOf } from "./items.js";
import {
  closed,
  commit,
  isContest,
  isDirty,
  isOutdated,
  isSameDesign,
  openProposal,
  plan,
  planTypo,
  setWork,
  state,
  tell,
  update,
} from "./state.js";
import { isKeeping } from "./sync.js";
import { sentence } from "./words.js";

const MOST_BYTES = 64 << 20;

const blank = () => `# A floorsight plan.
version = 3${state.prefersFeet ? '\nunits = "ft"' : ""}

[defaults]
height = 2.8   # of the cameras, in metres
`;

/** The formats that are opened as they are, with nothing to choose. */
const EXACT = ["plan", "cctv", "jailbreak", "movingai"];

/** @param {string} name */
const stem = (name) => name.replace(/\.[^.]*$/, "");

/** @param {string} path */
const lastPart = (path) => path.split(/[\\/]/).at(-1);

/** Lets the draft of the open document reach the disk, and stops its search. */
async function leave() {
  if (state.work?.plan) currentTool().finish?.();
  while (state.work && isKeeping() && !state.isOffline) await new Promise((done) => setTimeout(done, 20));
  if (state.job?.running) await request("stop", { job: state.job.id });
}

export async function goHome() {
  await leave();
  letGo();
  history.replaceState(null, "", "#start");
  update({ ...closed(), start: await request("start") });
}

/** Shows again the proposal that a draft holds. @param {Job} job */
async function restore(job) {
  update({ job: { ...job, basis: plan() }, question: job.question, floor: job.floor, step: "ask" });
  // An editor that was started again no longer has the search, and makes its downloads from the plan.
  const { is_solved: isSolved } = await request("progress", { job: job.id, layout: 0 });
  if (!isSolved && state.job?.id === job.id) state.job.id = "";
}

/** @param {Opened} opened @param {Reading} reading @param {Work["edited"]} edited */
async function enter(opened, reading = {}, edited = {}) {
  const { source, others } = opened;
  const { job, is_saved: isSaved, ...kept } = opened.work ?? {};
  const work = opened.work && /** @type {Work} */ (kept);
  const chosen = work?.reading ?? reading;
  /** @type {Imported | null} */
  const read = work?.plan ? null : await request("import", { id: opened.id, file: source, reading: chosen });
  if (read?.fault && EXACT.includes(read.format)) throw new Refusal(read.fault);
  await leave();
  const { id, revision, isCopy } = await own(opened);
  const isExact = EXACT.includes(read?.format ?? "");
  const name = read?.format === "plan" ? source : `${stem(source)}.toml`;
  const fresh = {
    name,
    plan: isExact ? read?.plan : null,
    stamp: read?.stamp,
    format: read?.format,
    cases: read?.cases,
    input: source,
    earlier: read?.format === "plan" && read.plan?.camera?.length ? read.plan : undefined,
    edited,
    reading,
  };
  update({
    ...closed(),
    id,
    source,
    revision,
    work: work ?? /** @type {Work} */ (fresh),
    saved: read?.plan ?? (isSaved ? work?.plan : null) ?? null,
    notice: null,
  });
  history.replaceState(null, "", `#${id}`);
  if (read && !isExact) beginImport(source, chosen, { result: read });
  if (isContest()) update({ step: "learn", tool: "paint" });
  else if (state.work?.plan?._text === blank() && !work) update({ tool: "wall" });
  if (job) await restore(job);
  const back = isCopy
    ? "This is a copy of the unsaved changes in another tab."
    : isSaved
      ? "Your proposal is back."
      : "Your unsaved changes are back.";
  const more = others ? " Other unsaved work is listed on the first screen." : "";
  if (work) tell(back + more, { action: isSaved ? undefined : ["Discard them", discard] });
  else if (others) tell(`This is the file as it was saved.${more}`, { action: ["Show it", goHome] });
  await takeLists();
}

/** @param {"open" | "resume" | "example"} action @param {Record<string, any>} fields */
const openBy = (action, fields) =>
  attempt("Opening…", async () => enter(await request(action, { id: newId(), ...fields })));

export const openFile = (/** @type {string} */ name) => openBy("open", { name });
export const resume = (/** @type {string} */ id) => openBy("resume", { id });
export const openExample = (/** @type {string} */ name) => openBy("example", { name });
export const openBlank = () => openFiles([new File([blank()], "untitled.toml")]);
export const openText = (/** @type {string} */ text) => openFiles([new File([text], "pasted.txt")]);

/** Another case of a contest input. Each keeps its own edits. @param {number} number */
export function openCase(number) {
  return attempt("Opening…", async () => {
    await leave();
    const { id, revision, work } = state;
    const all = set(work?.edited ?? {}, [work?.reading.case ?? 1], isDirty() ? plan() : undefined);
    await enter({ id, source: work?.input ?? state.source, revision, work: null }, { case: number }, all);
    if (all[number]) commit(all[number]);
    setWork({ edited: set(all, [number], undefined) });
  });
}

async function discard() {
  const text = `${state.work?.name} goes back to how it was last opened or saved. Undo brings the changes back while this tab stays open.`;
  if ((await choose("Discard the unsaved changes?", text, ["Keep them", "Discard them"])) !== 1) return;
  await leave();
  await attempt("Opening…", async () => {
    const { id, revision, work } = state;
    // The draft goes only once the file has been read in its place.
    await enter({ ...(await request("resume", { id })), work: null, revision });
    if (work?.plan) update({ past: [work.plan] });
  });
}

/** Says why a draft cannot be opened, and offers what can be done with it. @param {Draft} draft */
export async function rescue({ id, fault, revision }) {
  const text = `${sentence(fault ?? "")} It is kept as it is until you delete it.`;
  const choice = await choose("This draft cannot be opened", text, ["Download it", "Delete it for good"]);
  await attempt("Working…", async () => {
    if (choice === 0) hand((await request("raw_draft", { id })).data, "draft.json");
    if (choice === 1) await request("keep", { id, revision, work: null }).then(goHome);
  });
}

/** Takes a file out of those that the browser keeps. @param {string} name */
export async function removeFile(name) {
  const text = "This browser's copy is deleted for good. A file that you have downloaded stays.";
  if ((await choose(`Remove ${name}?`, text, ["Keep it", "Remove it"])) === 1)
    await attempt("Working…", () => request("remove", { name }).then(goHome));
}

export const keepReaders = () => attempt("Fetching the readers…", () => request("readers").then(goHome));

/** Gives the user a file. @param {string} data In Base64. @param {string} name */
function hand(data, name) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File} file @returns {Promise<{name: string, data: string}>} */
function packed(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: String(reader.result).split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Refusal({ message: `cannot read ${file.name}` }));
    reader.readAsDataURL(file);
  });
}

/** @param {File[]} files */
function requireSmall(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    const help = state.start?.browser
      ? "save only the floor that you need, or open it with the floorsight command"
      : "put the file in the editor's folder, and open it from the list there";
    throw new Refusal({ message: "the upload is larger than the limit of 64 MiB", help });
  }
}

/**
 * Opens a map with the files that it names. For an open plan, also takes a price list or its missing drawing.
 * @param {File[]} files
 */
export function openFiles(files) {
  return attempt("Opening…", async () => {
    requireSmall(files);
    const isList = (/** @type {{name: string}} */ { name }) => /\.(csv|tsv|xlsx?|xlsm|ods)$/i.test(name);
    const all = await Promise.all(files.map(packed));
    const [lists, sent] = [all.filter(isList), all.filter((file) => !isList(file))];
    const byName = Object.fromEntries(sent.map(({ name, data }) => [name, data]));
    const open = state.importing ? null : state.work?.plan;
    if (sent.length === 0) {
      update({ lists: [...state.lists, ...lists] });
      if (open && !isContest()) return takeLists({ step: "models" });
      const next = state.importing ? "once the drawing is in" : "to the drawing that you open next";
      return tell(`The prices of ${lists[0].name} will be added ${next}.`);
    }
    if (state.drawingFault && lastPart(drawingOf(open)?.file ?? "") === sent[0].name) {
      await request("upload", { id: state.id, files: byName });
      return update({ drawingFault: "" });
    }
    update({ lists: [...state.lists, ...lists] });
    await enter(await request("upload", { id: newId(), files: byName }));
  });
}

/** Adds the price lists that waited for a plan. @param {Partial<typeof state>} changes */
export async function takeLists(changes = {}) {
  const { lists } = state;
  if (!state.work?.plan || state.importing || isContest()) return;
  update({ lists: [] });
  for (const { name, data } of lists) {
    if (!(await addPrices(data))) continue;
    update(changes);
    if (!changes.step) tell(`The prices of ${name} are under Models.`);
  }
}

/**
 * Adds a price list to the plan, and says whether it was added.
 * @param {string} [data] By default the example.
 * @param {string} [column] That of the prices.
 * @returns {Promise<boolean>}
 */
export async function addPrices(data, column) {
  const open = plan();
  const known = { version: 3, model: open.model, defaults: open.defaults };
  const reply = await request("prices", { data, known, price_column: column }).catch((error) => {
    if (!(error instanceof Refusal && error.fault.needs_column)) throw error;
    return { doubt: sentence(error.fault.message) };
  });
  if ("doubt" in reply) {
    update({ waiting: "" });
    const chosen = await askColumn(reply.doubt);
    return chosen ? addPrices(data, chosen) : false;
  }
  const { models, currency, warnings } = reply;
  if (currency && open.currency && currency !== open.currency)
    warnings.push(`the currency was ${open.currency}, and is now the list's ${currency}`);
  const priced = { ...plan(), model: models };
  commit(currency ? { ...priced, currency } : priced, { selection: null, listNotes: warnings.map(sentence) });
  return true;
}

/** Gives the open document a file, under a name that none of its others has. @param {File} file @param {(name: string) => void} use */
function attach(file, use) {
  return attempt("Opening…", async () => {
    requireSmall([file]);
    const { data } = await packed(file);
    use((await request("attach", { id: state.id, name: file.name, data })).name);
  });
}

/** Opens the files that are chosen, or attaches one and hands its name to `use`. @param {(name: string) => void} [use] */
export function pickFiles(accept = "", use = undefined) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: !use, accept });
  input.onchange = () => input.files?.length && (use ? attach(input.files[0], use) : openFiles([...input.files]));
  input.click();
}

/** @param {boolean} underNewName */
export async function save(underNewName = false) {
  // A field that is being typed in gives its value when it is left.
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  focused?.blur();
  focused?.focus();
  currentTool().finish?.();
  const { work, id } = state;
  if (!work?.plan || state.importing || state.waiting) return;
  if (planTypo()) return tell("A value was not taken, so nothing is saved. Correct it first.", { bad: true });
  const name = underNewName || !work.stamp ? await askName(work.name, state.start?.folder ?? "") : work.name;
  if (!name) return;
  const fields = { id, name, plan: work.plan, stamp: name === work.name ? work.stamp : null };
  await attempt("Saving…", async () => {
    let reply = await request("save", fields);
    if (reply.conflict) {
      update({ waiting: "" });
      const title = fields.stamp ? `${name} has changed` : `${name} already exists`;
      const text = fields.stamp
        ? "Something else wrote to it after it was opened here."
        : `There is a file of that name in ${state.start?.browser ? "this browser" : "this folder"}.`;
      const choice = await choose(title, `${text} Replacing it loses what it holds now.`, [
        "Save under another name",
        "Replace it",
      ]);
      if (choice === 0) return save(true);
      if (choice !== 1) return;
      update({ waiting: "Saving…" });
      reply = await request("save", { ...fields, stamp: reply.conflict });
      if (reply.conflict) throw new Refusal({ message: `${name} changed again, so it was not replaced` });
    }
    setWork({
      name,
      stamp: reply.stamp,
      earlier: work.earlier ?? (fields.plan.camera?.length ? fields.plan : undefined),
    });
    update({ saved: fields.plan });
    for (const file of reply.downloads ?? []) hand(file.data, file.name);
    const beside = reply.drawing ? `, with ${reply.drawing} beside it` : "";
    const where = reply.is_kept ? " to your downloads and in this browser" : " to your downloads";
    tell(`Saved ${name}${reply.downloads ? where : beside}.`);
  });
}

/** What can be downloaded, by its kind: its label, its type, and the end of its file's name. @type {Record<string, string[]>} */
export const DOWNLOADS = {
  client: ["Quote for the client", "to print", "-quote.html"],
  installer: ["Pages for the installer", "to print", "-installer.html"],
  workbook: ["Bill and schedule", "xlsx", ".xlsx"],
  own_workbook: ["The same with your costs", "xlsx", "-costs.xlsx"],
  dxf: ["Cameras for the architect", "DXF", "-cameras.dxf"],
  report: ["Whole report", "web page", ".html"],
  png: ["Picture", "PNG", ".png"],
  svg: ["Picture", "SVG", ".svg"],
};

/** Whether the downloads are of the last answer. The step Quote shows the design, and not a proposal that waits. */
export const isOfAnswer = () =>
  Boolean(state.job?.answer) &&
  !isOutdated() &&
  !(state.step === "quote" && !isSameDesign(state.job?.proposal, plan()));

/** Of the last answer, or else of the plan as it stands. @param {string} kind */
export function download(kind) {
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  currentTool().finish?.();
  if (planTypo()) return tell("A value was not taken. Correct it first.", { bad: true });
  return attempt("Preparing…", async () => {
    const [{ id, work, listsChanges }, title] = [state, stem(state.work?.name ?? "")];
    const isAnswered = isOfAnswer();
    const job = (isAnswered && state.job?.id) || null;
    const earlier = listsChanges ? work?.earlier : undefined;
    const { data, warnings } = await request("export", {
      id,
      plan: (isAnswered && openProposal()) || plan(),
      job,
      kind,
      title,
      earlier,
    });
    hand(data, title + DOWNLOADS[kind][2]);
    if (warnings.length > 0) tell(warnings.map(sentence).join(" "), { bad: true });
  });
}
