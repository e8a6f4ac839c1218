// Pan and zoom for the floor, and the view of the camera that is picked or pointed at. The page reads well without this.

/** @typedef {{x: number, y: number}} Point */

const ZOOM_STEP = 1.6;
/** Pixels that a cell takes at the closest zoom. */
const LARGEST_CELL = 80;
/** With more cameras than this, the keyboard reaches them through the table alone. */
const MOST_TAB_STOPS = 50;
/** Pixels that the pointer may move within a click. */
const MOST_SLIP = 5;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

const map = find("#map", SVGSVGElement);
const cells = find("#map .areas", SVGGElement);
const readout = find("#readout", HTMLOutputElement);
const zoomIn = find("#zoom-in", HTMLButtonElement);
const zoomOut = find("#zoom-out", HTMLButtonElement);
const zoomReset = find("#zoom-reset", HTMLButtonElement);
const showAll = find("#show-all", HTMLButtonElement);
const badges = document.querySelectorAll("td button");
const [cameraHint, zoomHint] = matchMedia("(hover: hover)").matches
  ? ["Point at a camera to see its view, and click to keep it.", "Ctrl and the wheel zoom; drag to pan."]
  : ["Tap a camera for its view.", "Zoom in for names."];
const hint = map.querySelector(".view") ? `${cameraHint} ${zoomHint}` : zoomHint;

const { width, height } = map.viewBox.baseVal;
const cellUnits = cells.transform.baseVal.getItem(0).matrix.a;
const view = { x: 0, y: 0, zoom: 1 };

/** Sizes of lines and patterns, which are drawn in cells but are to keep their size on the screen. */
const sizes = ["stroke-width", "stroke-dasharray"].flatMap((name) =>
  [...cells.querySelectorAll(`[${name}]`)].map((element) => ({ element, name, size: Number(element.getAttribute(name)) })),
);

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** The map's own units that one pixel of the screen covers. */
function unitsPerPixel() {
  return width / view.zoom / map.getBoundingClientRect().width;
}

function closestZoom() {
  return Math.max(4, (LARGEST_CELL * unitsPerPixel() * view.zoom) / cellUnits);
}

/** @param {number} [markScale] The size of marks and lines; by default, what is legible on this screen. */
function draw(markScale) {
  view.x = clamp(view.x, 0, width - width / view.zoom);
  view.y = clamp(view.y, 0, height - height / view.zoom);
  map.setAttribute("viewBox", `${view.x} ${view.y} ${width / view.zoom} ${height / view.zoom}`);
  const units = unitsPerPixel();
  // On a small screen marks give way a little, so that they do not hide the floor.
  const scale = markScale ?? (units <= 1 ? units : clamp(0.75 * units, 1, 1.8));
  map.style.setProperty("--mark", String(scale));
  map.classList.toggle("cramped", scale > 1.15);
  map.classList.toggle("zoomed", view.zoom > 1);
  const lineScale = Math.min(scale, 1.3);
  for (const { element, name, size } of sizes) element.setAttribute(name, String(size * lineScale));
  for (const pattern of map.querySelectorAll("pattern")) {
    pattern.setAttribute("patternTransform", `scale(${lineScale / cellUnits})`);
  }
  holdTicks(scale);
  zoomIn.disabled = view.zoom >= closestZoom() * 0.999;
  zoomOut.disabled = zoomReset.disabled = view.zoom === 1;
}

/**
 * Keeps the row and column numbers at the edges of the window.
 * @param {number} scale
 */
function holdTicks(scale) {
  /** @type {(edge: number, wanted: number) => number} */
  const shift = (edge, wanted) => (view.zoom > 1 ? Math.max(0, wanted - edge) : 0);
  const right = shift(find("#map .row-ticks > path", SVGPathElement).getBBox().width, view.x + 38 * scale);
  const down = shift(find("#map .col-ticks > path", SVGPathElement).getBBox().height, view.y + 22 * scale);
  find("#map .row-ticks", SVGGElement).setAttribute("transform", `translate(${right} 0)`);
  find("#map .col-ticks", SVGGElement).setAttribute("transform", `translate(0 ${down})`);
}

/**
 * @param {SVGGraphicsElement} element
 * @param {Point} onScreen
 * @returns {Point} The same place in the units of `element`.
 */
function within(element, onScreen) {
  return new DOMPoint(onScreen.x, onScreen.y).matrixTransform(element.getScreenCTM()?.inverse());
}

/**
 * @param {number} factor
 * @param {Point} [onScreen] The place that stays still; by default the middle.
 */
function zoomBy(factor, onScreen) {
  const middle = { x: view.x + width / view.zoom / 2, y: view.y + height / view.zoom / 2 };
  const still = onScreen ? within(map, onScreen) : middle;
  const zoom = view.zoom * factor < 1.001 ? 1 : Math.min(view.zoom * factor, closestZoom());
  view.x = still.x - ((still.x - view.x) * view.zoom) / zoom;
  view.y = still.y - ((still.y - view.y) * view.zoom) / zoom;
  view.zoom = zoom;
  draw();
}

/**
 * @param {number} right Pixels.
 * @param {number} down Pixels.
 */
function panBy(right, down) {
  view.x += right * unitsPerPixel();
  view.y += down * unitsPerPixel();
  draw();
}

/** @type {Map<number, Point>} The pointers that are down on the map. */
const pointers = new Map();
/** Where a pointer last went down on the map. */
let pressed = { x: 0, y: 0 };

/** @param {PointerEvent} event */
function drag(event) {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  const now = { x: event.clientX, y: event.clientY };
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  pointers.set(event.pointerId, now);
  if (other) {
    /** @type {(point: Point) => number} */
    const spread = (point) => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
    zoomBy(spread(now) / spread(last), other);
  } else if (view.zoom > 1) {
    panBy(last.x - now.x, last.y - now.y);
  }
}

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
  0: () => zoomBy(0),
  ArrowLeft: () => panBy(-60, 0),
  ArrowRight: () => panBy(60, 0),
  ArrowUp: () => panBy(0, -60),
  ArrowDown: () => panBy(0, 60),
};

/** @param {KeyboardEvent} event */
function press(event) {
  const action = keys[event.key];
  const scrollsPage = event.key.startsWith("Arrow") && view.zoom === 1;
  if (!action || scrollsPage || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

/** @param {PointerEvent} event */
function showCell(event) {
  const { x, y } = within(cells, { x: event.clientX, y: event.clientY });
  const [row, col] = [Math.floor(y), Math.floor(x)];
  const [rows, cols, cellSize] = [map.dataset.rows, map.dataset.cols, map.dataset.cellSize].map(Number);
  if (cameraOf(event.target) || row < 0 || col < 0 || row >= rows || col >= cols) return;
  readout.value = `Row ${row}, column ${col}`;
  if (map.dataset.origin) {
    const [left, bottom] = map.dataset.origin.split(" ").map(Number);
    const [east, north] = [left + (col + 0.5) * cellSize, bottom + (rows - row - 0.5) * cellSize];
    readout.value += `; x ${east.toFixed(2)} m, y ${north.toFixed(2)} m`;
  }
}

/**
 * @param {EventTarget | null} target
 * @returns {string | undefined} The number of the camera whose mark or row holds `target`.
 */
function cameraOf(target) {
  const owner = target instanceof Element ? target.closest("[data-camera]:not(path)") : null;
  return owner?.getAttribute("data-camera") ?? undefined;
}

/** @param {string} [camera] By default, every camera. */
function shownMarks(camera) {
  const marks = map.querySelectorAll(camera ? `.mark [data-camera="${camera}"]` : ".mark [data-camera]");
  return [...marks].filter((mark) => mark.getBoundingClientRect().width > 0);
}

/**
 * The cameras that ask to be shown. A pick lasts until it is let go, and the pointer does not override it: when the
 * page scrolls, another row comes under a pointer that has not moved.
 * @type {{focused?: string, picked?: string, pointedAt?: string}}
 */
const wanted = {};

/** Shows the view of the camera that is wanted most, or else all views. */
function light() {
  const camera = [wanted.focused, wanted.picked, wanted.pointedAt].find((one) => one && shownMarks(one).length > 0);
  for (const element of document.querySelectorAll(".lit")) element.classList.remove("lit");
  for (const button of badges) button.setAttribute("aria-pressed", String(cameraOf(button) === wanted.picked));
  find("#floor", HTMLElement).classList.toggle("pointing", camera !== undefined);
  showAll.hidden = wanted.picked === undefined;
  readout.value = (camera && shownMarks(camera)[0].querySelector("title")?.textContent) || hint;
  if (camera === undefined) return;
  for (const element of document.querySelectorAll(`[data-camera="${camera}"]`)) element.classList.add("lit");
}

/** @param {string | undefined} camera The one to pick, or to let go if it is picked. */
function pick(camera) {
  wanted.picked = wanted.picked === camera ? undefined : camera;
  wanted.focused = wanted.pointedAt = undefined;
  light();
}

/**
 * Brings a camera into the window, if it is out of it.
 * @param {string} camera
 */
function reveal(camera) {
  const [mark, frame] = [shownMarks(camera)[0]?.getBoundingClientRect(), map.getBoundingClientRect()];
  if (!mark || (mark.left > frame.left && mark.right < frame.right && mark.top > frame.top && mark.bottom < frame.bottom)) return;
  panBy(mark.x - frame.x - frame.width / 2, mark.y - frame.y - frame.height / 2);
}

/**
 * Takes Tab from camera to camera. The browser would scroll the page to a mark that the zoom has put out of the window.
 * @param {KeyboardEvent} event
 */
function tab(event) {
  const stops = [map, ...shownMarks().sort((one, other) => Number(cameraOf(one)) - Number(cameraOf(other)))];
  const next = stops[stops.findIndex((stop) => stop === event.target) + (event.shiftKey ? -1 : 1)];
  if (stops.length > MOST_TAB_STOPS || !(next instanceof SVGElement)) return;
  event.preventDefault();
  next.focus({ preventScroll: true });
}

function listenToMap() {
  map.tabIndex = 0;
  map.addEventListener("keydown", press);
  map.addEventListener("pointerdown", (event) => {
    pressed = { x: event.clientX, y: event.clientY };
    pointers.set(event.pointerId, pressed);
  });
  map.addEventListener("pointermove", showCell);
  map.addEventListener("dblclick", (event) => zoomBy(ZOOM_STEP, { x: event.clientX, y: event.clientY }));
  map.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(Math.exp(-clamp(event.deltaY, -40, 40) / 100), { x: event.clientX, y: event.clientY });
  }, { passive: false });
  addEventListener("pointermove", drag);
  addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
  addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  zoomIn.addEventListener("click", () => zoomBy(ZOOM_STEP));
  zoomOut.addEventListener("click", () => zoomBy(1 / ZOOM_STEP));
  zoomReset.addEventListener("click", () => zoomBy(0));
  addEventListener("resize", () => draw());
  addEventListener("afterprint", () => draw());
  addEventListener("beforeprint", () => {
    view.zoom = 1;
    pick(undefined);
    draw(1);
  });
}

function listenToCameras() {
  for (const mark of map.querySelectorAll(".mark [data-camera]")) mark.setAttribute("tabindex", "-1");
  document.addEventListener("pointermove", (event) => {
    const camera = event.pointerType === "touch" ? undefined : cameraOf(event.target);
    if (camera === wanted.pointedAt) return;
    wanted.pointedAt = camera;
    light();
  }, { capture: true });
  document.addEventListener("focusin", ({ target }) => {
    wanted.focused = target instanceof Element && target.matches(":focus-visible") ? cameraOf(target) : undefined;
    light();
    if (wanted.focused) reveal(wanted.focused);
  });
  document.addEventListener("focusout", () => {
    wanted.focused = undefined;
    light();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") pick(undefined);
  });
  document.addEventListener("change", light);
  map.addEventListener("keydown", (event) => {
    if (event.key === "Tab") tab(event);
    if ((event.key !== "Enter" && event.key !== " ") || !cameraOf(event.target)) return;
    event.preventDefault();
    pick(cameraOf(event.target));
  });
  map.addEventListener("click", (event) => {
    const isDrag = Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > MOST_SLIP;
    if (cameraOf(event.target) && !isDrag && event.detail < 2) pick(cameraOf(event.target));
  });
  showAll.addEventListener("click", () => pick(undefined));
  for (const button of badges) {
    button.addEventListener("click", () => {
      wanted.picked = undefined;
      pick(cameraOf(button));
      if (wanted.picked) reveal(wanted.picked);
      find("figure", HTMLElement).scrollIntoView({ block: "nearest" });
    });
  }
}

find(".tools", HTMLElement).hidden = false;
listenToMap();
listenToCameras();
light();
draw();
