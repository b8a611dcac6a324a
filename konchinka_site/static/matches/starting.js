// A match begins on the phone, whether or not a server is there to hear of it.
import { now } from "../common/server.js";
import { derive, linesOf, replayed } from "./outlook.js";
import * as storage from "./storage.js";

/** @typedef {Pick<Match, "club" | "role" | "players" | "rules" | "stake" | "currency" | "first_dealer">} Terms */

/**
 * Throws if the phone has no room.
 * @param {Terms} terms @param {string} id @param {string} [follows]
 */
export function start({ club, role, players, rules, stake, currency, first_dealer }, id, follows) {
  const started_at = new Date(now()).toISOString();
  const agreed = { id, rules, stake, first_dealer, started_at };
  const blank = { version: 0, may_score: true, payouts: [], dues: null, tournament: null, next_match: null };
  const match = /** @type {Match} */ (
    /** @type {unknown} */ ({ ...agreed, ...blank, club, role, players, currency })
  );
  storage.keepNew(derive(match, [undefined], false));
  // Before any other tab hears of the match, or each would make a key, and a club, of its own.
  if (!club) storage.foundingKey(currency.code);
  storage.enqueue(id, startOf(match, follows));
}

/** @param {Match} match @param {string} [follows] @returns {Action} */
export function startOf({ id, club, players, rules, stake, currency, first_dealer, started_at }, follows) {
  const body = { id, rules, stake, first_dealer, started_at, seats: players, follows };
  return { kind: "start", club, currency: currency.code, body };
}

/** The same seats and terms, with the deal going on round the table. @param {Match} match */
export function playAgain(match) {
  const id = rematchId(match.id);
  if (!storage.sheet(id))
    start({ ...match, first_dealer: replayed(match, linesOf(match)).turn }, id, match.id);
  const kept = storage.sheet(match.id);
  if (kept) storage.keepSheet({ ...kept.match, next_match: id });
  return id;
}

/**
 * Every phone comes to the same one, so that two who press Play again start one match.
 * It must never change. There is no `crypto.subtle` over plain http, hence a linear congruence.
 * @param {string} id
 */
export function rematchId(id) {
  const next = BigInt(`0x${id.replace(/-/g, "")}`) * 0x9e3779b97f4a7c15f39cc0605cedc835n + 1n;
  const digits = BigInt.asUintN(128, next).toString(16).padStart(32, "0");
  return digits.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-8$3-a$4-");
}
