// A waiting entry, in words.
import { fill, isolated } from "../../common/words.js";
import { points } from "../rules.js";
import { sideNames } from "../words.js";

/** @param {Waiting} item */
export const lineOf = (item) =>
  "number" in item && item.number
    ? fill(gettext("Deal %(number)s"), { number: item.number })
    : gettext("On this phone");

/** @param {Waiting} item @param {Match} match */
export function actionInWords(item, match) {
  if (item.kind === "write") return entryInWords(item.entry, match);
  return {
    strike: gettext("Strike out"),
    void: gettext("Void the match"),
    restore: gettext("Restore"),
    start: gettext("A new match, with all of its deals"),
  }[item.kind];
}

/** @param {Entry} entry @param {Match} match */
export function entryInWords(entry, match) {
  const names = sideNames(match);
  if (entry.stop) return gettext("stopped at this score");
  if (entry.concede !== undefined) return `${names[entry.concede]}: ${gettext("concedes")}`;
  const figures = entry.totals ?? points(entry, { rules: match.rules, totals: names.map(() => 0), left: [] });
  const each = names.map((name, side) => `${isolated(name)}\u00a0${figures[side]}`).join(" · ");
  return entry.claim ? `${each} (${gettext("early")})` : each;
}
