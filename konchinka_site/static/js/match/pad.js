import { h } from "../dom.js";
import { linesOf } from "../outlook.js";
import { CARDS, playing, points } from "../rules.js";
import { fill, sideNames } from "../words.js";
import { boot } from "./boot.js";
import { entryOf } from "./draft.js";
import { ROWS } from "./rows.js";

/** @typedef {import("./table.js").Table} Table */

const FIRST_CONTROL = ".called button, .award :is(button, input)";

/** @param {Table} table */
export function padView(table) {
  const { draft, drafts, match, number } = table;
  const overtaken = !drafts.edit && number <= match.deals.length;
  return [
    drafts.edit ? editTools(table) : null,
    draft.mode === "totals" ? null : h("div.tools", {}, !drafts.edit && undoButton(table), modes(table)),
    h("div", {}, ROWS[draft.mode](table)),
    h(
      "div",
      {},
      overtaken &&
        h(
          "p.notice",
          { role: "status" },
          fill(gettext("Another phone has recorded deal %(number)s."), { number }),
          h("button.quiet", { onclick: () => table.cancel() }, gettext("Clear mine")),
        ),
      refusalView(table),
    ),
    recordButton(table),
  ];
}

/** @param {Table} table */
export function undoButton(table) {
  const { lastLine, settling } = table;
  return h(
    "button.quiet.undo",
    { disabled: lastLine === undefined || settling, onclick: () => table.undo() },
    gettext("Undo"),
    !!lastLine && h("small", {}, ` ${fill(gettext("deal %(number)s"), { number: lastLine })}`),
  );
}

/** @param {Table} table */
function editTools(table) {
  const { number, draft, match } = table;
  const line = !draft.mends && linesOf(match)[number];
  return h(
    "div.tools",
    {},
    h("b", {}, number ? fill(gettext("Deal %(number)s"), { number }) : gettext("Totals from paper")),
    line &&
      !line.struck &&
      h("button.quiet.red", { onclick: () => table.strike(number) }, gettext("Strike out")),
    h("button.quiet", { onclick: () => table.cancel() }, gettext("Leave as it is")),
  );
}

/**
 * The other ways to enter a deal. The first way takes the place of the one in use, so that no
 * button moves.
 * @param {Table} table
 */
function modes(table) {
  const { score, draft } = table;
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
      h("button.quiet", { "data-mode": mode, onclick: () => table.tap({ mode }) }, label),
    );
}

/** @param {Table} table */
function recordButton(table) {
  const { draft, score, number, match } = table;
  const entry = entryOf(draft, score);
  let label = fill(
    table.drafts.edit ? gettext("Correct deal %(number)s") : gettext("Record deal %(number)s"),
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
    table.record();
    // Record is now disabled, which would leave a keyboard with no place on the page.
    if (!clicks) /** @type {HTMLElement | null} */ (document.querySelector(FIRST_CONTROL))?.focus();
  };
  return h("button.primary.record", { disabled: !entry || !match.may_score, onclick }, label);
}

/** @param {Table} table */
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
