// For bench/editing.py: drags a camera and a wall of the plan on standard input, and prints the seconds from each move
// of the pointer to the end of the frame that shows it. A camera is shown with its view, its lens and the new coverage,
// and a wall with all that follows it. The wall's coverage comes later, and is timed too.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Session, launch } from "./session.js";

const MOVES = Number(process.env.MOVES ?? 60);

const browser = await launch();
const editor = new Session(await browser.newPage({ viewport: { width: 1920, height: 1000 } }));

/** Runs in the page. Leaves in `window` the promise of the next move's times: to its first frame, and to its last. */
async function timeNextMove() {
  const { onFrame } = await import(`${location.pathname}core/frames.js`);
  const floor = /** @type {HTMLElement} */ (document.getElementById("floor"));
  if (!Reflect.has(window, "timed")) onFrame(() => Reflect.get(window, "drawn")?.());
  const timed = new Promise((resolve) => {
    const watch = (/** @type {Event} */ move) => {
      /** @type {number[]} */
      const times = [];
      const drawn = () => {
        const isLast = floor.ariaBusy === "false";
        // A task runs once the frame is painted.
        setTimeout(() => {
          times.push((performance.now() - move.timeStamp) / 1000);
          if (isLast) resolve([times[0], times.at(-1)]);
        });
      };
      Object.assign(window, { drawn });
    };
    Object.assign(window, { drawn: null });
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
  /** @type {[number, number][]} */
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
  return { first: seconds.map(([first]) => first), last: seconds.map(([, last]) => last) };
}

try {
  editor.write("floor.toml", readFileSync(0, "utf8"));
  await editor.start("floor.toml");
  await editor.press("Cameras");
  const cdp = await editor.page.context().newCDPSession(editor.page); await cdp.send("Profiler.enable"); await cdp.send("Profiler.setSamplingInterval",{interval:200}); await cdp.send("Profiler.start"); await browser.startTracing(editor.page,{path:"/tmp/trace.json",categories:["devtools.timeline","cc","viz"]});
  const camera = await drag([1.125, 1.125], (move) => [
    1.125 + ((move * 6.25) % 56.25),
    2.125 + Math.floor(move / 9) * 5,
  ]);
  const {profile}=await cdp.send("Profiler.stop"); await browser.stopTracing(); const by=new Map(), N=new Map(profile.nodes.map(n=>[n.id,n])); profile.samples.forEach((s,i)=>{const f=N.get(s).callFrame,k=f.functionName+" "+f.url.split("/").pop(); by.set(k,(by.get(k)??0)+profile.timeDeltas[i]/60000)}); console.log([...by].sort((a,b)=>b[1]-a[1]).slice(0,22).map(([k,v])=>v.toFixed(2)+" "+k).join("\n")); console.log(await editor.page.evaluate(()=>performance.getEntriesByType("resource").slice(-6).map(e=>[e.name.slice(-12),e.duration.toFixed(1),(e.responseStart-e.requestStart).toFixed(1),e.encodedBodySize].join(" ")))); console.log(camera.last.map(t=>(t*1000)|0).join(" "));
} finally {
  await editor.end();
  await browser.close();
}
