// The matches on this phone, evening by evening, and taking them to a club.
import { carryAddress } from "../../carrying/address.js";
import { inALink, parcelOf } from "../../carrying/parcel.js";
import { isPocket } from "../../common/app.js";
import { h } from "../../common/dom.js";
import { save, share } from "../../common/sharing.js";
import { dayInWords } from "../../common/words.js";
import { dayOf, sameEvening } from "../evening.js";
import { here, matchList, shortenerFor, unsent } from "../lists.js";
import { allMatches, forget } from "../outbox.js";
import { note } from "../storage.js";
import { icon } from "./icons.js";
import { render } from "./moving.js";
import { awayNotice } from "./notices.js";
import { pasteView } from "./paste.js";
import { eveningView } from "./totals.js";

const MOST_MATCHES = 200;

/** The evenings that a person has ticked or unticked. @type {Map<string, boolean>} */
const ticked = new Map();

/** @param {string} title @param {(import("../../common/dom.js").Child | import("../../common/dom.js").Child[])[]} content */
export function pageView(title, ...content) {
  const back = h(
    "a.icon",
    { href: here(""), "data-here": true, "aria-label": gettext("Back") },
    icon("back"),
  );
  return h(
    "div.page",
    {},
    h("header.bar", {}, back, h("h1", {}, title)),
    h("main", {}, awayNotice(), ...content),
  );
}

/** @param {Match[]} matches @returns {[string, Match[]][]} */
function byEvening(matches) {
  const evenings = new Map();
  for (const match of matches) {
    const day = dayOf(match);
    evenings.set(day, [...(evenings.get(day) ?? []), match]);
  }
  return [...evenings];
}

export function pastView() {
  const all = allMatches();
  const short = shortenerFor(all);
  const evenings = byEvening(all).map(([day, matches]) =>
    h(
      "section",
      {},
      h("h2", {}, dayInWords(day)),
      matchList(matches, short),
      eveningView(sameEvening(matches, matches[0])),
      isPocket &&
        h("p.links", {}, h("button.danger", { onclick: () => erase(day) }, gettext("Delete this evening"))),
    ),
  );
  return pageView(
    gettext("Past matches"),
    evenings.length ? evenings : h("p.empty", {}, gettext("No matches yet. Their sheets will be kept here.")),
  );
}

/** @param {string} day */
function erase(day) {
  if (confirm(`${dayInWords(day)}. ${gettext("Delete these matches from this phone, for good?")}`))
    forget((match) => dayOf(match) === day);
  render();
}

export function carryView() {
  let room = MOST_MATCHES;
  const waiting = new Set(unsent().map(({ id }) => id));
  // After a restore the server may lack matches that it once had.
  const own = allMatches().filter(
    ({ id, tournament, club }) => waiting.has(id) || isPocket || (!tournament && club === note("club")?.id),
  );
  const isNews = (/** @type {Match[]} */ matches) => isPocket || matches.some(({ id }) => waiting.has(id));
  const evenings = byEvening(own).map(([day, matches]) => ({
    day,
    matches,
    isTaken: ticked.get(day) ?? (isNews(matches) && (room -= matches.length) >= 0),
  }));
  const taken = evenings.flatMap(({ matches, isTaken }) => (isTaken ? matches : []));
  const ticks = evenings.map(({ day, matches, isTaken }) => {
    const onclick = () => (ticked.set(day, !isTaken), render());
    return h("button", { "aria-pressed": isTaken, onclick }, `${dayInWords(day)} · ${matches.length}`);
  });
  return pageView(
    gettext("Take matches to a club"),
    h(
      "p",
      {},
      gettext(
        "The club shows what it would add, and adds nothing twice. The matches stay on this phone too.",
      ),
    ),
    h("div.chips", {}, ticks),
    taken.length > 0 && waysToCarry(taken),
  );
}

/** @param {Match[]} matches */
function waysToCarry(matches) {
  const link = () => inALink(parcelOf(matches));
  const asLink = async (/** @type {{target: HTMLElement}} */ { target }) =>
    share(target, location.href.split("#")[0] + (await link()));
  const asFile = () =>
    save(new File([parcelOf(matches)], "konchinka-matches.json", { type: "application/json" }));
  const hasLinks = "CompressionStream" in window;
  return [
    hasLinks && toClubView(link),
    h("h2", {}, gettext("Or send them to someone in the club")),
    h(
      "div.actions",
      {},
      hasLinks && h("button", { onclick: asLink }, gettext("As a link")),
      h("button", { onclick: asFile }, gettext("As a file")),
    ),
    h("p", {}, h("small", {}, gettext("In the club, choose “Bring matches from a phone”."))),
  ];
}

/** @param {() => Promise<string>} parcel */
const toClubView = (parcel) =>
  pasteView({
    id: "pasted",
    label: gettext("The club's link for players, or its new address"),
    action: gettext("Take them there"),
    follow: async (url) => location.assign(carryAddress(url) + (await parcel())),
  });

/** Someone was sent matches as a link, and has opened it where they came from. */
export function parcelView() {
  return pageView(
    gettext("Take matches to a club"),
    h("p", {}, gettext("This link holds matches from somebody's phone.")),
    toClubView(async () => location.hash),
  );
}
