// The evening's total, and keeping it true when other phones change its earlier matches.
import { plain } from "../../common/amounts.js";
import { isPocket } from "../../common/app.js";
import { now } from "../../common/clock.js";
import { h } from "../../common/dom.js";
import { avatar } from "../../common/people.js";
import { connection } from "../../common/server.js";
import { fill, isolated, money } from "../../common/words.js";
import { finishedInClub } from "../../evening/tonight.js";
import { dayOf, eveningOf, sameEvening, tally } from "../evening.js";
import { stored } from "../outbox.js";
import { eveningPoster, posterButton } from "../posters.js";
import { settleEvening } from "../settle.js";
import { note } from "../storage.js";
import { denials, poll } from "../sync.js";
import { seesClub } from "./boot.js";
import { render } from "./moving.js";

const STALE_MS = 15_000;

/** @param {Match[]} matches the latest first */
export function tonightAmong(matches) {
  const last = matches.find((match) => !match.tournament && dayOf(match) === eveningOf(now(), match));
  return last ? sameEvening(matches, last) : [];
}

const lastCheck = { occasion: "", at: 0, isRunning: false };

/**
 * Asks after each match, whenever the occasion is a new one and now and then besides.
 * @param {Match[]} matches of the evening on show @param {string} occasion
 */
export async function refreshEvening(matches, occasion) {
  const isFresh = occasion === lastCheck.occasion && performance.now() - lastCheck.at < STALE_MS;
  if (isPocket || document.hidden || lastCheck.isRunning || isFresh) return;
  Object.assign(lastCheck, { occasion, at: performance.now(), isRunning: true });
  for (const { id, version } of matches) if (version && !denials.has(id) && !connection.down) await poll(id);
  lastCheck.isRunning = false;
  render();
}

/**
 * Nothing, until there are two matches to add up.
 * @param {Match[]} matches of one evening
 * @param {{isFolded?: boolean}} [how] beside one match's payouts, the evening's would be taken for more to pay
 */
export function eveningView(matches, { isFolded = false } = {}) {
  const finished = matches.filter(({ status }) => status === "finished");
  if (finished.length < 2) return null;
  const [rows, { club }] = [tally(matches), matches[0]];
  const inClub = finishedInClub(matches[0]);
  const lacksSome = inClub?.some((id) => !matches.some((match) => match.id === id));
  const isFamily = note("club")?.id === club && note("club")?.unnamed;
  const mayBePart = lacksSome || (!isPocket && club && !isFamily);
  const wholeLink = mayBePart && wholeEveningLink(matches[0]);
  // A part of the evening would be read as all of it.
  const isKnownWhole = inClub && !lacksSome;
  if (mayBePart && !isKnownWhole && !connection.down) return wholeLink && h("p.links", {}, wholeLink);
  const caveat = gettext("Only the matches kept on this phone are counted: %(count)s.");
  return h(
    "section.evening.card",
    {},
    h("h2", {}, gettext("The evening")),
    mayBePart && h("p", {}, h("small", {}, fill(caveat, { count: finished.length }))),
    tableView(rows, finished),
    transfersView(finished, isFolded),
    h(
      "p.links",
      {},
      wholeLink || posterButton(() => eveningPoster(matches[0], rows), gettext("The evening, for the chat")),
    ),
  );
}

/** @param {Match} match */
function wholeEveningLink(match) {
  if (!seesClub(match) || connection.down) return null;
  const href = `/clubs/${match.club}/results?day=${dayOf(match)}`;
  return h("a", { href }, gettext("The whole evening"));
}

/** @param {import("../evening.js").Tally[]} rows @param {Match[]} matches */
function tableView(rows, matches) {
  const hasMoney = matches.some(({ stake }) => stake?.amount);
  // Rows that wrap, since a table would squeeze the names or hide the end of a long sum.
  const lines = rows.map(({ name, colour, wins, played, won }) => {
    const score = fill(gettext("%(wins)s of %(played)s"), { wins, played });
    return h(
      "li",
      {},
      h("div.person", {}, avatar({ name, colour }), h("div", {}, h("bdi", {}, name), h("small", {}, score))),
      hasMoney && h("b.amount", {}, won > 0 && "+", amountInWords(won, matches[0])),
    );
  });
  return h("ol.rows", {}, lines);
}

/** Only for matches that no club has: a club knows of payments that this phone does not. @param {Match[]} matches @param {boolean} isFolded */
function transfersView(matches, isFolded) {
  const own = isPocket ? matches : matches.filter(({ id }) => connection.down && !stored(id)?.match.version);
  const rows = own.length > 1 ? tally(own) : [];
  const transfers = settleEvening(rows).map(([payer, payee, units]) =>
    h(
      "li",
      {},
      h("span", {}, `${isolated(rows[payer].name)} → ${isolated(rows[payee].name)}`),
      h("span.amount", {}, amountInWords(units, matches[0])),
    ),
  );
  const title =
    own.length === matches.length
      ? gettext("Who pays whom, for the whole evening")
      : gettext("Who pays whom, for the matches not sent yet");
  return (
    transfers.length > 0 &&
    h("details.fold", { open: !isFolded }, h("summary", {}, title), h("ul.rows", {}, transfers))
  );
}

/** @param {number} units @param {Match} match */
const amountInWords = (units, match) => money(plain(units, match.currency), match);
