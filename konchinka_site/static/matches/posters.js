// A match, or an evening on this phone, as results for a chat.
import { plain } from "../common/amounts.js";
import { h } from "../common/dom.js";
import { fill, money, when } from "../common/words.js";
import { offer } from "../posters/offer.js";
import { note } from "./storage.js";
import { endingInWords, sideNames, whoPaysWhom } from "./words.js";

/** @param {() => Poster} poster @param {string} label */
export const posterButton = (poster, label) =>
  h("button.screen-only.quiet", { onclick: () => offer(poster()) }, label);

/** @param {Match} match */
function above({ club, started_at }) {
  const own = note("club");
  const day = when(started_at, { day: "numeric", month: "long", year: "numeric" });
  return [own?.id === club && !own.unnamed && own.name, day].filter(Boolean).join(" · ");
}

/** @param {Match} match @param {string} [venue] @returns {Poster} */
export function matchPoster(match, venue) {
  const [names, { sides, winner, result }] = [sideNames(match), match];
  const now = sides.map(({ total }) => total);
  const deals = match.deals.filter(({ counted }) => counted).map(({ totals }) => totals);
  const merit = sides.map(({ total, left }, side) =>
    side === winner ? Infinity : left ? total - 1000 : total,
  );
  const rows = names.map((name, side) => {
    const place = 1 + merit.filter((other) => other > merit[side]).length;
    return { place, name, figure: `${now[side]}`, money: "" };
  });
  return {
    above: above(match),
    title: venue ?? fill(gettext("A match to %(target)s"), { target: match.rules.target }),
    podium: winner !== null,
    rows: rows.sort((a, b) => a.place - b.place),
    notes: [endingInWords(match)].filter(Boolean),
    debts: (match.payouts ?? []).flatMap((each) =>
      Number(each.amount) ? `${whoPaysWhom(match, each)} ${money(each.amount ?? 0, match)}` : [],
    ),
    sheet: { names, totals: [...(result && !result.struck ? deals : deals.slice(0, -1)), now], winner },
  };
}

/** @param {Match} match any of its matches @param {import("./evening.js").Tally[]} tally @returns {Poster} */
export function eveningPoster(match, tally) {
  const hasMoney = tally.some(({ won }) => won);
  const rows = tally.map(({ name, wins, played, won }) => ({
    place: 1 + tally.filter((other) => other.wins > wins).length,
    name,
    figure: fill(gettext("%(wins)s of %(played)s"), { wins, played }),
    money: hasMoney ? (won > 0 ? "+" : "") + money(plain(won, match.currency), match) : "",
  }));
  rows.sort((a, b) => a.place - b.place);
  return {
    above: above(match),
    title: gettext("The evening"),
    podium: true,
    rows,
    notes: [gettext("Matches won")],
  };
}
