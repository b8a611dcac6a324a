// What a browser allows only over HTTPS or on localhost. Over plain http the page does without.

/** The static site, which has no server at all. */
export const isPocket = "pocket" in document.documentElement.dataset;

export const isInstalled = () =>
  matchMedia("(display-mode: standalone)").matches ||
  ("standalone" in navigator && navigator.standalone === true);

/** Whether a page would open again with no server. */
export const reopens = () => isPocket || Boolean(navigator.serviceWorker?.controller);

export function install() {
  navigator.serviceWorker
    ?.register(isPocket ? "worker.js" : "/worker.js")
    .then((worker) => worker.update())
    .catch(() => {}); // offline: the installed one stays
}

/** Whether the browser has promised not to clear what we store. */
export const storage = { isSafe: false };

export async function askToKeepStorage() {
  storage.isSafe = Boolean(await navigator.storage?.persist?.().catch(() => false));
}

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let awake;

/**
 * An iPhone refuses until there has been a tap, so a refusal is forgotten and it is asked again.
 * @param {boolean} wanted
 */
export function keepAwake(wanted) {
  if (wanted && !document.hidden) {
    awake ??= navigator.wakeLock?.request("screen").catch(() => (awake = undefined));
  } else {
    awake?.then((lock) => lock?.release());
    awake = undefined;
  }
}
