// A contest's answer, and the tables of its method to step through on the floor.

import { openCase } from "../core/documents.js";
import { h } from "../core/dom.js";
import { state, update } from "../core/state.js";
import { count } from "../core/words.js";
import { showText } from "./dialogs.js";
import { choice } from "./fields.js";
import { aside, button, faint, item, section } from "./parts.js";

export function learnStep() {
  const { lesson, board, work } = state;
  if (!lesson || !work) return [];
  const isCameras = work.format === "cctv";
  const cases = Array.from(
    { length: work.stamp && !work.input ? 0 : work.cases },
    (_, index) => /** @type {[number, string]} */ ([index + 1, `Case ${index + 1}`]),
  );
  const rows = lesson.boards.map(({ title }, index) =>
    item(null, title, null, () => update({ board: index }), { "aria-current": index === board }),
  );
  return [
    section(
      isCameras ? "BOJ 15683: the fewest blind cells" : "BOJ 9376: the fewest doors",
      null,
      cases.length > 1 &&
        choice(
          `Of ${count(cases.length, "case")}`,
          { name: "case", value: work.reading.case ?? 1, apply: openCase },
          cases,
        ),
      h(
        "div.row",
        { style: "align-items: baseline" },
        h("span.figure", { id: "output" }, lesson.answer),
        aside("is the output"),
      ),
      faint(`Paint cells${isCameras ? " or add cameras" : ""}, and it is solved again.`),
    ),
    section(
      "How it is found",
      lesson.text && button("Read it all", () => showText("How it is found", lesson.text), { class: "small" }),
      h("p", { id: "lesson", style: "min-height: 4.2em" }, lesson.boards[board]?.text),
      h("div.list", {}, rows),
    ),
  ];
}
