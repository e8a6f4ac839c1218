// Runs the editor on one of its hosts, in a folder of its own, and drives its page with a real pointer.
// FLOORSIGHT_BROWSER=firefox chooses Firefox. CHROMIUM and FIREFOX name the browsers if they are not on PATH.

import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync } from "node:fs";
import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";
import { Command, Site, command, isStatic, putInBrowser, repository, takeFromBrowser } from "./hosts.js";

export { command, isStatic, repository };

/** @typedef {[number, number]} Point Metres. */

export const isFirefox = process.env.FLOORSIGHT_BROWSER === "firefox";

/** @param {...string} names */
const onPath = (...names) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((place) => names.map((name) => join(place, name)))
    .find(existsSync);

/** Firefox does not tell Playwright of a download that a page has made, so those are looked for here. */
const DOWNLOADS = join(tmpdir(), `floorsight-downloads-${process.pid}`);
process.on("exit", () => rmSync(DOWNLOADS, { recursive: true, force: true }));

export function launch() {
  if (!isFirefox) return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") });
  mkdirSync(DOWNLOADS, { recursive: true });
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
  return firefox.launch({ channel: "moz-firefox", executablePath, downloadsPath: DOWNLOADS });
}

export class Session {
  /** When the static page last saved a file that is now in the folder. */
  #taken = 0;

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.home = mkdtempSync(join(tmpdir(), "floorsight-"));
    this.folder = join(this.home, "work");
    mkdirSync(this.folder);
    /** What no page should do: throw, break its policy, or ask another place for anything. @type {string[]} */
    this.mishaps = [];
    this.address = "";
    /** What a new page opens. @type {string | undefined} */
    this.opening = undefined;
    this.host = isStatic ? new Site() : new Command(this.home, this.folder);
    this.page = this.watched(page);
  }

  /** @param {import("playwright-core").Page} page */
  watched(page) {
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => this.mishaps.push(error.stack ?? error.message));
    page.on(
      "console",
      (message) => message.text().startsWith("Failed to load resource") || this.mishaps.push(message.text()),
    );
    page.on(
      "request",
      (request) => /^(http:\/\/127\.0\.0\.1:|data:|blob:)/.test(request.url()) || this.mishaps.push(request.url()),
    );
    return page;
  }

  /** Starts the host, and opens its page. @param {string} [file] In the folder. */
  async start(file) {
    [this.opening, this.address] = [file, await this.host.start(file)];
    await this.visit();
  }

  /** Goes to the host's address, as in a new tab. */
  async visit() {
    const { page, opening } = this;
    await page.goto(this.address);
    if (isStatic) {
      await this.button("Draw from nothing").waitFor();
      await putInBrowser(page, this.folder);
      await page.evaluate(async (name) => {
        const { goHome, openFile } = await import(`${location.pathname}core/documents.js`);
        await (name ? openFile(name) : goHome());
      }, opening);
    }
    await (opening ? this.settled() : this.button("Draw from nothing").waitFor());
  }

  /** Starts on a copy of a file, which is named from the repository. @param {string} path */
  open(path) {
    copyFileSync(path.startsWith("/") ? path : join(repository, path), join(this.folder, basename(path)));
    return this.start(basename(path));
  }

  kill = () => this.host.kill();

  async end() {
    await this.page.context().close();
    await this.kill();
    rmSync(this.home, { recursive: true });
  }

  /** @param {string} name */
  read = (name) => readFileSync(join(this.folder, name), "utf8");

  /** Once the page is open, wait for this. @param {string} name @param {string | Buffer} text */
  async write(name, text) {
    writeFileSync(join(this.folder, name), text);
    if (isStatic && this.address) await putInBrowser(this.page, this.folder);
  }

  /** What the command itself answers in the folder. @param {...string} words */
  run = (...words) =>
    JSON.parse(
      execFileSync(command, [...words, "--json"], {
        cwd: this.folder,
        encoding: "utf8",
        stdio: ["ignore", "pipe", "ignore"],
      }),
    );

  /** Waits until the page shows all that was done. */
  async settled() {
    await this.page.locator('#app:not([inert]) #floor[aria-busy="false"]').waitFor();
    if (isStatic) this.#taken = await takeFromBrowser(this.page, this.folder, this.#taken);
  }

  /** @param {string | RegExp} name */
  button = (name) => this.page.getByRole("button", { name, exact: true });

  /** @param {string | RegExp} name */
  async press(name) {
    // A button that cannot be used says why when it is pressed.
    await this.button(name).first().waitFor();
    await this.button(name).first().click({ force: true });
    if (!(await this.page.locator("dialog[open]").count())) await this.settled();
  }

  /** @param {string} key */
  async key(key) {
    await this.page.keyboard.press(key);
    await this.settled();
  }

  /** A field of the dialog or the selection if that has one, or else of the step. @param {string} label */
  field = (label) =>
    this.page.getByLabel(label, { exact: true }).and(this.page.locator("input, select, textarea")).last();

  /** @param {string} label @param {string} text */
  async type(label, text) {
    // Firefox takes filled text for a script's, and sends no `change` for it.
    await (isFirefox && text ? this.field(label).selectText() : this.field(label).fill(text));
    if (isFirefox) await this.page.keyboard.type(text);
    await this.key((await this.field(label).getAttribute("rows")) ? "Tab" : "Enter");
  }

  /** @param {string} label @param {string} option */
  async choose(label, option) {
    await this.field(label).selectOption({ label: option });
    await this.settled();
  }

  /** @param {string} label */
  async tick(label) {
    await this.field(label).check();
    await this.settled();
  }

  /** Unfolds the further settings of the selection. */
  more = () => this.page.locator(".inspector summary").click();

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** @param {string} selector */
  text = (selector) => this.page.locator(selector).innerText();

  /** Where `point` is in the window. @param {Point} point @returns {Promise<Point>} */
  pixel(point) {
    return this.page.evaluate(async (at) => {
      const [x, y] = (await import(`${location.pathname}stage/viewport.js`)).toPixel(at);
      const { left = 0, top = 0 } = document.getElementById("floor")?.getBoundingClientRect() ?? {};
      return /** @type {Point} */ ([left + x, top + y]);
    }, point);
  }

  /** @param {...Point} points */
  async click(...points) {
    for (const point of points) await this.page.mouse.click(...(await this.pixel(point)));
    if (!(await this.page.locator("dialog[open]").count())) await this.settled();
  }

  /** @param {Point} from @param {Point} to @param {() => Promise<unknown>} [held] Runs before the button is let go. */
  async drag(from, to, held) {
    const { mouse } = this.page;
    await mouse.move(...(await this.pixel(from)));
    await mouse.down();
    await mouse.move(...(await this.pixel(to)), { steps: 3 });
    await this.settled();
    await held?.();
    await mouse.up();
    await this.settled();
  }

  /** The colour that the cell at `point` is painted in. @param {Point} point */
  async colour(point) {
    return this.page.evaluate(
      ([x, y]) => {
        const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("cells"));
        const { left, top, width } = canvas.getBoundingClientRect();
        const [col, row] = [x - left, y - top].map((pixels) => Math.floor((pixels * canvas.width) / width));
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy?.drawImage(canvas, col, row, 1, 1, 0, 0, 1, 1);
        const channels = copy?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [];
        return `#${Array.from(channels, (channel) => channel.toString(16).padStart(2, "0")).join("")}`;
      },
      await this.pixel(point),
    );
  }

  /** Drops files on the page. @param {Record<string, string | Buffer>} files */
  async drop(files) {
    const packed = Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] }));
    const dataTransfer = await this.page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      all.forEach(({ name, bytes }) => transfer.items.add(new File([Uint8Array.from(bytes)], name)));
      return transfer;
    }, packed);
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
    await this.page.locator("#notices .waiting").waitFor({ state: "detached" });
  }

  /** Asks with the button called `name`, and waits for the answer. @param {string} name */
  async ask(name) {
    await this.button(name).click();
    await this.page.locator("#finding").waitFor();
    await this.settled();
  }

  /** Saves, under the offered name if one is asked for. */
  async save() {
    await this.press("Save");
    if (await this.page.locator("dialog[open] input").count()) await this.key("Enter");
    await this.page.locator("#saved", { hasText: /^Saved$/ }).waitFor();
    await this.settled();
  }

  /** @param {RegExp} name */
  async download(name) {
    await this.button("Download").click();
    const item = this.page.locator("#downloads").getByRole("button", { name });
    return (await this.downloaded(() => item.click())).bytes;
  }

  /** The first file that `action` downloads. @param {() => Promise<unknown>} action */
  async downloaded(action) {
    if (!isFirefox) {
      const [file] = await Promise.all([this.page.waitForEvent("download"), action()]);
      return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
    }
    readdirSync(DOWNLOADS).forEach((name) => rmSync(join(DOWNLOADS, name)));
    await action();
    for (let tries = 0; tries < 600; tries++) {
      await this.page.waitForTimeout(100);
      const names = readdirSync(DOWNLOADS);
      if (names.length === 0 || names.some((name) => name.endsWith(".part"))) continue;
      const bytes = readFileSync(join(DOWNLOADS, names[0]));
      if (bytes.length > 0) return { name: names[0], bytes };
    }
    throw new Error("nothing was downloaded");
  }
}
