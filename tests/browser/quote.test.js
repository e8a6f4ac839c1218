// Takes a job to its quote, and revises it.

import assert from "node:assert/strict";
import { BOTH_SIZES, DOME, example, give, inEditor, openRooms } from "./editing.js";

const BOUGHT = [
  ["C01", "0.2, 8.8", 135],
  ["C02", "12.8, 8.8", 225],
]
  .map(
    ([name, at, heading]) =>
      `\n[[camera]]\nname = "${name}"\nstatus = "proposed"\nmodel = "dome"\nat = [${at}]\nheading = ${heading}\n`,
  )
  .join("");

inEditor(
  "a proposal becomes a quote with cables, lines, margin and tax, and keeps its proof",
  async (editor) => {
    await openRooms(editor);
    assert.equal(await editor.text("#price"), "No prices");
    await editor.drop({ "prices.csv": "name,pixels,fov,price,watts,mbps\ndome,2688,103,150 EUR,6,4\n" });
    await editor.press("Ask");
    await editor.ask("Find the best cameras");
    await editor.press("Accept the proposal");
    await editor.press("Next: the quote");
    await editor.press("Add a hub");
    await editor.click([6, 4.5]);
    await editor.key("Escape");
    await editor.press("Add a line");
    const typed = {
      Item: "Recorder",
      Each: "240",
      "Price of cable": "0.8",
      Margin: "20",
      Tax: "10",
      Client: "<b>Mill Lane",
    };
    for (const [label, text] of Object.entries(typed)) await editor.type(label, text);
    await give(editor, "Logo…", "mark.png", example("clinic.png"));
    await editor.page.getByText("mark.png").waitFor();
    const side = await editor.text("#side");
    assert.match(side, /Hub 1\s+2\s+12 W[^]*30 days at 8 Mbit\/s takes 2.6 TB/);
    const metres = Number(/Cable\s+(\d+) m/.exec(side)?.[1]);
    const total = (((2 * 150 + 240 + 0.8 * metres) / 0.8) * 1.1).toFixed(2).replace(".00", "");
    assert.ok(metres > 10, side);
    assert.equal(await editor.text("#price"), `${total} EUR`);

    const quote = String((await editor.downloaded(() => editor.press("Download the quote"))).bytes);
    for (const words of [total, "&lt;b&gt;Mill Lane", "proven the cheapest", "Recorder"])
      assert.ok(quote.includes(words), words);
    assert.doesNotMatch(quote.replace(/<style[^]*<\/style>|base64,[^"]*/g, ""), /[Mm]argin of|\b(240|150) EUR/);
    assert.match(String(await editor.download(/for the installer/)), /corner[^]*Hub 1/);
    assert.match(String(await editor.download(/DXF/)), /ENTITIES[^]*C01/);
    assert.equal((await editor.download(/^Bill and schedule/)).subarray(0, 2).toString(), "PK");
    await editor.save();
    assert.equal(editor.run("aim", "rooms.toml", "--keep").quote.total, Number(total));
    assert.match(editor.read("rooms.toml"), /logo = "mark.png"/);
  },
  BOTH_SIZES,
);

inEditor("a withdrawn model leaves no total, and the changes to the saved design are listed", async (editor) => {
  await openRooms(
    editor,
    `${DOME}\n[model.turret]\nfov = 100\nvertical_fov = 56\npixels = 3840\nprice = 260\n${BOUGHT}`,
  );
  await editor.press("Models");
  await editor.press(/^dome/);
  await editor.press("Take it off sale");
  assert.deepEqual([await editor.text("#price"), await editor.text("#health")], ["No total", "2 problems"]);
  await editor.press(/^No total/);
  for (let camera = 0; camera < 2; camera++) {
    await editor.press("Show");
    await editor.choose("Model", "turret, 260.00");
  }
  await editor.press("Close");
  await editor.drag([0.2, 8.8], [0.3, 6.8]);
  assert.match(
    await editor.text("#changes"),
    /Replaced C01: dome by turret[^]*Moved C01: by [\d.]+ m[^]*from 400 to 520/,
  );
  await editor.press("Close");
  await editor.tick("List them in the downloads");
  assert.match(String(await editor.download(/for the installer/)), /dome by turret/);
});

inEditor("a plan in feet is typed, shown, answered, saved and quoted in feet", async (editor) => {
  await openRooms(editor, `${DOME}${BOUGHT}\n[[hub]]\nat = [6, 4.5]\n`);
  await editor.press("ft");
  const isInFeet = async () => assert.doesNotMatch(await editor.text("#side"), /\d m\b|m²|\/m\b/);
  await editor.click([4, 9]);
  await editor.type("Thickness", "0.5");
  await editor.click([2.45, 0]);
  await editor.press("Identify faces here");
  await editor.press("Quote");
  await editor.type("Price of cable", "0.25");
  assert.match(await editor.text("#bill"), /Cable\s+\d+ ft/);
  for (const step of ["Floor", "Needs", "Models", "Cameras", "Quote", "Ask"]) {
    await editor.press(step);
    await isInFeet();
  }
  await editor.type("Coverage", "10");
  await editor.ask("Find the best cameras");
  assert.match(await editor.text("#side"), /at \d+ ft.*px\/ft/);
  await isInFeet();
  await editor.press("m");
  assert.doesNotMatch(await editor.text("#side"), /\bft\b/, "the answer follows the units");
  await editor.press("ft");
  await editor.press("Accept the proposal");
  assert.doesNotMatch(
    String(await editor.download(/for the installer/)).replace(/<(script|style)[^]*?<\/\1>|<[^>]*>/g, " "),
    /\d m\b|m²/,
  );
  await editor.save();
  assert.match(editor.read("rooms.toml"), /units = "ft"[^]*thickness = 0.1524/);
});
