// For bench/questions.py: asks the question on standard input through the page's own requests, and prints the seconds
// from the reading of the plan to the answer.

import { readFileSync } from "node:fs";
import { Session, launch } from "./session.js";

const browser = await launch();
const editor = new Session(await browser.newPage());

/** Runs in the page. The files are in base64. @param {{plan: string, models?: string, question: object, seconds: number}} asked */
async function ask({ plan: toml, models: list, question, seconds }) {
  const { newId, request } = await import(`${location.pathname}core/api.js`);
  const [id, file, started] = [newId(), "plan.toml", performance.now()];
  await request("upload", { id, files: { [file]: toml } });
  const { plan } = await request("import", { id, file, reading: {} });
  if (list) {
    const known = { version: 3, defaults: plan.defaults };
    plan.model = (await request("prices", { data: list, known })).models;
  }
  await request("ask", { job: newId(), plan, question, seconds });
  return (performance.now() - started) / 1000;
}

try {
  await editor.start();
  console.log(await editor.page.evaluate(ask, JSON.parse(readFileSync(0, "utf8"))));
} finally {
  await editor.end();
  await browser.close();
}
