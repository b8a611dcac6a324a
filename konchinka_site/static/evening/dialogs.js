import { h } from "../common/dom.js";
import { fill, isolated } from "../common/words.js";
import { playingAmong } from "./tonight.js";

/** It is rendered apart from the page, so news from other phones moves nothing in it. @param {string} title */
export function openDialog(title) {
  const body = h("div");
  const close = () => dialog.close();
  const dialog = /** @type {HTMLDialogElement} */ (
    h(
      "dialog.choosing",
      { "aria-label": title, onclose: () => closed() },
      h("h2", { tabindex: -1, autofocus: true }, title),
      body,
      h("button.quiet", { onclick: close }, gettext("Cancel")),
    )
  );
  function closed() {
    dialog.remove();
    dispatchEvent(new Event("render"));
  }
  document.body.append(dialog);
  dialog.showModal();
  return { body, close };
}

/**
 * Asks first, if any of them is in a match in play.
 * @param {{name: string}[]} people @param {() => void} seat @param {{without?: string | null}} [match] to leave out
 */
export function unlessPlaying(people, seat, { without } = {}) {
  const names = playingAmong(people, without).map(({ name }) => isolated(name));
  if (!names.length) return seat();
  const { body, close } = openDialog(gettext("Seat them again?"));
  const onclick = () => {
    close();
    seat();
  };
  body.append(
    h("p", {}, fill(gettext("Already in a match that is not over: %(names)s."), { names: names.join(", ") })),
    h("button.primary.block", { onclick }, gettext("Start anyway")),
  );
}
