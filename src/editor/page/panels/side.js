// The side of the window: the step at hand, what is selected, and the way on.

/** @import {Child} from "../core/dom.js" */
import { h } from "../core/dom.js";
import { isContest, state, update } from "../core/state.js";
import { takeTool } from "../tools/index.js";
import { askActions, askStep } from "./ask.js";
import { camerasStep } from "./cameras.js";
import { floorStep } from "./floor.js";
import { importActions, importStep } from "./import.js";
import { inspector } from "./inspector.js";
import { learnStep } from "./learn.js";
import { modelsStep } from "./models.js";
import { needsStep } from "./needs.js";
import { button } from "./parts.js";
import { quoteActions, quoteStep } from "./quote.js";

/** @typedef {{id: string, label: string, content: () => Child, next?: string, actions?: () => Child}} Step */

/** @type {Step[]} */
const STEPS = [
  { id: "floor", label: "Floor", content: floorStep, next: "Next: say what is needed" },
  { id: "needs", label: "Needs", content: needsStep, next: "Next: models and prices" },
  { id: "models", label: "Models", content: modelsStep, next: "Next: cameras" },
  { id: "cameras", label: "Cameras", content: camerasStep, next: "Next: ask for the best" },
  { id: "ask", label: "Ask", content: askStep, actions: askActions },
  { id: "quote", label: "Quote", content: quoteStep, actions: quoteActions },
];

/** @type {Step[]} */
const LEARNING = [{ id: "learn", label: "Learn", content: learnStep }, ...STEPS.filter(({ id }) => id === "ask")];

export const steps = () => (state.importing ? [] : isContest() ? LEARNING : STEPS);

/** @param {string} step */
export function goTo(step) {
  takeTool("select");
  update({ step, selection: null, notice: null });
}

export function side() {
  if (state.importing)
    return [
      h("div.step", { key: "import" }, importStep(state.importing)),
      null,
      h("footer", {}, importActions(state.importing)),
    ];
  const index = Math.max(
    steps().findIndex(({ id }) => id === state.step),
    0,
  );
  const { id, content, next, actions: own } = steps()[index];
  const actions = own ? own() : next && button(next, () => goTo(steps()[index + 1].id), { class: "primary" });
  return [h("div.step", { key: id }, content()), inspector(), actions && h("footer", {}, actions)];
}
