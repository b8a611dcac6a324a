// Home: what there is to carry on with, tonight's total, and the form that starts a match.
import { isInstalled, isPocket } from "../../common/app.js";
import { h, patch } from "../../common/dom.js";
import { connection, now } from "../../common/server.js";
import { eveningOf, eveningView, sameEvening } from "../evening.js";
import { isHeld } from "../outlook.js";
import { note, outbox } from "../storage.js";
import { allMatches, matchList } from "../stored.js";
import { home } from "../sync.js";
import { waitingInWords } from "../words.js";
import { pasteView } from "./paste.js";
import { forgettingNotice, linkTo, stayNotice } from "./notices.js";
import { drawStart } from "./start.js";

const ON_SHOW = 3;

export const rulesPage = isPocket
  ? document.documentElement.lang === "ru"
    ? "rules.html"
    : "rules.en.html"
  : "/rules";

export function drawHome() {
  const matches = allMatches();
  const mayStart = drawStart(matches);
  patch(/** @type {Element} */ (document.getElementById("above")), h("div", {}, above(matches)));
  patch(/** @type {Element} */ (document.getElementById("below")), h("div", {}, below(matches, mayStart)));
}

/** @param {Match[]} matches */
function above(matches) {
  const [clubs, waiting] = [note("clubs") ?? [], isPocket ? [] : outbox()];
  const held = new Set(
    outbox()
      .filter(isHeld)
      .map(({ match }) => match),
  );
  const unsent = new Set(waiting.map(({ match }) => match));
  const told = !connection.down && home.matches;
  const open = matches.filter(
    ({ id, status }) => held.has(id) || (told && !unsent.has(id) ? told.includes(id) : status === "playing"),
  );
  const tonight = matches.find(
    ({ started_at, tournament }) => !tournament && eveningOf(started_at) === eveningOf(now()),
  );
  const evening = tonight && eveningView(sameEvening(matches, tonight));
  const links = clubs.map(({ id, name }, place) =>
    h("a", { href: `/clubs/${id}` }, name, !place && h("small", {}, gettext("matches and players"))),
  );
  return [
    stayNotice() ??
      (connection.down &&
        h(
          "p.notice",
          { role: "status" },
          gettext("The server is not answering. Play on: everything will be sent when it is back."),
        )),
    waiting.length > 0 && h("p", {}, linkTo("past", waitingInWords(waiting))),
    links.length
      ? h("nav.menu", { "aria-label": gettext("Your clubs") }, links)
      : !matches.length &&
        h("p", {}, gettext("Play with real cards, and leave the sheet and the sums to the phone.")),
    open.length > 0 && h("div", {}, h("h2", {}, gettext("Carry on")), matchList(open.slice(0, ON_SHOW))),
    evening && h("details", {}, h("summary", {}, gettext("Tonight's total")), evening),
  ];
}

/** @param {Match[]} matches @param {boolean} mayStart */
function below(matches, mayStart) {
  const club = note("club");
  const isAlone = isPocket || connection.down;
  return [
    !mayStart &&
      h("p.notice", {}, gettext("New clubs cannot be made on this server. Ask your organiser for a link.")),
    club?.unnamed &&
      !isAlone &&
      h(
        "p.notice",
        {},
        `${gettext("Your link is the only way back to your games.")} `,
        h("a", { href: `/clubs/${club.id}/links?show=own` }, gettext("Keep my link")),
      ),
    forgettingNotice(),
    h(
      "nav.links",
      { "aria-label": gettext("More") },
      isAlone && matches.length > 0 && linkTo("past", gettext("Past matches")),
      h("a", { href: rulesPage }, gettext("Rules and referee")),
      (isPocket ? matches : outbox()).length > 0 && linkTo("carry", gettext("Take matches to a club")),
      !isAlone &&
        !document.querySelector("[data-closed]") &&
        h("a", { href: "/clubs/new" }, gettext("Start a club")),
    ),
    isInstalled() &&
      h(
        "details",
        {},
        h("summary", {}, gettext("Paste a link")),
        pasteView(
          gettext("Links do not open in an installed app, so paste one here"),
          gettext("Open"),
          (url) => location.assign(url),
        ),
      ),
  ];
}
