// What a browser allows only over HTTPS or on localhost. Over plain http the page does without.

export function install() {
  navigator.serviceWorker
    ?.register("/worker.js")
    .then((worker) => worker.update())
    .catch(() => {}); // offline: the installed one stays
}

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let awake;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted && !document.hidden) {
    awake ??= navigator.wakeLock?.request("screen").catch(() => {}); // refused on a low battery
  } else {
    awake?.then((lock) => lock?.release());
    awake = undefined;
  }
}
