// Takes the picture of the editor that the README shows: `node tests/browser/picture.js`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Session, launch, repository } from "./session.js";

const browser = await launch();
const editor = new Session(await browser.newPage({ viewport: { width: 1440, height: 860 } }));
try {
  await editor.open("examples/pharmacy.dxf");
  await editor.page.locator(".layer", { hasText: "SHELF" }).getByLabel("Their height").fill("1.4");
  await editor.key("Enter");
  await editor.press("Use this floor");
  await editor.drop({ "prices.csv": readFileSync(join(repository, "examples/prices.csv")) });
  await editor.press("Needs");
  await editor.choose("Detail", "Observe, 62.5 px/m");
  await editor.click([8, 0.1]);
  await editor.press("Identify faces here");
  await editor.press("Ask");
  await editor.type("Time limit", "20");
  await editor.ask("Find the best cameras");
  await editor.press("Accept the proposal");
  await editor.press("Cameras");
  const name = /C\d+(?= at)/.exec(await editor.text("#side"))?.[0];
  await editor.press("Quote");
  await editor.press("Add a hub");
  await editor.click([3.5, 12]);
  await editor.type("Price of cable", "0.9");
  await editor.type("Margin", "25");
  while (!(await editor.text("#lens")).startsWith(String(name)))
    await editor.page
      .locator("#floor")
      .press(".")
      .then(() => editor.settled());
  await editor.page.locator("#side .step").evaluate((step) => step.scrollTo(0, 0));
  await editor.page.mouse.move(0, 0);
  await editor.page.screenshot({ path: join(repository, "docs/images/editor.png") });
} finally {
  await editor.end();
  await browser.close();
}
