// Keeps the match page and its files, so that a match reopens with no network. Nothing private is
// kept here: the page is blank, and fills itself from the phone's own storage.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const EDITION = "{{ release }}-{{ LANGUAGE_CODE }}";
const BLANK_SHEET = "/sheet";
const FILES = [BLANK_SHEET, `/translations.js?${EDITION}`, ..."{{ files }}".split(" ")];
const PATIENCE_MS = 4000;

worker.addEventListener("install", (event) => {
  event.waitUntil(
    caches
      .open(EDITION)
      .then((cache) => cache.addAll(FILES))
      .then(() => worker.skipWaiting()),
  );
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOldEditions().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    if (/^\/(sheet|matches\/[\w-]+)?$/.test(pathname)) event.respondWith(pageOrBlankSheet(request));
  } else if (FILES.includes(pathname + search)) {
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  }
});

async function dropOldEditions() {
  const old = (await caches.keys()).filter((name) => name !== EDITION);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/** @param {Request | string} request */
function kept(request) {
  return caches.match(request, { cacheName: EDITION, ignoreVary: true });
}

/**
 * Bad Wi-Fi more often hangs than fails, so the server gets only so long.
 * @param {Request} request
 */
async function pageOrBlankSheet(request) {
  const asked = fetch(request);
  /** @type {Promise<null>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const page = await Promise.race([asked.catch(() => null), tooLate]);
  return page && page.status < 500 ? page : ((await kept(BLANK_SHEET)) ?? asked);
}
