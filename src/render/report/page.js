// Pan and zoom for each floor, and the view of the camera that is picked or pointed at. The page reads well without this.

/** @typedef {{x: number, y: number}} Point */

const ZOOM_STEP = 1.6;
/** Pixels that a cell of a grid, and a metre of a building, take at the closest zoom. */
const LARGEST_CELL = 80;
const LARGEST_METRE = 320;
/** With more cameras than this, the keyboard reaches them through the table alone. */
const MOST_TAB_STOPS = 50;
/** Pixels that the pointer may move within a click. */
const MOST_SLIP = 5;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
function find(parent, selector, kind) {
  const element = parent.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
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
 * @param {EventTarget | null} target
 * @returns {string | undefined} The number of the camera whose mark, row or card holds `target`.
 */
function cameraOf(target) {
  const owner = target instanceof Element ? target.closest("[data-camera]:not(path)") : null;
  return owner?.getAttribute("data-camera") ?? undefined;
}

const [cameraHint, zoomHint] = matchMedia("(hover: hover)").matches
  ? ["Point at a camera to see its view, and click to keep it.", "Ctrl and the wheel zoom; drag to pan."]
  : ["Tap a camera for its view.", "Zoom in for names."];

/** The figure of one floor. */
class Floor {
  view = { x: 0, y: 0, zoom: 1 };
  /** @type {Map<number, Point>} The pointers that are down on the map. */
  pointers = new Map();
  /** Where a pointer last went down on the map. */
  pressed = { x: 0, y: 0 };

  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    this.map = find(figure, ".map", SVGSVGElement);
    this.areas = find(this.map, ".areas", SVGGElement);
    this.readout = find(figure, ".readout", HTMLOutputElement);
    this.zoomIn = find(figure, ".zoom-in", HTMLButtonElement);
    this.zoomOut = find(figure, ".zoom-out", HTMLButtonElement);
    this.zoomReset = find(figure, ".zoom-reset", HTMLButtonElement);
    this.showAll = find(figure, ".show-all", HTMLButtonElement);
    this.hint = this.map.querySelector(".view") ? `${cameraHint} ${zoomHint}` : zoomHint;
    this.width = this.map.viewBox.baseVal.width;
    this.height = this.map.viewBox.baseVal.height;
    /** The map's own units in one floor unit, which is a cell or a millimetre. */
    this.scale = this.areas.transform.baseVal.getItem(0).matrix.a;
    /** Sizes of lines, which are drawn in floor units but are to keep their size on the screen. */
    this.sizes = ["stroke-width", "stroke-dasharray"].flatMap((name) =>
      [...this.areas.querySelectorAll(`[${name}]`)].map((element) => ({ element, name, size: Number(element.getAttribute(name)) })),
    );
    find(figure, ".tools", HTMLElement).hidden = false;
    this.listenToMap();
    this.listenToCameras();
    this.draw();
  }

  /** The map's own units that one pixel of the screen covers. */
  unitsPerPixel() {
    return this.width / this.view.zoom / this.map.getBoundingClientRect().width;
  }

  closestZoom() {
    const largest = this.map.dataset.grid ? LARGEST_CELL : LARGEST_METRE * Number(this.map.dataset.unit);
    return Math.max(4, (largest * this.unitsPerPixel() * this.view.zoom) / this.scale);
  }

  /** @param {number} [markScale] The size of marks and lines; by default, what is legible on this screen. */
  draw(markScale) {
    const { map, view, width, height } = this;
    view.x = clamp(view.x, 0, width - width / view.zoom);
    view.y = clamp(view.y, 0, height - height / view.zoom);
    map.setAttribute("viewBox", `${view.x} ${view.y} ${width / view.zoom} ${height / view.zoom}`);
    const units = this.unitsPerPixel();
    // On a small screen marks give way a little, so that they do not hide the floor.
    const scale = markScale ?? (units <= 1 ? units : clamp(0.75 * units, 1, 1.8));
    map.style.setProperty("--mark", String(scale));
    map.classList.toggle("cramped", scale > 1.15);
    map.classList.toggle("zoomed", view.zoom > 1);
    const lineScale = Math.min(scale, 1.3);
    for (const { element, name, size } of this.sizes) element.setAttribute(name, String(size * lineScale));
    for (const pattern of map.querySelectorAll("pattern")) {
      pattern.setAttribute("patternTransform", `scale(${lineScale / this.scale})`);
    }
    if (map.dataset.grid) this.holdTicks(scale);
    this.zoomIn.disabled = view.zoom >= this.closestZoom() * 0.999;
    this.zoomOut.disabled = this.zoomReset.disabled = view.zoom === 1;
  }

  /**
   * Keeps the row and column numbers at the edges of the window.
   * @param {number} scale
   */
  holdTicks(scale) {
    const { map, view } = this;
    /** @type {(edge: number, wanted: number) => number} */
    const shift = (edge, wanted) => (view.zoom > 1 ? Math.max(0, wanted - edge) : 0);
    const right = shift(find(map, ".row-ticks > path", SVGPathElement).getBBox().width, view.x + 38 * scale);
    const down = shift(find(map, ".col-ticks > path", SVGPathElement).getBBox().height, view.y + 22 * scale);
    find(map, ".row-ticks", SVGGElement).setAttribute("transform", `translate(${right} 0)`);
    find(map, ".col-ticks", SVGGElement).setAttribute("transform", `translate(0 ${down})`);
  }

  /**
   * @param {number} factor
   * @param {Point} [onScreen] The place that stays still; by default the middle.
   */
  zoomBy(factor, onScreen) {
    const { view } = this;
    const middle = { x: view.x + this.width / view.zoom / 2, y: view.y + this.height / view.zoom / 2 };
    const still = onScreen ? within(this.map, onScreen) : middle;
    const zoom = view.zoom * factor < 1.001 ? 1 : Math.min(view.zoom * factor, this.closestZoom());
    view.x = still.x - ((still.x - view.x) * view.zoom) / zoom;
    view.y = still.y - ((still.y - view.y) * view.zoom) / zoom;
    view.zoom = zoom;
    this.draw();
  }

  /**
   * @param {number} right Pixels.
   * @param {number} down Pixels.
   */
  panBy(right, down) {
    this.view.x += right * this.unitsPerPixel();
    this.view.y += down * this.unitsPerPixel();
    this.draw();
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const now = { x: event.clientX, y: event.clientY };
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.pointers.set(event.pointerId, now);
    if (other) {
      /** @type {(point: Point) => number} */
      const spread = (point) => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
      this.zoomBy(spread(now) / spread(last), other);
    } else if (this.view.zoom > 1) {
      this.panBy(last.x - now.x, last.y - now.y);
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      "+": () => this.zoomBy(ZOOM_STEP),
      "=": () => this.zoomBy(ZOOM_STEP),
      "-": () => this.zoomBy(1 / ZOOM_STEP),
      0: () => this.zoomBy(0),
      ArrowLeft: () => this.panBy(-60, 0),
      ArrowRight: () => this.panBy(60, 0),
      ArrowUp: () => this.panBy(0, -60),
      ArrowDown: () => this.panBy(0, 60),
    };
    const action = keys[event.key];
    const scrollsPage = event.key.startsWith("Arrow") && this.view.zoom === 1;
    if (!action || scrollsPage || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  /**
   * Reads off the place under the pointer. On a grid that is a cell, and the coordinates are of its middle.
   * @param {PointerEvent} event
   */
  showPlace(event) {
    if (cameraOf(event.target)) return;
    let { x, y } = within(this.areas, { x: event.clientX, y: event.clientY });
    const { grid, corner, unit, feet } = this.map.dataset;
    const parts = [];
    if (grid) {
      const [[rows, cols], row, col] = [grid.split(" ").map(Number), Math.floor(y), Math.floor(x)];
      if (row < 0 || col < 0 || row >= rows || col >= cols) return;
      parts.push(`Row ${row}, column ${col}`);
      [x, y] = [col + 0.5, row + 0.5];
    }
    if (corner) {
      const [left, top] = corner.split(" ").map(Number);
      /** @type {(metres: number) => string} */
      const length = (metres) => (feet === undefined ? `${metres.toFixed(2)} m` : `${(metres / 0.3048).toFixed(1)} ft`);
      parts.push(`x ${length(left + x * Number(unit))}, y ${length(top - y * Number(unit))}`);
    }
    this.readout.value = parts.join("; ");
  }

  /** @param {string} [camera] By default, every camera. */
  shownMarks(camera) {
    const marks = this.map.querySelectorAll(camera ? `.mark [data-camera="${camera}"]` : ".mark [data-camera]");
    return [...marks].filter((mark) => mark.getBoundingClientRect().width > 0);
  }

  /**
   * Brings a camera into the window, if it is on this floor and out of it.
   * @param {string} camera
   */
  reveal(camera) {
    const [mark, frame] = [this.shownMarks(camera)[0]?.getBoundingClientRect(), this.map.getBoundingClientRect()];
    if (!mark || (mark.left > frame.left && mark.right < frame.right && mark.top > frame.top && mark.bottom < frame.bottom)) return;
    this.panBy(mark.x - frame.x - frame.width / 2, mark.y - frame.y - frame.height / 2);
  }

  /**
   * Takes Tab from camera to camera. The browser would scroll the page to a mark that the zoom has put out of the window.
   * @param {KeyboardEvent} event
   */
  tab(event) {
    const stops = [this.map, ...this.shownMarks().sort((one, other) => Number(cameraOf(one)) - Number(cameraOf(other)))];
    const next = stops[stops.findIndex((stop) => stop === event.target) + (event.shiftKey ? -1 : 1)];
    if (stops.length > MOST_TAB_STOPS || !(next instanceof SVGElement)) return;
    event.preventDefault();
    next.focus({ preventScroll: true });
  }

  listenToMap() {
    const { map, pointers } = this;
    map.tabIndex = 0;
    map.addEventListener("keydown", (event) => this.press(event));
    map.addEventListener("pointerdown", (event) => {
      this.pressed = { x: event.clientX, y: event.clientY };
      pointers.set(event.pointerId, this.pressed);
    });
    map.addEventListener("pointermove", (event) => this.showPlace(event));
    map.addEventListener("dblclick", (event) => this.zoomBy(ZOOM_STEP, { x: event.clientX, y: event.clientY }));
    map.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoomBy(Math.exp(-clamp(event.deltaY, -40, 40) / 100), { x: event.clientX, y: event.clientY });
    }, { passive: false });
    addEventListener("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
    this.zoomIn.addEventListener("click", () => this.zoomBy(ZOOM_STEP));
    this.zoomOut.addEventListener("click", () => this.zoomBy(1 / ZOOM_STEP));
    this.zoomReset.addEventListener("click", () => this.zoomBy(0));
    addEventListener("resize", () => this.draw());
    addEventListener("afterprint", () => this.draw());
    addEventListener("beforeprint", () => {
      this.view.zoom = 1;
      this.draw(1);
    });
  }

  listenToCameras() {
    const { map } = this;
    for (const mark of map.querySelectorAll(".mark [data-camera]")) mark.setAttribute("tabindex", "-1");
    map.addEventListener("keydown", (event) => {
      if (event.key === "Tab") this.tab(event);
      if ((event.key !== "Enter" && event.key !== " ") || !cameraOf(event.target)) return;
      event.preventDefault();
      pick(cameraOf(event.target));
    });
    map.addEventListener("click", (event) => {
      const isDrag = Math.hypot(event.clientX - this.pressed.x, event.clientY - this.pressed.y) > MOST_SLIP;
      if (cameraOf(event.target) && !isDrag && event.detail < 2) pick(cameraOf(event.target));
    });
    this.showAll.addEventListener("click", () => pick(undefined));
  }
}

const floors = [...document.querySelectorAll("figure")].map((figure) => new Floor(figure));
const badges = document.querySelectorAll(":is(td, .cards) button");

/**
 * The cameras that ask to be shown. A pick lasts until it is let go, and the pointer does not override it: when the
 * page scrolls, another row comes under a pointer that has not moved.
 * @type {{focused?: string, picked?: string, pointedAt?: string}}
 */
const wanted = {};

/** @param {string} [camera] */
function floorOf(camera) {
  return floors.find((floor) => camera && floor.shownMarks(camera).length > 0);
}

/** Shows the view of the camera that is wanted most, or else all views. */
function light() {
  const camera = [wanted.focused, wanted.picked, wanted.pointedAt].find(floorOf);
  for (const element of document.querySelectorAll(".lit")) element.classList.remove("lit");
  for (const button of badges) button.setAttribute("aria-pressed", String(cameraOf(button) === wanted.picked));
  for (const floor of floors) {
    const mark = camera ? floor.shownMarks(camera).at(0) : undefined;
    floor.figure.classList.toggle("pointing", mark !== undefined);
    floor.showAll.hidden = wanted.picked === undefined;
    floor.readout.value = mark?.querySelector("title")?.textContent || floor.hint;
  }
  if (camera === undefined) return;
  for (const element of document.querySelectorAll(`[data-camera="${camera}"]`)) element.classList.add("lit");
}

/** @param {string | undefined} camera The one to pick, or to let go if it is picked. */
function pick(camera) {
  wanted.picked = wanted.picked === camera ? undefined : camera;
  wanted.focused = wanted.pointedAt = undefined;
  light();
}

document.addEventListener("pointermove", (event) => {
  const camera = event.pointerType === "touch" ? undefined : cameraOf(event.target);
  if (camera === wanted.pointedAt) return;
  wanted.pointedAt = camera;
  light();
}, { capture: true });
document.addEventListener("focusin", ({ target }) => {
  wanted.focused = target instanceof Element && target.matches(":focus-visible") ? cameraOf(target) : undefined;
  light();
  if (wanted.focused) floorOf(wanted.focused)?.reveal(wanted.focused);
});
document.addEventListener("focusout", () => {
  wanted.focused = undefined;
  light();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") pick(undefined);
});
document.addEventListener("change", light);
addEventListener("beforeprint", () => pick(undefined));
for (const button of badges) {
  button.addEventListener("click", () => {
    wanted.picked = undefined;
    pick(cameraOf(button));
    const floor = floorOf(wanted.picked);
    if (wanted.picked) floor?.reveal(wanted.picked);
    floor?.figure.scrollIntoView({ block: "nearest" });
  });
}
light();
