// A match, or an evening on this phone, as results for a chat.
import { plain } from "../common/amounts.js";
import { h } from "../common/dom.js";
import { dayInWords, fill, isolated, money } from "../common/words.js";
import { offer } from "../posters/offer.js";
import { dayOf, placeOf } from "./evening.js";
import { note } from "./storage.js";
import { endingInWords, sidesOf, whoPaysWhom } from "./words.js";

/** @param {() => Poster} poster @param {string} label */
export const posterButton = (poster, label) =>
  h("button.screen-only.quiet", { onclick: () => offer(poster()) }, label);

/** @param {Match} match */
function above(match) {
  const own = note("club");
  const day = dayInWords(dayOf(match));
  return [own?.id === match.club && !own.unnamed && isolated(own.name), day].filter(Boolean).join(" · ");
}

/** The sheet's own facts: only Settle up knows what is still owed. @param {Match} match */
function costs(match) {
  const payouts = (match.payouts ?? []).filter(({ amount }) => Number(amount));
  const lines = payouts.map((payout) => {
    const cost = `${whoPaysWhom(match, payout)} ${money(payout.amount ?? 0, match)}`;
    return [cost, handedOver(match, payout)].filter(Boolean).join(" · ");
  });
  return lines.length ? [gettext("What the match cost:"), ...lines] : [];
}

/** @param {Match} match @param {Payout} payout */
function handedOver(match, { from, to, amount }) {
  const paid = match.dues?.find((due) => due.from === from && due.to === to)?.paid;
  if (!paid || !Number(paid)) return "";
  if (paid === amount) return gettext("handed over");
  return fill(gettext("handed over: %(amount)s"), { amount: money(paid, match) });
}

/** @param {Match} match @param {string} [venue] @returns {Poster} */
export function matchPoster(match, venue) {
  const { sides, winner, result } = match;
  const now = sides.map(({ total }) => total);
  const deals = match.deals.filter(({ counted }) => counted).map(({ totals }) => totals);
  /** Whoever has left ranks below all who stayed. @param {Match["sides"][number]} one @param {Match["sides"][number]} other */
  const isAhead = (one, other) => (one.left === other.left ? one.total > other.total : other.left);
  const rows = sidesOf(match).map((people, side) => {
    const place = 1 + sides.filter((other) => isAhead(other, sides[side])).length;
    return { place, people, figure: `${now[side]}`, money: "" };
  });
  return {
    above: above(match),
    title: venue ?? fill(gettext("A match to %(target)s"), { target: match.rules.target }),
    podium: winner !== null,
    rows: rows.sort((a, b) => a.place - b.place),
    measure: "",
    notes: [endingInWords(match)].filter(Boolean),
    debts: costs(match),
    sheet: {
      sides: sidesOf(match),
      totals: [...(result && !result.struck ? deals : deals.slice(0, -1)), now],
      winner,
    },
  };
}

/** @param {Match} match any of its matches @param {import("./evening.js").Tally[]} tally @returns {Poster} */
export function eveningPoster(match, tally) {
  const hasMoney = tally.some(({ won }) => won);
  const rows = tally.map(({ name, colour, wins, played, won }, at) => ({
    place: placeOf(tally[at], tally),
    people: [{ name, colour }],
    figure: fill(gettext("%(wins)s of %(played)s"), { wins, played }),
    winless: !wins,
    money: hasMoney ? (won > 0 ? "+" : "") + money(plain(won, match.currency), match) : "",
  }));
  return {
    above: above(match),
    title: gettext("The evening"),
    podium: true,
    rows,
    measure: gettext("Matches won"),
    notes: [],
  };
}
