// Adds, edits and removes the floors of a building.

import assert from "node:assert/strict";
import { DOME, example, give, inEditor, openRooms, shows } from "./editing.js";

inEditor("each floor is shown and edited by itself", async (editor) => {
  const upper =
    '[floor.street]\n[floor.attic]\nelevation = 3\n\n[[zone]]\nfloor = "attic"\narea = [[0, 0], [6, 0], [6, 9], [0, 9]]\n';
  await openRooms(editor, `\n${upper}`);
  await shows(editor, [10, 2], "floor");
  await editor.press("attic");
  await shows(editor, [10, 2], "outside");
  await editor.key("w");
  await editor.drag([1, 6], [5, 6]);
  await shows(editor, [3, 6], "wall");
  await editor.press("street");
  await shows(editor, [3, 6], "floor");
  await editor.save();
  assert.match(editor.read("rooms.toml"), /\[\[wall]]\nfloor = "attic"\nline = \[\[1, 6], \[5, 6]]/);
});

inEditor("a floor is copied, renamed and deleted, and all floors have one price", async (editor) => {
  await openRooms(editor, `${DOME}\n[[camera]]\nstatus = "proposed"\nmodel = "dome"\nat = [0.2, 8.8]\nheading = 135\n`);
  await editor.press("Add a floor…");
  await editor.press("A copy of this floor");
  await shows(editor, [6.25, 4.45], "door");
  await editor.press("Camera");
  await editor.click([12.7, 8.7]);
  assert.equal(await editor.text("#price"), "400");
  await editor.save();
  await editor.reload();
  await editor.type("Name of the floor", "Street");
  await editor.save();
  const floors = () => editor.run("aim", "rooms.toml", "--keep").cameras.map((/** @type {any} */ one) => one.floor);
  assert.deepEqual(floors(), ["Street", "Floor 1"]);
  assert.match(editor.read("rooms.toml"), /\[floor.Street][^]*\[floor."Floor 1"]\nelevation = 3/);
  await editor.press("Delete this floor");
  assert.equal(await editor.text("#price"), "200");
  await editor.save();
  assert.deepEqual(floors(), ["Floor 1"]);
});

inEditor("a floor comes from a drawing of its own, and is read again without touching the others", async (editor) => {
  await openRooms(editor, DOME);
  await editor.press("Add a floor…");
  await give(editor, "From another drawing…", "upper.dxf", example("pharmacy.dxf"));
  await editor.page.getByText("of floor.").waitFor();
  await editor.settled();
  await editor.press("Use this floor");
  await shows(editor, [3, 0.1], "glass");
  await editor.press("Read it again…");
  await editor.choose("A-GLAZ", "Walls");
  await editor.press("Replace the floor");
  await editor.save();
  assert.doesNotMatch(editor.read("rooms.toml"), /\[\[window]]/);
  assert.match(editor.read("rooms.toml"), /# the outer wall[^]*file = "upper.dxf"/);
  assert.equal(editor.read("upper.dxf"), String(example("pharmacy.dxf")));
  await editor.press("Ground floor");
  await shows(editor, [6.25, 4.45], "door");
});
