// A search as it runs, and its answer beside what is there today.

/** @import {Job, Sight, Table, Zone} from "../core/types.js" */
import { cameraName, discard } from "../core/asking.js";
import { h } from "../core/dom.js";
import { hasPrices } from "../core/edits.js";
import { isOutdated, openProposal, state, update } from "../core/state.js";
import { count, length, money, percent, sentence } from "../core/words.js";
import { taskView, verdict } from "./cameras.js";
import { aside, button, faint, meter, note, section, segments, table } from "./parts.js";

/** @type {Record<string, [string, string]>} */
const STATUSES = {
  optimal: ["Proven best", "good"],
  feasible: ["Best found", ""],
  infeasible: ["Impossible", "poor"],
  unknown: ["None found", "poor"],
};

/** A long table is cut here. */
const MOST_ROWS = 50;

/**
 * The words for a value of the job's search, and for its bound.
 * @param {Job} job
 * @returns {[(value: number) => string, string]}
 */
function measure({ question: { ask, goal }, basis, today }) {
  if (ask === "escape") return [(cost) => `door cost ${cost}`, "No answer is below"];
  if (ask === "guard" || (ask === "place" && goal === "coverage")) {
    return [
      (value) => (hasPrices(basis) ? money(value / 100, basis.currency) : count(value, "camera")),
      "No layout can do with less than",
    ];
  }
  return [(blind) => `${percent(100 - (100 * blind) / (today?.floor.weight || 1))} seen`, "None can do better than"];
}

/** @param {Job} job */
function progress(job) {
  const { value, bound, started } = job;
  const [words, limit] = measure(job);
  return section(
    "Searching",
    aside(`${Math.floor((Date.now() - started) / 1000)} s`),
    h("p.figure", { id: "best" }, value === null ? "…" : words(value)),
    meter(value ? (100 * (bound ?? 0)) / value : 0, "plain"),
    h(
      "p.faint",
      { id: "bound" },
      value === null ? "Looking for a first answer." : `The best so far. ${limit} ${words(bound ?? 0)}.`,
    ),
  );
}

/** @param {Job} job @param {Table} found */
function comparison({ today, after, basis }, { cameras, price, currency }) {
  const demands = (/** @type {Sight | null} */ sight) => sight?.zones.filter((zone) => zone.must) ?? [];
  const [before, then] = [demands(today), demands(after)];
  // On a grid, a door is listed only while it is unseen.
  const met = (/** @type {Zone} */ zone) => ({ ...zone, is_met: true, percent: 100 });
  return table(
    ["", "Today", "Proposal"],
    [
      [
        "Cameras",
        String(basis.camera?.filter(({ status }) => status !== "remove").length ?? 0),
        String(cameras.length),
      ],
      ...(price ? [["To pay", today?.price ? money(today.price, currency) : "", money(price, currency)]] : []),
      ["Floor seen", today && percent(today.floor.percent), after && percent(after.floor.percent)],
      ...before
        .slice(0, MOST_ROWS)
        .map((zone, index) => [zone.name, verdict(zone), after && verdict(then[index] ?? met(zone))]),
    ],
  );
}

/** @param {Table} found */
function bill({ bill: lines, price, currency }) {
  const rows = /** @type {Table[]} */ (lines ?? []).map((line) => [
    line.model,
    String(line.count),
    money(line.total, ""),
  ]);
  return rows.length > 0 && table(["To buy", "Count", currency ?? "Price"], [...rows, ["Total", "", money(price, "")]]);
}

/** @param {Table} whole */
function routes(whole) {
  /** @type {Table[]} */
  const found = whole.entrances ?? whole.routes ?? [];
  const size = state.grid?.cell_size ?? 1;
  const seen = (/** @type {Table} */ { watched, watched_length: metres, sightings }) => {
    if (!watched) return watched === undefined ? "" : "never";
    const cameras = new Set(/** @type {Table[]} */ (sightings).map(({ camera }) => cameraName(whole, camera)));
    return h("span.poor", {}, `${length(metres ?? watched * size)} by ${[...cameras].join(", ")}`);
  };
  const rows = found
    .slice(0, MOST_ROWS)
    .map((route, index) =>
      route.path
        ? [`Route\u00a0${index + 1}`, length(route.length ?? route.steps * size), seen(route)]
        : [`Route\u00a0${index + 1}`, h("span.poor", {}, "no way"), ""],
    );
  return [
    rows.length > 0 && table(["", "Length", "watched" in found[0] ? "Seen" : ""], rows),
    found.length > MOST_ROWS && faint(`And ${found.length - MOST_ROWS} more, on the floor.`),
  ];
}

/** @param {Table} whole */
function masks(whole) {
  /** @type {Table[]} */
  const found = whole.masks;
  const listed = found
    .slice(0, MOST_ROWS)
    .map(({ camera, zones }) => `${cameraName(whole, camera)} (${zones.join(", ")})`);
  return (
    found.length > 0 &&
    note(
      `${count(found.length, "camera")} must be masked, for a view into a private zone at least when doors are open: ${listed.join(", ")}.`,
    )
  );
}

/** @param {Job} job */
export function answer(job) {
  const { answer: found, finding, proof, proposal, warnings } = job;
  if (!found) return progress(job);
  const [status, mood] = isOutdated()
    ? ["Out of date", "poor"]
    : (STATUSES[job.isFailed && found.status === "optimal" ? "" : found.status] ?? []);
  const isOpen = openProposal();
  return section(
    "Answer",
    // Discard is not among the buttons below, where it would come under a pointer that is on its way to Stop.
    [status && h("span.badge", { class: mood }, status), isOpen && button("Discard", discard, { class: "small" })],
    isOutdated() && note("The plan has changed since this was asked. Ask again, or undo the change."),
    h("p", { id: "finding" }, h("b", {}, sentence(finding))),
    faint(proof && sentence(proof)),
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
        : comparison(job, found)),
    isOpen &&
      job.marks?.if_fails.some((walk) => walk.length > 0) &&
      faint("Point at a camera to see the walk that opens if it fails."),
    proposal && bill(found),
    proposal &&
      !isOutdated() &&
      (job.after ?? job.today)?.zones.slice(0, MOST_ROWS).map((zone) => taskView(zone, proposal, `${zone.name}: `)),
    found.sealed_rooms &&
      note(`That leaves ${count(found.sealed_rooms.length, "room")} with no way out, as listed under Floor.`),
    routes(found),
    proposal && masks(found),
    warnings.map((warning) => note(sentence(warning))),
  );
}
