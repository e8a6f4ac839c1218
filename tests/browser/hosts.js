// The two hosts of the editor's page. FLOORSIGHT_HOST=static chooses the folder that FLOORSIGHT_SITE names, and any
// other value the command that FLOORSIGHT names. A test sees the same folder of files behind either.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

/** @import {Page} from "playwright-core" */

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const command = process.env.FLOORSIGHT ?? join(repository, "target/debug/floorsight");
export const isStatic = process.env.FLOORSIGHT_HOST === "static";

/** `floorsight edit`, in `folder`. */
export class Command {
  /** @type {import("node:child_process").ChildProcess | null} */
  #process = null;

  /** @param {string} home @param {string} folder */
  constructor(home, folder) {
    this.home = home;
    this.folder = folder;
  }

  /** Gives the page's address. @param {string} [file] */
  async start(file) {
    const started = spawn(command, ["edit", "--no-browser", ...(file ? [file] : [])], {
      cwd: this.folder,
      env: { ...process.env, XDG_STATE_HOME: this.home },
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.#process = started;
    return String((await once(started.stdout, "data"))[0]).trim();
  }

  async kill() {
    const started = this.#process;
    this.#process = null;
    if (started?.kill("SIGKILL")) await once(started, "exit");
  }
}

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
const PLACE = "/some/folder/";

/** The plainest of web hosts: it compresses nothing, sends no special headers, and has the page in a folder. */
export class Site {
  /** The bytes that were sent of each path. Any other request is there too. @type {Map<string, number>} */
  sent = new Map();
  root = process.env.FLOORSIGHT_SITE ?? join(repository, "target/site");
  #port = 0;
  #server = createServer(async ({ method, url = "" }, response) => {
    const path = method === "GET" && url.startsWith(PLACE) ? url.slice(PLACE.length) || "index.html" : `${method} ${url}`;
    const bytes = await readFile(join(this.root, path)).catch(() => null);
    this.sent.set(path, bytes?.length ?? 0);
    response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(bytes);
  });

  /** The bytes of the files that were sent, had each been in gzip. */
  compressedBytes = () =>
    [...this.sent.keys()].reduce((sum, path) => sum + gzipSync(readFileSync(join(this.root, path))).length, 0);

  /** Gives the page's address, which stays the same, since a browser keeps files by address. */
  async start() {
    await once(this.#server.listen(this.#port, "127.0.0.1"), "listening");
    this.#port = /** @type {import("node:net").AddressInfo} */ (this.#server.address()).port;
    return `http://127.0.0.1:${this.#port}${PLACE}`;
  }

  async kill() {
    this.#server.closeAllConnections();
    if (this.#server.listening) await once(this.#server.close(), "close");
  }
}

/** Has the browser keep the files of `folder`. @param {Page} page @param {string} folder @param {string} shelf */
export function putInBrowser(page, folder, shelf = "saved") {
  const names = readdirSync(folder).filter((name) => statSync(join(folder, name)).isFile());
  const files = names.map((name) => ({ shelf, name, data: readFileSync(join(folder, name), "base64") }));
  return page.evaluate(async (all) => {
    const { commit } = await import(`${location.pathname}web/store.js`);
    const blobOf = (/** @type {string} */ data) => new Blob([Uint8Array.from(atob(data), (one) => one.charCodeAt(0))]);
    await commit(all.map(({ data, ...file }) => ({ ...file, blob: blobOf(data), time: 0 })));
  }, files);
}

/** Writes into `folder` what the page has saved after the time `since`. @param {Page} page @param {string} folder */
export async function takeFromBrowser(page, folder, since = 0) {
  /** @type {{name: string, time: number, data: string}[]} */
  const files = await page.evaluate(async (first) => {
    /** @type {import("../../web/page/store.js").Kept[]} */
    const all = await (await import(`${location.pathname}web/store.js`)).allFiles();
    const packed = async (/** @type {Blob} */ blob) =>
      Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join("");
    const fresh = all.filter(({ shelf, time }) => shelf === "saved" && time > first);
    return Promise.all(fresh.map(async ({ name, time, blob }) => ({ name, time, data: await packed(blob) })));
  }, since);
  files.forEach(({ name, data }) => writeFileSync(join(folder, name), data, "latin1"));
  return Math.max(since, ...files.map(({ time }) => time));
}
