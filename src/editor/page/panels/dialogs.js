// The few questions that must be answered before anything else goes on.

/** @import {Child} from "../core/dom.js" */
import { byId, h, show } from "../core/dom.js";
import { isInFeet, setFeet } from "../core/state.js";
import { inUnits, length, parseLength, unit } from "../core/words.js";
import { faint } from "./parts.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/**
 * Gives the place of the button that was pressed, or -1.
 * @param {string} title
 * @param {Child[]} content
 * @param {string[]} buttons The first is the usual one. The last gives up.
 * @returns {Promise<number>}
 */
function pose(title, content, buttons) {
  const pressed = buttons.map((label, index) =>
    h(
      "button",
      {
        type: "submit",
        class: index === 0 && label !== "Cancel" && "primary",
        "data-place": index,
        formnovalidate: index > 0,
      },
      label,
    ),
  );
  return new Promise((resolve) => {
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      dialog.close();
      resolve(Number(event.submitter?.dataset.place));
    };
    dialog.oncancel = () => resolve(-1);
    show(dialog);
    show(dialog, h("form", { onsubmit }, h("h2", { id: "dialog-title" }, title), ...content, h("footer", {}, pressed)));
    dialog.showModal();
    dialog.querySelector("input")?.select();
  });
}

/** @param {string} title @param {string} text @param {string[]} choices The safest first. */
export const choose = (title, text, choices) => pose(title, [h("p", {}, text)], [...choices, "Cancel"]);

/** Gives the place of the choice, or -1. @param {string} title @param {string[]} choices */
export async function chooseFrom(title, choices) {
  const one = (/** @type {string} */ label, /** @type {number} */ index) =>
    h("button", { type: "submit", "data-place": index + 1 }, label);
  return Math.max((await pose(title, [choices.map(one)], ["Cancel"])) - 1, -1);
}

/**
 * @param {{title: string, label: string, help: string, action: string, tag?: string, value?: string}} about
 * @param {(text: string) => string} objection Empty if the text will do.
 */
async function askText({ title, label, help, action, tag = "input", value = "" }, objection = () => "") {
  let text = value;
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    target.setCustomValidity(objection((text = target.value)));
  const input = h(tag, {
    id: "answer",
    type: tag === "input" && "text",
    required: true,
    autocomplete: "off",
    spellcheck: "false",
    value,
    oninput,
  });
  const pressed = await pose(
    title,
    [h("div.field", {}, h("label", { for: "answer" }, label), input), faint(help)],
    [action, "Cancel"],
  );
  return pressed === 0 ? text : null;
}

/** @param {string} value @param {string} folder */
export async function askName(value, folder) {
  const about = { title: "Save the plan", label: "File name", help: `In ${folder}`, action: "Save", value };
  const name = (
    await askText(about, (text) => (/[\\/]|^\s*$/.test(text) ? "Give a name, with no folder." : ""))
  )?.trim();
  return name && (/\.toml$/i.test(name) ? name : `${name}.toml`);
}

/** @param {string} text */
const unlessLength = (text) => (parseLength(text) > 0 ? "" : "Type a length, such as 12.5 m or 41 ft.");

/** How far the ground around a building reaches, in metres. @param {number} usual */
export async function askWidth(usual) {
  const help = "It becomes one outdoor zone, which you can reshape.";
  const about = {
    title: "The ground around the building",
    label: `From the walls, in ${unit()}`,
    help,
    action: "Add it",
  };
  const text = await askText({ ...about, value: String(Math.round(inUnits(usual))) }, unlessLength);
  return text === null ? null : parseLength(text);
}

/** The true length in metres of what is now `drawn` metres long. @param {number} drawn */
export async function askLength(drawn) {
  const help = `It is ${length(drawn)} now. You can type any unit: 12.5 m, 850 cm, 41 ft or 20' 6".`;
  const about = { title: "How long is this really?", label: `Length, in ${unit()}`, help, action: "Set the scale" };
  const text = await askText(about, unlessLength);
  if (text !== null && /ft|feet|['’′]/i.test(text) && !isInFeet()) setFeet(true);
  return text === null ? null : parseLength(text);
}

/** @param {string} value @param {string} [fault] What was wrong with that. */
export function askInput(value, fault) {
  const help = fault ?? "The input of BOJ 15683 (cameras) or BOJ 9376 (jailbreak), as the contest gives it.";
  return askText({ title: "Paste a contest input", label: "Input", help, action: "Solve it", tag: "textarea", value });
}

/** @param {string} help Why the list does not say. */
export const askColumn = (help) =>
  askText({ title: "Which column has the prices?", label: "Its heading", help, action: "Read the list" });

/** @param {[string, string][]} keys */
export function showKeys(keys) {
  const rows = keys.map(([label, key]) => h("div.row", {}, h("span.grow", {}, label), h("kbd", {}, key)));
  return pose("Shortcuts", [h("div.keys.wide", {}, rows)], ["Close"]);
}

/** @param {string} title @param {string} text */
export const showText = (title, text) => pose(title, [h("pre.wide", { tabindex: 0 }, text)], ["Close"]);
