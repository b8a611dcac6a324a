import { shortener } from "../common/people.js";
import { fill, isolated, money } from "../common/words.js";
import { isNewDeal, isWholeDeal } from "./lines.js";

/** @param {Match} match */
export function stakeInWords(match) {
  if (!match.stake?.amount) return "";
  const sentence =
    match.stake.kind === "flat" ? gettext("%(amount)s a match") : gettext("%(amount)s a point");
  return fill(sentence, { amount: money(match.stake.amount, match) });
}

/** @param {Match} match */
export const sideNames = (match) =>
  match.sides.map(({ players }) => players.map((id) => personOf(match, id).name).join(" + "));

/**
 * The people of each side, each also with a short name.
 * @param {Match} match @param {ReturnType<typeof shortener>} [short] if the page names other people too
 */
export function sidesOf({ players, sides }, short = shortener(players)) {
  const people = players.map((player) => ({ ...player, short: short(player) }));
  return sides.map((side) => people.filter(({ id }) => side.players.includes(id)));
}

/** @param {Match} match @param {string} id */
export const personOf = (match, id) =>
  match.players.find((player) => player.id === id) ?? { id, name: "", colour: 0 };

/** A sentence has whole names, since it may be read beside any others. @param {Match} match @param {string} id */
export const wholeName = (match, id) => isolated(personOf(match, id).name);

/** Of each side, for a sentence. @param {Match} match */
export const wholeNames = (match) =>
  match.sides.map(({ players }) => players.map((id) => wholeName(match, id)).join(" + "));

/** @param {Match} match @param {{from: string, to: string}} debt */
export const whoPaysWhom = (match, { from, to }) => `${wholeName(match, from)} → ${wholeName(match, to)}`;

/** A stop, claim or concession has a line, but is not a deal. @param {number} number @param {Entry} [entry] */
export function lineInWords(number, entry) {
  const isDeal = !entry || isWholeDeal(entry);
  return fill(isDeal ? gettext("Deal %(number)s") : gettext("Entry %(number)s"), { number });
}

/** @param {Item[]} waiting */
export function waitingInWords(waiting) {
  const count = waiting.length;
  const sentence = waiting.every(({ action }) => isNewDeal(action))
    ? ngettext("%(count)s deal waiting", "%(count)s deals waiting", count)
    : ngettext("%(count)s entry waiting", "%(count)s entries waiting", count);
  return fill(sentence, { count });
}

/** Whatever was not the usual way to the target. @param {Match} match */
export function endingInWords(match) {
  const names = wholeNames(match);
  return [
    ...names.filter((_, side) => match.sides[side].left).map((name) => `${name}: ${gettext("concedes")}`),
    match.ending === "claim" && gettext("finished early"),
    match.ending === "stop" && gettext("stopped at this score"),
    match.status === "void" && gettext("void"),
  ]
    .filter(Boolean)
    .join(" · ");
}
