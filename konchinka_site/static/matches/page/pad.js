import { h } from "../../common/dom.js";
import { fill, money } from "../../common/words.js";
import { derive, linesOf } from "../outlook.js";
import { CARDS, playing, points, refusal } from "../rules.js";
import { sideNames, whoPaysWhom } from "../words.js";
import { boot } from "./boot.js";
import { ENDINGS, entryOf } from "./draft.js";
import { isPaid } from "./dues.js";
import { ROWS } from "./rows.js";
import { headline, pointsInWords } from "./summary.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

const FIRST_CONTROL = ".called button, .award :is(button, input)";

/** The pad grows upwards, so its buttons are at the foot, where none ever moves. @param {Scorer} scorer */
export function padView(scorer) {
  const { draft, drafts, match } = scorer;
  const overtaken =
    !drafts.edit && match.deals.find(({ number, struck }) => number >= (draft.number ?? Infinity) && !struck);
  const isEnding = ENDINGS.includes(draft.mode);
  return [
    drafts.edit ? editTools(scorer) : null,
    h("div.marks", {}, ROWS[draft.mode](scorer)),
    h(
      "div",
      {},
      overtaken &&
        h(
          "p.notice",
          { role: "status" },
          fill(gettext("Another phone has recorded deal %(number)s."), { number: overtaken.number }),
          h("button.quiet", { onclick: () => scorer.cancel() }, gettext("Clear mine")),
        ),
      drafts.edit &&
        isPaid(match) &&
        h("p.notice", {}, gettext("This match has been paid for. A correction changes the debts.")),
      refusalView(scorer) ?? (isEnding && outcomeView(scorer)),
    ),
    h(
      "div.tools.endings",
      {},
      isEnding && endings(scorer).map(([mode, label]) => modeButton(scorer, mode, label)),
    ),
    draft.mode === "totals" ? null : h("div.tools", {}, !drafts.edit && undoButton(scorer), modes(scorer)),
    recordButton(scorer),
  ];
}

/** What an ending would cost, before it is confirmed. @param {Scorer} scorer */
function outcomeView({ draft, score, match, number }) {
  const entry = entryOf(draft, score);
  const refused = entry && refusal(entry, score);
  if (!entry || refused) return refusalView({ refused, match });
  const line = { entry_id: "", entry, struck: false, corrected: false };
  const then = derive(match, [undefined, ...match.deals.slice(0, number - 1), line], false);
  const owed = (then.payouts ?? []).map((payout) =>
    h(
      "span",
      {},
      `${whoPaysWhom(then, payout)} `,
      h("b", {}, payout.amount ? money(payout.amount, then) : pointsInWords(payout.points)),
    ),
  );
  return h(
    "p.notice.outcome",
    { role: "status" },
    h("b", {}, then.ending ? headline(then) : gettext("The others play on.")),
    owed,
  );
}

/** @param {Scorer} scorer */
export function undoButton(scorer) {
  const { lastLine, settling } = scorer;
  return h(
    "button.quiet.undo",
    { disabled: lastLine === undefined || settling > 0, onclick: () => scorer.undo() },
    gettext("Undo"),
    !!lastLine && h("small", {}, ` ${fill(gettext("deal %(number)s"), { number: lastLine })}`),
  );
}

/** @param {Scorer} scorer */
function editTools(scorer) {
  const { number, draft, match } = scorer;
  const line = !draft.mends && linesOf(match)[number];
  return h(
    "div.tools",
    {},
    h("b", {}, number ? fill(gettext("Deal %(number)s"), { number }) : gettext("Totals from paper")),
    line &&
      !line.struck &&
      h("button.quiet.red", { onclick: () => scorer.strike(number) }, gettext("Strike out")),
    h("button.quiet", { onclick: () => scorer.cancel() }, gettext("Leave as it is")),
  );
}

/** @param {Scorer} scorer @returns {[Mode, string][]} */
function endings({ mayStop, score }) {
  /** @type {[Mode, string, boolean][]} */
  const all = [
    ["stop", gettext("Stop here"), mayStop],
    ["claim", gettext("Early"), score.rules.early_finish !== "off"],
    ["concede", gettext("Concede"), true],
  ];
  return all.filter(([, , offered]) => offered).map(([mode, label]) => [mode, label]);
}

/** @param {Scorer} scorer */
function modes(scorer) {
  const isEnding = ENDINGS.includes(scorer.draft.mode);
  const onclick = () => isEnding || scorer.switchTo(endings(scorer)[0][0]);
  return [
    playing(scorer.score).length === 2 && modeButton(scorer, "points", gettext("Score")),
    modeButton(scorer, "awards", gettext("Who took")),
    modeButton(scorer, "counts", gettext("Count")),
    h("button.quiet", { "data-mode": "end", "aria-current": isEnding, onclick }, gettext("End…")),
  ];
}

/** @param {Scorer} scorer @param {Mode} mode @param {string} label */
const modeButton = (scorer, mode, label) =>
  h(
    "button.quiet",
    { "data-mode": mode, "aria-current": mode === scorer.draft.mode, onclick: () => scorer.switchTo(mode) },
    label,
  );

/** @param {Scorer} scorer */
function recordButton(scorer) {
  const { draft, score, number, match, settling } = scorer;
  const entry = entryOf(draft, score);
  let label = fill(
    scorer.drafts.edit ? gettext("Correct deal %(number)s") : gettext("Record deal %(number)s"),
    { number },
  );
  if (draft.mode === "totals") label = gettext("Record the totals");
  else if (draft.mode === "stop") label = gettext("Stop at this score");
  else if (draft.mode === "concede") label = gettext("Record the concession");
  else {
    if (draft.mode === "claim") label = gettext("Finish early");
    if (entry)
      label = [label, ...points(entry, score).map((gained) => (gained ? `+${gained}` : "0"))].join(" · ");
  }
  const onclick = (/** @type {MouseEvent} */ { detail: clicks }) => {
    scorer.record();
    // Record is now disabled, which would leave a keyboard with no place on the page.
    if (!clicks) /** @type {HTMLElement | null} */ (document.querySelector(FIRST_CONTROL))?.focus();
  };
  return h("button.primary.record", { disabled: !entry || !match.may_score || settling > 0, onclick }, label);
}

/** @param {Pick<Scorer, "refused" | "match">} scorer */
export function refusalView({ refused, match }) {
  if (!refused) return null;
  const count = Math.abs(Number(refused.total) - CARDS);
  const name = sideNames(match)[Number(refused.side)];
  return h("p.notice.error", { role: "alert" }, fill(sentence(refused, count), { ...refused, name, count }));
}

/** @param {Refusal} refused @param {number} count */
function sentence({ code, total, detail }, count) {
  if (detail) return `${detail}`;
  if (code === "no_room")
    return gettext("This phone has no room to store the entry. Free some and try again.");
  if (code !== "cards_total") return boot.refusals[code];
  return Number(total) < CARDS
    ? ngettext(
        "The piles add up to %(total)s: one card is missing.",
        "The piles add up to %(total)s: %(count)s cards are missing.",
        count,
      )
    : ngettext(
        "The piles add up to %(total)s: one card too many.",
        "The piles add up to %(total)s: %(count)s cards too many.",
        count,
      );
}
