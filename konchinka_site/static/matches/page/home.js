// Home: what there is to carry on with, tonight's total, and the form that starts a match.
import { isPocket } from "../../common/app.js";
import { h, patch } from "../../common/dom.js";
import { connection } from "../../common/server.js";
import { isInPlay, isTonight } from "../../evening/tonight.js";
import { matchList, shortenerFor } from "../lists.js";
import { allMatches, allWaiting, stored } from "../outbox.js";
import { project } from "../projection.js";
import { note } from "../storage.js";
import { home } from "../sync.js";
import { waitingInWords } from "../words.js";
import { awayNotice, forgettingNotice, keepLinkNotice, linkTo } from "./notices.js";
import { stay } from "./moving.js";
import { pasteView } from "./paste.js";
import { eveningView, tonightAmong } from "./totals.js";
import { renderStart } from "./start.js";

/** @typedef {import("../lists.js").Shortener} Shortener */

const ON_SHOW = 3;

export const rulesPage = isPocket
  ? document.documentElement.lang === "ru"
    ? "rules.html"
    : "rules.en.html"
  : "/rules";

export function renderHome() {
  const matches = allMatches();
  const mayStart = renderStart(matches);
  const short = shortenerFor(matches);
  patch(/** @type {Element} */ (document.getElementById("above")), h("div", {}, above(matches, short)));
  patch(
    /** @type {Element} */ (document.getElementById("below")),
    h("div", {}, below(matches, short, mayStart)),
  );
}

/** The server knows best, of those that it has heard all of. @param {Match} match */
function isToCarryOn(match) {
  const { id } = match;
  const kept = stored(id);
  if (kept && project(kept).hold) return true;
  if (connection.down || !home.matches || kept?.queue.length) return isInPlay(match);
  return home.matches.includes(id);
}

/** "New match" in a club, which has the club's tabs for all the rest. */
const isOnlyTheForm = () => location.pathname.endsWith("/start");

/** In a club most matches are other people's, and must not push the form down. @param {Match} match */
function isOwn({ id }) {
  const [club, kept] = [note("club"), stored(id)];
  return !club || club.unnamed || Boolean(kept?.queue.length || kept?.known.length);
}

/** @param {Match[]} matches @param {string} heading @param {Shortener} short */
const openView = (matches, heading, short) =>
  matches.length > 0 && h("div", {}, h("h2", {}, heading), matchList(matches.slice(0, ON_SHOW), short));

/** @param {Match[]} matches @param {Shortener} short */
function above(matches, short) {
  const waiting = isPocket ? [] : allWaiting().flatMap(({ queue }) => queue);
  return [
    connection.down &&
      !stay.wasNeeded &&
      h(
        "p.notice",
        { role: "status" },
        gettext("The server is not answering. Play on: everything will be sent when it is back."),
      ),
    connection.down && connection.why && h("p.notice.error", { role: "alert" }, connection.why),
    awayNotice(),
    missingClubNotice(),
    waiting.length > 0 && h("p", {}, linkTo("past", waitingInWords(waiting))),
    ...(isOnlyTheForm()
      ? []
      : [
          venuesView(),
          clubsView(matches),
          openView(matches.filter(isToCarryOn).filter(isOwn), gettext("Carry on"), short),
        ]),
  ];
}

/** This page stands in for a club's while the server is away, and the server may come back without it. */
function missingClubNotice() {
  const asked = location.pathname.match(/^\/clubs\/([0-9a-f-]{36})$/)?.[1];
  const known = [note("club"), ...(note("clubs") ?? [])];
  if (!asked || connection.down || !home.matches || known.some((club) => club?.id === asked)) return null;
  return h(
    "p.notice.error",
    { role: "alert" },
    `${gettext("This club does not open. Do not start it anew.")} `,
    h("a", { href: location.pathname }, gettext("See why")),
  );
}

function venuesView() {
  const links = home.venues.map(({ name, page }) => h("a", { href: page, dir: "auto" }, name));
  return links.length > 0 && h("nav.menu", { "aria-label": gettext("Your tournaments") }, links);
}

/** @param {Match[]} matches */
function clubsView(matches) {
  const links = (note("clubs") ?? []).map(({ id, name }, place) =>
    h("a", { href: `/clubs/${id}` }, name, !place && h("small", {}, gettext("matches and players"))),
  );
  if (links.length) return h("nav.menu", { "aria-label": gettext("Your clubs") }, links);
  return (
    !matches.length &&
    h("p", {}, gettext("Play with real cards, and leave the sheet and the sums to the phone."))
  );
}

/** @param {Match[]} matches @param {Shortener} short @param {boolean} mayStart */
function below(matches, short, mayStart) {
  const club = note("club");
  const isAlone = isPocket || connection.down;
  if (isOnlyTheForm() && !isAlone) return [];
  const others = matches.filter(isToCarryOn).filter((match) => isOnlyTheForm() || !isOwn(match));
  const current = others.filter((match) => isTonight(match.started_at, match));
  const earlier = others.filter((match) => !current.includes(match));
  const evening = eveningView(tonightAmong(matches));
  return [
    openView(current, gettext("Being played now"), short),
    openView(earlier, gettext("Not finished"), short),
    evening && h("details.fold", { key: "evening" }, h("summary", {}, gettext("Tonight's total")), evening),
    !mayStart &&
      h("p.notice", {}, gettext("New clubs cannot be made on this server. Ask your organiser for a link.")),
    club?.unnamed && !isAlone && keepLinkNotice(club.id),
    forgettingNotice(),
    h(
      "nav.links",
      { "aria-label": gettext("More") },
      isAlone && matches.length > 0 && linkTo("past", gettext("Past matches")),
      h("a", { href: rulesPage }, gettext("Rules and referee")),
      (isPocket ? matches : allWaiting()).length > 0 && linkTo("carry", gettext("Take matches to a club")),
      !isAlone &&
        !document.querySelector("[data-closed]") &&
        h("a", { href: "/clubs/new" }, gettext("Start a club")),
    ),
    // Always, since an app on an iPhone's home screen does not reliably say that it is one.
    h(
      "details.fold",
      { key: "paste" },
      h("summary", {}, gettext("Paste a link")),
      pasteView({
        id: "link",
        label: gettext("Links do not open in an installed app, so paste one here"),
        action: gettext("Open"),
        follow: (url) => location.assign(url),
      }),
    ),
  ];
}
