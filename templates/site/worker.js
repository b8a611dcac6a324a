// Keeps the pages that work with no server, and their files. Nothing private is kept here: the
// pages are blank, and fill themselves from the phone's own storage.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const { scope } = worker.registration;
const CACHE_NAME = `${scope} {{ cache_name }}`;
const FILES = "{{ files }}".split(" ").map((file) => new URL(file, scope).href);
const HAS_SERVER = Boolean("{{ has_server|yesno:'yes,' }}");
const PATIENCE_MS = 4000;

worker.addEventListener("install", (event) => {
  event.waitUntil(keepFiles().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOldCaches().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && HAS_SERVER) {
    const standIn = standInFor(pathname);
    if (standIn) event.respondWith(pageOr(standIn, request));
  } else {
    const address = origin + pathname + (HAS_SERVER ? search : "");
    const file = [address, `${address}.html`].find((each) => FILES.includes(each));
    if (file) event.respondWith(kept(file).then((found) => found ?? fetch(request)));
  }
});

/**
 * Some hosts redirect `x.html` to `x`, and a browser will not show a page that was kept together
 * with its redirect. So each is kept as a plain copy, which then answers for either address.
 */
async function keepFiles() {
  const cache = await caches.open(CACHE_NAME);
  const keep = async (/** @type {string} */ file) => {
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${file} answered ${response.status}`);
    await cache.put(file, new Response(await response.blob(), { headers: response.headers }));
  };
  await Promise.all(FILES.map(keep));
}

/** @param {string} path */
function standInFor(path) {
  if (/^\/(matches\/[\w-]+\/)?rules$/.test(path)) return "/rules";
  if (/^\/(sheet|matches\/[\w-]+|clubs\/[0-9a-f-]+(\/start)?)?$/.test(path)) return "/sheet";
}

/** A static host may have other sites beside ours, with caches of their own. */
async function dropOldCaches() {
  const ours = (await caches.keys()).filter((name) => HAS_SERVER || name.startsWith(`${scope} `));
  await Promise.all(ours.filter((name) => name !== CACHE_NAME).map((name) => caches.delete(name)));
}

/** @param {string} file */
function kept(file) {
  return caches.match(file, { cacheName: CACHE_NAME, ignoreVary: true });
}

/**
 * Bad Wi-Fi more often hangs than fails, so the server gets only so long.
 * @param {string} standIn @param {Request} request
 */
async function pageOr(standIn, request) {
  const asked = fetch(request);
  /** @type {Promise<null>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const page = await Promise.race([asked.catch(() => null), tooLate]);
  return page && page.status < 500 ? page : ((await kept(standIn)) ?? asked);
}
