// Matches that are stored on this phone, as a list to open them from.
import { isPocket } from "../common/app.js";
import { h } from "../common/dom.js";
import { avatar, shortener } from "../common/people.js";
import { fill, when } from "../common/words.js";
import { clubTime, datedAt, dayOf, isAfterMidnight } from "./evening.js";
import { allWaiting, stored } from "./outbox.js";
import { project } from "./projection.js";
import { endingInWords, sidesOf, waitingInWords } from "./words.js";

/** The address of a view that the browser renders with no server. @param {string} view a match's id, or a name */
export function here(view) {
  if (isPocket) return `#${view}`;
  return view ? `/sheet#${view}` : "/";
}

/** Those that the server has not heard all of. */
export const unsent = () => allWaiting().map((each) => project(each).match);

/** @typedef {ReturnType<typeof shortener>} Shortener */

/** @param {Match[]} matches all that the page lists */
export const shortenerFor = (matches) => shortener(matches.flatMap(({ players }) => players));

/** @param {Match[]} matches @param {Shortener} [short] if the page has other lists */
export function matchList(matches, short = shortenerFor(matches)) {
  const cards = matches.map((match) => matchCard(match, short));
  return cards.length > 0 && h("div.cards", {}, cards);
}

/** As the server's `time_of_evening`. @param {Match} match */
function timeOfEvening(match) {
  const moment = datedAt(match);
  const time = when(clubTime(moment, match), { timeStyle: "short" });
  return isAfterMidnight(moment, match) ? fill(gettext("that night at %(time)s"), { time }) : time;
}

/** As the server's `status_in_words`. @param {Match} match */
function statusInWords(match) {
  if (match.status !== "playing") return endingInWords(match);
  return match.sides.some(({ total }) => total) ? gettext("being played") : gettext("no deals");
}

/** As `common/parts/match_card.html`. @param {Match} match @param {Shortener} short */
function matchCard(match, short) {
  const day = when(dayOf(match), { day: "numeric", month: "long" });
  // As the server's `Match.has_time`.
  const hasTime = !match.result?.date && match.started_at !== match.finished_at;
  const date = hasTime ? `${day}, ${timeOfEvening(match)}` : day;
  const warning = warningFor(stored(match.id));
  return h(
    "a.card.match-card",
    { key: match.id, href: here(match.id), "data-here": true },
    h("header", {}, h("b", {}, date), h("span", {}, statusInWords(match))),
    h("ol.sides", {}, columns(match, short)),
    warning && h("small.red", {}, warning),
  );
}

/** @param {Match} match @param {Shortener} short */
function columns(match, short) {
  const best = Math.max(...match.sides.map(({ total }) => total));
  return sidesOf(match).map((people, side) => {
    const { total } = match.sides[side];
    const hasWon = side === match.winner;
    const leads = match.winner === null && total === best && total > 0;
    return h(
      `li.${hasWon ? "won" : ""}.${leads ? "leads" : ""}`,
      {},
      h("span", {}, people.map(avatar)),
      people.map((person) => h("bdi", { title: person.name }, short(person))),
      h("b.total", {}, total),
      hasWon && h("span.spoken", {}, gettext("won")),
    );
  });
}

/** @param {Stored | null} kept */
function warningFor(kept) {
  if (!kept?.queue.length) return "";
  if (project(kept).hold) return gettext("needs your decision");
  return isPocket ? "" : waitingInWords(kept.queue);
}
