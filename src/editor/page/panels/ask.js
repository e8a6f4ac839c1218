// The last step: the question, and the buttons that start, stop and end a search.

/** @import {Slot} from "./fields.js" */
import { accept, ask, bringBack, objection, stop } from "../core/asking.js";
import { h } from "../core/dom.js";
import { hasPrices, isBuilding, set, zonesOf } from "../core/edits.js";
import { itemsOf } from "../core/items.js";
import { isOutdated, openProposal, plan, state, update } from "../core/state.js";
import { takeTool } from "../tools/index.js";
import { answer } from "./answer.js";
import { LENGTH, WHOLE, choice, field, fields, number, tick, within } from "./fields.js";
import { MOUNTS, mounts } from "./models.js";
import { button, faint, note, section, segments } from "./parts.js";
import { goTo, steps } from "./side.js";

/** Each question's label, what it does, and the words of its button. @type {Record<string, string[]>} */
const QUESTIONS = {
  place: ["Place", "Choose the cameras to buy, and where they go.", "Find the best cameras"],
  aim: ["Aim", "Turn the cameras that are there, so that they see the most.", "Find the best headings"],
  guard: ["Guard", "Add the least that sees every walk between two places.", "Guard the way"],
  sneak: ["Sneak", "Find the route that the cameras see least of.", "Find the route"],
  escape: ["Escape", "Find the fewest doors that let the people out.", "Find the doors"],
};

/** @param {string} key @returns {Slot} */
const inQuestion = (key) => ({
  name: `question/${key}`,
  value: state.question[key],
  apply(value) {
    // Another question has other fields, and a typo in one that is gone must not hold it up.
    const isKept = (/** @type {[string, unknown]} */ [name]) =>
      !["ask", "goal"].includes(key) || !name.startsWith("question/");
    update({
      question: set(state.question, [key], value),
      typos: Object.fromEntries(Object.entries(state.typos).filter(isKept)),
    });
  },
});

function goal() {
  const isPriced = hasPrices(plan());
  const goals = choice(
    "Goal",
    inQuestion("goal"),
    [
      ["coverage", isPriced ? "The cheapest for a coverage" : "The fewest for a coverage"],
      ["cameras", "The best for a count"],
      ["budget", "The best for a budget"],
    ],
    { whole: true },
  );
  /** @type {Record<string, () => import("../core/dom.js").View>} */
  const amounts = {
    coverage: () => field("Coverage", inQuestion("coverage"), within(number("%"), 0, 100)),
    cameras: () => field("Cameras to add", inQuestion("cameras"), WHOLE),
    budget: () => field("Budget", inQuestion("budget"), within(number(plan().currency), 0, 1e9)),
  };
  return [goals, amounts[state.question.goal]()];
}

/** @param {string} label @param {"from" | "to"} key @param {string} absent */
function end(label, key, absent) {
  const slot = inQuestion(key);
  const names = new Set(itemsOf(plan(), ["zone"]).flatMap(({ item }) => item.name ?? []));
  /** @type {[string, {name?: string}][]} */
  const zones = isBuilding(plan()) ? [...names].map((name) => [name, { name }]) : zonesOf(plan());
  /** @type {[any, string][]} */
  const picked = slot.value?.point ? [[slot.value, "The spot that you picked"]] : [];
  const named = zones.map(([symbol, { name }]) => /** @type {[any, string]} */ ([`zone:${symbol}`, name ?? symbol]));
  const apply = (/** @type {any} */ value) =>
    value === "pick" ? takeTool("end", { picking: key }) : slot.apply(value);
  const shown = { ...slot, apply, value: state.picking === key ? "pick" : slot.value };
  /** @type {[any, string][]} */
  const outside = absent === "Outside" ? [] : [["outside", "Outside"]];
  return choice(label, shown, [[undefined, absent], ...outside, ["pick", "Pick on the floor…"], ...picked, ...named]);
}

function form() {
  const kind = state.question.ask;
  const body = field("Width of the walker", inQuestion("body"), LENGTH, {
    absent: isBuilding(plan()) || plan().shape?.length ? 0.5 : "one cell",
  });
  const seconds = field("Time limit", inQuestion("seconds"), within(number("s"), 0.1, 86_400), { absent: 30 });
  const has = (/** @type {string} */ wanted) => plan().camera?.some(({ status = "existing" }) => status === wanted);
  const afresh = has("existing") && tick("Replace the cameras that are there", inQuestion("afresh"));
  const keep = has("proposed") && tick("Keep the proposed cameras, and add to them", inQuestion("keep"));
  const where = choice("Cameras go on", mounts(), MOUNTS, { whole: true });
  if (kind === "place") return [...goal(), seconds, where, afresh, keep];
  if (kind === "escape") return [tick("Clear every room, wherever the people are", inQuestion("everyone")), seconds];
  if (kind === "sneak") return [end("From", "from", "The plan's people"), end("To", "to", "Outside"), body];
  const depth = choice("Seen by", inQuestion("depth"), [
    [1, "One camera"],
    [2, "Two cameras"],
    [3, "Three cameras"],
  ]);
  return kind === "guard"
    ? [end("From", "from", "Outside"), end("To", "to", "Choose…"), depth, body, seconds, afresh, keep]
    : [seconds];
}

/** The commonest cures for a layout that cannot be had. */
function cures() {
  const { job } = state;
  if (!job?.answer || job.proposal || job.question.ask !== "place" || isOutdated()) return null;
  const allow = () => {
    mounts().apply("ceiling");
    ask();
  };
  const eyes = plan().defaults?.target_height ?? 1.6;
  const tall = itemsOf(plan(), ["obstacle"]).filter(({ item }) => (item.height ?? Infinity) > eyes);
  const select = () => update({ step: "floor", selection: { type: "items", refs: tall.map(({ ref }) => ref) } });
  const offered = [
    !mounts().value && [faint("Only walls and poles were tried."), button("Ask again with the ceiling too", allow)],
    tall.length > 0 && [
      faint("Furniture that is higher than a face hides it, and a drawing does not say how high it is."),
      button("Check the tall furniture", select),
    ],
  ];
  return offered.some(Boolean) && section("What may help", null, offered);
}

export function askStep() {
  const kind = state.question.ask;
  const choices = Object.entries(QUESTIONS).map(([id, [label]]) => /** @type {[string, string]} */ ([id, label]));
  const question = h(
    "section",
    { "aria-label": "Question" },
    segments("Question", choices, kind, inQuestion("ask").apply),
    faint(QUESTIONS[kind][1]),
    fields(...form()),
  );
  return [
    question,
    state.job ? answer(state.job) : state.refusal && section("No answer", null, note(state.refusal, "poor")),
    cures(),
    state.discarded && section("The proposal is discarded", button("Bring it back", bringBack, { class: "small" })),
  ];
}

export function askActions() {
  const { job, question } = state;
  if (job?.running) return [button("Stop, and keep the best", stop, { class: "primary" })];
  const isCurrent = job && !isOutdated() && JSON.stringify(job.question) === JSON.stringify(question);
  const isOpen = openProposal();
  if (isOpen && isCurrent) return [button("Accept the proposal", accept, { class: "primary" })];
  const again = button(isCurrent ? "Ask again" : QUESTIONS[question.ask][2], ask, {
    class: isCurrent ? "" : "primary",
    unless: objection(),
  });
  if (!isCurrent) return [isOpen && button("Accept", accept), again];
  const isQuoted = job.proposal && steps().some(({ id }) => id === "quote");
  return [again, isQuoted && button("Next: the quote", () => goTo("quote"), { class: "primary" })];
}
