// The browser's share of the rules: enough to keep a sheet with no server. The engine stays the
// authority, and the tests hold the two to the same answers.
import { minor, plain } from "../common/amounts.js";

export const CARDS = 52;
export const CLUBS = 13;

/** @type {Rules} */
export const USUAL_RULES = {
  target: 15,
  partners: false,
  cards_tie: "nobody",
  early_finish: "any_lead",
  court_cards: "jack_sweeps",
};

/** @param {number[]} figures */
export const sum = (figures) => figures.reduce((a, b) => a + b, 0);

/** @param {Score} score */
export const playing = ({ totals, left }) => [...totals.keys()].filter((side) => !left.includes(side));

/** @param {number[]} figures @param {number[]} among */
function leaders(figures, among = [...figures.keys()]) {
  const best = Math.max(...among.map((side) => figures[side]));
  return among.filter((side) => figures[side] === best);
}

/** @param {number} level how many sides tie @param {Score} score @param {number} total */
export const canTie = (level, score, total) => level < playing(score).length || total % level === 0;

/**
 * The scores that two sides can call. With `split`, level cards make no difference to the total.
 * @param {Rules} rules
 */
export function callable(rules) {
  const totals = rules.cards_tie === "split" ? [5] : [5, 3];
  return totals.map((total) => Array.from({ length: total + 1 }, (_, second) => [total - second, second]));
}

/** @param {Entry} entry @param {Score} score @returns {number[]} */
export function points({ awards, counts, claim, points: called }, { rules, totals }) {
  if (called) return called;
  const won = counts
    ? { ...counts, most_clubs: leaders(counts.clubs), most_cards: leaders(counts.cards) }
    : awards;
  const takers = claim ? [claim.ten_of_diamonds, claim.two_of_clubs, claim.seven_clubs] : [];
  if (won) {
    const { most_clubs: clubs, most_cards: cards } = won;
    takers.push(won.ten_of_diamonds, won.two_of_clubs);
    if (clubs.length === 1) takers.push(...clubs);
    if (cards.length === 1) takers.push(...cards, ...cards);
    if (cards.length === 2 && rules.cards_tie === "split") takers.push(...cards);
  }
  return totals.map((_, side) => takers.filter((taker) => taker === side).length);
}

/** @param {Entry} entry @param {Score} score @returns {Refusal | undefined} */
export function refusal(entry, score) {
  const { awards, counts, claim, points: called, totals } = entry;
  const side = named(entry).find((each) => score.left.includes(each));
  if (side !== undefined) return { code: "side_has_left", side };
  if (awards)
    return tieRefusal(awards.most_clubs, CLUBS, score) ?? tieRefusal(awards.most_cards, CARDS, score);
  if (counts) return countsRefusal(counts);
  if (claim) return claimRefusal(claim, score);
  if (totals) return paperRefusal(entry, score.rules);
  if (entry.stop && leaders(score.totals, playing(score)).length > 1) return { code: "stop_level" };
  if (called && !isPossible(called, score)) return { code: "impossible_points" };
}

/** @param {Entry} entry the sides that it says took part */
function named({ awards, counts, claim, points: called, concede }) {
  const sides = Object.values({ ...awards, ...claim, concede }).flat();
  if (counts) sides.push(counts.ten_of_diamonds, counts.two_of_clubs);
  for (const figures of [called, counts?.cards, counts?.clubs]) {
    figures?.forEach((figure, side) => figure && sides.push(side));
  }
  return sides.filter((side) => typeof side === "number");
}

/** @param {number[]} level @param {number} total @param {Score} score */
function tieRefusal(level, total, score) {
  return canTie(level.length, score, total)
    ? undefined
    : { code: "impossible_tie", total, sides: level.length };
}

/** @param {number[]} called @param {Score} score */
function isPossible(called, score) {
  const sides = playing(score);
  const groups = sides.reduce(
    (found, side) => [...found, ...found.map((tied) => [...tied, side])],
    [sides.slice(0, 0)],
  );
  const leading = (/** @type {number} */ total) =>
    groups.filter(({ length }) => length && canTie(length, score, total));
  return sides.some((ten_of_diamonds) =>
    sides.some((two_of_clubs) =>
      leading(CLUBS).some((most_clubs) =>
        leading(CARDS).some(
          (most_cards) =>
            `${points({ awards: { ten_of_diamonds, two_of_clubs, most_clubs, most_cards } }, score)}` ===
            `${called}`,
        ),
      ),
    ),
  );
}

/** @param {Counts} counts @returns {Refusal | undefined} */
function countsRefusal({ cards, clubs, ten_of_diamonds: ten, two_of_clubs: two }) {
  if (sum(cards) !== CARDS) return { code: "cards_total", total: sum(cards) };
  if (sum(clubs) !== CLUBS) return { code: "clubs_total", total: sum(clubs) };
  const side = cards.findIndex((count, each) => clubs[each] > count);
  if (side >= 0) return { code: "more_clubs_than_cards", side, cards: cards[side], clubs: clubs[side] };
  if (cards.includes(1)) return { code: "pile_of_one", side: cards.indexOf(1) };
  if (!clubs[two]) return { code: "two_without_clubs", side: two };
  if (cards[ten] === clubs[ten]) return { code: "ten_among_clubs", side: ten };
}

/** @param {Claim} claim @param {Score} score @returns {Refusal | undefined} */
function claimRefusal(claim, score) {
  const { side, ...taken } = claim;
  const { early_finish, target } = score.rules;
  const totals = plus(points({ claim }, score), score.totals);
  const total = totals[side];
  if (early_finish === "off") return { code: "claim_not_allowed" };
  if (!Object.values(taken).includes(side)) return { code: "claim_without_card", side };
  if (early_finish === "count_out" && total < target) return { code: "claim_short", side, total, target };
  if (`${leaders(totals, playing(score))}` !== `${side}`) return { code: "claim_not_leading", side, total };
}

/** @param {Entry} paper @param {Rules} rules */
function paperRefusal({ totals = [], stopped, left = [] }, rules) {
  const [best, runnerUp] = [...totals].sort((a, b) => b - a);
  const least = stopped || rules.early_finish === "any_lead" ? 1 : rules.target;
  const most = Math.max(rules.target - 1, runnerUp) + 5;
  const stayed = playing({ rules, totals, left });
  const [winner, ...level] = leaders(totals, stayed);
  const hasWinner = stayed.length === 1 || (!level.length && totals[winner] >= least);
  return hasWinner && best <= most ? undefined : { code: "impossible_result", least, most };
}

/** @param {number[]} gained @param {number[]} totals */
const plus = (gained, totals) => totals.map((total, side) => total + gained[side]);

/**
 * A line that the server has judged keeps its points, and its verdict until one above it changes.
 * @param {Rules} rules @param {number} seats
 * @param {Line[]} lines
 * @param {{paper?: Entry, first_dealer?: number}} [start] totals from paper stand in for the deals
 */
export function replay(rules, seats, lines, { paper, first_dealer: firstDealer = 0 } = {}) {
  const sides = rules.partners ? 2 : seats;
  /** @type {Score} */
  let score = { rules, totals: Array(sides).fill(0), left: [] };
  let ending = /** @type {Match["ending"]} */ (null);
  let [turn, isOvertaken] = [firstDealer, false];
  /** @param {number} seat @returns {number} */
  const leftOf = (seat) => (score.left.includes((seat + 1) % sides) ? leftOf(seat + 1) : (seat + 1) % seats);

  const deals = lines.map((line, index) => {
    const { entry, changed_at = "", lapsed = false, points: gained = points(entry, score) } = line;
    isOvertaken ||= line.counted === undefined;
    const holds = () => !line.struck && !lapsed && !ending && !refusal(entry, score);
    const counted = isOvertaken ? holds() : Boolean(line.counted);
    if (counted) {
      const left = entry.concede === undefined ? score.left : [...score.left, entry.concede];
      score = { rules, totals: plus(gained, score.totals), left };
      if (!entry.stop && [undefined, turn % sides].includes(entry.concede)) turn = leftOf(turn);
      ending = endingAfter(entry, score);
    }
    return { ...line, number: index + 1, points: gained, totals: score.totals, counted, lapsed, changed_at };
  });
  if (paper) {
    score = { rules, totals: paper.totals ?? [], left: paper.left ?? [] };
    [ending, turn] = [paper.stopped ? "stop" : "paper", (firstDealer + 1) % seats];
  }
  const winner = ending && leaders(score.totals, playing(score))[0];
  const par = ending === "stop" ? Math.min(rules.target, score.totals[winner ?? 0]) : rules.target;
  return { score, deals, ending, winner, par, turn, leader: leftOf(turn) };
}

/** @param {Entry} entry @param {Score} score @returns {Match["ending"]} */
function endingAfter({ claim, stop }, score) {
  const [best, ...level] = leaders(score.totals, playing(score));
  if (level.length) return null;
  if (claim || stop) return claim ? "claim" : "stop";
  if (playing(score).length === 1) return "concession";
  return score.totals[best] >= score.rules.target ? "target" : null;
}

/**
 * @param {Pick<Match, "rules" | "players" | "stake" | "currency">} match
 * @param {number[]} totals @param {number} winner @param {number} par @returns {Payout[]}
 */
export function payouts({ rules, players, stake, currency }, totals, winner, par) {
  const price = minor(stake?.amount);
  return players.flatMap(({ id }, seat) => {
    const side = seat % totals.length;
    const owed = Math.max(0, par - totals[side]);
    const units = stake?.kind === "flat" ? price : owed * price;
    if (side === winner || !(owed || units)) return [];
    const to = players[rules.partners ? (seat + 1) % players.length : winner].id;
    return { from: id, to, points: owed, amount: price ? plain(units, currency) : null };
  });
}
