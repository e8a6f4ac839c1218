// For bench/browser.py: opens the static page in a new browser, and does the README's job through the page's own
// requests. Prints the compressed bytes of the first screen, and the seconds and the answer of the job.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Session, launch, repository } from "./session.js";

const browser = await launch();
const editor = new Session(await browser.newPage());
const files = ["pharmacy.toml", "pharmacy.dxf", "prices.csv"].map((name) =>
  readFileSync(join(repository, "examples", name), "base64"),
);

/** Runs in the page. @param {string[]} given */
async function job([toml, dxf, csv]) {
  const { newId, request } = await import(`${location.pathname}core/api.js`);
  const [id, search, file, started] = [newId(), newId(), "pharmacy.toml", performance.now()];
  await request("upload", { id, files: { [file]: toml, "pharmacy.dxf": dxf } });
  const { plan: read } = await request("import", { id, file, reading: {} });
  const { models, currency } = await request("prices", { data: csv, known: { version: 3, defaults: read.defaults } });
  // What --only "Sales floor" does.
  const narrowed = (/** @type {any} */ zone) =>
    zone.name === "Sales floor" || zone.must ? zone : { ...zone, weight: 0, mount: false };
  const plan = { ...read, zone: read.zone.map(narrowed), model: models, currency };
  const { answer } = await request("ask", { job: search, plan, question: { coverage: 95 }, seconds: 30 });
  await request("export", { id, plan, job: search, kind: "client", title: "pharmacy" });
  return { seconds: (performance.now() - started) / 1000, finding: answer.finding, proof: answer.proof };
}

try {
  await editor.start();
  await editor.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  const bytes = /** @type {import("./hosts.js").Site} */ (editor.host).compressedBytes();
  console.log(JSON.stringify({ bytes, ...(await editor.page.evaluate(job, files)) }));
} finally {
  await editor.end();
  await browser.close();
}
