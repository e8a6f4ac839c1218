// For bench/editing.py: drags a camera and a wall of the plan on standard input, and prints the seconds from each move
// of the pointer to the end of the frame that shows the new coverage.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Session, launch } from "./session.js";

const MOVES = 60;

const browser = await launch();
const editor = new Session(await browser.newPage({ viewport: { width: 1920, height: 1000 } }));

/** Runs in the page. Leaves the promise of the next move's time in `window`. */
function timeNextMove() {
  const floor = /** @type {HTMLElement} */ (document.getElementById("floor"));
  const timed = new Promise((resolve) => {
    const watch = (/** @type {Event} */ move) => {
      const observer = new MutationObserver(() => {
        if (floor.ariaBusy === "true") return;
        observer.disconnect();
        // The page stops being busy while it draws a frame, and a task runs once that is painted.
        setTimeout(() => resolve((performance.now() - move.timeStamp) / 1000));
      });
      observer.observe(floor, { attributeFilter: ["aria-busy"] });
    };
    window.addEventListener("pointermove", watch, { once: true, capture: true });
  });
  Object.assign(window, { timed });
}

/** What the page shows as seen. */
const seen = () =>
  editor.page.evaluate(async () => {
    const { sight } = (await import(`${location.pathname}core/state.js`)).state;
    return JSON.stringify(sight.views);
  });

/** @param {import("./session.js").Point} from @param {(move: number) => import("./session.js").Point} place */
async function drag(from, place) {
  const { page } = editor;
  const seconds = [];
  await page.mouse.move(...(await editor.pixel(from)));
  await page.mouse.down();
  await editor.settled();
  for (let move = 0; move < MOVES; move++) {
    const [before, pixel] = [await seen(), await editor.pixel(place(move))];
    await page.evaluate(timeNextMove);
    await page.mouse.move(...pixel);
    seconds.push(await page.evaluate(() => Reflect.get(window, "timed")));
    assert.notEqual(await seen(), before, "the view did not follow");
  }
  await editor.key("Escape");
  await page.mouse.up();
  return seconds;
}

try {
  editor.write("floor.toml", readFileSync(0, "utf8"));
  await editor.start("floor.toml");
  await editor.press("Cameras");
  const camera = await drag([1.125, 1.125], (move) => [
    1.125 + ((move * 6.25) % 56.25),
    2.125 + Math.floor(move / 9) * 5,
  ]);
  const wall = await drag([3, 2.5], (move) => [3.75 + (move % 3) * 0.75, 2.5]);
  console.log(JSON.stringify({ camera, wall }));
} finally {
  await editor.end();
  await browser.close();
}
