import { timeLeft } from "../../common/clock.js";
import { h } from "../../common/dom.js";
import { isLarger, toggleLarger } from "../../common/larger.js";
import { isPocket } from "../../common/app.js";
import { connection } from "../../common/server.js";
import { when, fill } from "../../common/words.js";
import { changeSeats, mayChangeSeats } from "../../evening/changing.js";
import { dayOf } from "../evening.js";
import { allWaiting, recording } from "../outbox.js";
import { note } from "../storage.js";
import { here } from "../lists.js";
import { stakeInWords, waitingInWords } from "../words.js";
import { seesClub, venueOf } from "./boot.js";
import { handedOverInWords } from "./cash.js";
import { rulesPage } from "./home.js";
import { icon } from "./icons.js";
import { render } from "./moving.js";
import { linkTo } from "./notices.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

/** @param {Scorer} scorer */
export function headerView(scorer) {
  const { match } = scorer;
  const target = fill(gettext("To %(target)s"), { target: match.rules.target });
  const terms = [target, stakeInWords(match)].filter(Boolean).join(" · ");
  const venue = venueOf(match)?.name;
  const day = when(dayOf(match), { day: "numeric", month: "numeric", year: "numeric" });
  const above = match.tournament ? `/tournaments/${match.tournament}` : `/clubs/${match.club}`;
  // Three relatives have a club without knowing it, and for them the way back is home.
  const isHome =
    isPocket || !seesClub(match) || (!match.tournament && note("club")?.unnamed && !connection.down);
  const back = isHome ? { href: here(""), "data-here": true } : { href: above };
  return h(
    "header.bar",
    {},
    h("a.icon", { ...back, "aria-label": gettext("Back") }, icon("back")),
    h("h1", {}, venue || terms),
    venue && h("small.terms", {}, terms),
    h("time", {}, day),
    match.status === "playing" &&
      match.ends_at &&
      !scorer.isTimeUp &&
      h("span.clock", { "data-ends": match.ends_at }, timeLeft(match.ends_at)),
    status(match),
    h(
      "details.more",
      {},
      h("summary.icon", { "aria-label": gettext("More") }, icon("more")),
      h("div.menu", { onclick: closeMenu }, menu(scorer)),
    ),
  );
}

export const closeMenu = () => document.querySelector(".match .more")?.removeAttribute("open");

/**
 * "Saved" only when nothing at all is left on this phone, from this match or an earlier one.
 * @param {Match} match
 */
function status(match) {
  const waiting = allWaiting().flatMap(({ queue }) => queue);
  const props = { role: "status" };
  if (isPocket)
    return h("span.status", props, waiting.length ? "…" : [icon("done"), gettext("on this phone")]);
  if (waiting.length) return h("span.status.waiting", props, waitingInWords(waiting));
  // Not by `may_score`: the winning deal ends that for a guest, who must still see that it was saved.
  const isPlayer = match.role !== "viewer";
  const words = [isPlayer && gettext("saved"), connection.down && gettext("no connection")];
  return h("span.status", props, isPlayer && icon("done"), words.filter(Boolean).join(", "));
}

function resize() {
  toggleLarger();
  render();
}

/** @param {Scorer} scorer */
function menu(scorer) {
  const { match } = scorer;
  const page = `/matches/${match.id}`;
  const online = !isPocket && !connection.down && match.version > 0;
  const blank = match.status === "playing" && match.deals.every(({ struck }) => struck);
  const last = scorer.mayEdit && scorer.lastLine;
  return [
    !!last &&
      h(
        "button",
        { onclick: () => scorer.correct(last) },
        gettext("Correct the last deal"),
        h("small", {}, gettext("For any other, tap its row.")),
      ),
    mayChangeSeats(scorer) &&
      h("button", { onclick: () => changeSeats(scorer) }, gettext("Play again with other people")),
    online && match.table_key && h("a", { href: `${page}/share` }, gettext("Add a phone: QR code")),
    online && h("a", { href: `${page}/history` }, gettext("Match history")),
    h("a", { href: `${rulesPage}#${match.id}` }, gettext("Rules and referee")),
    connection.down && linkTo("", gettext("Matches on this phone")),
    h(
      "button",
      { onclick: resize },
      isLarger() ? gettext("Make the text smaller") : gettext("Make the text larger"),
    ),
    h("button", { onclick: () => setTimeout(print) }, gettext("Print")),
    scorer.mayEdit &&
      blank &&
      h("button", { onclick: () => scorer.correct(0) }, gettext("Totals from paper")),
    scorer.mayEdit &&
      scorer.isMember &&
      !match.tournament &&
      h("button", { onclick: () => voidMatch(scorer) }, gettext("Void the match")),
  ];
}

/** An empty sheet has nothing to ask about. @param {Scorer} scorer */
function voidMatch(scorer) {
  const { match } = scorer;
  const proceed = () => scorer.dispatch(recording({ kind: "void" }));
  if (!match.deals.length && match.status !== "finished") return void proceed();
  scorer.ask({
    text: gettext("Void this match? It stays on record and counts for nothing."),
    note: handedOverInWords(match),
    yes: gettext("Void the match"),
    proceed,
  });
}
