// An evening on this phone: everyone's running total across its matches, and who pays whom.
import { minor, plain } from "../common/amounts.js";
import { isPocket } from "../common/app.js";
import { h } from "../common/dom.js";
import { connection } from "../common/server.js";
import { isolated, money, nameKey } from "../common/words.js";
import { eveningPoster, posterButton } from "./posters.js";
import { settle } from "./settle.js";
import { note } from "./storage.js";
import { nameOf } from "./words.js";

const MORNING = 6;

/** The day that it began: an evening lasts until six in the morning. @param {string | number} moment */
export function eveningOf(moment) {
  const day = new Date(moment);
  day.setHours(day.getHours() - MORNING);
  return day.setHours(12, 0, 0, 0);
}

/** @param {Match[]} matches @param {Match} like @returns {Match[]} the friendlies of its evening and its money */
export const sameEvening = (matches, like) =>
  matches.filter(
    ({ tournament, started_at, currency, club }) =>
      !tournament &&
      eveningOf(started_at) === eveningOf(like.started_at) &&
      currency.code === like.currency.code &&
      (club === like.club || !club || !like.club),
  );

/** @typedef {{name: string, played: number, wins: number, won: number, owed: number}} Tally */

/**
 * By name, since a player has no id until a server has given one.
 * @param {Match[]} matches @returns {Tally[]}
 */
export function tally(matches) {
  const rows = new Map();
  for (const match of matches.filter(({ status }) => status !== "playing")) {
    const row = (/** @type {string} */ id) => {
      const [name, key] = [nameOf(match, id), nameKey(nameOf(match, id))];
      return rows.get(key) ?? rows.set(key, { name, played: 0, wins: 0, won: 0, owed: 0 }).get(key);
    };
    /** @param {"won" | "owed"} figure @param {{from: string, to: string, amount: string | null}[]} debts */
    const add = (figure, debts) => {
      for (const { from, to, amount } of debts) {
        row(from)[figure] -= minor(amount);
        row(to)[figure] += minor(amount);
      }
    };
    for (const [side, { players }] of match.sides.entries()) {
      for (const each of players.map(row)) {
        each.played += Number(match.status === "finished");
        each.wins += Number(side === match.winner);
      }
    }
    add("won", match.payouts ?? []);
    add("owed", match.payouts ?? []);
    add(
      "owed",
      (match.dues ?? []).map(({ from, to, paid }) => ({ from: to, to: from, amount: paid ?? null })),
    );
  }
  return [...rows.values()].sort((a, b) => b.won - a.won || b.wins - a.wins);
}

/**
 * Nothing, until there are two matches to add up.
 * @param {Match[]} matches of one evening
 * @param {boolean} [isFolded] beside one match's debts, the evening's would be taken for more to pay
 */
export function eveningView(matches, isFolded) {
  if (matches.filter(({ status }) => status === "finished").length < 2) return null;
  const [rows, { currency, club }] = [tally(matches), matches[0]];
  const amount = (/** @type {number} */ units) => money(plain(units, currency), { currency });
  const hasMoney = matches.some(({ stake }) => stake?.amount);
  const heading = [gettext("The evening"), gettext("Wins"), hasMoney && gettext("Total")].filter(Boolean);
  const body = rows.map(({ name, wins, won }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", {}, wins),
      hasMoney && h("td", {}, h("b", {}, won > 0 && "+", amount(won))),
    ),
  );
  // A server knows of payments, and of matches on other phones. Only without it is this the plan.
  const isOurs = isPocket || connection.down || !club;
  const isPart = !isPocket && club && !(note("club")?.id === club && note("club")?.unnamed);
  const transfers = (isOurs ? settle(rows.map(({ owed }) => owed)) : []).map(([payer, payee, units]) =>
    h(
      "li",
      {},
      h("span", {}, `${isolated(rows[payer].name)} → ${isolated(rows[payee].name)}`),
      h("span.amount", {}, amount(units)),
    ),
  );
  return h(
    "section.evening",
    {},
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          heading.map((word) => h("th", { scope: "col" }, word)),
        ),
      ),
      h("tbody", {}, body),
    ),
    isPart && h("p", {}, h("small", {}, gettext("Only the matches that this phone has opened."))),
    transfers.length > 0 &&
      h(
        "details",
        { open: !isFolded },
        h("summary", {}, gettext("Who pays whom, for the whole evening")),
        h("ul.rows", {}, transfers),
      ),
    h(
      "p.links",
      {},
      isPart && !isOurs
        ? h("a", { href: `/clubs/${club}` }, gettext("The club's whole evening"))
        : posterButton(() => eveningPoster(matches[0], rows), gettext("The evening, for the chat")),
    ),
  );
}
