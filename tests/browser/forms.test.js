// Fills in the editor's forms, with right values and wrong ones, by pointer and by keyboard.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BOTH_SIZES, DOME, ROOMS, inEditor, openRooms } from "./editing.js";
import { repository } from "./session.js";

const MARKUP = `<img src=x id="x">&amp; "로비"`;

inEditor("a wrong value is shown at its field, and cannot be asked or saved", async (editor) => {
  await openRooms(editor);
  await editor.press("Models");
  const error = () =>
    editor.page
      .locator(".field", { has: editor.field("Field of view") })
      .locator(".error")
      .allInnerTexts();
  await editor.type("Field of view", "wide");
  assert.match((await error())[0], /Type a number/);
  await editor.type("Field of view", "400");
  assert.match((await error())[0], /400.*360/);
  await editor.press("Save");
  assert.equal(editor.read("rooms.toml"), ROOMS);
  await editor.type("Field of view", "62,5");
  assert.deepEqual(await error(), []);
  await editor.type("Range", "20 ft");
  await editor.save();
  assert.match(editor.read("rooms.toml"), /\[defaults\]\nfov = 62.5\nrange = 6.096\n/);
});

inEditor("a price list with two prices asks which is meant", async (editor) => {
  await openRooms(editor, "\n[defaults]\nspacing = 0.5\n");
  await editor.drop({ "list.csv": "name,fov,pixels,List price,Dealer price\ndome,100,1920,200,150\n" });
  await editor.type("Its heading", "Dealer price");
  await editor.button(/^dome.*150.00/).waitFor();
});

inEditor("a price that was not taken is neither quoted, saved nor downloaded", async (editor) => {
  await openRooms(editor, DOME);
  await editor.press("Models");
  await editor.press(/^dome/);
  await editor.type("Price", "1,299");
  assert.equal(await editor.text("#price"), "No total");
  await editor.press("Ask");
  for (const name of ["Find the best cameras", "Save"]) {
    await editor.press(name);
    assert.match(await editor.text("#notices"), /was not taken/);
  }
  await editor.press("Download");
  await editor.press(/^Whole report/);
  assert.match(await editor.text("#notices"), /was not taken\. Correct/);
  await editor.press("Show");
  await editor.type("Price", "1299");
  await editor.save();
  assert.match(editor.read("rooms.toml"), /price = 1299/);
});

inEditor(
  "a face at a door and a till that one model must see are answered with their figures",
  async (editor) => {
    await openRooms(editor, DOME);
    await editor.click([2.45, 0]);
    await editor.type("Name", "front door");
    await editor.press("Identify faces here");
    await editor.press("Zone");
    await editor.drag([9, 4], [10, 5]);
    await editor.type("Name", "till");
    await editor.choose("Detail", "Recognise, 125 px/m");
    await editor.choose("People face", "Another heading…");
    await editor.type("Their heading", "80");
    await editor.more();
    await editor.tick("One camera sees all of it");
    await editor.tick("dome");
    await editor.type("Height looked at", "1.5");
    await editor.press("Models");
    await editor.press(/^dome/);
    await editor.press("Delete");
    assert.match(await editor.text("#notices"), /till counts on this model/);
    await editor.type("Name", "turret");
    await editor.press("Ask");
    await editor.type("Coverage", "10");
    await editor.ask("Find the best cameras");
    for (const name of ["front door", "till"])
      assert.match(
        await editor.text("#side"),
        new RegExp(`${name}: C0\\d at [\\d.]+ m, \\d+° from the side, \\d+° from above, \\d+ px/m`),
      );
    await editor.press("Accept the proposal");
    await editor.save();
    for (const key of ['task = "face"', "single = true", 'models = ["turret"]', "facing = 80", "target_height = 1.5"])
      assert.ok(editor.read("rooms.toml").includes(key), key);
    await editor.reload();
    assert.equal(await editor.text("#price"), "400");
  },
  BOTH_SIZES,
);

inEditor("a camera is zoomed, tilted and given heads, and one that is to be bought has its price", async (editor) => {
  await openRooms(editor, `${DOME}\n[model.quad]\nfov = 90\nheads = 4\nprice = 900\n`);
  await editor.press("Models");
  await editor.press(/^dome/);
  await editor.type("Field of view", "30 to 100");
  await editor.more();
  await editor.type("Vertical field", "17-56");
  await editor.type("Price of installing", "50");
  await editor.tick("It may go outdoors");
  await editor.press("Camera");
  await editor.press("Walls or ceiling");
  await editor.drag([9, 2], [9, 6]);
  const wide = parseFloat(await editor.text("#coverage"));
  await editor.type("Field of view", "40");
  await editor.type("Tilt down", "10");
  assert.ok(parseFloat(await editor.text("#coverage")) < wide / 1.5);
  assert.equal(await editor.text("#price"), "250");
  await editor.save();
  for (const key of ["fov = [30, 100]", "vertical_fov = [17, 56]", "outdoor = true", "fov = 40", "tilt = 10"])
    assert.ok(editor.read("rooms.toml").includes(key), key);
  await editor.choose("Model", "quad, 900.00");
  await editor.type("Head 4, heading", "260");
  assert.ok(parseFloat(await editor.text("#coverage")) > 45);
  await editor.press("Models");
  await editor.press(/^quad/);
  await editor.press("Delete");
  assert.match(await editor.text("#notices"), /has 1 camera/);
  await editor.save();
  const [{ head }] = editor.run("aim", "rooms.toml", "--keep").cameras;
  assert.deepEqual(
    head.map((/** @type {any} */ one) => one.heading),
    [0, 90, 180, 260],
  );
});

inEditor("a view into a garden is masked, and a low obstacle is looked over", async (editor) => {
  await openRooms(editor, `${DOME}\n[[camera]]\nmodel = "dome"\nat = [7, 2]\nheading = 90\n`);
  await editor.press("Obstacle");
  await editor.drag([9, 1], [10, 3]);
  await editor.press("Cameras");
  const behind = parseFloat(await editor.text("#coverage"));
  await editor.click([9.5, 2]);
  await editor.type("Height", "1");
  assert.ok(parseFloat(await editor.text("#coverage")) > behind + 3);
  await editor.press("Zone");
  await editor.drag([11, 4], [12, 6]);
  await editor.type("Name", "garden");
  await editor.tick("Outdoors");
  await editor.press("Mask");
  await editor.press("Cameras");
  await editor.click([7, 2]);
  assert.match(await editor.text("#side"), /garden\s+✓ masked[^]*needs a mask over garden/);
});

inEditor("the keyboard alone draws a wall, adds a camera and saves, and names stay text", async (editor) => {
  await openRooms(editor, `\n[[camera]]\nname = '${MARKUP}'\nat = [9.25, 4.25]\nheading = 0\n`);
  for (const key of ["w", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter", "ArrowUp", "2", "Enter", "Escape"])
    await editor.key(key);
  for (const key of ["c", "ArrowLeft", "ArrowLeft", "Enter", "]", "v", "ArrowDown"]) await editor.key(key);
  assert.ok((await editor.text("#side")).includes(MARKUP));
  assert.equal(await editor.page.locator("#x").count(), 0);
  await editor.key("Control+s");
  assert.equal(editor.read("rooms.toml").match(/\[\[wall]]/g)?.length, 3);
  assert.deepEqual(
    editor.run("aim", "rooms.toml", "--keep").cameras.map((/** @type {any} */ camera) => camera.name),
    [MARKUP, undefined],
  );
});

inEditor("every key of a building's items has its field", async (editor) => {
  const schema = JSON.parse(readFileSync(join(repository, "docs/plan.schema.json"), "utf8")).properties;
  const more = `
[[zone]]
area = [[9, 1], [11, 1], [11, 3], [9, 3]]
task = "face"
facing = 0

[[door]]
line = [[6.25, 7], [6.25, 7.9]]
must = "see"
facing = 90

[[window]]
line = [[8, 9], [9, 9]]

[[obstacle]]
line = [[1, 6], [3, 6]]

[[pole]]
at = [4, 4]

[[hub]]
at = [2, 3]

[[camera]]
model = "dome"
at = [12.8, 6]
heading = 270
`;
  await openRooms(editor, DOME + more);
  // The pointer sets the first, one choice sets `must` and `task`, and the last mean something only on a map.
  const others = "at line area holes floor head  must task  row col type symbol separate".split(" ");
  /** @param {string} part */
  const lacking = async (part) => {
    const { properties } = schema[part].items ?? (schema[part].additionalProperties || schema[part]);
    const names = await editor.page.locator("[data-key]").evaluateAll((all) => all.map((one) => one.dataset.key ?? ""));
    const shown = names.map((name) => name.split("/")).flatMap(([own, ...rest]) => (own === part ? rest : []));
    assert.deepEqual(
      Object.keys(properties).filter((key) => ![...shown, ...others].includes(key)),
      [],
      part,
    );
  };
  /** @type {Record<string, [number, number]>} */
  const places = {
    zone: [10, 2],
    door: [6.25, 7.45],
    window: [8.5, 9],
    wall: [0, 2],
    obstacle: [2, 6],
    pole: [4, 4],
    hub: [2, 3],
    camera: [12.8, 6],
  };
  for (const [part, place] of Object.entries(places)) {
    await editor.click(place);
    await lacking(part);
  }
  await editor.press("Quote");
  others.push("logo", "density");
  await lacking("quote");
  await editor.press("Models");
  await editor.press(/^dome/);
  await lacking("model");
  await lacking("defaults");
});

inEditor("feet, inches and fractions are lengths", async (editor) => {
  await openRooms(editor);
  await editor.click([4, 9]);
  for (const [text, metres] of Object.entries({ '6 1/2"': 0.165, "1'-2\"": 0.356, "3/4 in": 0.019, "1 ft": 0.305 })) {
    await editor.type("Thickness", text);
    assert.equal(await editor.field("Thickness").inputValue(), String(metres));
  }
});
