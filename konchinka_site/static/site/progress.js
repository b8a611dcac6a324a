// Whatever takes long shows that it is under way.
import { h } from "../common/dom.js";
import { save, toast } from "../common/sharing.js";

const NOTICED_MS = 600;

/** Gives the way to take it off again. */
export function showProgress() {
  const bar = h("p.toast", { role: "status" }, gettext("Working on it…"), h("progress"));
  const timer = setTimeout(() => document.body.append(bar), NOTICED_MS);
  return () => (clearTimeout(timer), bar.remove());
}

/** Fetched by the page, so that leaving the page stops the server making it. @param {HTMLAnchorElement} link */
export async function download(link) {
  if (link.ariaBusy) return;
  const done = showProgress();
  link.ariaBusy = "true";
  try {
    const response = await fetch(link.href);
    const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
    if (name) save(new File([await response.blob()], name));
    else toast((await response.json()).detail, true);
  } catch {
    toast(gettext("The server is not answering. Try again."), true);
  }
  link.ariaBusy = null;
  done();
}
