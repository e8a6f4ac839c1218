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
 */
function onPage(name, check, device) {
  test(name, async () => {
    const page = await browser.newPage(device);
    page.setDefaultTimeout(20_000);
    /** @type {string[]} */
    const events = [];
    page.on("console", (message) => events.push(message.text()));
    page.on("pageerror", (error) => events.push(error.message));
    page.on("request", (request) => events.push(request.url()));
    await page.goto(pageUrl);
    await check(page);
    assert.deepEqual(events, [pageUrl]);
    await page.close();
  });
}

/** @type {(page: Page, selector: string) => Promise<number>} */
const shown = (page, selector) => page.locator(selector).filter({ visible: true }).count();

/** @type {(page: Page) => Promise<number[]>} */
const viewBox = async (page) => String(await page.locator("#map").getAttribute("viewBox")).split(" ").map(Number);

/** @type {(page: Page) => Promise<(string | null)[]>} The cameras whose views can be seen. */
const views = (page) =>
  page.locator(".view").filter({ visible: true }).evaluateAll((all) => all.map((view) => view.getAttribute("data-camera")));

/** @param {Page} page */
async function switchesEveryLayer(page) {
  for (const layer of ["coverage", "blind", "zones", "doors", "exits", "routes"]) {
    await page.locator(`#show-${layer}`).check();
    assert.ok((await shown(page, `#map .${layer}`)) > 0, layer);
    await page.locator(`#show-${layer}`).uncheck();
    assert.equal(await shown(page, `#floor .${layer}`), 0, layer);
  }
}

onPage("the page links to nothing outside itself", async (page) => {
  const links = await page.locator("[href], [src]").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  assert.deepEqual(links.map((link) => link?.slice(0, 5)), ["data:", "data:"]);
});

onPage("each layer switches", switchesEveryLayer);

onPage("today and the proposal take turns", async (page) => {
  const added = result.place.cameras.filter((/** @type {{added: boolean}} */ camera) => camera.added).length;
  const proposed = await shown(page, ".mark [data-camera]");
  assert.equal(await shown(page, "#map .today"), 0);
  await page.getByLabel("Today").check();
  assert.equal(await shown(page, "#map .after"), 0);
  assert.ok(added > 0 && (await shown(page, "#map .today.coverage")) > 0);
  assert.equal(await shown(page, ".mark [data-camera]"), proposed - added);
});

onPage("pointing at a camera shows its view alone", async (page) => {
  await page.locator('.mark [data-camera="2"]').hover();
  assert.deepEqual(await views(page), ["2"]);
  assert.equal(await page.locator("tr.lit td").nth(1).textContent(), "corridor west");
  await page.locator("h1").hover();
  assert.equal((await views(page)).length, result.place.cameras.length);
});

onPage("the keyboard reaches a camera on the floor and in the table, with the coverage off too", async (page) => {
  await page.locator("#show-coverage").uncheck();
  await page.locator("#map").focus();
  await page.keyboard.press("Tab");
  assert.deepEqual(await views(page), ["1"]);
  await page.getByLabel("Show camera 3").focus();
  await page.keyboard.press("Tab");
  assert.deepEqual(await views(page), ["4"]);
});

onPage("the floor zooms, pans and fits again", async (page) => {
  const whole = await viewBox(page);
  await page.getByLabel("Zoom in").click();
  const zoomed = await viewBox(page);
  assert.ok(zoomed[2] < whole[2]);
  await page.locator("#map").hover();
  await page.mouse.down();
  await page.locator("#map").hover({ position: { x: 200, y: 200 } });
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
  assert.equal(await page.locator("#readout").textContent(), expected);
});

onPage("the CSV matches the JSON, and holds no formula", async (page) => {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download as CSV").click()]);
  const text = readFileSync(await download.path(), "utf8");
  assert.equal(text[0], "\ufeff");
  /** @type {(line: string) => string[]} */
  const fields = (line) =>
    [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/g)].map((field) => field[1]?.replaceAll('""', '"') ?? field[2]);
  const [keys, ...rows] = text.slice(1).trimEnd().split("\r\n").map(fields);
  assert.equal(rows.length, result.place.cameras.length);
  rows.forEach((row, place) => {
    const camera = result.place.cameras[place];
    const [x, y] = camera.position;
    const wanted = { ...camera, number: place + 1, x, y, name: camera.name === FORMULA ? `'${FORMULA}` : camera.name };
    assert.deepEqual(row, keys.map((key) => String(wanted[key] ?? "")));
  });
});

onPage("a name that looks like markup appears as typed", async (page) => {
  assert.equal(await page.locator("#cameras td").nth(1).textContent(), MARKUP);
  assert.equal(await page.locator("#zones td").first().textContent(), MARKUP);
  assert.ok((await page.locator('.mark [data-camera="1"] title').textContent())?.includes(MARKUP));
  assert.equal(await page.locator("#x").count(), 0);
});

onPage("with scripts off the picture, the switches and the tables are there", async (page) => {
  assert.equal(await shown(page, "#map"), 1);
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
    const drawn = await page.locator("#map").screenshot();
    await page.locator("#show-drawing").uncheck();
    assert.equal(await shown(page, "#floor .drawing"), 0);
    assert.ok(!drawn.equals(await page.locator("#map").screenshot()));
    assert.deepEqual(events, [pathToFileURL(path).href]);
    await page.close();
  }
});
