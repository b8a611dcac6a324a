// An entry that the server refused, and what a person may do about it.
import { h } from "../../common/dom.js";
import { linesOf } from "../outlook.js";
import { discard, giveWay, moveDown, overrule, retry } from "../refused.js";
import { points } from "../rules.js";
import { fill, sideNames } from "../words.js";
import { venueOf } from "./boot.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

/** @param {Scorer} scorer @param {Waiting} item */
export function decisionView(scorer, item) {
  const theirs =
    "number" in item && item.refusal?.code === "deal_conflict" && linesOf(scorer.match)[item.number];
  return theirs ? conflictView(scorer, item, theirs) : reasonView(scorer, item);
}

/** @param {Scorer} scorer @param {Waiting & {number: number}} item @param {Line} theirs */
function conflictView(scorer, item, theirs) {
  const { match } = scorer;
  const { number } = item;
  const isNew = item.kind === "write" && !item.replaces && number > 0;
  const struck = theirs.struck ? ` (${gettext("struck out")})` : "";
  const choices = isNew
    ? [
        choice(scorer, gettext("It is the same deal: keep the sheet's"), () => giveWay(item), "primary"),
        choice(scorer, gettext("Mine is the next deal"), () => moveDown(item)),
        choice(scorer, gettext("Mine is right: correct it"), () => overrule(item, theirs.entry_id)),
      ]
    : [
        choice(scorer, gettext("Keep what is on the sheet"), () => giveWay(item), "primary"),
        choice(scorer, gettext("Mine is right: correct it"), () => overrule(item, theirs.entry_id)),
      ];
  const title = number
    ? fill(gettext("Deal %(number)s came from two phones"), { number })
    : gettext("The totals came from two phones");
  return [
    h("h2", { role: "alert" }, title),
    h(
      "ul.rows",
      {},
      version(gettext("On the sheet"), entryInWords(theirs.entry, match) + struck),
      version(gettext("On this phone"), actionInWords(item, match)),
    ),
    h("div.stack", {}, choices),
  ];
}

/** @param {Scorer} scorer @param {Waiting} item */
function reasonView(scorer, item) {
  const line =
    "number" in item && item.number
      ? fill(gettext("Deal %(number)s"), { number: item.number })
      : gettext("On this phone");
  const isLate = ["affects_later_tables", "winner_needed"].includes(item.refusal?.code ?? "");
  return [
    h("h2", {}, isLate ? gettext("Later tables have begun") : gettext("This was not recorded")),
    h("p.notice.error", { role: "alert" }, item.refusal?.detail),
    h("ul.rows", {}, version(line, actionInWords(item, scorer.match))),
    h("div.actions", {}, choices(scorer, item)),
  ];
}

/**
 * The main button puts the entry right if it can. Failing that, a change gives way to the sheet,
 * and a new deal is tried again.
 * @param {Scorer} scorer @param {Waiting} item
 */
function choices(scorer, item) {
  const isChange = item.kind === "write" ? item.replaces : item.kind !== "start";
  const remedy = remedyFor(scorer, item);
  const again = (kind = "") => choice(scorer, gettext("Send again"), () => retry(item), kind);
  const keep = (kind = "") => choice(scorer, gettext("Keep what is on the sheet"), () => discard(item), kind);
  if (isChange) return remedy ? [keep(), remedy] : [again(), keep("primary")];
  return [choice(scorer, gettext("Discard"), () => discard(item), "danger"), remedy ?? again("primary")];
}

/** @param {Scorer} scorer @param {Waiting} item */
function remedyFor(scorer, item) {
  const { code, status, matches } = item.refusal ?? {};
  const [isOrganiser, desk] = [scorer.match.role === "organiser", venueOf(scorer.match)?.page];
  if (isOrganiser && matches)
    return choice(scorer, gettext("Void them and correct"), () => retry(item, { void: matches }), "primary");
  if (isOrganiser && desk && code === "winner_needed")
    return h(
      "a.button.primary",
      { href: desk, onclick: () => discard(item) },
      gettext("Enter the right totals"),
    );
  if (item.kind === "write" && status === 400)
    return h("button.primary", { onclick: () => scorer.mend(item) }, gettext("Change it"));
}

/** @param {Scorer} scorer @param {string} label @param {() => void} decision */
function choice(scorer, label, decision, kind = "") {
  return h(`button.${kind}`, { disabled: scorer.settling, onclick: () => scorer.decide(decision) }, label);
}

/** @param {string} label @param {string} words */
const version = (label, words) => h("li", {}, h("div", {}, h("small", {}, label), words));

/** @param {Waiting} item @param {Match} match */
function actionInWords(item, match) {
  if (item.kind === "write") return entryInWords(item.entry, match);
  return {
    strike: gettext("Strike out"),
    void: gettext("Void the match"),
    restore: gettext("Restore"),
    start: gettext("A new match, with all of its deals"),
  }[item.kind];
}

/** @param {Entry} entry @param {Match} match */
function entryInWords(entry, match) {
  const names = sideNames(match);
  if (entry.concede !== undefined) return `${names[entry.concede]}: ${gettext("concedes")}`;
  const figures = entry.totals ?? points(entry, { rules: match.rules, totals: names.map(() => 0), left: [] });
  const each = names.map((name, side) => `${name}\u00a0${figures[side]}`).join(" · ");
  return entry.claim ? `${each} (${gettext("early")})` : each;
}
