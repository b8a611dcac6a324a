// The end of a match: who won, and who pays whom.
import { h } from "../../common/dom.js";
import { sum } from "../rules.js";
import { connection } from "../../common/server.js";
import { fill, money } from "../../common/words.js";
import { endingInWords, shortNames, stakeInWords, whoPaysWhom } from "../words.js";
import { seesClub } from "./boot.js";
import { dueFor, paidButton, paidNote, payToView, refundRows } from "./dues.js";
import { refusalView, undoButton } from "./pad.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

/** @param {Scorer} scorer */
export function summaryView(scorer) {
  const { match } = scorer;
  const owed = match.payouts ?? [];
  return [
    h("div.tools", {}, h("h2", {}, headline(match)), scorer.mayEdit && undoButton(scorer)),
    endingInWords(match) && h("p.ending", {}, endingInWords(match)),
    match.payouts?.length === 0 && h("p", {}, gettext("Nobody owes anything.")),
    h(
      "ul.rows",
      {},
      owed.map((payout) => payoutRow(scorer, payout)),
      refundRows(scorer),
    ),
    refusalView(scorer),
    match.tournament
      ? tournamentLink(match)
      : (scorer.isMember || match.next_match) &&
        h(
          "div.actions",
          { inert: scorer.settling > 0 },
          scorer.isMember && settleUpLink(match),
          playAgainButton(scorer),
        ),
  ];
}

/** @param {Scorer} scorer */
export function voidView(scorer) {
  const restore = () => scorer.send({ kind: "restore" });
  if (scorer.match.tournament) {
    const why = gettext("This table has been reseated or closed. Check where you sit now.");
    const onward = scorer.match.next_match && h("div.actions", {}, playAgainButton(scorer));
    return [
      h("h2", {}, gettext("This match is void")),
      h("p", {}, why),
      onward || tournamentLink(scorer.match),
    ];
  }
  return [
    h("h2", {}, gettext("This match is void")),
    h("p", {}, gettext("It stays on record and counts for nothing.")),
    h("ul.rows", {}, refundRows(scorer)),
    refusalView(scorer),
    scorer.isMember &&
      h(
        "div.actions",
        {},
        h("button", { disabled: scorer.settling > 0, onclick: restore }, gettext("Restore")),
        playAgainButton(scorer),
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
    club &&
    !connection.down &&
    h("a.button", { href: `/clubs/${club}/settle` }, gettext("Settle up"))
  );
}

/** @param {Scorer} scorer */
function playAgainButton(scorer) {
  const label = scorer.match.next_match ? gettext("Next match") : gettext("Play again");
  return h("button.primary", { disabled: scorer.settling > 0, onclick: () => scorer.playAgain() }, label);
}

/** @param {Match} match */
export function headline(match) {
  const name = shortNames(match)[match.winner ?? 0];
  const won = sum((match.payouts ?? []).map(({ amount }) => Number(amount)));
  const amount = won ? money(won.toFixed(match.currency.decimals), match) : "";
  const sentence = match.rules.partners
    ? gettext("%(name)s win %(amount)s")
    : gettext("%(name)s wins %(amount)s");
  return fill(sentence, { name, amount }).trim();
}

/** @param {number} count */
export const pointsInWords = (count) =>
  fill(ngettext("%(count)s point", "%(count)s points", count), { count });

/** @param {Scorer} scorer @param {Payout} payout */
function payoutRow(scorer, payout) {
  const [{ match }, { points, amount }] = [scorer, payout];
  const due = dueFor(scorer, payout);
  // What "Paid" beside it records, or what is left to pay in Settle up.
  const asked = due?.rerouted ?? (due && Number(due.amount) ? due.amount : amount);
  return h(
    "li",
    {},
    h(
      "div",
      {},
      whoPaysWhom(match, payout),
      h("small", {}, working(match, points, amount)),
      paidNote(scorer, payout),
      payToView(due),
    ),
    h("span.amount", {}, asked ? money(asked, match) : pointsInWords(points)),
    paidButton(scorer, due, payout),
  );
}

/** @param {Match} match @param {number} points @param {string | null} amount */
function working(match, points, amount) {
  const { stake, par = match.rules.target } = match; // a sheet kept by 0.1.0 has no par
  const short = `${par} − ${par - points}`;
  if (!amount || !stake?.amount) return `${short} = ${points}`;
  return stake.kind === "flat"
    ? stakeInWords(match)
    : `(${short}) × ${money(stake.amount, match)} = ${money(amount, match)}`;
}
