// Matches that are stored on this phone, as a list to open them from.
import { h } from "../common/dom.js";
import { outlook } from "./outlook.js";
import { outbox } from "./storage.js";
import { sideNames, waitingInWords } from "./words.js";

/** @param {string[]} ids */
export function storedMatches(ids) {
  const links = [...new Set(ids)].map(outlook).map((match) => {
    if (!match) return null;
    const waiting = outbox(match.id);
    const scores = sideNames(match).map((name, side) => `${name}\u00a0${match.sides[side].total}`);
    const refused = waiting.some((item) => item.refusal);
    const note = refused ? gettext("needs your decision") : waiting.length > 0 && waitingInWords(waiting);
    return h("a", { href: `/sheet#${match.id}` }, scores.join(" · "), note && h("small.red", {}, note));
  });
  return links.some(Boolean) && h("p.menu", {}, links);
}
