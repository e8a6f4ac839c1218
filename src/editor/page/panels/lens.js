// The view through the lens of the selected camera, and the sliders that turn, tilt and zoom it.

/** @import {Stand} from "../core/types.js" */
import { h } from "../core/dom.js";
import { get } from "../core/edits.js";
import { commit, plan, shownPlan, shownProposal, state, update } from "../core/state.js";
import { rounded } from "../core/words.js";
import { toPixel, view } from "../stage/viewport.js";
import { setHead } from "../tools/camera.js";
import { segments } from "./parts.js";

/** In pixels: how much of a top corner of the floor the card takes. */
const CORNER = [380, 340];

let isAtLeft = false;

/** @param {number} index @param {Stand} stand @param {number} head */
function sliders(index, { heads, zoom }, head) {
  const camera = shownPlan()?.camera?.[index];
  const stated = camera?.head?.[head] ?? camera;
  /** @param {string} label @param {"heading" | "tilt" | "fov"} key @param {number[]} ends */
  const slider = (label, key, [min, max]) => {
    const value = rounded(get(stated, [key]) ?? heads[head][key], 1);
    const changed = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      setHead(plan(), index, head, { [key]: target.valueAsNumber });
    const input = h("input", {
      type: "range",
      min,
      max,
      step: Number.isInteger(min) && Number.isInteger(max) ? 1 : 0.1,
      value: String(value),
      // Closer is to the right.
      dir: key === "fov" && "rtl",
      "aria-label": label,
      oninput: (/** @type {any} */ event) => update({ trial: changed(event) }),
      onchange: (/** @type {any} */ event) => commit(changed(event)),
      // A slider that is let go where it began has not changed.
      onpointerup: () => setTimeout(() => state.trial && update({ trial: null })),
    });
    return h("div.slider", { key }, h("span.faint", {}, label), input, h("span", {}, `${value}°`));
  };
  return [
    slider("Turn", "heading", [0, 359]),
    heads[head].tilt !== null && slider("Tilt", "tilt", [-30, 90]),
    zoom && slider("Zoom", "fov", zoom),
  ];
}

export function lensCard() {
  const { sight, selection, importing, trial } = state;
  const index = shownProposal() ? state.pointed : selection?.type === "camera" ? selection.index : null;
  const [focus, stand] = [sight?.focus, sight?.cameras[index ?? -1]];
  if (index === null || importing || !stand || focus?.camera !== index || !focus.lens) return null;
  const [x, y] = toPixel(stand.at);
  // It keeps out of its camera's way, and stays put during a drag.
  if (!trial && y < CORNER[1]) isAtLeft = x > view.width - CORNER[0] || (isAtLeft && x > CORNER[0]);
  const head = Math.min(state.head, stand.heads.length - 1);
  const heads = stand.heads.map((_, own) => /** @type {[number, string]} */ ([own, String(own + 1)]));
  return h(
    "section.card",
    { class: isAtLeft && "left", "aria-label": "Through the lens" },
    h("b.cut", {}, stand.title),
    h("img", { src: `data:image/svg+xml,${encodeURIComponent(focus.lens)}`, alt: "What the camera sees" }),
    heads.length > 1 && segments("Head", heads, head, (chosen) => update({ head: chosen })),
    !shownProposal() && sliders(index, stand, head),
  );
}
