// The end of a match: who won, and who pays whom.
import { h } from "../dom.js";
import { sum } from "../rules.js";
import { connection } from "../sync.js";
import { fill, money, shortNames, stakeInWords, whoPaysWhom } from "../words.js";
import { seesClub } from "./boot.js";
import { dueFor, paidButton, paidNote, refundRows } from "./dues.js";
import { refusalView, undoButton } from "./pad.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {Table} table */
export function summaryView(table) {
  const { match } = table;
  const owed = match.payouts ?? [];
  return [
    h("div.tools", {}, h("h2", {}, headline(match)), table.mayEdit && undoButton(table)),
    match.payouts?.length === 0 && h("p", {}, gettext("Nobody owes anything.")),
    h(
      "ul.rows",
      {},
      owed.map((payout) => payoutRow(table, payout)),
      refundRows(table),
    ),
    match.pooled && h("p.caption", {}, gettext("These debts are now part of the club's settlement.")),
    refusalView(table),
    match.tournament
      ? tournamentLink(match)
      : table.isMember && h("div.actions", {}, settleUpLink(match), playAgainButton(table)),
  ];
}

/** @param {Table} table */
export function voidView(table) {
  const restore = () => table.send({ kind: "restore" });
  if (table.match.tournament) {
    const why = gettext("The organiser has reseated this table. The new match has a new QR code.");
    return [h("h2", {}, gettext("This match is void")), h("p", {}, why), tournamentLink(table.match)];
  }
  return [
    h("h2", {}, gettext("This match is void")),
    h("p", {}, gettext("It stays on record and counts for nothing.")),
    h("ul.rows", {}, refundRows(table)),
    refusalView(table),
    table.isMember &&
      h(
        "div.actions",
        {},
        h("button", { disabled: table.settling, onclick: restore }, gettext("Restore")),
        playAgainButton(table),
      ),
  ];
}

/** @param {Match} match */
function tournamentLink(match) {
  const link = h(
    "a.button.primary",
    { href: `/tournaments/${match.tournament}` },
    gettext("To the tournament"),
  );
  return h(
    "div",
    {},
    match.role === "table" &&
      h("p.caption", {}, gettext("For your next match, scan its table's new QR code.")),
    seesClub(match) && !connection.down && h("div.actions", {}, link),
  );
}

/** @param {Match} match */
function settleUpLink({ stake, club }) {
  return (
    stake?.amount &&
    !connection.down &&
    h("a.button", { href: `/clubs/${club}/settle` }, gettext("Settle up"))
  );
}

/** @param {Table} table */
function playAgainButton(table) {
  const label = table.match.next_match ? gettext("Next match") : gettext("Play again");
  return h("button.primary", { disabled: table.settling, onclick: () => table.playAgain() }, label);
}

/** @param {Match} match */
function headline(match) {
  const name = shortNames(match)[match.winner ?? 0];
  const won = sum((match.payouts ?? []).map(({ amount }) => Number(amount)));
  const amount = won ? money(won.toFixed(match.currency.decimals), match) : "";
  const sentence = match.rules.partners
    ? gettext("%(name)s win %(amount)s")
    : gettext("%(name)s wins %(amount)s");
  return fill(sentence, { name, amount }).trim();
}

/** @param {Table} table @param {Payout} payout */
function payoutRow(table, payout) {
  const [{ match }, { points, amount }] = [table, payout];
  const due = dueFor(table, payout);
  const count = fill(ngettext("%(count)s point", "%(count)s points", points), { count: points });
  return h(
    "li",
    {},
    h(
      "div",
      {},
      whoPaysWhom(match, payout),
      h("small", {}, working(match, points, amount)),
      paidNote(table, due),
    ),
    h("span.amount", {}, amount ? money(amount, match) : count),
    paidButton(table, due),
  );
}

/** @param {Match} match @param {number} points @param {string | null} amount */
function working(match, points, amount) {
  const {
    stake,
    rules: { target },
  } = match;
  const short = `${target} − ${target - points}`;
  if (!amount || !stake?.amount) return `${short} = ${points}`;
  return stake.kind === "flat"
    ? stakeInWords(match)
    : `(${short}) × ${money(stake.amount, match)} = ${money(amount, match)}`;
}
