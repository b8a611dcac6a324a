// Matches that are stored on this phone, as a list to open them from.
import { isPocket } from "../common/app.js";
import { h } from "../common/dom.js";
import { when } from "../common/words.js";
import { isHeld, outlook } from "./outlook.js";
import { outbox, sheets } from "./storage.js";
import { endingInWords, scoresInWords, waitingInWords } from "./words.js";

/** A view that the browser draws with no server. @param {string} view a match's id, or a name */
export const here = (view) => (isPocket ? `#${view}` : view ? `/sheet#${view}` : "/");

/** @returns {Match[]} with what is waiting written in, the latest first */
export function allMatches() {
  const waiting = outbox();
  return sheets()
    .flatMap((match) => {
      const own = waiting.filter((item) => item.match === match.id);
      return own.length ? (outlook(match.id, own) ?? []) : match;
    })
    .sort((a, b) => Date.parse(b.started_at) - Date.parse(a.started_at));
}

/** @param {Match[]} matches */
export function matchList(matches) {
  const waiting = isPocket ? outbox().filter(isHeld) : outbox();
  const links = matches.map((match) => {
    const own = waiting.filter((item) => item.match === match.id);
    const note = own.some(isHeld) ? gettext("needs your decision") : own.length > 0 && waitingInWords(own);
    const time = when(match.started_at, {
      day: "numeric",
      month: "long",
      hour: "2-digit",
      minute: "2-digit",
    });
    const about = [time, match.status === "playing" ? gettext("being played") : endingInWords(match)];
    return h(
      "a",
      { href: here(match.id), "data-here": true },
      scoresInWords(match),
      h("small", {}, about.filter(Boolean).join(" · ")),
      note && h("small.red", {}, note),
    );
  });
  return links.length > 0 && h("p.menu", {}, links);
}

/** Those that the server has not heard all of. */
export function unsent() {
  const ids = new Set(outbox().map(({ match }) => match));
  return ids.size ? allMatches().filter(({ id }) => ids.has(id)) : [];
}
