// Opens a report in headless Chromium. FLOORSIGHT names the command, and CHROMIUM the browser if it is not on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const MARKUP = `</title></script><b id="x">&amp; "로비" {{script}}</b>`;
const FORMULA = "=SUM(1,2)";
const DESK = { viewport: { width: 1920, height: 1080 } };
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const repository = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "floorsight-"));
const [planPath, pagePath] = [join(folder, "office.toml"), join(folder, "report.html")];
const pageUrl = pathToFileURL(pagePath).href;

const office = readFileSync(join(repository, "examples/office.toml"), "utf8");
const plan = office.replace('"lobby"', `'${MARKUP}'`).replace('"entrance"', `'${MARKUP}'`);
writeFileSync(planPath, `origin = [-3, 2]\n${plan.replace('"kitchen"', `'${FORMULA}'`)}`);
const command = process.env.FLOORSIGHT ?? join(repository, "target/debug/floorsight");
const flags = ["--cameras", "3", "--curve", "--json", "-o", pagePath];
const result = JSON.parse(execFileSync(command, ["report", planPath, ...flags], { encoding: "utf8" }));

/**
 * Writes another report, and gives its address and its JSON.
 * @param {string} name
 * @param {string[]} given
 */
function report(name, ...given) {
  const path = join(folder, `${name}.html`);
  const json = execFileSync(command, ["report", ...given, "--json", "-o", path], { cwd: repository, encoding: "utf8" });
  return { url: pathToFileURL(path).href, json: JSON.parse(json) };
}

const level = report("level", "examples/level.toml");
writeFileSync(join(folder, "prices.csv"), `Name;Pixels;FOV;Vertical FOV;Height;Price\n${FORMULA};2000;100;55;2,7;199,90 €\n`);
const priced = report("priced", "examples/office.toml", "--models", join(folder, "prices.csv"), "--budget", "600");

const building = report("building", "tests/data/two-floors.toml", "--time-limit", "2");

const onPath = (process.env.PATH ?? "").split(delimiter).map((place) => join(place, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * A test on a fresh page, which must also make no request and log no error.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} check
 * @param {import("playwright-core").BrowserContextOptions} [device]
 * @param {string} [url]
 */
function onPage(name, check, device, url = pageUrl) {
  test(name, async () => {
    const page = await browser.newPage(device);
    page.setDefaultTimeout(20_000);
    /** @type {string[]} */
    const events = [];
    page.on("console", (message) => events.push(message.text()));
    page.on("pageerror", (error) => events.push(error.message));
    page.on("request", (request) => events.push(request.url()));
    await page.goto(url);
    await check(page);
    assert.deepEqual(events, [url]);
    await page.close();
  });
}

/** @type {(page: Page, selector: string) => Promise<number>} */
const shown = (page, selector) => page.locator(selector).filter({ visible: true }).count();

/** @type {(page: Page) => Promise<number[]>} */
const viewBox = async (page) => String(await page.locator(".map").getAttribute("viewBox")).split(" ").map(Number);

/** @type {(page: Page) => Promise<(string | null)[]>} The cameras whose views can be seen. */
const views = (page) =>
  page.locator(".view").filter({ visible: true }).evaluateAll((all) => all.map((view) => view.getAttribute("data-camera")));

/** @type {(page: Page, camera: number) => import("playwright-core").Locator} Its button in the schedule. */
const badge = (page, camera) => page.locator("#cameras").getByRole("button", { name: `Show camera ${camera}`, exact: true });

/** @type {(page: Page, section: string) => Promise<Record<string, string>[]>} The rows that can be seen, by heading. */
async function rowsOf(page, section) {
  const rows = page.locator(`#${section} tr`).filter({ visible: true });
  const [head, ...body] = await rows.evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));
  return body.map((row) => Object.fromEntries(row.map((text, at) => [head[at], text])));
}

/** @type {(page: Page, link: string) => Promise<Record<string, string>[]>} The rows of a CSV file, by heading. */
async function downloaded(page, link) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText(link).click()]);
  const text = readFileSync(await download.path(), "utf8");
  assert.equal(text[0], "\ufeff");
  /** @type {(line: string) => string[]} */
  const fields = (line) =>
    [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/g)].map((field) => field[1]?.replaceAll('""', '"') ?? field[2]);
  const [keys, ...rows] = text.slice(1).trimEnd().split("\r\n").map(fields);
  return rows.map((row) => Object.fromEntries(row.map((field, at) => [keys[at], field])));
}

/** @param {Page} page */
async function switchesEveryLayer(page) {
  for (const layer of ["coverage", "blind", "zones", "doors", "exits", "routes"]) {
    await page.locator(`#show-${layer}`).check();
    assert.ok((await shown(page, `.map .${layer}`)) > 0, layer);
    await page.locator(`#show-${layer}`).uncheck();
    assert.equal(await shown(page, `#floor .${layer}`), 0, layer);
  }
}

onPage("the page links to nothing outside itself", async (page) => {
  const links = await page.locator("[href], [src]").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  assert.deepEqual([...new Set(links.map((link) => link?.slice(0, 5)))], ["data:"]);
});

onPage("each layer switches", switchesEveryLayer);

onPage("today and the proposal take turns", async (page) => {
  const added = result.place.cameras.filter((/** @type {{added: boolean}} */ camera) => camera.added).length;
  const proposed = await shown(page, ".mark [data-camera]");
  assert.equal(await shown(page, ".map .today"), 0);
  await page.getByLabel("Today").check();
  assert.equal(await shown(page, ".map .after"), 0);
  assert.ok(added > 0 && (await shown(page, ".map .today.coverage")) > 0);
  assert.equal(await shown(page, ".mark [data-camera]"), proposed - added);
});

onPage("pointing at a camera shows its view alone", async (page) => {
  await page.locator('.mark [data-camera="2"]').hover();
  assert.deepEqual(await views(page), ["2"]);
  assert.equal(await page.locator(".after tr.lit td").nth(1).textContent(), "corridor west");
  await page.locator("h1").hover();
  assert.equal((await views(page)).length, result.place.cameras.length);
});

onPage("the keyboard reaches a camera on the floor and in the table, with the coverage off too", async (page) => {
  await page.locator("#show-coverage").uncheck();
  await page.locator(".map").focus();
  await page.keyboard.press("Tab");
  assert.deepEqual(await views(page), ["1"]);
  await badge(page, 3).focus();
  await page.keyboard.press("Tab");
  assert.deepEqual(await views(page), ["4"]);
});

onPage("the floor zooms, pans and fits again", async (page) => {
  const whole = await viewBox(page);
  await page.getByLabel("Zoom in").click();
  const zoomed = await viewBox(page);
  assert.ok(zoomed[2] < whole[2]);
  await page.locator(".map").hover();
  await page.mouse.down();
  await page.locator(".map").hover({ position: { x: 200, y: 200 } });
  await page.mouse.up();
  const dragged = await viewBox(page);
  assert.ok(dragged[0] > zoomed[0]);
  await page.keyboard.press("ArrowLeft");
  assert.ok((await viewBox(page))[0] < dragged[0]);
  await page.getByRole("button", { name: "Fit" }).click();
  assert.deepEqual(await viewBox(page), whole);
});

onPage("the pointer reads off the cell and its map coordinates", async (page) => {
  const camera = page.locator('.mark [data-camera="2"]');
  await camera.scrollIntoViewIfNeeded();
  const box = await camera.boundingBox();
  assert.ok(box);
  await camera.evaluate((mark) => mark.remove());
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  const { row, col, position } = result.place.cameras[1];
  const expected = `Row ${row}, column ${col}; x ${position[0].toFixed(2)} m, y ${position[1].toFixed(2)} m`;
  assert.equal(await page.locator(".readout").textContent(), expected);
});

onPage("the CSV matches the JSON and the table, and holds no formula", async (page) => {
  const [rows, table] = [await downloaded(page, "Download the schedule"), await rowsOf(page, "cameras")];
  assert.equal(rows.length, result.place.cameras.length);
  assert.ok(rows.some((row) => row.fixed === "true"));
  rows.forEach((row, place) => {
    const camera = result.place.cameras[place];
    const [x, y] = camera.position;
    const wanted = { ...camera, number: place + 1, x, y, name: camera.name === FORMULA ? `'${FORMULA}` : camera.name };
    for (const key of Object.keys(row).slice(0, 12)) assert.equal(row[key], String(wanted[key] ?? ""), key);
    assert.deepEqual([row.seen_area, row.alone_area].map(Number), [table[place]["Sees (m²)"], table[place]["Alone (m²)"]].map(Number));
    assert.equal(row.fixed, String(table[place].Change === "fixed"));
  });
});

onPage("a click in the table shows that camera, through scrolling, zooming, dragging and switching", async (page) => {
  const steps = {
    click: () => badge(page, 7).click(),
    "a nudge of the pointer": () => page.mouse.move(0, 0).then(() => page.locator('.mark [data-camera="2"]').hover()),
    zoom: () => page.getByLabel("Zoom in").click(),
    drag: () => page.locator(".map").dragTo(page.locator(".map"), { targetPosition: { x: 200, y: 200 } }),
    layer: () => page.locator("#show-zones").uncheck(),
    today: () => page.getByLabel("Today").check(),
  };
  for (const [name, step] of Object.entries(steps)) {
    await step();
    assert.deepEqual(await views(page), ["7"], name);
  }
  await page.getByRole("button", { name: "All cameras" }).click();
  assert.equal((await views(page)).length, 7);
}, DESK, level.url);

onPage("a picked camera shows what it alone sees", async (page) => {
  const place = result.place.cameras.findIndex((/** @type {Record<string, number>} */ one) => one.alone_cells < one.seen_cells);
  assert.equal(await shown(page, ".alone"), 0);
  await badge(page, place + 1).click();
  const cells = await page.locator(".alone").filter({ visible: true }).evaluate((/** @type {SVGPathElement} */ path) => {
    const centres = Array.from({ length: 100 * 100 }, (_, at) => new DOMPoint((at % 100) + 0.5, Math.floor(at / 100) + 0.5));
    return centres.filter((centre) => path.isPointInFill(centre)).length;
  });
  assert.equal(cells, result.place.cameras[place].alone_cells);
  await page.keyboard.press("Escape");
  await page.locator("h1").hover();
  assert.equal(await shown(page, ".alone"), 0);
}, DESK);

onPage("Tab on a zoomed floor moves the floor and not the page", async (page) => {
  for (let times = 0; times < 3; times++) await page.getByLabel("Zoom in").click();
  await page.locator(".map").focus();
  const scrolled = () => page.evaluate(() => [scrollX, scrollY, document.querySelector(".window")?.scrollTop]);
  const before = await scrolled();
  for (let camera = 1; camera <= 7; camera++) {
    await page.keyboard.press("Tab");
    const [mark, map] = await Promise.all([`.mark [data-camera="${camera}"]`, ".map"].map((one) => page.locator(one).boundingBox()));
    assert.ok(mark && map && mark.x > map.x && mark.x < map.x + map.width && mark.y > map.y && mark.y < map.y + map.height);
    assert.deepEqual([await views(page), await scrolled()], [[String(camera)], before]);
  }
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").getAttribute("class"), "zoom-out");
}, DESK, level.url);

onPage("every table follows the switch, and says which it shows", async (page) => {
  for (const [label, sneak, coverage] of [["As proposed", level.json.sneak, level.json.aim.coverage], ["Today", level.json.sneak_before, level.json.aim.before]]) {
    await page.getByLabel(label).check();
    for (const section of ["floor", "cameras", "zones", "blind", "routes"]) {
      assert.ok((await page.locator(`#${section} h2`).filter({ visible: true }).innerText()).endsWith(`, ${label.toLowerCase()}`), section);
    }
    /** @type {(section: string, heading: string) => Promise<string[]>} */
    const column = async (section, heading) => (await rowsOf(page, section)).map((row) => row[heading] ?? "");
    /** @type {{heading: number, name: string}[]} */
    const cameras = sneak.cameras;
    /** @type {{sightings: {camera: number}[]}[]} */
    const routes = sneak.routes;
    assert.deepEqual(await column("cameras", "Heading"), cameras.map((camera) => `${camera.heading}°`));
    assert.deepEqual(await column("routes", "Seen by camera"), routes.map((route) => [...new Set(route.sightings.map((seen) => cameras[seen.camera].name))].join(", ")));
    assert.deepEqual(await column("routes", "Person"), ["P1", "P2"]);
    assert.equal((await column("blind", "Size (m²)"))[0], String(coverage.blind_areas[0].area));
    for (const name of ["P1", "P2", "A"]) assert.equal(await shown(page, `.map text:text-is("${name}")`), 1, name);
    assert.equal(await shown(page, ".verdict"), await page.locator(".verdict").count());
  }
}, DESK, level.url);

onPage("the price and the proof are on the first screen, and the bill downloads", async (page) => {
  const [line] = priced.json.place.bill;
  for (const part of [page.locator(".price"), page.locator(".verdict.proven, .verdict.unproven").first()]) {
    const box = await part.boundingBox();
    assert.ok(box && box.y + box.height < 650);
  }
  assert.equal(await page.locator(".price b").textContent(), `${priced.json.place.price.toFixed(2)} EUR`);
  const wanted = { model: `'${FORMULA}`, count: String(line.count), price: "199.90", total: line.total.toFixed(2), currency: "EUR" };
  assert.deepEqual(await downloaded(page, "Download the bill"), [wanted]);
  const added = (await downloaded(page, "Download the schedule")).filter((row) => row.added === "true");
  assert.deepEqual(added.map((row) => [row.model, row.height, row.tilt]), Array(line.count).fill([wanted.model, "2.7", "27.5"]));
  await page.setViewportSize({ width: 680, height: 1009 });
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 680);
}, { viewport: { width: 1366, height: 650 } }, priced.url);

onPage("a name that looks like markup appears as typed", async (page) => {
  assert.equal(await page.locator("#cameras td").nth(1).textContent(), MARKUP);
  assert.equal(await page.locator("#zones td").first().textContent(), MARKUP);
  assert.ok((await page.locator('.mark [data-camera="1"] title').textContent())?.includes(MARKUP));
  assert.equal(await page.locator("#x").count(), 0);
});

onPage("with scripts off the picture, the switches and the tables are there", async (page) => {
  assert.equal(await shown(page, ".map"), 1);
  assert.equal(await shown(page, ".tools"), 0);
  assert.equal(await shown(page, "#cameras tbody tr"), result.place.cameras.length);
  assert.equal(await shown(page, "#doors tbody tr"), result.escape.doors.length);
  assert.equal(await shown(page, ".plot"), 1);
  await switchesEveryLayer(page);
}, { javaScriptEnabled: false });

onPage("on a phone nothing is wider than the screen, and a tap shows a view", async (page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await page.locator('.mark [data-camera="5"]').tap();
  assert.deepEqual(await views(page), ["5"]);
}, PHONE);

onPage("it prints on A4, with the whole floor and no table cut off", async (page) => {
  const whole = await viewBox(page);
  await page.getByLabel("Zoom in").click();
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  assert.match(pdf, /MediaBox \[0 0 59[45]\.\d+ 84[12]\.\d+\]/);
  assert.deepEqual(await viewBox(page), whole);
  // A4 less its margins.
  await page.setViewportSize({ width: 680, height: 1009 });
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 680);
});

onPage("each floor of a building zooms by itself, and reads off metres", async (page) => {
  const [ground, upstairs] = [page.locator("figure").first(), page.locator("figure").last()];
  assert.deepEqual(await page.locator("figure h3").allTextContents(), ["Ground", "Upstairs"]);
  const whole = await ground.locator(".map").getAttribute("viewBox");
  await upstairs.getByLabel("Zoom in").click();
  assert.equal(await ground.locator(".map").getAttribute("viewBox"), whole);
  assert.ok(await upstairs.getByRole("button", { name: "Fit" }).isEnabled());
  await upstairs.getByRole("button", { name: "Fit" }).click();
  const camera = upstairs.locator('.mark [data-camera="7"]').filter({ visible: true });
  await camera.scrollIntoViewIfNeeded();
  const box = await camera.boundingBox();
  assert.ok(box);
  await camera.evaluate((mark) => mark.remove());
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  const read = /^x (.*) m, y (.*) m$/.exec(String(await upstairs.locator(".readout").textContent()));
  assert.ok(read && Math.hypot(Number(read[1]) - 5, Number(read[2]) - 5.8) < 0.05, String(read));
}, DESK, building.url);

onPage("a view through a lens picks its camera on its own floor", async (page) => {
  assert.equal(await shown(page, "#lenses li"), 4);
  assert.equal(await shown(page, "#duties li, #privacy li"), 2);
  await page.locator("#lenses").getByRole("button", { name: "Show camera 4" }).click();
  assert.deepEqual(await views(page), ["4", "7"]);
  assert.deepEqual(await page.locator("figure.pointing h3").allTextContents(), ["Ground"]);
}, DESK, building.url);

onPage("a building's report fits a phone and A4", async (page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await page.setViewportSize({ width: 680, height: 1009 });
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 680);
}, PHONE, building.url);

test("a plan's drawing lies on its floor, is part of the page, and switches", async () => {
  for (const source of [["pharmacy.dxf"], ["clinic.png", "--scale", "0.025"]]) {
    const path = join(folder, "drawn.html");
    execFileSync(command, ["report", ...source, "--everyone", "-o", path], { cwd: join(repository, "examples") });
    const page = await browser.newPage();
    /** @type {string[]} */
    const events = [];
    page.on("console", (message) => events.push(message.text()));
    page.on("request", (request) => events.push(request.url()));
    await page.goto(pathToFileURL(path).href);
    const drawn = await page.locator(".map").screenshot();
    await page.locator("#show-drawing").uncheck();
    assert.equal(await shown(page, "#floor .drawing"), 0);
    assert.ok(!drawn.equals(await page.locator(".map").screenshot()));
    assert.deepEqual(events, [pathToFileURL(path).href]);
    await page.close();
  }
});
