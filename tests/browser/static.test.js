// What only the static page must do: work with no network, load little, send nothing, and outlive its workers.

import assert from "node:assert/strict";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PRICES, ROOMS, example, onStatic, openRooms, shows } from "./editing.js";
import { repository } from "./session.js";

/** @import {Session} from "./session.js" */

const WORKBOOK = readFileSync(join(repository, "tests/data/prices/sheets.xlsx"));

/** A hall with so many pillars that its best cameras take far longer to prove than any test waits. */
const HALL = [
  "version = 3\n[defaults]\nrange = 11\nmounts = 'ceiling'\nspacing = 1",
  "[[wall]]\nline = [[0, 0], [50, 0], [50, 35], [0, 35], [0, 0]]\n[[zone]]\narea = [[0, 0], [50, 0], [50, 35], [0, 35]]",
  ...Array.from({ length: 40 }, (_, index) => {
    const [x, y] = [2 + ((index * 17) % 46), 4 + ((index * index * 7) % 29)];
    return `[[obstacle]]\nline = [[${x}, ${y}], [${x + 0.8}, ${y}]]\nthickness = 0.8`;
  }),
].join("\n");

const site = (/** @type {Session} */ editor) => /** @type {import("./hosts.js").Site} */ (editor.host);
const hasReaders = (/** @type {Session} */ editor) => [...site(editor).sent.keys()].some((path) => /full-/.test(path));

/** Waits until the browser has kept the page, and stops the web host. @param {Session} editor */
async function goOffline(editor) {
  await editor.page.evaluate(async () => {
    const { serviceWorker: all } = navigator;
    if (!all.controller) await new Promise((done) => all.addEventListener("controllerchange", done));
  });
  await editor.kill();
}

/**
 * Serves a copy of the site, in which the workers run `code` before the first request that `pattern` matches.
 * @param {Session} editor @param {RegExp} pattern @param {string} code It has the module's `memory`.
 */
function withFault(editor, pattern, code) {
  const root = join(editor.home, "site");
  cpSync(site(editor).root, root, { recursive: true });
  site(editor).root = root;
  const script = JSON.parse(readFileSync(join(root, "web/modules.json"), "utf8")).light[1];
  const patch = `{
    const { reply } = wasm_bindgen;
    wasm_bindgen.reply = (request) => {
      const { memory } = wasm_bindgen.initSync();
      if (${pattern}.test(request)) { ${code} }
      return reply(request);
    };
  }`;
  appendFileSync(join(root, script), patch);
}

onStatic("a DXF and a CSV become a quote with no network, no heavy reader and nothing sent", async (editor) => {
  await editor.start();
  await goOffline(editor);
  await editor.page.reload();
  await editor.button("Draw from nothing").waitFor();
  await editor.drop({ "pharmacy.dxf": example("pharmacy.dxf") });
  await editor.settled();
  await editor.press("Use this floor");
  await editor.drop({ "prices.csv": PRICES });
  await editor.press("Ask");
  await editor.type("Time limit", "2");
  await editor.ask("Find the best cameras");
  assert.match(String(await editor.download(/for the client/)), /<title>pharmacy[^]*(dome|bullet)/);
  assert.equal((await editor.download(/^Bill and schedule/)).subarray(0, 2).toString(), "PK");
  assert.ok(!hasReaders(editor));
  const unknown = [...site(editor).sent].filter(([, bytes]) => bytes === 0);
  assert.deepEqual(unknown, [], "the page asked its host for something that is not a file of the site");
  await editor.drop({ "prices.xlsx": WORKBOOK });
  assert.match(await editor.text("#notices"), /Connect to the network once/);
  await site(editor).start();
  await editor.drop({ "prices.xlsx": WORKBOOK });
  assert.ok(Number(/(\d+) models/.exec(await editor.text("#side"))?.[1]) > 2);
  assert.ok(hasReaders(editor));
  // Firefox reports the fetches that failed while there was no network.
  editor.mishaps = editor.mishaps.filter((mishap) => !/^Failed to load .*web\/full-/.test(mishap));
});

onStatic("the first screen takes at most 3 MB compressed, and links to the licences", async (editor) => {
  await editor.start();
  await goOffline(editor);
  const bytes = site(editor).compressedBytes();
  assert.ok(bytes <= 3_000_000, `it takes ${bytes} bytes`);
  const path = await editor.page.getByRole("link", { name: "Licences" }).getAttribute("href");
  const licences = readFileSync(join(site(editor).root, String(path)), "utf8");
  for (const words of [/acadrust v.*MPL-2.0/, /SIL OPEN FONT LICENSE/, /PDFium Authors/]) assert.match(licences, words);
});

onStatic("the readers can be fetched ahead, for use with no network", async (editor) => {
  await editor.start();
  await goOffline(editor);
  await site(editor).start();
  await editor.button("Fetch the readers").click();
  await editor.button("Fetch the readers").waitFor({ state: "detached" });
  await editor.kill();
  await editor.page.reload();
  await editor.button("Draw from nothing").waitFor();
  assert.equal(await editor.button("Fetch the readers").count(), 0);
  await editor.drop({ "clinic.png": example("clinic.png") });
  await editor.button("Measure").first().waitFor();
});

onStatic("a DWG gives its floor, a damaged one is refused, and an IFC gives its storeys", async (editor) => {
  const drawing = (/** @type {string} */ name) => readFileSync(join(repository, "tests/data/drawings", name));
  const found = async (/** @type {Record<string, Buffer>} */ files) => {
    await editor.visit();
    await editor.drop(files);
    await editor.settled();
    return editor.text("#side");
  };
  await editor.start();
  const dwg = drawing("pharmacy-2018.dwg");
  assert.match(await found({ "shop.dwg": dwg }), /m² of floor[^]*“WC”/);
  assert.match(await found({ "cut.dwg": dwg.subarray(0, 9000) }), /damaged/);
  await found({ "shop.ifc": drawing("shop.ifc") });
  await editor.press(/^Use th/);
  await editor.press("Upper");
});

onStatic("neither the page nor a worker can reach another origin", async (editor) => {
  await editor.start();
  // The same server by another name is another origin, and would note a request that got through.
  const other = `${editor.address.replace("127.0.0.1", "localhost")}leak`;
  const outcomes = await editor.page.evaluate(async (address) => {
    const attempt = `fetch("${address}", { mode: "no-cors" }).then(() => "sent", () => "refused").then(postMessage)`;
    const worker = new Worker(URL.createObjectURL(new Blob([attempt], { type: "text/javascript" })));
    const inWorker = new Promise((done) => (worker.onmessage = ({ data }) => done(data)));
    const inPage = await fetch(address, { mode: "no-cors" }).catch(() => null);
    return [inPage ? "sent" : "refused", await inWorker];
  }, other);
  assert.deepEqual(outcomes, ["refused", "refused"]);
  assert.ok(!site(editor).sent.has("leak"));
  editor.mishaps = editor.mishaps.filter((mishap) => !mishap.includes(other));
});

onStatic("the plan is edited and its draft is kept while a search runs, with no service worker", async (editor) => {
  // All that a page lacks when it comes by plain http.
  await editor.page.addInitScript(() => {
    for (const name of ["serviceWorker", "locks"]) Reflect.deleteProperty(Navigator.prototype, name);
    Reflect.deleteProperty(Crypto.prototype, "randomUUID");
    Reflect.deleteProperty(window, "caches");
  });
  await editor.write("hall.toml", HALL);
  await editor.start("hall.toml");
  await editor.press("Ask");
  await editor.type("Time limit", "3600");
  await editor.button("Find the best cameras").click();
  await editor.page.locator("#best", { hasText: /\d/ }).waitFor({ timeout: 180_000 });
  await editor.key("w");
  await editor.drag([1, 2], [5, 2]);
  assert.equal(await editor.text("#saved"), "Unsaved");
  await editor.press("Ask");
  await editor.ask("Stop, and keep the best");
  assert.match(await editor.text("#finding"), /\d+ cameras/);
  await editor.reload();
  assert.match(await editor.text("#notices"), /unsaved changes are back/);
});

onStatic("a worker that crashes loses no work", async (editor) => {
  withFault(editor, /^{"save".*"crash.toml"/, `host.panicked("a test"); throw new WebAssembly.RuntimeError("unreachable");`);
  await editor.start();
  await editor.drop({ "shop.dxf": example("pharmacy.dxf") });
  await editor.settled();
  await editor.press("Use this floor");
  await editor.press("Save");
  await editor.type("File name", "crash");
  assert.match(await editor.text("#notices"), /bug in floorsight, and the plan is as it was.*a test/);
  await editor.save();
  assert.deepEqual(readFileSync(join(editor.folder, "shop.dxf")), example("pharmacy.dxf"));
});

onStatic("a search that runs out of memory is refused in words, and the next one works", async (editor) => {
  // The module's allocator knows nothing of these pages, and can get no more.
  withFault(editor, /^{"ask".*"seconds":77/, "memory.grow(65536 - memory.buffer.byteLength / 65536 - 1);");
  await editor.open("examples/shop.toml");
  await editor.press("Ask");
  await editor.type("Time limit", "77");
  await editor.button("Find the best cameras").click();
  await editor.page.getByText("This is too large for a browser").waitFor();
  await editor.type("Time limit", "3");
  await editor.ask("Find the best cameras");
  assert.match(await editor.text("#finding"), /\d+ cameras/);
});

onStatic("a saved plan is a download, outlasts a reload, and can be removed from the browser", async (editor) => {
  await editor.start();
  await editor.drop({ "rooms.toml": ROOMS });
  await editor.settled();
  await editor.reload();
  await shows(editor, [6.25, 2], "wall");
  const file = await editor.downloaded(() => editor.save());
  assert.deepEqual([file.name, String(file.bytes)], ["rooms.toml", ROOMS]);
  await editor.reload();
  assert.equal(await editor.text("#saved"), "Saved");
  await editor.button("Open another").click();
  await editor.button("Remove rooms.toml").click();
  await editor.button("Remove it").click();
  await editor.button("rooms.toml").waitFor({ state: "detached" });
});

onStatic("a new build takes the old one's place once its tabs are closed, with the drafts", async (editor) => {
  withFault(editor, /^$/, "");
  await openRooms(editor);
  await editor.key("w");
  await editor.drag([1, 6], [5, 6]);
  await goOffline(editor);
  const change = (/** @type {string} */ name, /** @type {string} */ old, /** @type {string} */ text) => {
    const path = join(site(editor).root, name);
    writeFileSync(path, readFileSync(path, "utf8").replace(old, text));
  };
  change("offline.js", `"version":"`, `"version":"next-`);
  change("index.html", `lang="en"`, `lang="en-GB"`);
  await site(editor).start();
  await editor.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (!registration.waiting) await new Promise((done) => setTimeout(done, 50));
  });
  const address = editor.page.url();
  const language = async () => (await editor.page.goto(address), editor.page.getAttribute("html", "lang"));
  await editor.reload();
  assert.equal(await editor.page.getAttribute("html", "lang"), "en");
  // The browser changes over a moment after the last tab has gone.
  for (let tries = 0; tries < 20; tries++) {
    await editor.page.goto("about:blank");
    await editor.page.waitForTimeout(250 * tries);
    if ((await language()) === "en-GB") break;
  }
  assert.equal(await editor.page.getAttribute("html", "lang"), "en-GB");
  await editor.settled();
  await shows(editor, [3.25, 6], "wall");
});
