// Brings drawings and maps into the editor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PRICES, example, inEditor, shows } from "./editing.js";
import { repository } from "./session.js";

/** @import {Session} from "./session.js" */

/** A PDF with a square room on each page, of so many points a side. @param {number[]} sides @param {string} more Its other lines. */
function pdf(sides, more = "") {
  const pages = sides.flatMap((side, index) => {
    const content = `6 w 100 100 ${side} ${side} re S ${more}`;
    return [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 600] /Contents ${4 + 2 * index} 0 R >>`,
      `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    ];
  });
  const kids = sides.map((_, index) => `${3 + 2 * index} 0 R`).join(" ");
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Kids [${kids}] /Count ${sides.length} >>`,
    ...pages,
  ];
  return `%PDF-1.4\n${objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("")}trailer\n<< /Root 1 0 R >>\n%%EOF\n`;
}

/** The square metres of floor that the import has found. @param {Session} editor */
const floorFound = async (editor) => Number(/with ([\d,.]+) m²/.exec(await editor.text("#side"))?.[1].replace(",", ""));

inEditor("a dropped drawing is cropped, its layers are named, and it is saved beside its plan", async (editor) => {
  await editor.start();
  await editor.drop({ "shop.dxf": example("pharmacy.dxf") });
  await editor.settled();
  const [whole, window] = [await floorFound(editor), await editor.colour([3, 0.1])];
  await editor.choose("A-GLAZ", "Walls");
  assert.notEqual(await editor.colour([3, 0.1]), window);
  assert.equal(await editor.colour([3, 0.1]), await editor.colour([0.1, 3]));
  await editor.press("Crop");
  await editor.drag([-0.8, -0.4], [16.6, 13.6]);
  assert.ok((await floorFound(editor)) < 0.9 * whole);
  await editor.press("Use this floor");
  await editor.save();
  assert.deepEqual(readFileSync(join(editor.folder, "shop.dxf")), example("pharmacy.dxf"));
  assert.match(editor.read("shop.toml"), /file = "shop.dxf"/);
  assert.doesNotMatch(editor.read("shop.toml"), /\[\[window]]/);
  assert.equal(editor.run("place", "shop.toml", "--cameras", "1", "--time-limit", "2").cameras.length, 1);
  await editor.kill();
  await editor.start("shop.toml");
  await editor.press("Read it again…");
  assert.equal(await editor.field("A-GLAZ").inputValue(), "wall");
  assert.match(await editor.text("#side"), /Cropped to/);
});

inEditor("a page is chosen, and two clicks and a length in feet set the scale", async (editor) => {
  editor.write("set.pdf", pdf([200, 400]));
  await editor.start("set.pdf");
  const first = await floorFound(editor);
  await editor.choose("Of 2 pages", "Page 2");
  assert.ok((await floorFound(editor)) > 3.5 * first);
  // With no clue to its scale, a PDF is taken as 1:100.
  const [near, far] = [100, 500].map((points) => (points * 2.54) / 72);
  await editor.press("Measure");
  await editor.click([near, near], [far, near]);
  await editor.type("Length, in m", "100 ft");
  assert.equal(await editor.field("Width of the whole sheet").inputValue(), "150");
  await editor.press("Use this floor");
  await editor.save();
  assert.match(editor.read("set.toml"), /page = 2\nbounds = \[0, 0, 45.72, 45.72\]/);
});

inEditor("a text map and a level list their names to choose from, and a ROS map shows its scan", async (editor) => {
  editor.write("cave.txt", "XXXXX\nXP.DX\nXXX.X\n");
  await editor.start("cave.txt");
  assert.match(await editor.text("#side"), /unknown symbols/);
  for (const [symbol, role] of Object.entries({ X: "Walls", P: "People", D: "Doors" }))
    await editor.choose(symbol, role);
  await editor.press("Use this floor");
  await editor.save();
  assert.equal(editor.run("escape", "cave.toml").value, 1);

  await editor.drop({ "museum.tmx": example("museum.tmx") });
  await editor.settled();
  await editor.choose("doors", "Walls");
  await editor.press("Use this floor");
  await editor.save();
  assert.doesNotMatch(/'''([^]*)'''/.exec(editor.read("museum.toml"))?.[1] ?? "+", /\+/);
  assert.match(editor.read("museum.toml"), /^#{30}$/m, "the walls that were guessed must stay");

  await editor.drop({ "workshop.yaml": example("workshop.yaml"), "workshop.pgm": example("workshop.pgm") });
  await editor.settled();
  assert.ok(await editor.page.locator("#drawing").isVisible());
  const scanned = await floorFound(editor);
  await editor.press("Use this floor");
  await editor.press("Read it again…");
  assert.equal(await floorFound(editor), scanned);
  await editor.page.getByText("Finer settings").click();
  await editor.choose("Unknown space", "Floor");
  assert.ok((await floorFound(editor)) > scanned);
});

inEditor(
  "a pen that is set back restores the guesses, each choice can be undone, and 1:96 is a scale",
  async (editor) => {
    editor.write("set.pdf", pdf([200], "0.5 w 200 100 m 200 300 l S"));
    await editor.start("set.pdf");
    await editor.press("Use this floor");
    assert.match(await editor.text("#notices"), /scale/);
    await editor.type("Or its scale on paper", "1:96");
    assert.equal(await editor.field("Width of the whole sheet").getAttribute("placeholder"), "20.32");
    const onLine = () => editor.colour([6.773, 6]);
    const guessed = await onLine();
    const pen = editor.page.locator(".layer select").last();
    for (const label of ["Walls", "Nothing"]) {
      await pen.selectOption({ label });
      await editor.settled();
      assert.equal((await onLine()) === guessed, label === "Nothing");
    }
    await editor.press("Undo");
    assert.equal(await pen.inputValue(), "wall");
  },
);

inEditor("a layer is given a height, and its things become obstacles of that height", async (editor) => {
  await editor.open("examples/pharmacy.dxf");
  await editor.choose("A-FURN", "Obstacles");
  await editor.page.locator(".layer", { hasText: "A-FURN" }).getByLabel("Their height").fill("4 ft");
  await editor.key("Enter");
  await editor.press("Use this floor");
  await editor.save();
  assert.match(editor.read("pharmacy.toml"), /\[\[obstacle]][^]*?height = 1.219/);
});

inEditor("an image is used only once it has a scale", async (editor) => {
  await editor.open("examples/clinic.png");
  await editor.press("Use this floor");
  assert.match(await editor.text("#notices"), /scale/);
  await editor.type("Width of the whole sheet", `78' 8 7/8"`);
  await editor.press("Use this floor");
  await editor.save();
  assert.match(editor.read("clinic.toml"), /bounds = \[0, 0, 23.9998[^]*\[\[wall]]/);
});

inEditor("a price list that comes with the drawing, or before it, waits for it", async (editor) => {
  await editor.start();
  await editor.drop({ "first.csv": "name,fov,pixels,price\nturret,90,1920,99\n" });
  await editor.drop({ "prices.csv": PRICES, "shop.dxf": example("pharmacy.dxf") });
  await editor.press("Use this floor");
  await editor.press("Models");
  assert.match(await editor.text("#side"), /bullet[^]*dome[^]*turret/);
});

/** @param {string} name */
const sample = (name) => readFileSync(join(repository, "tests/data/drawings", name));

inEditor("a DWG is shown with its layers, over its own lines", async (editor) => {
  await editor.start();
  await editor.drop({ "shop.dwg": sample("pharmacy-2018.dwg") });
  await editor.settled();
  assert.equal(await editor.field("DOOR900").inputValue(), "door");
  await editor.press("Use this floor");
  assert.ok(await editor.page.locator("#drawing").isVisible());
  await shows(editor, [11.5, 10], "private");
});

inEditor("the storeys of an IFC become floors with one quote, once its unit is known", async (editor) => {
  await editor.start();
  const model = String(sample("shop.ifc")).replace(".LENGTHUNIT.,.MILLI.,.METRE.", ".TIMEUNIT.,$,.SECOND.");
  await editor.drop({ "shop.ifc": model, "prices.csv": PRICES });
  await editor.type("One unit is", "1 mm");
  await editor.press("Use these floors");
  await editor.press("Ask");
  await editor.type("Coverage", "80");
  await editor.type("Time limit", "10");
  await editor.ask("Find the best cameras");
  await editor.press("Accept the proposal");
  await editor.save();
  const { cameras, quote } = editor.run("aim", "shop.toml", "--keep");
  assert.deepEqual([...new Set(cameras.map((/** @type {any} */ one) => one.floor))], ["Ground", "Upper"]);
  assert.equal(parseFloat(await editor.text("#price")), quote.total);
  assert.match(String(await editor.download(/for the client/)), /Ground[^]*Upper/);
});

inEditor("a drawing that looks misread is used only by one who will correct it", async (editor) => {
  const line = (/** @type {number[]} */ [x, y, endX, endY]) =>
    `0\nLINE\n8\nA-WALL\n10\n${x}\n20\n${y}\n11\n${endX}\n21\n${endY}\n`;
  const room = ["0 0 8 0", "8 0 8 6", "8 6 0 6", "0 6 0 0"].map((ends) => ends.split(" ").map(Number));
  const strays = [1, 2, 3, 4, 5, 6, 7].map((step) => [15 * step, 0, 15 * step, 30]);
  const header = "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n6\n0\nENDSEC\n";
  editor.write(
    "odd.dxf",
    `${header}0\nSECTION\n2\nENTITIES\n${[...room, ...strays].map(line).join("")}0\nENDSEC\n0\nEOF\n`,
  );
  await editor.start("odd.dxf");
  assert.doesNotMatch(await editor.text("#side .note.poor"), /--\w|`/);
  await editor.press("Use this floor");
  await editor.press("Go back");
  await editor.press("Use this floor");
  await editor.press("Correct it by hand");
  await editor.press("Ask");
  await editor.ask("Find the best cameras");
  assert.match(await editor.text("#finding"), /1 camera/);
});
