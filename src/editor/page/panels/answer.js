// A search as it runs, and its answer beside what is there today.

/** @import {Job, Sight} from "../core/types.js" */
import { discard } from "../core/asking.js";
import { h } from "../core/dom.js";
import { isOutdated, openProposal, state, update } from "../core/state.js";
import { sentence } from "../core/words.js";
import { aside, faint, figures, meter, note, said, section, segments, small, table } from "./parts.js";

/** A long table is cut here. */
const MOST_ROWS = 50;

/** @param {Job} job */
function searching({ progress, started }) {
  return section(
    "Searching",
    aside(`${Math.floor((Date.now() - started) / 1000)} s`),
    h("p.figure", { id: "best" }, progress?.best ?? "…"),
    meter(progress?.percent ?? 0, "plain"),
    h("p.faint", { id: "bound" }, progress?.bound ?? "Looking for a first answer."),
  );
}

/** @param {Sight | null} sight */
const demandsOf = (sight) => sight?.zones.filter((zone) => zone.is_demand) ?? [];

/** @param {Job} job */
function comparison({ today, after }) {
  const [before, then] = [demandsOf(today), demandsOf(after)];
  const facts = (today ?? after)?.facts.map(([label], row) => [label, today?.facts[row]?.[1], after?.facts[row]?.[1]]);
  const demands = before.map((zone, row) => [zone.name, said(zone.verdict), then[row] && said(then[row].verdict)]);
  const rest = demands.length - MOST_ROWS;
  return [
    table(["", "Today", "Proposal"], [...(facts ?? []), ...demands.slice(0, MOST_ROWS)]),
    rest > 0 && faint(`And ${rest} more, on the floor.`),
  ];
}

/** @param {Job} job */
export function answer(job) {
  const { answer: told, proposal } = job;
  if (!told) return searching(job);
  const badge = isOutdated() ? { text: "Out of date", mood: "poor" } : told.badge;
  const isOpen = openProposal();
  const tasks = proposal && !isOutdated() ? demandsOf(job.after ?? job.today).filter((zone) => zone.detail) : [];
  return section(
    "Answer",
    // Discard is not among the buttons below, where it would come under a pointer that is on its way to Stop.
    [badge && h("span.badge", { class: badge.mood }, badge.text), isOpen && small("Discard", discard)],
    isOutdated() && note("The plan has changed since this was asked. Ask again, or undo the change."),
    h("p", { id: "finding" }, h("b", {}, sentence(told.finding))),
    faint(told.proof && sentence(told.proof)),
    isOpen &&
      segments(
        "Show",
        [
          [false, "Show today"],
          [true, "Show the proposal"],
        ],
        state.showsProposal,
        (showsProposal) => update({ showsProposal, selection: null }),
      ),
    proposal &&
      (proposal === job.basis
        ? note("The plan is already this good: nothing needs to change.", "good")
        : comparison(job)),
    isOpen &&
      told.marks.if_fails.some((walk) => walk.length > 0) &&
      faint("Point at a camera to see the walk that opens if it fails."),
    told.tables.map(figures),
    tasks.slice(0, MOST_ROWS).map((zone) => faint(`${zone.name}: ${zone.detail}`)),
    told.notes.map(({ text, mood }) => note(sentence(text), mood)),
  );
}
