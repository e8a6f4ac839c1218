// The last step: the itemised quote of the design, who it is for, and the files to hand over.

/** @import {Design} from "../core/types.js" */
import { accept } from "../core/asking.js";
import { download, pickFiles } from "../core/documents.js";
import { h } from "../core/dom.js";
import { freshName, hasPrices, isBuilding, set } from "../core/edits.js";
import { commit, isPriceStale, openProposal, plan, setWork, state, update } from "../core/state.js";
import { sentence } from "../core/words.js";
import { takeTool } from "../tools/index.js";
import { faults } from "./cameras.js";
import { TEXT, field, fields, inPlan, number, perLength, tick } from "./fields.js";
import { downloadList } from "./frame.js";
import { aside, button, faint, figures, iconButton, note, section, small } from "./parts.js";
import { goTo } from "./side.js";

/** @param {string} key */
const at = (key) => inPlan("quote", key);

/** What must come first, if anything. */
function lack() {
  if (openProposal()) return note("A proposal is waiting, and is not in this quote.", "", small("Accept it", accept));
  if (!hasPrices(plan()))
    return note(
      "No model has a price yet.",
      "",
      small("Add a price list", () => goTo("models")),
    );
  const isBought = plan().camera?.some(({ status }) => status === "proposed");
  return (
    !isBought &&
    note(
      "No camera is to be bought yet.",
      "",
      small("Ask for the best", () => goTo("ask")),
    )
  );
}

/** @param {Design} design */
function cables({ hubs, wiring }) {
  const days = field("Days of recording", at("days"), number(), { absent: 30 });
  const price = field("Price of cable", at("cable_price"), perLength(""), { absent: "none" });
  return section(
    "Cables and recorder",
    small("Add a hub", () => takeTool("hub")),
    figures(hubs) || faint("Put a hub where the switch or the recorder goes. The cables are then measured."),
    wiring && faint(wiring),
    hubs && at("cable_price").value === undefined && note("The cable is not in the quote until it has a price."),
    fields(price, days),
  );
}

function items() {
  const all = plan().item ?? [];
  const add = () => {
    commit({
      ...plan(),
      item: [
        ...all,
        {
          name: freshName(
            "Item",
            all.map(({ name }) => name),
          ),
          price: 0,
        },
      ],
    });
    requestAnimationFrame(() =>
      /** @type {HTMLInputElement | null} */ (document.querySelector(".line:last-of-type input"))?.select(),
    );
  };
  const row = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const needed = (/** @type {string} */ key) => {
      const slot = inPlan("item", index, key);
      const apply = (/** @type {unknown} */ value) => {
        if (value === undefined) throw new RangeError(`A line needs a ${key}.`);
        slot.apply(value);
      };
      return { ...slot, apply };
    };
    return h(
      "div.line",
      {},
      field("Item", needed("name"), TEXT),
      field("Count", inPlan("item", index, "count"), number(), { absent: 1 }),
      field("Each", needed("price"), number()),
      iconButton("remove", "Delete this line", () => commit(set(plan(), ["item", index], undefined), { typos: {} })),
    );
  };
  return section(
    "Other lines",
    small("Add a line", add),
    all.length === 0 && faint("The recorder, labour or travel. A price below 0 is a discount."),
    all.map(row),
  );
}

function letterhead() {
  const logo = at("logo");
  return section(
    "Who it is for",
    null,
    fields(
      field("Client", at("client"), TEXT, { whole: true, rows: 2, absent: "name and address" }),
      field("Number of the quote", at("number"), TEXT),
      field("Date", at("date"), TEXT),
      field("Currency", inPlan("currency"), TEXT, { absent: "such as EUR" }),
      field("Your company", at("company"), TEXT, { whole: true, rows: 2, absent: "name and address" }),
      field("Terms", at("terms"), TEXT, { whole: true, rows: 2, absent: "such as: valid for 30 days" }),
    ),
    h(
      "div.row",
      {},
      small("Logo…", () => pickFiles(".png,.jpg,.jpeg", logo.apply)),
      h("span.grow.cut.faint", {}, logo.value ?? "none"),
      logo.value && iconButton("remove", "Take the logo off", () => logo.apply(undefined)),
    ),
  );
}

function changes() {
  const { comparison, listsChanges } = state;
  const listing = { name: "changes", value: listsChanges, apply: (isOn = false) => update({ listsChanges: isOn }) };
  return (
    Boolean(comparison?.changes.length) &&
    section(
      "Changes to the saved design",
      small("Clear", () => setWork({ earlier: plan() }), { title: "List the changes from the design as it is now" }),
      h(
        "ul",
        { id: "changes" },
        comparison?.changes.map((text) => h("li", {}, sentence(text))),
      ),
      tick("List them in the downloads", listing),
    )
  );
}

export function quoteStep() {
  const { sight } = state;
  const margin = field("Margin", at("margin"), number("%"), {
    absent: 0,
    title: "Of the selling price. The client's files show neither it nor your costs",
  });
  return [
    section(
      "Quote",
      !isPriceStale() && sight?.design.proceeds && aside(sight.design.proceeds),
      lack(),
      sight && faults(sight),
      h("div.bill", { id: "bill", hidden: isPriceStale() }, figures(sight?.design.bill)),
      fields(margin, field("Tax", at("tax"), number("%"), { absent: 0 })),
    ),
    changes(),
    sight && isBuilding(plan()) && cables(sight.design),
    items(),
    letterhead(),
    section("Downloads", null, downloadList()),
  ];
}

export const quoteActions = () => button("Download the quote", () => download("client"), { class: "primary" });
