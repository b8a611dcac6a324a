import { h } from "../dom.js";
import { outbox } from "../storage.js";
import { connection } from "../sync.js";
import { fill, stakeInWords, waitingInWords } from "../words.js";
import { seesClub, tableOf } from "./boot.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {Table} table */
export function headerView(table) {
  const { match, menuOpen } = table;
  const target = fill(gettext("To %(target)s"), { target: match.rules.target });
  const title = [tableOf(match)?.name, target, stakeInWords(match)];
  const day = new Date(match.started_at).toLocaleDateString(document.documentElement.lang);
  const above = match.tournament ? `/tournaments/${match.tournament}` : `/clubs/${match.club}`;
  const back = seesClub(match) && !connection.down ? above : "/";
  const toggle = () => table.showMenu(!menuOpen);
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
      h("div.menu.more", { onclick: () => table.showMenu(false) }, menu(table)),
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

/** @param {Table} table */
function menu(table) {
  const { match } = table;
  const page = `/matches/${match.id}`;
  // Following a link with no server would leave the table on the browser's error page.
  const online = !connection.down && match.version > 0;
  const blank = match.status === "playing" && match.deals.every(({ struck }) => struck);
  const last = table.mayEdit && table.lastLine;
  return [
    !!last &&
      h(
        "button",
        { onclick: () => table.correct(last) },
        gettext("Correct the last deal"),
        h("small", {}, gettext("For any other, tap its row.")),
      ),
    online && match.table_key && h("a", { href: `${page}/share` }, gettext("Add a phone: QR code")),
    online && h("a", { href: `${page}/history` }, gettext("Match history")),
    online && h("a", { href: `${page}/rules` }, gettext("Rules and referee")),
    h("button", { onclick: () => setTimeout(print) }, gettext("Print")),
    table.mayEdit && blank && h("button", { onclick: () => table.correct(0) }, gettext("Totals from paper")),
    table.mayEdit &&
      table.isMember &&
      !match.tournament &&
      h("button", { onclick: () => table.send({ kind: "void" }) }, gettext("Void the match")),
  ];
}
