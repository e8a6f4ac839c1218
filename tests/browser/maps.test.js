// Edits maps of cells, and the inputs of contests.

import assert from "node:assert/strict";
import { BOTH_SIZES, example, inEditor, shows } from "./editing.js";

inEditor(
  "cells of a map are painted and erased, and the file keeps its comments",
  async (editor) => {
    await editor.open("examples/office.toml");
    await editor.press("Paint cells");
    await editor.drag([1.25, 9.25], [2.25, 9.25]);
    await shows(editor, [1.75, 9.25], "wall");
    await editor.press("Erase cells");
    await editor.click([1.75, 9.25]);
    await editor.save();
    assert.equal(
      editor.read("office.toml"),
      example("office.toml").toString().replace("#...........#.......#", "#.#.#.......#.......#"),
    );
    await editor.key("z");
    await editor.click([4.25, 9.25]);
    await editor.save();
    assert.equal(editor.run("escape", "office.toml").routes.length, 5, "a zone must leave the people under it");
  },
  BOTH_SIZES,
);

inEditor(
  "all gaps of a map close at once, a room is filled only when that is meant, and a finding can stay",
  async (editor) => {
    const map = "map = '''\n##.##.##.##\n#.........#\n###########\n#.#.......#\n###########\n'''\n";
    editor.write("gaps.toml", map);
    await editor.start("gaps.toml");
    await editor.press("Close 3 gaps");
    await editor.press("Fill");
    await editor.press("Keep it");
    await editor.press("It is intended");
    assert.equal(await editor.button(/No way out/).count(), 2);
    await editor.save();
    assert.ok(editor.read("gaps.toml").includes(map.replace("##.##.##.##", "###########")));
    await editor.reload();
    assert.match(await editor.text("#side"), /1 marked as intended/);
    await editor.press("List again");
    assert.equal(await editor.button(/No way out/).count(), 3);
  },
);

inEditor("a detail that is chosen for a zone of a map is required", async (editor) => {
  editor.write("till.toml", "map = '#..Z#'\nlegend.Z = { kind = 'floor', name = 'till' }\ndefaults.pixels = 1920\n");
  await editor.start("till.toml");
  await editor.press("Needs");
  await editor.press(/^till/);
  await editor.choose("Detail", "Identify, 250 px/m");
  await editor.save();
  assert.equal(editor.run("place", "till.toml", "--cameras", "1").coverage.zones[0].must, "see");
});

inEditor("a door of a map is given a task, and the way that people face there", async (editor) => {
  const door = "legend.D = { kind = 'door', name = 'gate' }";
  editor.write("gate.toml", `map = '#......D'\n${door}\ndefaults = { pixels = 3840, height = 2 }\n`);
  await editor.start("gate.toml");
  await editor.click([7.5, 0.5]);
  await editor.press("Identify faces here");
  await editor.choose("People face", "← Left");
  await editor.save();
  assert.match(editor.read("gate.toml"), /facing = 270, task = "face"/);
  assert.equal(editor.run("place", "gate.toml", "--cameras", "1").status, "optimal");
});

inEditor("a pasted contest input is solved and explained, and again after each edit", async (editor) => {
  await editor.start();
  await editor.press("Paste a contest input");
  await editor.field("Input").fill("1\n5 7\n*******\n#.#$#$*\n*******\n*.....*\n*******\n");
  await editor.press("Solve it");
  assert.equal(await editor.text("#output"), "3");
  await editor.press("The sum of the three");
  assert.match(await editor.text("#lesson"), /= 3, the answer/);
  await editor.press("floor");
  await editor.click([2.5, 3.5]);
  assert.equal(await editor.text("#output"), "2");
  assert.match(await editor.text("#lesson"), /= 2, the answer/);

  await editor.button("Open another").click();
  await editor.button("Paste a contest input").click();
  await editor.field("Input").fill("2 4\n0 1 0 0\n0 0 0 6\n");
  await editor.press("Solve it");
  assert.equal(await editor.text("#output"), "4");
  await editor.press(/type 1: left/);
  await shows(editor, [2.5, 1.5], "blind");
  await editor.press("Camera");
  await editor.press("2");
  await editor.click([1.5, 0.5]);
  assert.equal(await editor.text("#output"), "1");
});

inEditor("a paste with a typo comes back to be mended, and each case keeps its edits", async (editor) => {
  const jail = "5 7\n*******\n#.#$#$*\n*******\n*.....*\n*******\n";
  const typed = `2\n${jail}${jail.replace("#$#$*", "#$#$")}`;
  await editor.start();
  await editor.press("Paste a contest input");
  await editor.field("Input").fill(typed);
  await editor.button("Solve it").click();
  await editor.page.locator("dialog[open]", { hasText: /Line \d/ }).waitFor();
  assert.equal(await editor.field("Input").inputValue(), typed);
  await editor.field("Input").fill(`2\n${jail}${jail}`);
  await editor.press("Solve it");
  await editor.press("floor");
  await editor.click([2.5, 3.5]);
  await editor.choose("Of 2 cases", "Case 2");
  assert.equal(await editor.text("#output"), "3");
  assert.equal(await editor.button("Undo").getAttribute("aria-disabled"), "true");
  await editor.reload();
  await editor.choose("Of 2 cases", "Case 1");
  assert.equal(await editor.text("#output"), "2");
});
