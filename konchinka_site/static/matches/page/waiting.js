// A waiting entry, in words.
import { isolated } from "../../common/words.js";
import { linesOf } from "../lines.js";
import { points } from "../rules.js";
import { lineInWords, sideNames } from "../words.js";

/** @param {Action} action @param {Match} match */
export function lineOf(action, match) {
  if (!("number" in action) || !action.number) return gettext("On this phone");
  const entry = action.kind === "write" ? action.entry : linesOf(match)[action.number]?.entry;
  return lineInWords(action.number, entry);
}

/** @param {Action} action @param {Match} match */
export function actionInWords(action, match) {
  if (action.kind === "write") return entryInWords(action.entry, match);
  return {
    strike: gettext("Strike out"),
    void: gettext("Void the match"),
    restore: gettext("Restore"),
    start: gettext("A new match, with all of its deals"),
  }[action.kind];
}

/** @param {Entry} entry @param {Match} match */
export function entryInWords(entry, match) {
  const names = sideNames(match);
  if (entry.stop) return gettext("stopped at this score");
  if (entry.concede !== undefined) return `${isolated(names[entry.concede])}: ${gettext("concedes")}`;
  const figures = entry.totals ?? points(entry, { rules: match.rules, totals: names.map(() => 0), left: [] });
  const each = names.map((name, side) => `${isolated(name)}\u00a0${figures[side]}`).join(" · ");
  return entry.claim ? `${each} (${gettext("early")})` : each;
}
