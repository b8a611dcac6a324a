// An entry that waits for a person, and what they may do about it.
import { h } from "../../common/dom.js";
import { fill } from "../../common/words.js";
import { isAlike, linesOf, rivalOf } from "../outlook.js";
import { discard, overrule, retry } from "../refused.js";
import { letGo, lostBy, sendAgain } from "../restored.js";
import { corrects, isAnother, isTheSame, markOf } from "../rivals.js";
import { dequeue, outbox } from "../storage.js";
import { carryOver, stranded } from "../stranded.js";
import { leave, redraw } from "./moving.js";
import { venueOf } from "./boot.js";
import { linkTo } from "./notices.js";
import { actionInWords, entryInWords, lineOf } from "./waiting.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

/** @param {Scorer} scorer @param {Waiting} item */
export function decisionView(scorer, item) {
  if (scorer.match.tournament && scorer.match.status === "void") return strandedView(scorer);
  if (item.refusal?.code === "restored") return restoredView(scorer);
  if (item.refusal?.code === "match_over" && scorer.match.status !== "playing") return lateView(scorer);
  const rival = !item.refusal && rivalOf(item, scorer.match);
  if (rival && item.kind === "write") return rivalView(scorer, item, rival);
  const theirs =
    "number" in item && item.refusal?.code === "deal_conflict" && linesOf(scorer.match)[item.number];
  if (!theirs) return reasonView(scorer, item);
  return sideBySide(scorer, item, theirs, [
    choice(scorer, gettext("Keep what is on the sheet"), () => discard(item), "primary"),
    choice(scorer, gettext("Mine is right: correct it"), () => overrule(item, theirs)),
  ]);
}

/** @param {Scorer} scorer */
function restoredView(scorer) {
  const { match } = scorer;
  const lost = lostBy(match.id).map((item) => h("li", {}, actionInWords(item, match)));
  const forget = () => confirm(gettext("Throw these deals away?")) && letGo(match.id);
  return [
    h("h2", { role: "alert" }, gettext("The server has gone back to an earlier copy")),
    h(
      "div.actions",
      {},
      choice(scorer, gettext("Discard"), forget, "danger"),
      choice(scorer, gettext("Send again"), () => sendAgain(match.id), "primary"),
    ),
    h("p", {}, gettext("This phone has what the server now lacks:")),
    h("ol", {}, lost),
    h("p", {}, linkTo("carry", gettext("Send this phone's other matches too"))),
  ];
}

export const tellTheDesk = () => gettext("If this phone has the right score, show it to the organiser.");

/** Sending again would change nothing, and everything behind it is as late. @param {Scorer} scorer */
function lateView(scorer) {
  const { match } = scorer;
  const late = outbox(match.id);
  const forget = () => confirm(gettext("Throw these deals away?")) && late.forEach(dequeue);
  return [
    h("h2", {}, gettext("This was not recorded")),
    h("p.notice.error", { role: "alert" }, late[0].refusal?.detail, match.tournament && ` ${tellTheDesk()}`),
    h(
      "ul.rows",
      {},
      late.map((item) => version(lineOf(item), actionInWords(item, match))),
    ),
    h("div.actions", {}, choice(scorer, gettext("Discard"), forget, "danger")),
  ];
}

/** @param {Scorer} scorer */
function strandedView(scorer) {
  const { match } = scorer;
  const count = stranded(match).length;
  const carry = () => carryOver(match).then((id) => (id ? leave(`/matches/${id}`) : redraw()));
  const forget = () =>
    confirm(gettext("Throw these deals away?")) && scorer.decide(() => outbox(match.id).forEach(dequeue));
  return [
    h("h2", { role: "alert" }, gettext("This table was reseated")),
    h(
      "p",
      {},
      fill(
        ngettext("%(count)s deal is still on this phone.", "%(count)s deals are still on this phone.", count),
        { count },
      ),
      !match.next_match && ` ${gettext("If the same people get a new table, they can be carried there.")}`,
    ),
    h(
      "div.actions",
      { inert: scorer.settling > 0 },
      h("button.danger", { onclick: forget }, gettext("Discard")),
      match.next_match &&
        count > 0 &&
        h("button.primary", { onclick: carry }, gettext("Carry them to the new table")),
    ),
  ];
}

/** @param {Scorer} scorer @param {Waiting & {kind: "write"}} item @param {Deal} rival */
function rivalView(scorer, item, rival) {
  const same = () => (scorer.know(markOf(rival)), isTheSame(item, rival));
  const lead = isAlike(item, rival, scorer.match) ? "primary" : ""; // or a hasty tap would lose a deal
  return sideBySide(scorer, item, rival, [
    choice(scorer, gettext("It is the same deal: keep the sheet's"), same, lead),
    choice(scorer, gettext("Mine is the next deal"), () => isAnother(item, rival, scorer.match)),
    choice(scorer, gettext("Mine is right: correct it"), () => corrects(item, rival)),
  ]);
}

/** @param {Scorer} scorer @param {Waiting} item @param {Line} theirs @param {HTMLElement[]} choices */
function sideBySide({ match }, item, { number, entry, struck }, choices) {
  const title = number
    ? fill(gettext("Deal %(number)s came from two phones"), { number })
    : gettext("The totals came from two phones");
  return [
    h("h2", { role: "alert" }, title),
    h(
      "ul.rows",
      {},
      version(
        gettext("On the sheet"),
        entryInWords(entry, match) + (struck ? ` (${gettext("struck out")})` : ""),
      ),
      version(gettext("On this phone"), actionInWords(item, match)),
    ),
    h("div.stack", {}, choices),
  ];
}

/** @param {Scorer} scorer @param {import("./scorer.js").Doubt} doubt */
export function doubtView(scorer, { question, yes }) {
  const answer = (/** @type {boolean} */ isSure) => ({
    disabled: scorer.settling > 0,
    onclick: () => scorer.resolve(isSure),
  });
  return [
    h("p", { role: "alert" }, h("b", {}, question)),
    h(
      "div.actions",
      {},
      h("button.danger", answer(true), yes),
      h("button.primary", answer(false), gettext("Leave as it is")),
    ),
  ];
}

/** @param {Scorer} scorer @param {Waiting} item */
function reasonView(scorer, item) {
  const isLate = ["affects_later_tables", "reseats_tables", "winner_needed"].includes(
    item.refusal?.code ?? "",
  );
  return [
    h("h2", {}, isLate ? gettext("This changes later tables") : gettext("This was not recorded")),
    h("p.notice.error", { role: "alert" }, item.refusal?.detail),
    h("ul.rows", {}, version(lineOf(item), actionInWords(item, scorer.match))),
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
  if (code === "reseats_tables")
    return choice(
      scorer,
      gettext("Correct it and reseat them"),
      () => retry(item, { void: matches }),
      "primary",
    );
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
  return h(
    `button.${kind}`,
    { disabled: scorer.settling > 0, onclick: () => scorer.decide(decision) },
    label,
  );
}

/** @param {string} label @param {string} words */
const version = (label, words) => h("li", {}, h("div", {}, h("small", {}, label), words));
