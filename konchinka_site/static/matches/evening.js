// An evening on this phone: everyone's running total across its matches. All pure.
import { minor } from "../common/amounts.js";
import { nameKey } from "../common/words.js";

const MORNING = 6;
const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

/** A match or a club. @typedef {{utc_offset: number | null} | null | undefined} Place */

/** Where no club has given one, this phone's stands in. @param {string | number} moment @param {Place} place */
const offsetMs = (moment, place) => (place?.utc_offset ?? -new Date(moment).getTimezoneOffset()) * MINUTE_MS;

/** A moment that reads in UTC as this one does on the club's clock. @param {string | number} moment @param {Place} place */
export const clubTime = (moment, place) => new Date(moment).getTime() + offsetMs(moment, place);

/**
 * The day that it began, as 2024-03-15: an evening lasts until six in the morning.
 * @param {string | number} moment @param {Place} place
 */
export function eveningOf(moment, place) {
  return new Date(clubTime(moment, place) - MORNING * HOUR_MS).toISOString().slice(0, 10);
}

/** @param {string} moment @param {Place} place */
export const isAfterMidnight = (moment, place) => new Date(clubTime(moment, place)).getUTCHours() < MORNING;

/** The moment, moved to the evening that a person has stated. @param {string} moment @param {Place} place @param {string} [date] */
export function onEvening(moment, place, date) {
  if (!date || date === eveningOf(moment, place)) return moment;
  return new Date(Date.parse(`${date}T18:00Z`) - offsetMs(moment, place)).toISOString();
}

/** As `Match.dated_at` on the server. @param {Match} match */
export const datedAt = (match) => match.finished_at ?? match.started_at;

/** The evening that it is filed under. @param {Match} match */
export const dayOf = (match) => eveningOf(datedAt(match), match);

/** @param {Match[]} matches @param {Match} like @returns {Match[]} the friendlies of its evening and its money */
export const sameEvening = (matches, like) =>
  matches.filter(
    (match) =>
      !match.tournament &&
      dayOf(match) === dayOf(like) &&
      match.currency.code === like.currency.code &&
      (match.club === like.club || !match.club || !like.club),
  );

/** @typedef {{name: string, colour: number, played: number, wins: number, won: number, lostTo: Map<Tally, number>}} Tally */

/**
 * A player is known by id, and failing that by name, since a new one has no id until a server gives one.
 * @param {Match[]} matches the latest first, whose names are the ones shown @returns {Tally[]}
 */
export function tally(matches) {
  /** By id and by name. @type {Map<string, Tally>} */
  const rows = new Map();
  for (const match of matches.filter(({ status }) => status === "finished")) {
    for (const [seat, { id, name, colour }] of match.players.entries()) {
      const blank = { name, colour, played: 0, wins: 0, won: 0, lostTo: new Map() };
      const row = rows.get(id) ?? rows.get(nameKey(name)) ?? blank;
      rows.set(id, row).set(nameKey(row.name), row);
      row.played += 1;
      if (seat % match.sides.length === match.winner) row.wins += 1;
    }
    for (const { from, to, amount } of match.payouts ?? []) {
      const [payer, payee] = /** @type {Tally[]} */ ([rows.get(from), rows.get(to)]);
      payer.won -= minor(amount);
      payee.won += minor(amount);
      payer.lostTo.set(payee, (payer.lostTo.get(payee) ?? 0) + minor(amount));
    }
  }
  const byName = [...new Set(rows.values())].sort((a, b) => (nameKey(a.name) < nameKey(b.name) ? -1 : 1));
  return byName.sort(byPlace);
}

/** As the club's results: by wins, and then by fewer matches. @param {Tally} one @param {Tally} other */
const byPlace = (one, other) => other.wins - one.wins || one.played - other.played;

/** Those who are level share a place. @param {Tally} row @param {Tally[]} rows */
export const placeOf = (row, rows) => 1 + rows.filter((other) => byPlace(other, row) < 0).length;
