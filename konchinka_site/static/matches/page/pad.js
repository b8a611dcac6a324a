import { h } from "../../common/dom.js";
import { fill } from "../../common/words.js";
import { derive, isWholeDeal, linesOf } from "../lines.js";
import { playing, points, refusal } from "../rules.js";
import { lineInWords } from "../words.js";
import { ENDINGS, entryOf } from "./draft.js";
import { outcomeView } from "./outcome.js";
import { refusalView } from "./refusal.js";
import { ROWS } from "./rows.js";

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
    h("div.choices", {}, ROWS[draft.mode](scorer)),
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
        Boolean(match.handed_over?.length) &&
        h("p.notice", {}, gettext("Money has been handed over for this match.")),
      refusalView(scorer) ?? (isEnding && previewView(scorer)),
    ),
    isEnding &&
      h(
        "div.switch.endings",
        {},
        endings(scorer).map(([mode, label]) => modeButton(scorer, mode, label)),
      ),
    draft.mode !== "totals" &&
      h(
        "div.tools",
        { key: "modes" },
        !drafts.edit && undoButton(scorer),
        h("div.switch", {}, modes(scorer)),
      ),
    recordButton(scorer),
  ];
}

/** What an ending would cost, before it is confirmed. @param {Scorer} scorer */
function previewView({ draft, score, match, number }) {
  const entry = entryOf(draft, score);
  const refused = entry && refusal(entry, score);
  if (!entry || refused) return refusalView({ refused, match });
  const line = { entry_id: "", entry, struck: false, corrected: false };
  const then = derive(match, [undefined, ...match.deals.slice(0, number - 1), line]);
  return outcomeView(then, gettext("The others play on."));
}

/** @param {Scorer} scorer */
export function undoButton(scorer) {
  const { lastLine, isSettling, match } = scorer;
  const line = lastLine && linesOf(match)[lastLine];
  const what = line && isWholeDeal(line.entry) ? gettext("deal %(undone)s") : gettext("entry %(undone)s");
  return h(
    "button.quiet.undo",
    { disabled: lastLine === undefined || isSettling, onclick: () => scorer.undo() },
    gettext("Undo"),
    !!line && h("small", {}, ` ${fill(what, { undone: lastLine })}`),
  );
}

/** @param {Scorer} scorer */
function editTools(scorer) {
  const { number, draft, match } = scorer;
  const line = !draft.mends && linesOf(match)[number];
  return h(
    "div.tools",
    {},
    h("b", {}, number ? lineInWords(number, linesOf(match)[number]?.entry) : gettext("Totals from paper")),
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
    h("button", { "data-mode": "end", "aria-current": isEnding, onclick }, gettext("End…")),
  ];
}

/** @param {Scorer} scorer @param {Mode} mode @param {string} label */
const modeButton = (scorer, mode, label) =>
  h(
    "button",
    { "data-mode": mode, "aria-current": mode === scorer.draft.mode, onclick: () => scorer.switchTo(mode) },
    label,
  );

/** @param {Scorer} scorer */
function recordingInWords({ drafts: { edit } }) {
  if (!edit) return gettext("Record deal %(number)s");
  return edit.revives ? gettext("Bring back deal %(number)s") : gettext("Correct deal %(number)s");
}

/** @param {Scorer} scorer */
function recordButton(scorer) {
  const { draft, score, number, match } = scorer;
  const entry = entryOf(draft, score);
  if (scorer.isDueToStop && !entry && !ENDINGS.includes(draft.mode)) {
    // It only shows what stopping comes to, so a second tap on Record ends nothing.
    const onclick = () => scorer.switchTo("stop");
    return h("button.primary.record", { key: "record", onclick }, gettext("Stop"));
  }
  let label = fill(recordingInWords(scorer), { number });
  if (draft.mode === "totals") label = gettext("Record the totals");
  else if (draft.mode === "stop") label = gettext("Stop at this score");
  else if (draft.mode === "concede") label = gettext("Record the concession");
  else {
    if (draft.mode === "claim") label = gettext("Finish early");
    if (entry && !refusal(entry, score))
      label = [label, ...points(entry, score).map((gained) => (gained ? `+${gained}` : "0"))].join(" · ");
  }
  const onclick = (/** @type {MouseEvent} */ { detail: clicks }) => {
    scorer.record();
    // Record is now disabled, which would leave a keyboard with no place on the page.
    if (!clicks) /** @type {HTMLElement | null} */ (document.querySelector(FIRST_CONTROL))?.focus();
  };
  return h("button.primary.record", { key: "record", disabled: !entry || !match.may_score, onclick }, label);
}
