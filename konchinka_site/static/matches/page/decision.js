// An item that waits for a person, and what they may do about it.
import { h } from "../../common/dom.js";
import { fill } from "../../common/words.js";
import { scoresAlike } from "../duplicates.js";
import { agreesWithPaper } from "../late.js";
import { isNewDeal, linesOf } from "../lines.js";
import { here } from "../lists.js";
import { unsentLines } from "../projection.js";
import { carryOver } from "../reseating.js";
import { isOrganiser } from "../roles.js";
import { venueOf } from "./boot.js";
import { handedOverInWords } from "./cash.js";
import { go, leave, render } from "./moving.js";
import { linkTo } from "./notices.js";
import { comparisonView } from "./outcome.js";
import { actionInWords, entryInWords, lineOf } from "./waiting.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */
/** @typedef {import("../../common/dom.js").Child} Child */

/** @param {Scorer} scorer @param {Hold} hold @returns {Child[]} */
export function decisionView(scorer, hold) {
  if (scorer.match.tournament && scorer.match.status === "void") return reseatedView(scorer);
  if (scorer.match.status === "finished" && agreesWithPaper(scorer.stored)) return agreedView(scorer);
  switch (hold.tag) {
    case "duplicate":
      return duplicateView(scorer, hold);
    case "late":
      return lateView(scorer, hold);
    case "lost":
      return lostView(scorer);
    case "denied":
      return deniedView(scorer, hold);
    case "asked":
      return askedView(scorer, hold);
    case "refused":
      return refusedView(scorer, hold);
  }
}

/** @param {Scorer} scorer @param {import("./scorer.js").Question} question */
export function questionView(scorer, { text, yes, event, note }) {
  const remark = event ? handedOverInWords(scorer.match) : note;
  return [
    h("p.question", { role: "alert" }, h("b", {}, text)),
    remark && h("p", {}, remark),
    event && comparisonView(scorer.match, scorer.matchAfter(event)),
    actions(
      // No is where Discard was, so that even a slow second tap destroys nothing.
      button(gettext("Leave as it is"), () => scorer.answer(false), "primary"),
      button(yes, () => scorer.answer(true), "danger"),
    ),
  ];
}

export const tellTheDesk = () => gettext("If this phone has the right score, show it to the organiser.");

/** @param {Scorer} scorer @param {Hold & {tag: "duplicate"}} hold */
function duplicateView(scorer, { item, line }) {
  const { match } = scorer;
  const answer = (/** @type {"same" | "another" | "mine"} */ is) => answered(item, { is }, line);
  // With other points there is no main button, or a hasty tap would lose a deal.
  const lead = scoresAlike(item.action, line, match) ? "primary" : "";
  const another =
    match.status === "finished" ? gettext("Mine is another deal") : gettext("Mine is the next deal");
  const question = fill(gettext("Is this deal %(number)s again, or another?"), { number: line.number });
  const choices = [
    button(gettext("It is the same deal: keep the sheet's"), () => scorer.dispatch(answer("same")), lead),
    button(another, () => scorer.dispatch(answer("another"))),
    button(gettext("Mine is right: correct it"), () => scorer.propose(answer("mine"))),
  ];
  return [heading(question), ...sideBySide(match, item, line, choices)];
}

/** @param {Match} match @param {Item} item @param {Line} theirs @param {HTMLElement[]} choices */
function sideBySide(match, item, { entry, struck }, choices) {
  const note = struck ? ` (${gettext("struck out")})` : "";
  return [
    h(
      "ul.rows",
      {},
      row(gettext("On the sheet"), entryInWords(entry, match) + note),
      row(gettext("On this phone"), actionInWords(item.action, match)),
    ),
    h("div.stack", {}, choices),
  ];
}

/** @param {Scorer} scorer @param {Hold} hold */
function lateView(scorer, { item }) {
  const { match, queue } = scorer;
  const late = queue.slice(queue.indexOf(item));
  const event = answered(item, { is: "before" });
  const hasRoom = match.may_score && match.deals.some(({ counted }) => counted);
  const putBefore = () => scorer.dispatch(event);
  return [
    heading(gettext("The match ended without this")),
    itemsView(match, late),
    hasRoom
      ? comparisonView(match, scorer.matchAfter(event))
      : h(
          "p.notice.error",
          {},
          gettext("This match is already over."),
          match.tournament && ` ${tellTheDesk()}`,
        ),
    hasRoom && handedOverInWords(match) && h("p", {}, handedOverInWords(match)),
    actions(
      discardButton(scorer, late),
      hasRoom && button(gettext("Put it before the winning deal"), putBefore, "primary"),
    ),
  ];
}

/** Nothing is at stake, so it does not ask twice. @param {Scorer} scorer */
function agreedView(scorer) {
  const keep = () => scorer.dispatch({ type: "discarded", ids: scorer.queue.map(({ id }) => id) });
  return [
    heading(gettext("The totals agree")),
    h("p", {}, gettext("The result is already recorded, with the same score as on this phone.")),
    actions(button(gettext("Keep what is on the sheet"), keep, "primary")),
  ];
}

/** @param {Scorer} scorer */
function lostView(scorer) {
  const { match, queue } = scorer;
  const lost = queue.filter(({ state }) => state.tag === "lost");
  return [
    heading(gettext("The server has gone back to an earlier copy")),
    h("p", {}, gettext("This phone has what the server now lacks:")),
    h(
      "ol",
      {},
      lost.map(({ action }) => h("li", {}, actionInWords(action, match))),
    ),
    h("p", {}, linkTo("carry", gettext("Send this phone's other matches too"))),
    actions(discardButton(scorer, lost), retryButton(scorer, lost, "primary")),
  ];
}

/** The sheet goes on showing all of it. @param {Scorer} scorer @param {Hold & {tag: "denied"}} hold */
function deniedView(scorer, { item, detail }) {
  const { match, queue } = scorer;
  return [
    heading(gettext("This was not recorded")),
    h("p.notice.error", {}, detail),
    h(
      "p",
      {},
      match.tournament
        ? tellTheDesk()
        : [
            `${gettext("The score is safe on this phone. Send it again once the data is restored, or open a new link here.")} `,
            linkTo("carry", gettext("Take matches to a club")),
          ],
    ),
    actions(discardButton(scorer, queue, "quiet"), retryButton(scorer, [item], "primary")),
  ];
}

/** @param {Scorer} scorer @param {Hold & {tag: "asked"}} hold */
function askedView(scorer, { item, code, detail, take_back }) {
  /** @type {Record<string, string>} */
  const yeses = {
    reseats_tables: gettext("Correct it and reseat them"),
    affects_later_tables: gettext("Void them and correct"),
  };
  const yes = () => scorer.dispatch(answered(item, { is: "yes" }));
  return [
    heading(gettext("Before this is recorded")),
    h("p.notice", {}, detail),
    itemsView(scorer.match, [item]),
    take_back && h("p", {}, h("a", { href: take_back }, gettext("Take the round back"))),
    actions(giveUpButton(scorer, item), button(yeses[code] ?? gettext("Yes, go ahead"), yes, "primary")),
  ];
}

/** @param {Scorer} scorer @param {Hold & {tag: "refused"}} hold */
function refusedView(scorer, hold) {
  const [{ match }, { item, code, detail }] = [scorer, hold];
  const theirs = code === "deal_conflict" && "number" in item.action && linesOf(match)[item.action.number];
  if (theirs) {
    const mine = () => scorer.propose(answered(item, { is: "mine" }, theirs));
    const title = theirs.number
      ? fill(gettext("Deal %(number)s came from two phones"), { number: theirs.number })
      : gettext("The totals came from two phones");
    const choices = [
      giveUpButton(scorer, item, "primary"),
      button(gettext("Mine is right: correct it"), mine),
    ];
    return [heading(title), ...sideBySide(match, item, theirs, choices)];
  }
  // Sending it again would change nothing, and all that is behind it is as late.
  const isOver = code === "match_over" && match.status !== "playing";
  const items = isOver ? scorer.queue : [item];
  return [
    heading(gettext("This was not recorded")),
    h("p.notice.error", {}, detail),
    itemsView(match, items),
    isOver ? actions(discardButton(scorer, items)) : actions(...choicesFor(scorer, hold)),
  ];
}

/**
 * The main button puts the entry right if it can. Failing that, a change gives way to the sheet,
 * and anything new is tried again.
 * @param {Scorer} scorer @param {Hold & {tag: "refused"}} hold
 */
function choicesFor(scorer, { item, code, status }) {
  const { action } = item;
  const desk = isOrganiser(scorer.match) && venueOf(scorer.match)?.page;
  if (desk && code === "winner_needed") {
    const props = { href: desk, onclick: () => scorer.dispatch({ type: "discarded", ids: [item.id] }) };
    return [giveUpButton(scorer, item), h("a.button.primary", props, gettext("Enter the right totals"))];
  }
  if (action.kind === "write" && status === 400) {
    const mend = () => scorer.mend(item.id, action);
    return [giveUpButton(scorer, item), button(gettext("Change it"), mend, "primary")];
  }
  return isChange(action)
    ? [retryButton(scorer, [item]), giveUpButton(scorer, item, "primary")]
    : [giveUpButton(scorer, item), retryButton(scorer, [item], "primary")];
}

/** @param {Scorer} scorer */
function reseatedView(scorer) {
  const { id, next_match } = scorer.match;
  const count = unsentLines(scorer.stored).length;
  const left = ngettext(
    "%(count)s deal is still on this phone.",
    "%(count)s deals are still on this phone.",
    count,
  );
  const carry = async () => {
    if (next_match && (await carryOver(id, next_match))) leave(`/matches/${next_match}`);
    else render();
  };
  return [
    heading(gettext("This table was reseated")),
    h(
      "p",
      {},
      fill(left, { count }),
      !next_match && ` ${gettext("If the same people get a new table, they can be carried there.")}`,
    ),
    actions(
      discardButton(scorer, scorer.queue),
      Boolean(next_match && count) && button(gettext("Carry them to the new table"), carry, "primary"),
    ),
  ];
}

/** Whether the sheet loses nothing without it. @param {Action} action */
function isChange(action) {
  return action.kind === "write" ? Boolean(action.replaces) : action.kind !== "start";
}

/** @param {Scorer} scorer @param {Item} item */
function giveUpButton(scorer, item, kind = "") {
  if (!isChange(item.action)) return discardButton(scorer, [item]);
  const keep = () => scorer.dispatch({ type: "discarded", ids: [item.id] });
  return button(gettext("Keep what is on the sheet"), keep, kind);
}

/** This phone has the only copy, so it asks first. @param {Scorer} scorer @param {Item[]} items */
function discardButton(scorer, items, kind = "danger") {
  const isWholeMatch = items.some(({ action }) => action.kind === "start");
  const doomed = isWholeMatch ? scorer.queue : items;
  const proceed = () => {
    scorer.dispatch({ type: "discarded", ids: doomed.map(({ id }) => id) });
    if (isWholeMatch) go(here(""));
  };
  let text = gettext("Throw this away?");
  if (doomed.filter(({ action }) => isNewDeal(action)).length > 1) text = gettext("Throw these deals away?");
  if (isWholeMatch) text = gettext("Delete this match, with all of its deals?");
  const note = gettext("The server has no copy, so this cannot be undone.");
  return button(
    gettext("Discard"),
    () => scorer.ask({ text, note, yes: gettext("Yes, delete"), proceed }),
    kind,
  );
}

/** @param {Scorer} scorer @param {Item[]} items */
function retryButton(scorer, items, kind = "") {
  const retry = () => scorer.dispatch({ type: "retried", ids: items.map(({ id }) => id) });
  return button(gettext("Send again"), retry, kind);
}

/** @param {Item} item @param {Answer} answer @param {Line} [line] @returns {QueueEvent} */
const answered = ({ id }, answer, line) => ({ type: "answered", id, answer, line: line?.entry_id });

/** @param {Match} match @param {Item[]} items */
const itemsView = (match, items) =>
  h(
    "ul.rows",
    {},
    items.map(({ action }) => row(lineOf(action, match), actionInWords(action, match))),
  );

/** @param {string} text */
const heading = (text) => h("h2", { role: "alert" }, text);

/** @param {Child[]} buttons */
const actions = (...buttons) => h("div.actions", {}, buttons);

/** @param {string} label @param {() => unknown} onclick */
const button = (label, onclick, kind = "") => h(`button.${kind}`, { onclick }, label);

/** @param {string} label @param {string} words */
const row = (label, words) => h("li", {}, h("div", {}, h("small", {}, label), words));
