// Moves, turns, tilts and zooms cameras by hand.

import assert from "node:assert/strict";
import { BOTH_SIZES, DOME, inEditor, openRooms, shows, slide } from "./editing.js";

inEditor("a camera slides along its wall and round a corner, and leaves it only with Alt", async (editor) => {
  await openRooms(editor, DOME);
  await editor.press("Camera");
  await editor.click([3, 8]);
  const place = async () => {
    await editor.save();
    return /^at = (.*)/m.exec(editor.read("rooms.toml"))?.[1];
  };
  assert.match(String(await place()), /^\[(3|2\.9\d+|3\.0\d+), 8.8]/);
  await editor.drag([3, 8.8], [1.5, 9.6]);
  assert.match(String(await place()), /, 8.8]/, "there is no room beyond the wall");
  await editor.drag([1.5, 8.8], [0.9, 5]);
  assert.match(String(await place()), /^\[0.2, /);
  assert.match(await editor.text("#side"), /hall, west wall, [\d.]+ m from its north end/);
  await editor.page.keyboard.down("Alt");
  await editor.drag([0.2, 5], [3, 5]);
  await editor.page.keyboard.up("Alt");
  assert.equal(await editor.text("#health"), "1 problem");
  assert.match(await editor.text("#side"), /C01.* is on no mount/);
});

inEditor(
  "the footprint and the view through the lens follow each slider while it is held",
  async (editor) => {
    const zoom = DOME.replace("fov = 100", "fov = [30, 100]").replace("fov = 56", "fov = [17, 56]");
    await openRooms(editor, `${zoom}\n[[camera]]\nmodel = "dome"\nat = [12.8, 4.5]\nheading = 270\n`);
    await editor.press("Cameras");
    await editor.click([12.8, 4.5]);
    const views = new Set();
    const look = async () => views.add(await editor.page.getByAltText("What the camera sees").getAttribute("src"));
    /** @param {[number, number]} point @param {string} kind */
    const sees = (point, kind) => () => look().then(() => shows(editor, point, kind));
    await sees([8, 8], "view")();
    await slide(editor, "Zoom", 0.98, sees([8, 8], "blind"));
    await shows(editor, [7, 4.5], "view");
    await slide(editor, "Tilt", 0.5, sees([7, 4.5], "blind"));
    await shows(editor, [11, 4.5], "view");
    await slide(editor, "Turn", 0.6, sees([11, 4.5], "blind"));
    assert.equal(views.size, 4);
    for (let step = 0; step < 3; step++) await editor.key("Control+z");
    assert.equal(await editor.text("#saved"), "Saved");
  },
  BOTH_SIZES,
);

inEditor("dragging a camera of the proposal takes the proposal, and keeps its price", async (editor) => {
  await openRooms(editor, "\n[model.dome]\nfov = 100\nprice = 150\n");
  await editor.press("Ask");
  await editor.ask("Find the best cameras");
  const [{ position }] = editor.run("place", "rooms.toml", "--coverage", "95").cameras;
  await editor.drag(position, [3, 0.5]);
  await editor.save();
  assert.equal(await editor.text("#price"), "300");
  assert.match(editor.read("rooms.toml"), /at = \[(3|2\.9\d+|3\.0\d+), 0.2]/);
});
