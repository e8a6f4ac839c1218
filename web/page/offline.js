// The service worker, which keeps the page for use with no network. The build puts `SITE` before this.
//
// A new build takes over only when every tab of the old one is closed, so no tab has files of both.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const FAMILY = `floorsight ${scope} `;
const CACHE = FAMILY + SITE.version;

const olderCaches = async () => (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);

async function install() {
  // One who had the heavy readers counts on them.
  const kept = await Promise.all((await olderCaches()).map(async (name) => (await caches.open(name)).keys()));
  const hadReaders = kept.flat().some(({ url }) => url.startsWith(`${scope}web/full-`));
  const paths = hadReaders ? [...SITE.first, ...SITE.later] : SITE.first;
  await (await caches.open(CACHE)).addAll(paths.map((path) => new Request(path, { cache: "no-cache" })));
}

async function activate() {
  await Promise.all((await olderCaches()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} path */
async function serve(path) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(path);
  const response = kept ?? (await fetch(path));
  if (!kept && response.ok) await cache.put(path, response.clone()).catch(() => {});
  // Some hosts redirect index.html, and a browser opens no page from a response that was redirected.
  return response.redirected ? new Response(response.body, response) : response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const path = address.startsWith(scope) ? address.slice(scope.length) || "index.html" : "";
  if (SITE.first.includes(path) || SITE.later.includes(path)) event.respondWith(serve(path));
});
