// The header, and what is said over the whole page.

/** @import {Sight} from "../core/types.js" */
import { complain } from "../core/api.js";
import { DOWNLOADS, download, goHome, isOfAnswer, save } from "../core/documents.js";
import { byId, h } from "../core/dom.js";
import { canTravel, redo, undo } from "../core/history.js";
import { isContest, isDirty, isPriceStale, plan, shownProposal, state, update } from "../core/state.js";
import { isKeeping } from "../core/sync.js";
import { CONTROL } from "../keys.js";
import { aside, button, faint, icon, iconButton, item, said } from "./parts.js";
import { goTo, steps } from "./side.js";

/** @param {() => void} [chosen] */
export function downloadList(chosen) {
  const entry = (/** @type {[string, string[]]} */ [kind, [label, type]]) =>
    item(null, label, aside(type), () => {
      chosen?.();
      download(kind);
    });
  const offered = Object.entries(DOWNLOADS).filter(([kind]) => state.building || kind !== "dxf");
  return h("div.list", {}, offered.map(entry));
}

function downloads() {
  const subject = faint(isOfAnswer() ? "Of the last answer:" : "Of the plan as it stands:");
  const list = downloadList(() => byId("downloads").hidePopover());
  return h("div.card", { id: "downloads", popover: "auto" }, subject, list);
}

/** What the design that is shown costs, and whether all is well with it. @param {Sight} sight */
function price({ design }) {
  const title = shownProposal() && shownProposal() !== plan() ? "The proposal" : "The design as it stands";
  const [sum, health] = isPriceStale()
    ? ["No total", { text: "a value is wrong", mood: /** @type {const} */ ("poor") }]
    : [design.price, design.health];
  const words = [h("b", { id: "price" }, sum), h("span", { id: "health" }, said(health))];
  return button(words, () => goTo("quote"), { class: "quiet price", title });
}

export function header() {
  const { work, importing, sight, step } = state;
  const unless = importing && "Finish bringing the drawing in first.";
  const tab = (/** @type {{id: string, label: string}} */ { id, label }, /** @type {number} */ index) =>
    button([h("span.number", { "aria-hidden": "true" }, index + 1), label], () => goTo(id), {
      "aria-current": id === step && "step",
    });
  const home = { class: "quiet icon", "aria-label": "Open another", title: "Open another" };
  return [
    h(
      "div",
      {},
      button(h("img", { src: "icon.svg", alt: "" }), () => goHome().catch(complain), home),
      h("h1.cut", {}, importing?.file ?? work?.name),
      h("span.faint.roomy", { id: "saved" }, importing ? "" : isDirty() ? "Unsaved" : work?.stamp && "Saved"),
    ),
    h("nav", { "aria-label": "Steps" }, steps().map(tab)),
    h(
      "div",
      {},
      !importing && !isContest() && sight && price(sight),
      iconButton("undo", "Undo", undo, {
        title: `Undo (${CONTROL} Z)`,
        unless: !canTravel("past") && "There is nothing to undo.",
      }),
      iconButton("redo", "Redo", redo, {
        title: `Redo (${CONTROL} Shift Z)`,
        unless: !canTravel("future") && "There is nothing to redo.",
      }),
      button([icon("download"), h("span.roomy", {}, "Download")], () => {}, {
        "aria-label": "Download",
        popovertarget: !unless && "downloads",
        unless,
      }),
      downloads(),
      button("Save", () => save(), { title: `Save (${CONTROL} S)`, unless }),
    ),
  ];
}

export function notices() {
  const { notice, waiting, isOffline, isDraftLost } = state;
  const act = () => {
    update({ notice: null });
    notice?.action?.[1]();
  };
  const kept = isDraftLost ? "Your last changes did not reach the draft" : "Your work up to then is kept";
  const stopped = `The editor has stopped. ${kept}, and nothing that you do here now will be. Run floorsight edit again in the same folder.`;
  return [
    notice &&
      h(
        "div.row",
        { class: notice.bad && "bad" },
        h("span", {}, notice.text),
        notice.action && button(notice.action[0], act, { class: "small" }),
      ),
    waiting && h("div.waiting", {}, waiting),
    isDraftLost &&
      !isOffline &&
      !isKeeping() &&
      isDirty() &&
      h("div.bad", { role: "alert" }, "No draft could be written, so your changes last only if you save them."),
    isOffline && h("div.bad", { role: "alert" }, stopped),
  ];
}
