import { h } from "../../common/dom.js";
import { linesOf } from "../outlook.js";
import { CARDS, playing, points } from "../rules.js";
import { fill, sideNames } from "../words.js";
import { boot } from "./boot.js";
import { entryOf } from "./draft.js";
import { ROWS } from "./rows.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

const FIRST_CONTROL = ".called button, .award :is(button, input)";

/** @param {Scorer} scorer */
export function padView(scorer) {
  const { draft, drafts, match, number } = scorer;
  const overtaken = !drafts.edit && number <= match.deals.length;
  return [
    drafts.edit ? editTools(scorer) : null,
    draft.mode === "totals" ? null : h("div.tools", {}, !drafts.edit && undoButton(scorer), modes(scorer)),
    h("div", {}, ROWS[draft.mode](scorer)),
    h(
      "div",
      {},
      overtaken &&
        h(
          "p.notice",
          { role: "status" },
          fill(gettext("Another phone has recorded deal %(number)s."), { number }),
          h("button.quiet", { onclick: () => scorer.cancel() }, gettext("Clear mine")),
        ),
      refusalView(scorer),
    ),
    recordButton(scorer),
  ];
}

/** @param {Scorer} scorer */
export function undoButton(scorer) {
  const { lastLine, settling } = scorer;
  return h(
    "button.quiet.undo",
    { disabled: lastLine === undefined || settling, onclick: () => scorer.undo() },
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

/**
 * The other ways to enter a deal. The first way takes the place of the one in use, so that no
 * button moves.
 * @param {Scorer} scorer
 */
function modes(scorer) {
  const { score, draft } = scorer;
  /** @type {[Mode, string, boolean][]} */
  const all = [
    ["points", gettext("Score"), playing(score).length === 2],
    ["awards", gettext("Who took"), true],
    ["counts", gettext("Count"), true],
    ["claim", gettext("Early"), score.rules.early_finish !== "off"],
    ["concede", gettext("Concede"), true],
  ];
  const [first, ...others] = all.filter(([, , offered]) => offered);
  return others
    .map((way) => (way[0] === draft.mode ? first : way))
    .map(([mode, label]) =>
      h("button.quiet", { "data-mode": mode, onclick: () => scorer.tap({ mode }) }, label),
    );
}

/** @param {Scorer} scorer */
function recordButton(scorer) {
  const { draft, score, number, match } = scorer;
  const entry = entryOf(draft, score);
  let label = fill(
    scorer.drafts.edit ? gettext("Correct deal %(number)s") : gettext("Record deal %(number)s"),
    { number },
  );
  if (draft.mode === "totals") label = gettext("Record the totals");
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
  return h("button.primary.record", { disabled: !entry || !match.may_score, onclick }, label);
}

/** @param {Scorer} scorer */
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
