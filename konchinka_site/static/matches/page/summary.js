// The end of a match: who won, and what it cost the others.
import { isPocket } from "../../common/app.js";
import { h } from "../../common/dom.js";
import { connection } from "../../common/server.js";
import { fill, money } from "../../common/words.js";
import { acceptSeats, changeOfSeatsView } from "../../evening/changing.js";
import { recording } from "../outbox.js";
import { endingInWords, stakeInWords, wholeNames } from "../words.js";
import { seesClub } from "./boot.js";
import { handedOverRows, payoutRow } from "./cash.js";
import { headline } from "./outcome.js";
import { undoButton } from "./pad.js";
import { refusalView } from "./refusal.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

/** @param {Scorer} scorer */
export function summaryView(scorer) {
  const { match } = scorer;
  const payouts = (match.payouts ?? []).map((payout) => payoutRow(scorer, payout, working(match, payout)));
  return [
    h("div.tools", {}, h("h2", {}, headline(match)), scorer.mayEdit && undoButton(scorer)),
    endingInWords(match) && h("p.ending", {}, endingInWords(match)),
    h("ul.rows", {}, payouts, handedOverRows(scorer)),
    ...noPayoutNotes(match),
    pooledNote(scorer),
    noSignalNote(scorer),
    refusalView(scorer),
    match.tournament ? tournamentLink(match) : onwardView(scorer),
  ];
}

/** A loser with no line would look forgotten. @param {Match} match */
function noPayoutNotes(match) {
  const sentence = gettext("%(name)s: no payout, with %(target)s points or more.");
  return wholeNames(match).map((name, side) => {
    const pays = match.payouts?.some(({ from }) => match.sides[side].players.includes(from));
    const isSpared = match.payouts && !pays && side !== match.winner;
    return isSpared && h("p.ending", {}, fill(sentence, { name, target: match.par }));
  });
}

/** Who comes in stays in view with the button that seats them. @param {Scorer} scorer */
function onwardView(scorer) {
  const { match, isMember } = scorer;
  if (!isMember && !match.next_match) return null;
  return h(
    "div.onward",
    {},
    changeOfSeatsView(scorer),
    h("div.actions", {}, isMember && settleUpLink(match), playAgainButton(scorer)),
  );
}

/** @param {Scorer} scorer */
export function voidView(scorer) {
  const restore = () => scorer.dispatch(recording({ kind: "restore" }));
  if (scorer.match.tournament) {
    const why = gettext("This table has been reseated or closed. Check where you sit now.");
    const onward = scorer.match.next_match && h("div.actions", {}, playAgainButton(scorer));
    return [
      h("h2", {}, gettext("This match is void")),
      h("p", {}, why),
      h("ul.rows", {}, handedOverRows(scorer)),
      pooledNote(scorer),
      onward || tournamentLink(scorer.match),
    ];
  }
  return [
    h("h2", {}, gettext("This match is void")),
    h("p", {}, gettext("It stays on record and counts for nothing.")),
    h("ul.rows", {}, handedOverRows(scorer)),
    pooledNote(scorer),
    refusalView(scorer),
    scorer.isMember &&
      h("div.actions", {}, h("button", { onclick: restore }, gettext("Restore")), playAgainButton(scorer)),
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
    match.role === "guest" &&
      match.status === "finished" &&
      !match.may_score &&
      h("p.caption", {}, gettext("If the score is wrong, tell the organiser.")),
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
  return h("button.primary", { onclick: () => acceptSeats(scorer) }, label);
}

/** @param {Scorer} scorer */
function pooledNote({ match, queue }) {
  const link = h("a", { href: `/clubs/${match.club}/settle` }, gettext("Who owes what is in Settle up."));
  return match.pooled && !queue.length && h("p.pooled", {}, link);
}

/** @param {Scorer} scorer */
function noSignalNote({ match, isMember }) {
  const hasMoney = match.payouts?.some(({ amount }) => Number(amount));
  if (isPocket || !connection.down || !isMember || !hasMoney) return null;
  return h("p.ending", {}, gettext("Marking a payment and Settle up need a connection."));
}

/** @param {Match} match @param {Payout} payout */
function working(match, { points, amount }) {
  const { stake, par } = match;
  const short = `${par} − ${par - points}`;
  if (!amount || !stake?.amount) return `${short} = ${points}`;
  return stake.kind === "flat"
    ? stakeInWords(match)
    : `(${short}) × ${money(stake.amount, match)} = ${money(amount, match)}`;
}
