// Takes the picture of the editor that the README shows: `node tests/browser/picture.js`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Session, launch, repository } from "./session.js";

const browser = await launch();
const editor = new Session(await browser.newPage({ viewport: { width: 1440, height: 860 } }));
try {
  await editor.open("examples/pharmacy.dxf");
  await editor.press("Use this floor");
  await editor.drop({ "prices.csv": readFileSync(join(repository, "examples/prices.csv")) });
  await editor.press("Needs");
  await editor.choose("Detail", "Observe, 62.5 px/m");
  await editor.click([8, 0.1]);
  await editor.type("Name", "Entrance");
  await editor.press("Identify faces here");
  await editor.press("Ask");
  await editor.ask("Find the best cameras");
  await editor.page.mouse.move(0, 0);
  await editor.page.screenshot({ path: join(repository, "docs/images/editor.png") });
} finally {
  await editor.end();
  await browser.close();
}
