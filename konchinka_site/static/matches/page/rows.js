// The rows of the pad, for each way to enter a deal.
import { now } from "../../common/clock.js";
import { h } from "../../common/dom.js";
import { isolated } from "../../common/words.js";
import { dayOf, eveningOf } from "../evening.js";
import { linesOf } from "../lines.js";
import { CARDS, CLUBS, callable, playing } from "../rules.js";
import { sideNames } from "../words.js";
import { piles, toggleLeader } from "./draft.js";
import { nameView } from "./sheet.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */
/** @typedef {{name: string, note?: string | HTMLElement, kind?: string}} Label */

/** @type {Record<Mode, (scorer: Scorer) => HTMLElement[]>} */
export const ROWS = {
  points: called,
  awards: (scorer) => [
    ...konchinkas(scorer),
    leaders(scorer, "most_clubs", CLUBS, { name: gettext("Clubs"), note: gettext("1 point"), kind: "word" }),
    leaders(scorer, "most_cards", CARDS, { name: gettext("Cards"), note: gettext("2 points"), kind: "word" }),
  ],
  counts: (scorer) => [
    typed(scorer, "cards", { name: gettext("Cards"), note: gettext("of 52"), kind: "word" }, CARDS),
    typed(scorer, "clubs", { name: gettext("Clubs"), note: gettext("of 13"), kind: "word" }, CLUBS),
    ...konchinkas(scorer),
  ],
  claim: (scorer) => [
    holder(scorer, "side", { name: gettext("Who"), note: gettext("finishes"), kind: "word" }),
    ...konchinkas(scorer),
    holder(scorer, "seven_of_clubs", { name: "7♣", note: gettext("no point") }),
    holder(scorer, "seven_clubs", { name: gettext("7+ clubs"), note: gettext("1 point"), kind: "word" }),
  ],
  concede: (scorer) => [
    h(
      "p.caption",
      {},
      paysByPoints(scorer)
        ? gettext("Whoever concedes comes last, and pays by the total they have now.")
        : gettext("Whoever concedes comes last."),
    ),
    holder(scorer, "side", { name: gettext("Who"), note: gettext("concedes"), kind: "word" }),
  ],
  stop: (scorer) => [
    h(
      "p.caption",
      {},
      paysByPoints(scorer)
        ? gettext("The leader wins at this score, and the others pay up to the leader's total.")
        : gettext("The leader wins at this score."),
    ),
  ],
  totals: (scorer) => [
    typed(scorer, "totals", { name: gettext("Total"), kind: "word" }),
    ...paperEndings(scorer),
    ...(scorer.match.tournament ? [] : [paperDate(scorer)]),
  ],
};

/** @param {Scorer} scorer */
function paperEndings(scorer) {
  const { left = [], stopped = false } = scorer.draft;
  const toggle = (/** @type {number} */ side) =>
    scorer.tap({ left: left.includes(side) ? left.filter((each) => each !== side) : [...left, side] });
  const stop = h(
    "button",
    { "aria-pressed": stopped, onclick: () => scorer.tap({ stopped: !stopped }) },
    gettext("stopped at this score"),
  );
  return [
    names(
      scorer,
      "left",
      { name: gettext("Who"), note: gettext("concedes"), kind: "word" },
      { isChosen: (side) => left.includes(side), choose: toggle },
    ),
    h("div.award", {}, h("span"), scorer.mayStop && stop),
  ];
}

/** A flat bet is paid whole. @param {Scorer} scorer */
function paysByPoints({ match }) {
  return match.stake?.kind === "per_point";
}

/** @param {Scorer} scorer */
function paperDate(scorer) {
  const input = h("input", {
    type: "date",
    value: scorer.draft.date ?? dayOf(scorer.match),
    max: eveningOf(now(), scorer.match),
    oninput: ({ target }) => scorer.tap({ date: target.value }),
  });
  return h("p", {}, h("label", {}, gettext("Date"), input));
}

/** @param {Scorer} scorer */
function konchinkas(scorer) {
  return [
    holder(scorer, "ten_of_diamonds", { name: "10♦", note: gettext("1 point"), kind: "red" }),
    holder(scorer, "two_of_clubs", { name: "2♣", note: gettext("1 point") }),
  ];
}

/** @param {Scorer} scorer @param {Taken | "side"} field @param {Label} label */
function holder(scorer, field, label) {
  const { [field]: chosen, mode } = scorer.draft;
  // Only in an early finish can a card be nobody's yet.
  const choose = (/** @type {number} */ side) =>
    scorer.tap({ [field]: side === chosen && mode === "claim" ? null : side });
  return names(scorer, field, label, { isChosen: (side) => side === chosen, choose });
}

/** @param {Scorer} scorer @param {"most_clubs" | "most_cards"} field @param {number} total @param {Label} label */
function leaders(scorer, field, total, label) {
  const level = scorer.draft[field] ?? [];
  const tie = level.length > 1 && { note: h("mark", {}, gettext("level")) };
  // Whoever corrects a deal most often means "not them, but them", and seldom a tie.
  const written = linesOf(scorer.match)[scorer.number]?.entry.awards?.[field];
  const moves = scorer.drafts.edit && level.length === 1 && `${level}` === `${written}`;
  const toggle = (/** @type {number} */ side) =>
    scorer.tap({
      [field]: moves ? [side] : toggleLeader(scorer.isLeftOver ? [] : level, side, total, scorer.score),
    });
  return names(
    scorer,
    field,
    { ...label, ...tie },
    { isChosen: (side) => level.includes(side), choose: toggle },
  );
}

/**
 * @param {Scorer} scorer @param {string} field @param {Label} label
 * @param {{isChosen: (side: number) => boolean, choose: (side: number) => void}} choice
 */
function names(scorer, field, label, { isChosen, choose }) {
  const { sides } = scorer;
  return row(scorer, field, label, (side) =>
    h(
      "button",
      { "aria-pressed": isChosen(side), "data-colour": sides[side][0].colour, onclick: () => choose(side) },
      sides[side].map(nameView),
    ),
  );
}

/** @param {Scorer} scorer @param {"cards" | "clubs" | "totals"} field @param {Label} label @param {number} [total] */
function typed(scorer, field, label, total) {
  const { draft, score, match, sides } = scorer;
  const figures = score.totals.map((_, side) => draft[field]?.[side] ?? "");
  const filled = total ? piles(figures, total, score) : undefined;
  const input = (/** @type {number} */ side) =>
    h("input", {
      inputmode: "numeric",
      maxlength: 3,
      autocomplete: "off",
      value: figures[side],
      placeholder: filled?.[side],
      "aria-label": `${label.name}: ${sideNames(match)[side]}`,
      oninput: ({ target }) =>
        scorer.tap({
          [field]: figures.map((old, each) => (each === side ? target.value.replace(/\D/g, "") : old)),
        }),
    });
  // The names show only where the fields are not in the sheet's columns.
  return row(scorer, field, label, (side) => h("label", {}, sides[side].map(nameView), input(side)));
}

/** @param {Scorer} scorer @param {string} field @param {Label} label @param {(side: number) => HTMLElement} cell */
function row({ score }, field, { name, note, kind = "" }, cell) {
  const cells = score.totals.map((_, side) => (score.left.includes(side) ? h("span") : cell(side)));
  const label = h("span.label", {}, h(`span.${kind}`, {}, name), note && h("small", {}, note));
  return h("div.award", { role: "group", "aria-label": name, "data-award": field }, label, cells);
}

/** @param {Scorer} scorer */
function called(scorer) {
  const { score, draft } = scorer;
  const sides = playing(score);
  const button = (/** @type {number[]} */ pair) => {
    const points = score.totals.map((_, side) => pair[sides.indexOf(side)] ?? 0);
    return h(
      "button",
      { "aria-pressed": `${points}` === `${draft.points}`, onclick: () => scorer.tap({ points }) },
      pair.join("–"),
    );
  };
  const [whole, level] = callable(score.rules).map((pairs) => h("div.called", {}, pairs.map(button)));
  const shortNames = scorer.sides.map((people) => people.map(({ short }) => isolated(short)).join(" + "));
  const caption = h("p.caption", {}, sides.map((side) => shortNames[side]).join(" – "));
  return level
    ? [caption, whole, h("p.caption", {}, gettext("If the cards were level")), level]
    : [caption, whole];
}
