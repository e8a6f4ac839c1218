// The keyboard. On the floor the arrows move a cursor and Enter clicks, so every tool works without a pointer.

/** @import {Point, Pointer} from "./core/types.js" */
import { ask, stop } from "./core/asking.js";
import { pickFiles, save } from "./core/documents.js";
import { byId } from "./core/dom.js";
import { headingOf } from "./core/edits.js";
import { plus } from "./core/geometry.js";
import { redo, undo } from "./core/history.js";
import { commit, plan, shownProposal, state, update } from "./core/state.js";
import { showKeys } from "./panels/dialogs.js";
import { goTo, steps } from "./panels/side.js";
import { cancelGesture, fitAll, keyboard } from "./stage/stage.js";
import { keepInSight, toMetres, toPixel, view, zoom } from "./stage/viewport.js";
import { turnCamera } from "./tools/camera.js";
import { currentTool, takeTool, toolGroups } from "./tools/index.js";
import { deleteSelection, nudge, selectNext } from "./tools/select.js";
import { roundStep } from "./tools/snap.js";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export const CONTROL = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

/** What each key does, for the list of shortcuts. @returns {[string, string][]} */
const listed = () => [
  ...toolGroups()
    .flat()
    .flatMap(({ label, key }) => (key ? [/** @type {[string, string]} */ ([label, key.toUpperCase()])] : [])),
  ["Go to a step", "1 to 6"],
  ["Undo", `${CONTROL} Z`],
  ["Redo", `${CONTROL} Shift Z`],
  ["Save", `${CONTROL} S`],
  ["Save under another name", `${CONTROL} Shift S`],
  ["Open", `${CONTROL} O`],
  ["Ask, or stop the search", `${CONTROL} Enter`],
  ["Move the selection, or the cursor", "Arrows"],
  ["The same in larger steps", "Shift Arrows"],
  ["Click at the cursor", "Enter"],
  ["Select the one before, or the next", ", or ."],
  ["Turn the selected camera", "[ or ]"],
  ["Delete the selection", "Delete"],
  ["End a line, or let go", "Esc"],
  ["Zoom in, out, and to fit", "+ − 0"],
  ["Pan with any tool", "Space and drag"],
  ["Select many", "Shift and drag"],
  ["Draw or move without snapping", "Alt"],
];

export const help = () => showKeys(listed());

/** @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("input[type=text], textarea, select");

const isEditing = () => Boolean(state.work?.plan) && !state.importing;

/** @param {boolean} shift @returns {Pointer} */
function cursor(shift) {
  const at = state.cursor ?? toMetres([view.width / 2, view.height / 2]);
  return { at, pixel: toPixel(at), shift, free: false };
}

/** @param {Point} step @param {boolean} isLarge */
function arrow(step, isLarge) {
  if (isEditing() && currentTool().id === "select" && nudge(plus([0, 0], step, isLarge ? 5 : 1))) return;
  const metres = state.importing ? 4 / view.scale : (state.grid?.cell_size ?? roundStep());
  keyboard.hasCursor = true;
  update({ cursor: plus(cursor(false).at, step, metres * (isLarge ? 10 : 1)) });
  keepInSight(cursor(false).at);
  currentTool().hover?.(cursor(false));
}

/** @param {boolean} shift */
function enter(shift) {
  const tool = currentTool();
  if (!keyboard.hasCursor) return void tool.finish?.();
  tool.press?.(cursor(shift));
  tool.click?.(cursor(shift));
}

function letGo() {
  if (cancelGesture()) return;
  if (currentTool() === toolGroups()[0][0]) update({ selection: null, trail: [] });
  else takeTool(toolGroups()[0][0].id);
}

/** @param {1 | -1} way */
function turn(way) {
  const index = state.selection?.type === "camera" ? state.selection.index : -1;
  const camera = plan().camera?.[index];
  if (camera) commit(turnCamera(plan(), index, (headingOf(camera) ?? 0) + way * (camera.type ? 90 : 5), 1));
}

/** @param {1 | -1} way */
function next(way) {
  const place = shownProposal() ? null : selectNext(way);
  if (place) keepInSight(place);
}

function askOrStop() {
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  if (state.job?.running) stop();
  else if (isEditing()) ask();
}

/** What a key does with Ctrl. @param {KeyboardEvent} event @returns {(() => unknown) | false | undefined} */
function withControl(event) {
  const travel = (/** @type {() => void} */ way) => !isTyping(event) && (() => cancelGesture() || way());
  const actions = {
    o: () => pickFiles(),
    s: () => save(event.shiftKey),
    enter: askOrStop,
    z: travel(event.shiftKey ? redo : undo),
    y: travel(redo),
  };
  return new Map(Object.entries(actions)).get(event.key.toLowerCase());
}

/** What a key does alone. @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function alone({ key, shiftKey, target }) {
  const isOnFloor = target === byId("floor") || target === document.body;
  const [tool, step] = [
    toolGroups()
      .flat()
      .find((one) => one.key === key.toLowerCase()),
    steps()[Number(key) - 1],
  ];
  if (isOnFloor && currentTool().typed?.(key)) return () => {};
  if (tool) return () => takeTool(tool.id);
  if (step) return () => goTo(step.id);
  const isOnSlider = target instanceof Element && target.matches("input[type=range]");
  if (key in ARROWS && !isOnSlider && (isOnFloor || state.selection)) return () => arrow(ARROWS[key], shiftKey);
  const viewing = {
    Escape: letGo,
    "?": help,
    "+": () => zoom(1.4),
    "=": () => zoom(1.4),
    "-": () => zoom(1 / 1.4),
    0: fitAll,
  };
  const pointing = { Enter: () => enter(shiftKey), " ": () => (keyboard.isPanning = true) };
  const editing = {
    Delete: deleteSelection,
    Backspace: deleteSelection,
    "[": () => turn(-1),
    "]": () => turn(1),
    ",": () => next(-1),
    ".": () => next(1),
  };
  return new Map(Object.entries({ ...viewing, ...(isOnFloor && pointing), ...(isEditing() && editing) })).get(key);
}

document.onkeydown = (event) => {
  if (document.querySelector("dialog[open], :popover-open") || event.isComposing) return;
  // Some keyboards type brackets with AltGr, which comes as Ctrl and Alt.
  const isControl = (event.ctrlKey && !event.altKey) || event.metaKey;
  if (event.key === "Escape" && isTyping(event)) return byId("floor").focus();
  const action = isControl ? withControl(event) : state.work && !isTyping(event) && alone(event);
  if (!action) return;
  event.preventDefault();
  action();
  update();
};

document.onkeyup = window.onblur = (/** @type {Event} */ event) => {
  if (event instanceof KeyboardEvent && event.key !== " ") return;
  keyboard.isPanning = false;
  update();
};
