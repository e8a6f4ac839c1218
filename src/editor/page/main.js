// Starts the editor: opens what the address or the command names, and keeps the page in step with the state.

import { attempt, heartbeat, request } from "./core/api.js";
import { stop } from "./core/asking.js";
import { goHome, openFile, openFiles, openText, resume } from "./core/documents.js";
import { byId, show } from "./core/dom.js";
import { onFrame } from "./core/frames.js";
import { isDirty, openProposal, state, update, watch } from "./core/state.js";
import { isKeeping } from "./core/sync.js";
import { isTyping } from "./keys.js";
import { header, notices } from "./panels/frame.js";
import { home } from "./panels/home.js";
import { lensCard } from "./panels/lens.js";
import { side } from "./panels/side.js";
import { options, status, toolBar } from "./panels/toolbar.js";
import { currentTool } from "./tools/index.js";

let shown = { ...state };

function showPanels() {
  // A moving pointer changes only the floor.
  const changed = Object.entries(state).filter(
    ([key, value]) => value !== shown[/** @type {keyof typeof state} */ (key)],
  );
  shown = { ...state };
  if (changed.length === 1 && changed[0][0] === "cursor") return;
  const isOpen = state.work !== null;
  document.title = isOpen ? `${isDirty() ? "• " : ""}${state.work?.name} – floorsight` : "floorsight";
  byId("app").inert = !isOpen;
  byId("home").hidden = isOpen;
  show(byId("home"), !isOpen && state.start && home(state.start));
  show(byId("notices"), notices());
  for (const [id, part] of Object.entries({ header, tools: toolBar, options, lens: lensCard, status, side }))
    show(byId(id), isOpen ? part() : []);
}

// A drag changes the state many times a frame. All else shows at once, so that a new field can be given the focus.
watch(() => state.trial || showPanels());
onFrame(() => state.trial && showPanels());

const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files") ?? false;

document.ondragover = (event) => {
  if (hasFiles(event)) event.preventDefault();
  document.body.classList.toggle("dragging", hasFiles(event));
};
document.ondragleave = (event) => event.relatedTarget ?? document.body.classList.remove("dragging");
document.ondrop = (event) => {
  document.body.classList.remove("dragging");
  if (!hasFiles(event)) return;
  event.preventDefault();
  openFiles([...(event.dataTransfer?.files ?? [])]);
};

document.onpaste = (event) => {
  const [files, text] = [[...(event.clipboardData?.files ?? [])], event.clipboardData?.getData("text") ?? ""];
  if (isTyping(event) || state.work) return;
  if (files.length > 0) openFiles(files);
  else if (text.trim()) openText(text);
};

// Closing the tab loses nothing once the draft is written, but for a search that is still running.
window.onbeforeunload = (event) => {
  if (state.work?.plan) currentTool().finish?.();
  if (state.job?.running || ((isDirty() || openProposal()) && (isKeeping() || state.isDraftLost)))
    event.preventDefault();
};

// Nobody would see the answer.
window.onpagehide = stop;

async function begin() {
  const start = await request("start");
  const id = location.hash.slice(1);
  if (id && id !== "start") await resume(id);
  else if (!id && start.opening) await openFile(start.opening);
  update({ start });
  if (!state.work) await goHome();
}

attempt("Loading…", begin);
heartbeat();
