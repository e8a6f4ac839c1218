// What the tests of the editor share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Session, isStatic, launch, repository } from "./session.js";

/** @typedef {import("./session.js").Point} Point */

const LAPTOP = { width: 1280, height: 680 };
export const BOTH_SIZES = { laptop: LAPTOP, monitor: { width: 2560, height: 1300 } };

export const PRICES = "name,pixels,fov,price\ndome,2688,103,199.90\nbullet,1920,50,120\n";

/** A dome for 200 that can identify a face from 8 m, and a height for it. */
export const DOME =
  "\n[defaults]\nheight = 2.6\n\n[model.dome]\nfov = 100\nvertical_fov = 56\npixels = 3840\nprice = 200\n";

/** @type {Record<string, string>} */
const COLOURS = {
  floor: "#f6f4ee",
  wall: "#2f3a47",
  door: "#c98a45",
  glass: "#7cc9c2",
  obstacle: "#a9b2bd",
  private: "#e6d5f0",
  ignored: "#e9ebee",
  outdoor: "#eaf2e3",
  seen: "#cfe5f8",
  outside: "#ffffff",
  view: "#86bdf0",
  blind: "#fbdcb0",
};

/** Two rooms of 6 by 8 m with a door between them, and a front door in the west one. */
export const ROOMS = `# My rooms.
version = 3

[[wall]]   # the outer wall
line = [[0, 0], [13, 0], [13, 9], [0, 9], [0, 0]]
thickness = 0.2   # brick

[[wall]]
line = [[6.25, 0], [6.25, 9]]

[[door]]
line = [[6.25, 4], [6.25, 4.9]]

[[door]]
line = [[2, 0], [2.9, 0]]

[[zone]]
name = "hall"
area = [[0, 0], [6.25, 0], [6.25, 9], [0, 9]]

[[zone]]
name = "vault"
area = [[6.25, 0], [13, 0], [13, 9], [6.25, 9]]
`;

/**
 * Started by the first test, since nothing would close it in a file that has no test for this host.
 * @type {ReturnType<typeof launch> | undefined}
 */
let browser;
after(async () => (await browser)?.close());

/** @param {string} name */
export const example = (name) => readFileSync(join(repository, "examples", name));

/** @param {string} name @param {(editor: Session) => Promise<void>} check @param {object} sizes */
export function inEditor(name, check, sizes = { laptop: LAPTOP }) {
  for (const [size, viewport] of Object.entries(sizes)) {
    test(`${name} (${size})`, async () => {
      const editor = new Session(await (await (await (browser ??= launch())).newContext({ viewport })).newPage());
      try {
        await check(editor);
        assert.deepEqual(editor.mishaps, []);
        const isWhole = () =>
          [document.documentElement, ...document.querySelectorAll("#side > *, #header > *")].every(
            (part) => part.scrollWidth <= part.clientWidth,
          );
        assert.ok(await editor.page.evaluate(isWhole), "something is wider than its place");
      } finally {
        await editor.end();
      }
    });
  }
}

/** For what only one host has. @type {(typeof inEditor)[]} */
export const [onServer, onStatic] = isStatic ? [() => {}, inEditor] : [inEditor, () => {}];

/** @param {Session} editor @param {string} more */
export async function openRooms(editor, more = "") {
  editor.write("rooms.toml", ROOMS + more);
  await editor.start("rooms.toml");
}

/** @param {Session} editor @param {Point} point @param {string} kind */
export async function shows(editor, point, kind) {
  const shown = await editor.colour(point);
  const channel = (/** @type {string} */ colour, /** @type {number} */ at) => parseInt(colour.slice(at, at + 2), 16);
  // The edges of a thin wall blend with its filling.
  const isNear = [1, 3, 5].every((at) => Math.abs(channel(shown, at) - channel(COLOURS[kind], at)) <= 2);
  assert.ok(isNear, `${point} is shown as ${shown}, and not as ${kind}`);
}

/** Drags a slider of the lens to a `share` of its length. @param {Session} editor @param {string} label @param {number} share @param {() => Promise<unknown>} [held] */
export async function slide(editor, label, share, held) {
  const [{ mouse }, box] = [editor.page, await editor.page.getByRole("slider", { name: label }).boundingBox()];
  assert.ok(box);
  await mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await mouse.down();
  await mouse.move(box.x + box.width * share, box.y + box.height / 2, { steps: 2 });
  await editor.settled();
  await held?.();
  await mouse.up();
  await editor.settled();
}

/** Presses a button that asks for a file, and gives it one. @param {Session} editor @param {string} label @param {string} name @param {string | Buffer} content */
export async function give(editor, label, name, content) {
  const [chooser] = await Promise.all([editor.page.waitForEvent("filechooser"), editor.button(label).click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}
