// The rows of the pad, for each way to enter a deal.
import { h } from "../dom.js";
import { linesOf } from "../outlook.js";
import { CARDS, CLUBS, callable, playing } from "../rules.js";
import { nameView, shortNames, sideNames } from "../words.js";
import { piles, toggleLeader } from "./draft.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {{name: string, note?: string | HTMLElement, kind?: string}} Label */

/** @type {Record<Mode, (table: Table) => HTMLElement[]>} */
export const ROWS = {
  points: called,
  awards: (table) => [
    ...konchinkas(table),
    leaders(table, "most_clubs", CLUBS, { name: gettext("Clubs"), note: gettext("1 point"), kind: "word" }),
    leaders(table, "most_cards", CARDS, { name: gettext("Cards"), note: gettext("2 points"), kind: "word" }),
  ],
  counts: (table) => [
    typed(table, "cards", { name: gettext("Cards"), note: gettext("of 52"), kind: "word" }, CARDS),
    typed(table, "clubs", { name: gettext("Clubs"), note: gettext("of 13"), kind: "word" }, CLUBS),
    ...konchinkas(table),
  ],
  claim: (table) => [
    holder(table, "side", { name: gettext("Who"), note: gettext("finishes"), kind: "word" }),
    ...konchinkas(table),
    holder(table, "seven_of_clubs", { name: "7♣", note: gettext("no point") }),
    holder(table, "seven_clubs", { name: gettext("7+ clubs"), note: gettext("1 point"), kind: "word" }),
  ],
  concede: (table) => [
    h("p.caption", {}, gettext("Whoever concedes comes last, and pays by the total they have now.")),
    holder(table, "side", { name: gettext("Who"), note: gettext("concedes"), kind: "word" }),
  ],
  totals: (table) => [typed(table, "totals", { name: gettext("Total"), kind: "word" })],
};

/** @param {Table} table */
function konchinkas(table) {
  return [
    holder(table, "ten_of_diamonds", { name: "10♦", note: gettext("1 point"), kind: "red" }),
    holder(table, "two_of_clubs", { name: "2♣", note: gettext("1 point") }),
  ];
}

/** @param {Table} table @param {Taken | "side"} field @param {Label} label */
function holder(table, field, label) {
  const { [field]: chosen, mode } = table.draft;
  // Only in an early finish can a card be nobody's yet.
  const choose = (/** @type {number} */ side) =>
    table.tap({ [field]: side === chosen && mode === "claim" ? null : side });
  return names(table, field, label, (side) => side === chosen, choose);
}

/** @param {Table} table @param {"most_clubs" | "most_cards"} field @param {number} total @param {Label} label */
function leaders(table, field, total, label) {
  const level = table.draft[field] ?? [];
  const tie = level.length > 1 && { note: h("mark", {}, gettext("level")) };
  // Whoever corrects a deal most often means "not them, but them", and seldom a tie.
  const written = linesOf(table.match)[table.number]?.entry.awards?.[field];
  const moves = table.drafts.edit && level.length === 1 && `${level}` === `${written}`;
  const toggle = (/** @type {number} */ side) =>
    table.tap({ [field]: moves ? [side] : toggleLeader(level, side, total, table.score) });
  return names(table, field, { ...label, ...tie }, (side) => level.includes(side), toggle);
}

/**
 * @param {Table} table @param {string} field @param {Label} label
 * @param {(side: number) => boolean} isChosen @param {(side: number) => void} choose
 */
function names(table, field, label, isChosen, choose) {
  const short = shortNames(table.match);
  return row(table, field, label, (side) =>
    h(
      "button",
      { "aria-pressed": isChosen(side), onclick: () => choose(side) },
      nameView(short[side], short.length),
    ),
  );
}

/** @param {Table} table @param {"cards" | "clubs" | "totals"} field @param {Label} label @param {number} [total] */
function typed(table, field, label, total) {
  const { draft, score, match } = table;
  const figures = score.totals.map((_, side) => draft[field]?.[side] ?? "");
  const filled = total ? piles(figures, total, score) : undefined;
  return row(table, field, label, (side) =>
    h("input", {
      inputmode: "numeric",
      maxlength: 3,
      autocomplete: "off",
      value: figures[side],
      placeholder: filled?.[side],
      "aria-label": `${label.name}: ${sideNames(match)[side]}`,
      oninput: ({ target }) =>
        table.tap({
          [field]: figures.map((old, each) => (each === side ? target.value.replace(/\D/g, "") : old)),
        }),
    }),
  );
}

/** @param {Table} table @param {string} field @param {Label} label @param {(side: number) => HTMLElement} cell */
function row({ score }, field, { name, note, kind = "" }, cell) {
  const cells = score.totals.map((_, side) => (score.left.includes(side) ? h("span") : cell(side)));
  const label = h("span.label", {}, h(`span.${kind}`, {}, name), note && h("small", {}, note));
  return h(
    `div.award.sides-${cells.length}`,
    { role: "group", "aria-label": name, "data-award": field },
    label,
    cells,
  );
}

/** @param {Table} table */
function called(table) {
  const { score, draft, match } = table;
  const sides = playing(score);
  const button = (/** @type {number[]} */ pair) => {
    const points = score.totals.map((_, side) => pair[sides.indexOf(side)] ?? 0);
    return h(
      "button",
      { "aria-pressed": `${points}` === `${draft.points}`, onclick: () => table.tap({ points }) },
      pair.join("–"),
    );
  };
  const [whole, level] = callable(score.rules).map((pairs) => h("div.called", {}, pairs.map(button)));
  const caption = h("p.caption", {}, sides.map((side) => shortNames(match)[side]).join(" – "));
  return level
    ? [caption, whole, h("p.caption", {}, gettext("If the cards were level")), level]
    : [caption, whole];
}
