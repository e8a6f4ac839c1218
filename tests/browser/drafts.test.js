// No work is lost: not by a reload, another tab, a stopped editor or a slip of the pointer.

import assert from "node:assert/strict";
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOMS, inEditor, openRooms, shows } from "./editing.js";
import { putInBrowser } from "./hosts.js";
import { isStatic, repository } from "./session.js";

inEditor("unsaved work survives a reload, a closed tab and a killed server", async (editor) => {
  await openRooms(editor);
  await editor.key("w");
  await editor.drag([1, 6], [5, 6]);
  await editor.reload();
  await shows(editor, [3.25, 6], "wall");
  const closing = editor.page;
  editor.page = editor.watched(await closing.context().newPage());
  await closing.close();
  await editor.visit();
  await shows(editor, [3.25, 6], "wall");
  await editor.kill();
  if (!isStatic) await editor.page.getByText("The editor has stopped").waitFor();
  await editor.start();
  await editor.press(/rooms.toml just now/);
  await shows(editor, [3.25, 6], "wall");
  assert.equal(editor.read("rooms.toml"), ROOMS);
  await editor.button("Discard them").click();
  await editor.page.locator("dialog").getByRole("button", { name: "Discard them" }).click();
  await editor.page.locator("#saved", { hasText: /^Saved$/ }).waitFor();
  await editor.settled();
  await shows(editor, [3.25, 6], "floor");
  await editor.key("Control+z");
  await shows(editor, [3.25, 6], "wall");
});

inEditor("two tabs on one plan keep their own work", async (editor) => {
  await openRooms(editor);
  await editor.key("w");
  await editor.drag([1, 6], [5, 6]);
  const first = editor.page;
  for (const address of ["", first.url()]) {
    editor.page = editor.watched(await first.context().newPage());
    await (address ? editor.page.goto(address) : editor.visit());
    await editor.settled();
    assert.notEqual(editor.page.url(), first.url());
    await editor.key("w");
    await editor.drag([1, 2], [5, 2]);
  }
  await editor.save();
  editor.page = first;
  await first.reload();
  await editor.settled();
  await shows(editor, [3.25, 6], "wall");
  await shows(editor, [3.25, 2], "floor");
  await editor.button("Open another").click();
  await editor.button("Draw from nothing").waitFor();
  assert.equal(await editor.button(/rooms.toml just now/).count(), 2);
});

inEditor("a file that changed on disk is replaced only when that is asked for", async (editor) => {
  await openRooms(editor);
  await editor.click([4, 9]);
  await editor.type("Thickness", "0.25");
  const theirs = `${ROOMS}# Someone else was here.\n`;
  await editor.write("rooms.toml", theirs);
  await editor.button("Save").click();
  await editor.press("Cancel");
  assert.equal(editor.read("rooms.toml"), theirs);
  await editor.button("Save").click();
  await editor.press("Replace it");
  assert.equal(editor.read("rooms.toml"), ROOMS.replace("0.2   #", "0.25   #"));
  assert.deepEqual(readdirSync(editor.folder), ["rooms.toml"]);
});

inEditor("an old draft does not hide a newer file", async (editor) => {
  await openRooms(editor);
  await editor.key("w");
  await editor.drag([1, 6], [5, 6]);
  await editor.kill();
  await editor.write("rooms.toml", `${ROOMS}\n[[wall]]\nline = [[1, 2], [5, 2]]\n`);
  await editor.start("rooms.toml");
  await shows(editor, [3, 2], "wall");
  await shows(editor, [3, 6], "floor");
  assert.match(await editor.text("#notices"), /Other unsaved work is listed/);
});

inEditor("a proposal survives a reload, a stopped editor and Discard", async (editor) => {
  await openRooms(editor, "\n[model.dome]\nfov = 100\nprice = 150\n");
  await editor.press("Ask");
  await editor.ask("Find the best cameras");
  const finding = await editor.text("#finding");
  assert.equal(await editor.page.locator("#side footer").getByText("Discard").count(), 0, "Stop was here");
  await editor.press("Discard");
  await editor.press("Bring it back");
  await editor.reload();
  assert.equal(await editor.text("#finding"), finding);
  assert.equal(await editor.text("#saved"), "Saved");
  await editor.kill();
  await editor.start("rooms.toml");
  assert.match(String(await editor.download(/for the client/)), /dome[^]*300/);
  await editor.press("Accept the proposal");
  await editor.save();
  assert.equal(editor.read("rooms.toml").match(/status = "proposed"/g)?.length, 2);
});

inEditor("a draft of the first release opens whole, as a building", async (editor) => {
  await openRooms(editor);
  await editor.key("w");
  await editor.drag([1, 2], [5, 2]);
  const [old, all] = [join(repository, "tests/data/drafts"), join(editor.home, "floorsight/drafts")];
  if (isStatic) await putInBrowser(editor.page, old, "drafts");
  else cpSync(old, join(all, readdirSync(all)[0]), { recursive: true });
  await editor.page.goto(`${editor.address}#0`);
  await editor.reload();
  assert.match(await editor.text("#notices"), /unsaved changes are back.*version 3/);
  await editor.press("Save");
  await editor.type("File name", "old");
  const parts = [
    /^# My rooms\.\nversion = 3/,
    /# the outer wall/,
    /\[\[1, 6], \[5, 6]]/,
    /name = "vault"/,
    /at = \[9.25, 4.25]/,
  ];
  parts.forEach((part) => assert.match(editor.read("old.toml"), part));
  assert.equal(editor.run("escape", "old.toml", "--everyone").value, 2);
});

inEditor("the page says when no draft can be written", async (editor) => {
  await openRooms(editor);
  rmSync(join(editor.home, "floorsight"), { recursive: true, force: true });
  writeFileSync(join(editor.home, "floorsight"), "in the way");
  await editor.page.evaluate(() => {
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
      throw new DOMException("no room", "QuotaExceededError");
    };
  });
  await editor.key("w");
  await editor.drag([1, 2], [5, 2]);
  assert.match(await editor.text("#notices"), /No draft could be written/);
  if (isStatic) return;
  await editor.kill();
  await editor.page.getByText("did not reach the draft").waitFor();
});
