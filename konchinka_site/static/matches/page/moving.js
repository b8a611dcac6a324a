// Moving between views, and off the page: never onto the browser's error page.
import { isPocket, reopens } from "../../common/app.js";
import { connection } from "../../common/server.js";
import { here } from "../lists.js";
import { fetchHome, nudge } from "../sync.js";

const PATIENCE_MS = 2500;

/** A link was followed, and the server was not there. */
export const stay = { wasNeeded: false };

/** A match's id, "past", "carry", or nothing for home. */
export const viewOnShow = () =>
  location.hash.slice(1) || (location.pathname.match(/^\/matches\/([0-9a-f-]{36})/)?.[1] ?? "");

/** Whatever is on show is rendered again from what the phone has stored. */
export const render = () => void dispatchEvent(new Event("render"));

/** @param {string} href of a view that is rendered here */
export function go(href) {
  history.pushState(null, "", href);
  dispatchEvent(new Event("popstate"));
  scrollTo(0, 0);
}

/** @param {string} href */
export async function leave(href) {
  if (!connection.down) await fetchHome(PATIENCE_MS);
  if (!connection.down || (reopens() && href.includes("/rules"))) return location.assign(href);
  if (reopens() && /\/clubs\/[\w-]+$/.test(href) && viewOnShow()) return go(here(""));
  stay.wasNeeded = true;
  nudge();
  render();
}

export function guardLinks() {
  addEventListener("popstate", () => (stay.wasNeeded = false));
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || link.download || event.ctrlKey || event.metaKey) return;
    if (isPocket && !("here" in link.dataset)) return;
    event.preventDefault();
    if ("here" in link.dataset) go(link.href);
    else leave(link.href);
  });
  addEventListener("submit", (event) => {
    if (!connection.down || event.defaultPrevented) return;
    event.preventDefault();
    stay.wasNeeded = true;
    render();
  });
  addEventListener("beforeunload", (event) => connection.down && !reopens() && event.preventDefault());
}
