import { timeLeft } from "../../common/clock.js";
import { h } from "../../common/dom.js";
import { isPocket } from "../../common/app.js";
import { connection } from "../../common/server.js";
import { fill } from "../../common/words.js";
import { note, outbox } from "../storage.js";
import { here } from "../stored.js";
import { stakeInWords, waitingInWords } from "../words.js";
import { seesClub, venueOf } from "./boot.js";
import { refundsInWords } from "./dues.js";
import { rulesPage } from "./home.js";
import { linkTo } from "./notices.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

/** @param {Scorer} scorer */
export function headerView(scorer) {
  const { match, menuOpen } = scorer;
  const target = fill(gettext("To %(target)s"), { target: match.rules.target });
  const title = [venueOf(match)?.name, target, stakeInWords(match)];
  const day = new Date(match.started_at).toLocaleDateString(document.documentElement.lang);
  const above = match.tournament ? `/tournaments/${match.tournament}` : `/clubs/${match.club}`;
  // Three relatives have a club without knowing it, and for them the way back is home.
  const isHome =
    isPocket || !seesClub(match) || (!match.tournament && note("club")?.unnamed && !connection.down);
  const back = isHome ? { href: here(""), "data-here": true } : { href: above };
  const toggle = () => scorer.showMenu(!menuOpen);
  return h(
    "header.bar",
    {},
    h("a.icon", { ...back, "aria-label": gettext("Back") }, "‹"),
    h("h1", {}, title.filter(Boolean).join(" · ")),
    h("time.aside", {}, day),
    match.status === "playing" &&
      match.ends_at &&
      !scorer.isTimeUp &&
      h("span.clock", {}, timeLeft(match.ends_at)),
    status(match),
    h("button.icon", { "aria-label": gettext("More"), "aria-expanded": menuOpen, onclick: toggle }, "⋯"),
    menuOpen && [
      h("div.shade", { onclick: toggle }),
      h("div.menu.more", { onclick: () => scorer.showMenu(false) }, menu(scorer)),
    ],
  );
}

/**
 * "Saved" only when nothing at all is left on this phone, from this match or an earlier one.
 * @param {Match} match
 */
function status(match) {
  const waiting = outbox();
  if (isPocket)
    return h("span.status", { role: "status" }, waiting.length ? "…" : gettext("✓ on this phone"));
  if (waiting.length) return h("span.status.waiting", { role: "status" }, waitingInWords(waiting));
  const saved = match.may_score ? gettext("✓ saved") : "";
  return h(
    "span.status",
    { role: "status" },
    [saved, connection.down && gettext("no connection")].filter(Boolean).join(", "),
  );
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
    online && match.table_key && h("a", { href: `${page}/share` }, gettext("Add a phone: QR code")),
    online && h("a", { href: `${page}/history` }, gettext("Match history")),
    h("a", { href: `${rulesPage}#${match.id}` }, gettext("Rules and referee")),
    connection.down && linkTo("", gettext("Matches on this phone")),
    h("button", { onclick: () => setTimeout(print) }, gettext("Print")),
    scorer.mayEdit &&
      blank &&
      h("button", { onclick: () => scorer.correct(0) }, gettext("Totals from paper")),
    scorer.mayEdit &&
      scorer.isMember &&
      !match.tournament &&
      h(
        "button",
        {
          onclick: () => scorer.sendUnless(voidQuestion(match), gettext("Void the match"), { kind: "void" }),
        },
        gettext("Void the match"),
      ),
  ];
}

/** @param {Match} match */
function voidQuestion(match) {
  const refunds = refundsInWords(match);
  const question = gettext("Void this match? It stays on record and counts for nothing.");
  if (refunds)
    return `${question} ${fill(gettext("What was paid is to be refunded: %(refunds)s."), { refunds })}`;
  return (match.deals.length > 0 || match.status === "finished") && question;
}
