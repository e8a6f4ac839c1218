// Draws and corrects buildings in the editor, as a person would.

import assert from "node:assert/strict";
import { BOTH_SIZES, DOME, ROOMS, inEditor, openRooms, shows } from "./editing.js";

inEditor(
  "a building is drawn from nothing and corrected, and undo takes every step back",
  async (editor) => {
    await editor.start();
    await editor.press("Draw from nothing");
    await editor.click([2, 2], [22, 2], [22, 16], [2, 16], [2, 2]);
    await shows(editor, [5, 5], "floor");
    assert.match(await editor.text("#side"), /No way out/);
    await editor.drag([12, 2], [12, 16]);
    await shows(editor, [12, 12], "wall");
    await editor.press("Door");
    await editor.click([12, 9], [7, 2]);
    await shows(editor, [12, 9], "door");
    assert.match(await editor.text("#side"), /every room has a way out/);
    await editor.press("Window");
    await editor.click([17, 2]);
    await shows(editor, [17, 2], "glass");
    await editor.press("Obstacle");
    await editor.drag([14, 12], [20, 13]);
    await editor.type("Height", "4 ft");
    await shows(editor, [17, 12.5], "obstacle");
    await editor.press("Zone");
    await editor.click([17, 6]);
    await editor.type("Name", "store");
    await editor.press("Private");
    await editor.press("Person");
    await editor.click([18, 4]);
    await shows(editor, [15, 5], "private");
    await editor.key("l");
    await editor.click([6, 12]);
    await editor.save();
    assert.match(editor.read("untitled.toml"), /height = 1.2192/);
    const store = /name = "store"\narea = (.*)\nmust = "hide"/.exec(editor.read("untitled.toml"))?.[1] ?? "";
    assert.deepEqual(JSON.parse(store).map(String).sort(), ["12,16", "12,2", "22,16", "22,2"]);
    assert.equal(editor.run("escape", "untitled.toml").value, 2);

    await editor.key("v");
    await editor.click([17, 16]);
    await editor.press("Delete only this stretch");
    await editor.click([15, 12.5]);
    await editor.key("Delete");
    await shows(editor, [17, 12.5], "private");
    const steps = [];
    while ((await editor.button("Undo").getAttribute("aria-disabled")) === null)
      steps.push(await editor.key("Control+z"));
    assert.equal(steps.length, 14);
    await shows(editor, [5, 5], "outside");
    for (let step = 2; step < steps.length; step++) await editor.key("Control+Shift+z");
    assert.equal(await editor.text("#saved"), "Saved");
  },
  BOTH_SIZES,
);

inEditor("a dragged wall takes its door, its camera, its rooms and the walls that meet it along", async (editor) => {
  await openRooms(editor, "\n[[wall]]\nline = [[6.25, 7], [13, 7]]\n\n[[camera]]\nat = [6.4, 3]\nheading = 90\n");
  const before = editor.read("rooms.toml");
  await editor.drag([6.25, 1.5], [7.25, 1.8], () => shows(editor, [7.25, 4.45], "door"));
  await editor.save();
  assert.equal(editor.read("rooms.toml"), before.replaceAll("6.25", "7.25").replace("6.4", "7.4"));
  await editor.drag([10, 0], [10, 1]);
  await editor.drag([2.45, 1], [0.1, 5]);
  await editor.save();
  assert.match(editor.read("rooms.toml"), /\[\[7.25, 1], \[7.25, 9]][^]*\[\[7.25, 4], \[7.25, 4.9]]/);
  assert.match(editor.read("rooms.toml"), /\[\[0, 1], \[7.25, 1], \[7.25, 9], \[0, 9]]/);
  await shows(editor, [0, 4.8], "door");
  await editor.click([10, 9]);
  await editor.drag([13, 9], [12, 8]);
  await editor.save();
  assert.equal(editor.read("rooms.toml").match(/\[12, 8]/g)?.length, 2, "the wall and the vault share this corner");
});

inEditor("a wall that is drawn in pieces moves as one, and pushes a door ahead of it", async (editor) => {
  const pieces = "line = [[6.25, 0], [6.25, 6]]\n\n[[wall]]\nline = [[6.25, 6], [6.25, 9]]\nthickness = 0.2";
  editor.write("rooms.toml", ROOMS.replace("line = [[6.25, 0], [6.25, 9]]", pieces));
  await editor.start("rooms.toml");
  await editor.drag([6.25, 2], [2.5, 2]);
  await editor.save();
  assert.doesNotMatch(editor.read("rooms.toml"), /6\.25/);
  await editor.drag([0, 6], [-0.5, 6]);
  await editor.drag([10, 0], [10, 4.5]);
  await editor.save();
  assert.match(editor.read("rooms.toml"), /\[\[2.5, 4.5], \[2.5, 5.4]]/);
});

inEditor("a click says what a room is for, and each demand is listed and answered", async (editor) => {
  await openRooms(editor, DOME);
  await editor.press("Needs");
  await editor.press("Ignore all");
  await shows(editor, [3, 7], "ignored");
  await editor.click([3, 7]);
  await editor.press("Watch");
  await shows(editor, [3, 7], "floor");
  await editor.click([10, 7]);
  await editor.press("See all of it");
  await editor.click([6.25, 4.45]);
  await editor.press("Identify faces here");
  await editor.choose("People come into", "vault");
  await editor.type("Name", "Door to vault");
  assert.match(await editor.text("#side"), /Door to vault\s+faces\s+hall\s+watched\s+vault\s+must see/);
  await editor.press("Camera");
  await editor.drag([10, 8.8], [6.5, 4.45]);
  assert.match(await editor.text("#side"), /Door to vault\s+✗.*\s+.*C01.* comes nearest, but .*side/);
  assert.equal(await editor.text("#health"), "2 problems");
  await editor.drag([10, 8.8], [12.8, 4.45]);
  await editor.type("Heading", "270");
  assert.match(await editor.text("#side"), /Door to vault\s+✓ seen\s+C01 at [\d.]+ m, \d+° from the side/);
});

inEditor("a drag goes on when the view through the lens comes up under the pointer", async (editor) => {
  await openRooms(editor, DOME);
  await editor.press("Camera");
  const [{ mouse }, [x, y]] = [editor.page, await editor.pixel([10, 8.8])];
  await mouse.move(x, y);
  await mouse.down();
  const picture = await editor.page.locator("#lens img").boundingBox();
  assert.ok(picture && x > picture.x && x < picture.x + picture.width, "the picture is not under the pointer");
  assert.ok(y > picture.y && y < picture.y + picture.height, "the picture is not under the pointer");
  await editor.settled();
  await mouse.move(...(await editor.pixel([6.5, 4.45])), { steps: 3 });
  await mouse.up();
  await editor.settled();
  assert.match(await editor.text("#side"), /C01/);
});

inEditor("outdoor ground is drawn beside the rooms, or added all around them", async (editor) => {
  await openRooms(editor);
  await editor.press("Zoom out");
  await editor.press("Outdoor ground");
  await editor.drag([10, 2], [15, 7]);
  await shows(editor, [14, 3], "outdoor");
  await shows(editor, [11, 3], "floor");
  await editor.key("Control+z");
  await editor.press("Floor");
  await editor.press("Add the ground around…");
  await editor.type("From the walls, in m", "3");
  await shows(editor, [-2, 3], "outdoor");
  await shows(editor, [11, 3], "floor");
  await editor.save();
  assert.match(editor.read("rooms.toml"), /^# My rooms[^]*outdoor = true/);
});

inEditor("a camera goes on a pole, and moves with it", async (editor) => {
  await openRooms(editor, "\n[[pole]]\nat = [3, 6]\n");
  await editor.press("Camera");
  await editor.click([3.1, 6.1]);
  await editor.key("v");
  for (const key of ["Escape", ",", "Shift+ArrowUp"]) await editor.key(key);
  await editor.save();
  const places = editor.read("rooms.toml").match(/^at = .*/gm) ?? [];
  assert.ok(places.length === 2 && places[0] === places[1] && places[0] !== "at = [3, 6]", String(places));
});

inEditor("a camera's view follows it while it is dragged and turned, by the command's own rule", async (editor) => {
  await openRooms(editor);
  await editor.press("Camera");
  await editor.drag([3.25, 4.25], [5, 4.25]);
  await shows(editor, [5.25, 4.75], "view");
  await shows(editor, [9.25, 6.25], "blind");
  await editor.drag([3.25, 4.25], [12.8, 8.8], () => shows(editor, [5.25, 4.75], "blind"));
  await editor.type("Heading", "225");
  await shows(editor, [9.25, 6.25], "view");
  const [x, y] = await editor.pixel([12.8, 8.8]);
  await editor.page.mouse.move(x - 35, y + 35);
  await editor.page.mouse.down();
  await editor.page.mouse.move(x, y + 100, { steps: 3 });
  await editor.page.mouse.up();
  await editor.settled();
  assert.equal(await editor.field("Heading").inputValue(), "180");
  await editor.save();
  assert.match(editor.read("rooms.toml"), /at = \[12.8, 8.8]/);
  const { percent } = editor.run("aim", "rooms.toml", "--keep").coverage.floor;
  assert.equal(await editor.text("#coverage"), `${percent.toFixed(1)}%`);
});

inEditor("a door that must be seen is listed until a camera sees it", async (editor) => {
  await openRooms(editor);
  await editor.click([2.45, 0]);
  await editor.press("Must be seen");
  await editor.type("Name", "front door");
  await editor.press("Cameras");
  assert.match(await editor.text("#side"), /front door\s+✗ unseen/);
  await editor.key("c");
  await editor.drag([2.25, 4.25], [2.25, 1]);
  assert.match(await editor.text("#side"), /front door\s+✓/);
  await editor.save();
  assert.match(
    editor.read("rooms.toml"),
    /\[2.9, 0]]\nmust = "see"\nname = "front door"|name = "front door"\nmust = "see"/,
  );
});

inEditor("a plan of version 2 shapes is edited as a building", async (editor) => {
  const ring = "[[0, 0], [8, 0], [8, 6], [0, 6], [0, 0]]";
  const shapes = `[[shape]]\nsymbol = "."\narea = ${ring}\n\n[[shape]]\nsymbol = "#"\nline = ${ring}\nwidth = 0.2\n`;
  editor.write("old.toml", `# Mine.\nversion = 2\nsize = [8, 6]\n\n${shapes}`);
  await editor.start("old.toml");
  await editor.press("Window");
  await editor.click([4, 0]);
  await shows(editor, [4, 0], "glass");
  await editor.save();
  assert.match(editor.read("old.toml"), /^# Mine\.\nversion = 3[^]*\[\[window]]/);
});

inEditor("a save has the wall that was being drawn, and waits for a value that was not taken", async (editor) => {
  await openRooms(editor);
  await editor.click([4, 9]);
  await editor.type("Thickness", "thick");
  await editor.key("Escape");
  await editor.key("w");
  await editor.click([1, 6], [5, 6]);
  await editor.key("Control+s");
  assert.equal(editor.read("rooms.toml"), ROOMS);
  await editor.press("Keep the old value");
  await editor.click([1, 2], [5, 2]);
  await editor.key("Control+s");
  assert.match(editor.read("rooms.toml"), /\[\[1, 6], \[5, 6]][^]*\[\[1, 2], \[5, 2]]/);
  await editor.click([1, 4], [5, 4]);
  await editor.button("Open another").click();
  await editor.press("Draw from nothing");
  await editor.key("Escape");
  assert.equal(await editor.button("Undo").getAttribute("aria-disabled"), "true", "the wall came along");
});

inEditor("rooms that have no door are all marked as intended at once", async (editor) => {
  editor.write("shut.toml", ROOMS.replace(/\[\[door]]\n.*\n/g, ""));
  await editor.start("shut.toml");
  await editor.press("Leave 2 rooms without a door");
  assert.match(await editor.text("#side"), /2 marked as intended/);
});
