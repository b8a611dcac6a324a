// A deal that is being tapped in, and the entry that it comes to.
import { CARDS, CLUBS, canTie, playing, sum } from "../rules.js";

/** The ways to end a match short of its target. @type {Mode[]} */
export const ENDINGS = ["stop", "claim", "concede"];

/** @param {Entry} entry @returns {Draft} */
export function draftOf({ awards, counts, claim, points, concede, stop, totals, stopped, left, date }) {
  if (stop) return { mode: "stop" };
  if (awards) return { mode: "awards", ...awards };
  if (counts)
    return { mode: "counts", ...counts, cards: counts.cards.map(String), clubs: counts.clubs.map(String) };
  if (claim) return { mode: "claim", ...claim };
  if (totals) return { mode: "totals", totals: totals.map(String), stopped, left, date };
  return points ? { mode: "points", points } : { mode: "concede", side: concede };
}

/** @param {Draft} draft @param {Score} score @returns {Entry | undefined} nothing until it is whole */
export function entryOf(draft, score) {
  const { mode, side, points, most_clubs, most_cards } = draft;
  const { ten_of_diamonds = null, two_of_clubs = null, seven_of_clubs = null, seven_clubs = null } = draft;
  const holders = ten_of_diamonds !== null && two_of_clubs !== null && { ten_of_diamonds, two_of_clubs };
  const [cards, clubs] = [piles(draft.cards, CARDS, score), piles(draft.clubs, CLUBS, score)];
  const totals = score.totals.map((_, each) => draft.totals?.[each]);
  if (mode === "points" && points) return { points };
  if (mode === "awards" && holders && most_clubs?.length && most_cards?.length) {
    return { awards: { ...holders, most_clubs, most_cards } };
  }
  if (mode === "counts" && holders && cards && clubs) return { counts: { ...holders, clubs, cards } };
  if (mode === "claim" && side != null)
    return { claim: { side, ten_of_diamonds, two_of_clubs, seven_of_clubs, seven_clubs } };
  if (mode === "concede" && side != null) return { concede: side };
  if (mode === "stop") return { stop: true };
  if (mode === "totals" && totals.every(Boolean))
    return { totals: totals.map(Number), stopped: draft.stopped, left: draft.left, date: draft.date };
}

/**
 * The piles as typed, with the last one filled in from what the deck has left.
 * @param {string[] | undefined} typed @param {number} total @param {Score} score
 */
export function piles(typed, total, score) {
  const blank = playing(score).filter((side) => !typed?.[side]);
  const counted = score.totals.map((_, side) => (score.left.includes(side) ? 0 : Number(typed?.[side] || 0)));
  if (blank.length === 1) counted[blank[0]] = Math.max(0, total - sum(counted));
  return blank.length > 1 ? undefined : counted;
}

/**
 * A tap adds a side to a tie or takes it out. Where no such tie can be, the tap moves the award.
 * @param {number[]} level @param {number} side @param {number} total @param {Score} score
 */
export function toggleLeader(level, side, total, score) {
  if (level.includes(side)) return level.filter((other) => other !== side);
  return canTie(level.length + 1, score, total) ? [...level, side].sort() : [side];
}
