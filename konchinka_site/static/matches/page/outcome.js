// How a match has ended, or would end, and the money that follows.
import { minor, plain } from "../../common/amounts.js";
import { h } from "../../common/dom.js";
import { fill, money } from "../../common/words.js";
import { sum } from "../rules.js";
import { whoPaysWhom, wholeName, wholeNames } from "../words.js";

/** @param {Match} match */
export function headline(match) {
  const name = wholeNames(match)[match.winner ?? 0];
  const won = sum((match.payouts ?? []).map(({ amount }) => minor(amount)));
  const amount = won ? money(plain(won, match.currency), match) : "";
  const sentence = match.rules.partners
    ? gettext("%(name)s win %(amount)s")
    : gettext("%(name)s wins %(amount)s");
  return fill(sentence, { name, amount }).trim();
}

/**
 * Who pays whom, and how much. With no stake nobody pays, so there is no arrow.
 * @param {Match} match @param {Payout} payout @returns {[string, string]}
 */
export function payoutInWords(match, payout) {
  const { from, amount, points: count } = payout;
  if (amount) return [whoPaysWhom(match, payout), money(amount, match)];
  const short = ngettext("%(count)s point short", "%(count)s points short", count);
  return [`${wholeName(match, from)}:`, fill(short, { count })];
}

/** @param {Match} match @param {string} ifOpen what to say when it has no winner @param {string} [label] */
export function outcomeView(match, ifOpen, label) {
  const payouts = (match.payouts ?? []).map((payout) => {
    const [who, what] = payoutInWords(match, payout);
    return h("span", {}, `${who} `, h("b", {}, what));
  });
  return h(
    "p.notice.outcome",
    { role: "status" },
    label && h("small", {}, label),
    h("b", {}, match.ending ? headline(match) : ifOpen),
    payouts,
  );
}

/** @param {Match} before @param {Match} after */
export function comparisonView(before, after) {
  const open = gettext("Nobody has won yet, and there are no payouts.");
  return h(
    "div.comparison",
    {},
    outcomeView(before, open, gettext("As it is now")),
    outcomeView(after, open, gettext("As it would be")),
  );
}
