// The first screen: every way to begin.

/** @import {Home} from "../core/types.js" */
import {
  keepReaders,
  openBlank,
  openExample,
  openFile,
  openText,
  pickFiles,
  removeFile,
  rescue,
  resume,
} from "../core/documents.js";
import { h } from "../core/dom.js";
import { state } from "../core/state.js";
import { count } from "../core/words.js";
import { askInput } from "./dialogs.js";
import { aside, button, faint, iconButton, item } from "./parts.js";

const EXAMPLES = [
  ["pharmacy.dxf", "A pharmacy", "an architect's drawing"],
  ["shop.toml", "A shop", "models and prices"],
  ["office.toml", "An office", "cameras, zones and people"],
  ["level.toml", "A game level", "sneak past the cameras"],
  ["cctv.txt", "BOJ 15683", "aim the cameras"],
  ["jailbreak.txt", "BOJ 9376", "open the fewest doors"],
];

/** @param {number} seconds */
function ago(seconds) {
  const [size, noun] =
    /** @type {[number, string][]} */ ([
      [86_400, "day"],
      [3600, "hour"],
      [60, "minute"],
    ]).find(([least]) => seconds >= least) ?? [];
  return size && noun ? `${count(Math.floor(seconds / size), noun)} ago` : "just now";
}

/** Text that cannot be read comes back to be mended. @param {string} [old] */
async function paste(old = "") {
  const text = await askInput(old, old ? state.notice?.text : undefined);
  if (text) await openText(text);
  if (text && !state.work) await paste(text);
}

/** @param {string} title @param {import("../core/dom.js").View[]} items @param {string} [about] */
const shelf = (title, items, about) =>
  items.length > 0 &&
  h("section.card", { "aria-label": title }, h("h2", { title: about }, title), h("div.list", {}, items));

/** @param {Home} start */
export function home({ folder, files, drafts, browser }) {
  const listed = (/** @type {string} */ name) => {
    const entry = item(null, name, null, () => openFile(name));
    const remove = iconButton("remove", `Remove ${name}`, () => removeFile(name));
    return browser ? h("div.row", {}, entry, remove) : entry;
  };
  const tagline = faint("From a floor's drawing to the cheapest cameras that cover it, with a proof.");
  return h(
    "div",
    {},
    h("div.row", {}, h("img", { src: "icon.svg", alt: "" }), h("div", {}, h("h1", {}, "floorsight"), tagline)),
    h(
      "div.drop",
      {},
      h("h2", {}, "Drop a drawing or a plan here"),
      faint(
        "DWG, DXF, IFC, PDF, SVG or a photograph; a saved plan; a ROS map or a Tiled level with its files. Nothing leaves this computer.",
      ),
      h(
        "div.row.wrap",
        {},
        button("Open a file…", () => pickFiles(), { class: "primary" }),
        button("Draw from nothing", openBlank),
        button("Paste a contest input", () => paste()),
      ),
    ),
    shelf(
      "Unsaved work",
      drafts.map((draft) =>
        draft.fault
          ? item(null, "A draft that cannot be opened", aside(ago(draft.seconds)), () => rescue(draft))
          : item(null, draft.name ?? "Untitled", aside(ago(draft.seconds)), () => resume(draft.id)),
      ),
    ),
    h(
      "div.shelves",
      {},
      shelf(browser ? "Saved in this browser" : "In this folder", files.map(listed), folder),
      shelf(
        "Try an example",
        EXAMPLES.map(([name, title, about]) => item(null, title, aside(about), () => openExample(name))),
      ),
    ),
    browser?.lacksReaders &&
      h(
        "div.row",
        {},
        faint("This page now works with no network. To open more than plans, DXF and CSV there, fetch the readers."),
        button("Fetch the readers", keepReaders, { class: "small" }),
      ),
    browser && h("p", {}, h("a", { href: "licences.txt", target: "_blank" }, "Licences")),
  );
}
