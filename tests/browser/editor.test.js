// Uses every part of the editor as a person would, at a laptop's size and at a large monitor's.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { Session, launch, repository } from "./session.js";

/** @typedef {import("./session.js").Point} Point */

const SIZES = { laptop: { width: 1280, height: 680 }, monitor: { width: 2560, height: 1300 } };
/** @type {Record<string, string>} */
const COLOURS = {
  floor: "#f6f4ee",
  wall: "#2f3a47",
  door: "#c98a45",
  glass: "#7cc9c2",
  outside: "#ffffff",
  view: "#86bdf0",
  blind: "#fbdcb0",
};
const MARKUP = `<img src=x id="x">&amp; "로비"`;
const PRICES = "name,pixels,fov,price\ndome,2688,103,199.90\nbullet,1920,50,120\n";

/** Two rooms of 6 by 8 m with a door between them, and a front door in the west one. */
const ROOMS = `# My rooms.
version = 2
cell_size = 0.5   # coarse
size = [13, 9]

[legend]
V = { kind = "floor", name = "vault" }

[[shape]]
symbol = "."
area = [[0, 0], [13, 0], [13, 9], [0, 9]]

[[shape]]   # the outer wall
symbol = "#"
line = [[0, 0], [13, 0], [13, 9], [0, 9], [0, 0]]

[[shape]]
symbol = "#"
line = [[6.25, 0], [6.25, 9]]

[[shape]]
symbol = "+"
line = [[6.25, 4], [6.25, 4.9]]

[[shape]]
symbol = "+"
line = [[2, 0], [2.9, 0]]

[[shape]]
symbol = "V"
room = [10, 4]
`;

const browser = await launch();
after(() => browser.close());

/** @param {string} name */
const example = (name) => readFileSync(join(repository, "examples", name));

/** @param {string} name @param {(editor: Session) => Promise<void>} check @param {object} sizes */
function inEditor(name, check, sizes = SIZES) {
  for (const [size, viewport] of Object.entries(sizes)) {
    test(`${name} (${size})`, async () => {
      const editor = new Session(await (await browser.newContext({ viewport })).newPage());
      try {
        await check(editor);
        assert.deepEqual(editor.mishaps, []);
        const isWhole = () =>
          [document.documentElement, ...document.querySelectorAll("#side > *")].every(
            (part) => part.scrollWidth <= part.clientWidth,
          );
        assert.ok(await editor.page.evaluate(isWhole), "something is wider than its place");
      } finally {
        await editor.end();
      }
    });
  }
}

/** @param {Session} editor @param {string} more */
async function openRooms(editor, more = "") {
  editor.write("rooms.toml", ROOMS + more);
  await editor.start("rooms.toml");
}

/** @param {Session} editor @param {Point} point @param {string} kind */
async function shows(editor, point, kind) {
  assert.equal(await editor.colour(point), COLOURS[kind], `${point} is not shown as ${kind}`);
}

/** A PDF with a square room on each page, of so many points a side. @param {number[]} sides */
function pdf(sides) {
  const pages = sides.flatMap((side, index) => {
    const content = `6 w 100 100 ${side} ${side} re S`;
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
  assert.doesNotMatch(editor.read("shop.toml"), /symbol = "="/);
  assert.equal(editor.run("place", "shop.toml", "--cameras", "1").cameras.length, 1);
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
  for (const [symbol, role] of Object.entries({ X: "Walls", P: "People", D: "Doors" })) await editor.choose(symbol, role);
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

inEditor("a floor is drawn from nothing and corrected, and undo takes every step back", async (editor) => {
  await editor.start();
  await editor.press("Draw from nothing");
  await editor.click([2, 2], [22, 2], [22, 16], [2, 16], [2, 2]);
  await shows(editor, [5.1, 5.1], "floor");
  assert.match(await editor.text("#side"), /No way out/);
  await editor.drag([12, 2], [12, 16]);
  await shows(editor, [12.1, 12.1], "wall");
  await editor.press("Door");
  await editor.click([12, 9], [7, 2]);
  await shows(editor, [12.1, 9.1], "door");
  assert.match(await editor.text("#side"), /every room has a way out/);
  await editor.key("g");
  await editor.click([15, 6]);
  await editor.page.mouse.move(...(await editor.pixel([17, 6])));
  for (const key of ["4", "Enter", "Escape"]) await editor.key(key);
  await shows(editor, [18.9, 6.1], "glass");
  await shows(editor, [19.6, 6.1], "floor");

  await editor.key("v");
  await editor.drag([16, 6], [16, 12]);
  await shows(editor, [18.1, 12.1], "glass");
  assert.match(await editor.text(".inspector h2"), /Glass, 4 m/);
  await editor.key("Delete");
  await shows(editor, [18.1, 12.1], "floor");
  await editor.click([17, 16]);
  await editor.press("Delete only this stretch");
  assert.match(await editor.text("#side"), /Open to the outside/);
  await editor.press("Close");
  await editor.press("Close");
  assert.match(await editor.text("#side"), /No leaks/);

  await editor.key("z");
  await editor.click([17, 9]);
  await editor.type("Name", "store");
  await editor.press("Person");
  await editor.click([18, 4]);
  await editor.press("No mounts here");
  await editor.click([5, 5]);
  await editor.save();
  assert.equal(editor.run("escape", "untitled.toml").value, 2);
  const placed = editor.run("place", "untitled.toml", "--cameras", "2");
  assert.deepEqual(
    placed.coverage.zones.map((/** @type {any} */ zone) => [zone.name, zone.percent]),
    [["store", 100]],
  );
  assert.ok(placed.cameras.every((/** @type {any} */ camera) => camera.position[0] > 12));

  const steps = [];
  while ((await editor.button("Undo").getAttribute("aria-disabled")) === null)
    steps.push(await editor.key("Control+z"));
  assert.equal(steps.length, 14);
  await shows(editor, [5.1, 5.1], "outside");
  for (let step = 0; step < steps.length; step++) await editor.key("Control+Shift+z");
  assert.equal(await editor.text("#saved"), "Saved");
});

inEditor("cells of a map are painted and erased, and the file keeps its comments", async (editor) => {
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
});

inEditor("a camera's view follows it while it is dragged and turned, by the command's own rule", async (editor) => {
  await openRooms(editor);
  await editor.press("Camera");
  await editor.drag([3.25, 4.25], [5, 4.25]);
  await shows(editor, [5.25, 4.75], "view");
  await shows(editor, [9.25, 6.25], "blind");
  await editor.drag([3.25, 4.25], [7.25, 6.25], async () => {
    await shows(editor, [9.25, 6.25], "view");
    await shows(editor, [5.25, 4.75], "blind");
  });
  const [x, y] = await editor.pixel([7.25, 6.25]);
  const pitch = (await editor.pixel([8.25, 6.25]))[0] - x;
  const knob = Math.min(Math.max(pitch * 0.14, 9), 20) + 40;
  await editor.page.mouse.move(x + knob, y);
  await editor.page.mouse.down();
  await editor.page.mouse.move(x, y + 100, { steps: 3 });
  await editor.page.mouse.up();
  await editor.settled();
  assert.equal(await editor.field("Heading").inputValue(), "180");
  await editor.save();
  const { percent } = editor.run("aim", "rooms.toml", "--keep").coverage.floor;
  assert.equal(await editor.text("#coverage"), `${percent.toFixed(1)}%`);
});

inEditor("a door that must be seen is listed until a camera sees it", async (editor) => {
  await openRooms(editor);
  await editor.click([2.45, 0.1]);
  await editor.page.getByLabel("It must be seen").check();
  await editor.type("Name", "front door");
  await editor.press("Cameras");
  assert.match(await editor.text("#side"), /front door\s+✗ unseen/);
  await editor.key("c");
  await editor.drag([2.25, 4.25], [2.25, 1]);
  assert.doesNotMatch(await editor.text("#side"), /unseen/);
  await editor.save();
  assert.match(editor.read("rooms.toml"), /A = { kind = "door", name = "front door", must = "see" }/);
});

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

inEditor("demands and a price list give the cheapest cameras, to compare, accept and download", async (editor) => {
  await openRooms(editor);
  await editor.drop({ "prices.csv": PRICES });
  await editor.type("Currency", "EUR");
  await editor.press("Needs");
  await editor.press("vault");
  await editor.press("Must be seen");
  await editor.choose("Detail", "Recognise, 125 px/m");
  await editor.save();
  await editor.press("Ask");
  await editor.ask("Find the best cameras");
  const expected = editor.run("place", "rooms.toml", "--coverage", "95");
  assert.equal(expected.status, "optimal");
  assert.match(await editor.text("#side"), new RegExp(`Proven best[^]*Total\\s+${expected.price.toFixed(2)}`));
  const proposed = await editor.colour([9.25, 6.25]);
  await editor.press("Show today");
  assert.notEqual(await editor.colour([9.25, 6.25]), proposed);
  await editor.press("Accept the proposal");
  assert.match(String(await editor.download(/Bill for the added/)), new RegExp(expected.bill[0].model));
  assert.equal(
    String(await editor.download(/schedule/))
      .trim()
      .split("\n").length,
    1 + expected.cameras.length,
  );
  assert.match(String(await editor.download(/Report/)), /<title>rooms[^]*EUR/);
  assert.equal((await editor.download(/PNG/)).subarray(1, 4).toString(), "PNG");
  await editor.press("Save the plan");
  const kept = editor.run("aim", "rooms.toml", "--keep");
  assert.ok(kept.coverage.floor.percent >= 95 && kept.coverage.zones[0].percent === 100);
  assert.match(editor.read("rooms.toml"), /# My rooms[^]*# coarse[^]*# the outer wall/);

  await editor.press("Door");
  await editor.click([10, 0.1]);
  await editor.press("Ask");
  assert.match(await editor.text("#side"), /Out of date/);
  assert.match(
    String(await editor.download(/Bill for all/)),
    new RegExp(`"${expected.bill[0].model}",${expected.bill[0].count},`),
  );
  await editor.choose("Goal", "The best for a budget");
  await editor.press("Cameras");
  await editor.press("Remove all");
  await editor.press("Ask");
  await editor.type("Budget", "200");
  await editor.ask("Find the best cameras");
  assert.match(await editor.text("#side"), /Total\s+199.90/);
  await editor.press("Discard");
  assert.equal(await editor.page.locator("#finding").count(), 0);
});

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
  const { steps } = editor.run("sneak", "rooms.toml", "--from", "13,20").routes[0];
  assert.match(await editor.text("#side table"), new RegExp(`${steps / 2} m\\s+never`));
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
  assert.match(
    await editor.text("#finding"),
    new RegExp(`${editor.run("aim", "rooms.toml").coverage.floor.percent.toFixed(1)}%`),
  );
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

inEditor("unsaved work survives a reload, a closed tab and a killed server", async (editor) => {
  await openRooms(editor);
  await editor.key("w");
  await editor.drag([1, 6], [5, 6]);
  await editor.page.reload();
  await editor.settled();
  await shows(editor, [3.25, 6.25], "wall");
  const closing = editor.page;
  editor.page = editor.watched(await closing.context().newPage());
  await closing.close();
  await editor.page.goto(editor.address);
  await editor.settled();
  await shows(editor, [3.25, 6.25], "wall");
  await editor.kill();
  await editor.page.getByText("The editor has stopped").waitFor();
  await editor.start();
  await editor.press(/rooms.toml just now/);
  await shows(editor, [3.25, 6.25], "wall");
  assert.equal(editor.read("rooms.toml"), ROOMS);
  await editor.button("Discard them").click();
  await editor.page.locator("dialog").getByRole("button", { name: "Discard them" }).click();
  await editor.page.locator("#saved", { hasText: /^Saved$/ }).waitFor();
  await editor.settled();
  await shows(editor, [3.25, 6.25], "floor");
  await editor.key("Control+z");
  await shows(editor, [3.25, 6.25], "wall");
});

inEditor(
  "two tabs on one plan keep their own work",
  async (editor) => {
    await openRooms(editor);
    await editor.key("w");
    await editor.drag([1, 6], [5, 6]);
    const first = editor.page;
    for (const address of [editor.address, first.url()]) {
      editor.page = editor.watched(await first.context().newPage());
      await editor.page.goto(address);
      await editor.settled();
      assert.notEqual(editor.page.url(), first.url());
      await editor.key("w");
      await editor.drag([1, 2], [5, 2]);
    }
    await editor.save();
    editor.page = first;
    await first.reload();
    await editor.settled();
    await shows(editor, [3.25, 6.25], "wall");
    await shows(editor, [3.25, 2.25], "floor");
    await editor.button("Open another").click();
    await editor.button("Draw from nothing").waitFor();
    assert.equal(await editor.button(/rooms.toml just now/).count(), 2);
  },
  { laptop: SIZES.laptop },
);

inEditor("a file that changed on disk is replaced only when that is asked for", async (editor) => {
  await openRooms(editor);
  await editor.type("Cell size", "0.25");
  const theirs = `${ROOMS}# Someone else was here.\n`;
  editor.write("rooms.toml", theirs);
  await editor.button("Save").click();
  await editor.press("Cancel");
  assert.equal(editor.read("rooms.toml"), theirs);
  await editor.button("Save").click();
  await editor.press("Replace it");
  assert.equal(editor.read("rooms.toml"), ROOMS.replace("0.5   #", "0.25   #"));
  assert.deepEqual(readdirSync(editor.folder), ["rooms.toml"]);
});

inEditor("the keyboard alone draws a wall, adds a camera and saves, and names stay text", async (editor) => {
  await openRooms(editor, `\n[[camera]]\nname = '${MARKUP}'\nat = [9.25, 4.25]\nheading = 0\n`);
  for (const key of ["w", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter", "ArrowUp", "2", "Enter", "Escape"])
    await editor.key(key);
  for (const key of ["c", "ArrowLeft", "ArrowLeft", "Enter", "]", "v", "ArrowDown"]) await editor.key(key);
  assert.ok((await editor.text("#side")).includes(MARKUP));
  assert.equal(await editor.page.locator("#x").count(), 0);
  await editor.key("Control+s");
  assert.equal(editor.read("rooms.toml").match(/symbol = "#"/g)?.length, 3);
  assert.deepEqual(
    editor.run("aim", "rooms.toml", "--keep").cameras.map((/** @type {any} */ camera) => camera.name),
    [MARKUP, undefined],
  );
});

inEditor(
  "the server answers only its own page, and refuses bad requests in words",
  async (editor) => {
    await openRooms(editor);
    const { origin, pathname, port } = new URL(editor.address);
    /** @type {(path: string, headers: Record<string, string>, body?: string) => Promise<string>} */
    const send = (path, headers, body) =>
      new Promise((resolve, reject) => {
        const sent = request(
          { host: "127.0.0.1", port, path, headers, method: body === undefined ? "GET" : "POST", agent: false },
          async (reply) => {
            resolve(`${reply.statusCode} ${Buffer.concat(await reply.toArray())}`);
            sent.destroy();
          },
        );
        sent.on("error", reject).end(body);
      });
    const [requests, start] = [`${pathname}request`, `{"start":{}}`];
    assert.match(await send("/", {}), /^403 .*not the editor's address/);
    assert.match(await send(`/${"0".repeat(32)}/request`, { origin }, start), /^403 .*not the editor's address/);
    assert.match(await send(pathname, { host: `other.test:${port}` }), /^403 .*only at 127.0.0.1/);
    assert.match(await send(requests, { origin: "http://other.test" }, start), /^403 .*only from its own page/);
    assert.match(await send(requests, {}, start), /^403 .*only from its own page/);
    assert.match(await send(`${pathname}../rooms.toml`, {}), /^404 /);
    assert.match(await send(requests, { origin }, "{"), /^400 .*malformed request/);
    assert.match(await send(requests, { origin, "content-length": String(2 ** 30) }, ""), /^413 .*limit of 96 MiB/);
    assert.match(await send(requests, { origin }, start), /^200 .*rooms.toml/);
  },
  { laptop: SIZES.laptop },
);
