import { h } from "../../common/dom.js";
import { outbox } from "../storage.js";
import { connection } from "../sync.js";
import { fill, stakeInWords, waitingInWords } from "../words.js";
import { seesClub, venueOf } from "./boot.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

/** @param {Scorer} scorer */
export function headerView(scorer) {
  const { match, menuOpen } = scorer;
  const target = fill(gettext("To %(target)s"), { target: match.rules.target });
  const title = [venueOf(match)?.name, target, stakeInWords(match)];
  const day = new Date(match.started_at).toLocaleDateString(document.documentElement.lang);
  const above = match.tournament ? `/tournaments/${match.tournament}` : `/clubs/${match.club}`;
  const back = seesClub(match) && !connection.down ? above : "/";
  const toggle = () => scorer.showMenu(!menuOpen);
  return h(
    "header.bar",
    {},
    h("a.icon", { href: back, "aria-label": gettext("Back") }, "‹"),
    h("h1", {}, title.filter(Boolean).join(" · ")),
    h("time.aside", {}, day),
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
  // Following a link with no server would leave the table on the browser's error page.
  const online = !connection.down && match.version > 0;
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
    online && h("a", { href: `${page}/rules` }, gettext("Rules and referee")),
    h("button", { onclick: () => setTimeout(print) }, gettext("Print")),
    scorer.mayEdit &&
      blank &&
      h("button", { onclick: () => scorer.correct(0) }, gettext("Totals from paper")),
    scorer.mayEdit &&
      scorer.isMember &&
      !match.tournament &&
      h("button", { onclick: () => scorer.send({ kind: "void" }) }, gettext("Void the match")),
  ];
}
