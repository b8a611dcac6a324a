// What a person should know before it costs them a match.
import { isInstalled, isPocket, reopens, storage } from "../../common/app.js";
import { h } from "../../common/dom.js";
import { connection } from "../../common/server.js";
import { allWaiting } from "../outbox.js";
import { here } from "../lists.js";
import { stay, viewOnShow } from "./moving.js";

/** @param {string} view @param {string} label */
export const linkTo = (view, label, kind = "") =>
  h(`a.${kind}`, { href: here(view), "data-here": true }, label);

/** Over plain http a reload would end on the browser's error page, and an iPhone does not ask first. */
export function awayNotice() {
  if (!connection.down) return null;
  const warning = !reopens() && h("b", {}, gettext("Do not close or reload this page."), " ");
  if (!stay.wasNeeded) return warning && h("p.notice.away", { role: "status" }, warning);
  return h(
    "p.notice",
    { role: "alert" },
    `${gettext("The server is not answering, so that page cannot open. Scoring works without it.")} `,
    warning,
    viewOnShow() && linkTo("", gettext("Matches on this phone")),
  );
}

export function forgettingNotice() {
  const isOnlyCopy = isPocket || (connection.down && allWaiting().length > 0);
  if (!isOnlyCopy || storage.isSafe || isInstalled()) return null;
  const advice = isPocket
    ? gettext(
        "Matches are kept only in this browser, which may clear them: on an iPhone, after a week. Add this page to the home screen before you play.",
      )
    : gettext(
        "Until the server answers, these matches are only in this browser. A private tab or a messenger's browser may clear them, and an iPhone does after a week.",
      );
  return h("p", {}, h("small", {}, advice));
}

/** @param {string} club the id of one that has no name */
export function keepLinkNotice(club) {
  return h(
    "p.notice",
    {},
    `${gettext("Your link is the only way back to your games.")} `,
    h("a", { href: `/clubs/${club}/links?show=own` }, gettext("Keep my link")),
  );
}
