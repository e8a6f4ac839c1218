// Asks every question in the editor, and holds its answers against the command's.

import assert from "node:assert/strict";
import { BOTH_SIZES, DOME, PRICES, inEditor, openRooms } from "./editing.js";

inEditor(
  "demands and a price list give the cheapest cameras, to compare, accept and download",
  async (editor) => {
    await openRooms(editor);
    await editor.drop({ "prices.csv": PRICES });
    await editor.type("Currency", "EUR");
    await editor.press("Needs");
    await editor.press(/^vault/);
    await editor.choose("Detail", "Recognise, 125 px/m");
    await editor.save();
    await editor.press("Ask");
    await editor.ask("Find the best cameras");
    const expected = editor.run("place", "rooms.toml", "--coverage", "95");
    assert.equal(expected.status, "optimal");
    assert.match(
      await editor.text("#side"),
      new RegExp(`Proven best[^]*Total\\s+\\d+\\s+${expected.price.toFixed(2)}`),
    );
    const proposed = await editor.colour([9.25, 6.25]);
    await editor.press("Show today");
    assert.notEqual(await editor.colour([9.25, 6.25]), proposed);
    await editor.press("Accept the proposal");
    assert.equal(await editor.text("#price"), `${expected.price.toFixed(2)} EUR`);
    assert.match(String(await editor.download(/Whole report/)), /<title>rooms[^]*EUR/);
    assert.equal((await editor.download(/PNG/)).subarray(1, 4).toString(), "PNG");
    await editor.save();
    const kept = editor.run("aim", "rooms.toml", "--keep");
    assert.ok(kept.coverage.floor.percent >= 95 && kept.coverage.zones[1].least_density >= 125);
    assert.match(editor.read("rooms.toml"), /# My rooms[^]*# the outer wall[^]*# brick/);

    await editor.press("Door");
    await editor.click([10, 0.1]);
    await editor.press("Ask");
    assert.match(await editor.text("#side"), /Out of date/);
    const quote = String(await editor.download(/for the client/));
    assert.ok(quote.includes(expected.price.toFixed(2)) && !quote.includes("proven the cheapest"));
    await editor.choose("Goal", "The best for a budget");
    await editor.press("Cameras");
    await editor.press("Remove all");
    await editor.press("Ask");
    await editor.type("Budget", "200");
    await editor.ask("Find the best cameras");
    assert.match(await editor.text("#side"), /Total\s+1\s+199.90/);
    await editor.press("Discard");
    assert.equal(await editor.page.locator("#finding").count(), 0);
  },
  BOTH_SIZES,
);

inEditor("the best layout and the bound show as they improve, and Stop keeps the best", async (editor) => {
  const row = (/** @type {number} */ y) =>
    Array.from({ length: 90 }, (_, x) => ((x * 7 + y * y * 3 + x * y) % 23 ? "." : "#")).join("");
  editor.write(
    "hall.toml",
    `map = '''\n${Array.from({ length: 60 }, (_, y) => row(y)).join("\n")}\n'''\n[defaults]\nrange = 14\n`,
  );
  await editor.start("hall.toml");
  await editor.press("Ask");
  await editor.choose("Goal", "The best for a count");
  await editor.type("Cameras to add", "40");
  await editor.type("Time limit", "3600");
  await editor.button("Find the best cameras").click();
  await editor.page.locator("#best", { hasText: /^[1-9][\d.]+% seen/ }).waitFor();
  assert.match(await editor.text("#bound"), /None can do better than [\d.]+% seen/);
  const shown = parseFloat(await editor.text("#best"));
  await editor.ask("Stop, and keep the best");
  assert.match(await editor.text("#side"), /Best found/);
  await editor.press("Accept the proposal");
  await editor.press("Cameras");
  assert.ok(parseFloat(await editor.text("#coverage")) >= shown);
});

inEditor("aim, escape, sneak and guard give the command's answers", async (editor) => {
  await openRooms(editor, "\n[[camera]]\nat = [12.25, 8.25]\nheading = 45\n");
  await editor.press("Ask");
  await editor.press("Escape");
  await editor.page.getByLabel(/Clear every room/).check();
  await editor.ask("Find the doors");
  assert.match(await editor.text("#finding"), /Open 2 doors/);
  await editor.press("Sneak");
  await editor.choose("From", "Pick on the floor…");
  await editor.click([10.25, 2.25]);
  await editor.ask("Find the route");
  const { length } = editor.run("sneak", "rooms.toml", "--from", "10.25,2.25m").routes[0];
  assert.ok(Math.abs(Number(/([\d.]+) m\s+never/.exec(await editor.text("#side table"))?.[1]) - length) < 0.05);
  await editor.press("Guard");
  await editor.choose("From", "Outside");
  await editor.choose("To", "vault");
  await editor.ask("Guard the way");
  assert.match(
    await editor.text("#side table"),
    new RegExp(`Cameras\\s+1\\s+${editor.run("guard", "rooms.toml", "--to", "vault").cameras.length}`),
  );
  await editor.press("Aim");
  await editor.ask("Find the best headings");
  // Either answer is within 0.1 point of the best, and the page rounds.
  const shown = Number(/([\d.]+)%/.exec(await editor.text("#finding"))?.[1]);
  assert.ok(Math.abs(shown - editor.run("aim", "rooms.toml").coverage.floor.percent) < 0.2, `${shown}%`);
});

inEditor("a way that does not exist is not proven, and a typo in another question holds up nothing", async (editor) => {
  await openRooms(editor, "\n[[wall]]\narea = [[6.5, 3.5], [7, 3.5], [7, 5.5], [6.5, 5.5]]\n");
  await editor.press("Ask");
  await editor.type("Coverage", "most");
  await editor.press("Find the best cameras");
  assert.match(await editor.text("#notices"), /Correct the field/);
  await editor.press("Guard");
  await editor.choose("To", "Pick on the floor…");
  await editor.click([10, 4]);
  await editor.ask("Guard the way");
  assert.match(await editor.text("#side .badge"), /Impossible/);
});

inEditor("a picked goal stays where it is when the plan grows", async (editor) => {
  await openRooms(editor);
  await editor.press("Ask");
  await editor.press("Sneak");
  await editor.choose("From", "Outside");
  await editor.choose("To", "Pick on the floor…");
  await editor.click([10, 4]);
  await editor.ask("Find the route");
  const route = await editor.text("#side table");
  await editor.press("Zoom out");
  await editor.press("Wall");
  await editor.drag([-2, 10.5], [-2, 6]);
  await editor.press("Ask");
  await editor.ask("Find the route");
  assert.equal(await editor.text("#side table"), route);
});

inEditor("a demand that cannot be met is explained in the page's own words", async (editor) => {
  await openRooms(editor, DOME.replace("3840", "320").replace("2.6", "6"));
  await editor.click([2.45, 0]);
  await editor.press("Identify faces here");
  await editor.press("Ask");
  await editor.ask("Find the best cameras");
  assert.match(await editor.text("#side"), /Impossible[^]*comes nearest/);
  assert.doesNotMatch(await editor.text("#side"), /--\w|`|\w = |\w_\w|\[|\brow \d|\bcells?\b/);
});

inEditor("a route says which camera sees it", async (editor) => {
  await openRooms(editor, '\n[[camera]]\nname = "Eye"\nat = [0.2, 8.8]\nheading = 135\n');
  await editor.press("Ask");
  await editor.press("Sneak");
  await editor.choose("From", "Outside");
  await editor.choose("To", "vault");
  await editor.ask("Find the route");
  assert.match(await editor.text("#side table"), /m by Eye/);
});

inEditor("a face that no wall can serve is offered the ceiling", async (editor) => {
  await openRooms(editor, `${DOME}\n[[obstacle]]\narea = [[0.1, 6], [6.2, 6], [6.2, 6.5], [0.1, 6.5]]\n`);
  await editor.click([2.45, 0]);
  await editor.press("Identify faces here");
  await editor.press("Ask");
  await editor.type("Coverage", "10");
  await editor.ask("Find the best cameras");
  assert.match(await editor.text("#side"), /Impossible[^]*door "Entrance"/);
  await editor.press("Ask again with the ceiling too");
  await editor.press("Accept the proposal");
  assert.equal(await editor.text("#price"), "200");
});

inEditor("shelves that hide a face are offered for a new height, all at once", async (editor) => {
  const shelf = (/** @type {number} */ x) =>
    `\n[[obstacle]]\narea = [[${x}, 2], [${x + 3}, 2], [${x + 3}, 2.5], [${x}, 2.5]]\nheight = 2.2\n`;
  await openRooms(editor, DOME + shelf(0.1) + shelf(3.1));
  await editor.click([2.45, 0]);
  await editor.press("Identify faces here");
  await editor.press("Ask");
  await editor.type("Coverage", "10");
  await editor.ask("Find the best cameras");
  await editor.press("Check the tall furniture");
  await editor.type("Height", "1.4");
  await editor.press("Ask");
  await editor.ask("Find the best cameras");
  await editor.press("Accept the proposal");
  assert.equal(await editor.text("#price"), "200");
});
