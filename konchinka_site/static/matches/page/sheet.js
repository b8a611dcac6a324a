import { h } from "../../common/dom.js";
import { avatar } from "../../common/people.js";
import { fill } from "../../common/words.js";
import { wholeNames } from "../words.js";
import { icon } from "./icons.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

/** @param {Scorer} scorer */
export function sheetView(scorer) {
  const { match } = scorer;
  const newest = match.deals.filter(({ counted }) => counted).at(-1);
  const rows = match.deals.map((deal) => dealRow(scorer, deal, deal === newest));
  const totals = match.sides.map((_, side) => currentTotal(match, side, 0));
  if (match.result && !match.result.struck)
    rows.push(row(scorer, { ...match.result, kind: "now", number: 0 }, totals));
  else if (!newest)
    rows.push(h("tr.now", {}, h("th", { scope: "row" }, h("span.spoken", {}, gettext("Total"))), totals));
  return h("table.sheet", {}, h("thead", {}, names(scorer)), h("tbody", {}, rows));
}

/** @param {{name: string, short: string}} person */
export const nameView = ({ name, short }) => h("bdi.name", { title: name }, short);

/** @param {Scorer} scorer */
function names({ match, sides }) {
  const columns = sides.map((people, side) =>
    h(
      "th",
      { scope: "col" },
      h("div", {}, people.map(avatar)),
      people.map((person) => h("div.player", {}, nameView(person), badges(match, person.id))),
      match.sides[side].left && h("small", {}, gettext("out")),
    ),
  );
  return h("tr", {}, h("th", { scope: "col" }, h("span.spoken", {}, gettext("Deal"))), columns);
}

/** @param {Match} match @param {string} id */
const badges = ({ dealer, leader }, id) => [
  id === dealer && h("small.deals", {}, gettext("deals")),
  id === leader && h("small.leads", {}, gettext("leads")),
];

/** @param {Scorer} scorer @param {Deal} deal @param {boolean} isNewest */
function dealRow(scorer, deal, isNewest) {
  const { entry } = deal;
  if (!deal.counted) {
    const why = deal.struck ? gettext("struck out") : gettext("not counted");
    const hint = deal.struck && scorer.mayEdit && h("small.screen-only", {}, gettext("tap to bring it back"));
    const written = h("s", {}, entryInWords(scorer.match, deal));
    const cell = h("td", { colspan: deal.points.length }, written, ` ${why}`, hint);
    return row(scorer, { ...deal, kind: "uncounted" }, [cell]);
  }
  const cells = deal.totals.map((total, side) => {
    const cell = isNewest
      ? currentTotal(scorer.match, side, deal.points[side])
      : h("td", {}, h("s", {}, total), h("span.spoken", {}, ` ${gettext("struck through")}`));
    if (entry.concede === side) cell.append(h("small", {}, gettext("concedes")));
    if (entry.stop && side === scorer.match.winner) cell.append(h("small", {}, gettext("stopped")));
    if (entry.claim?.side === side) cell.append(h("small", {}, gettext("early")));
    return cell;
  });
  return row(scorer, { ...deal, kind: isNewest ? "now" : "" }, cells);
}

/** @param {Match} match @param {Deal} deal */
function entryInWords(match, { entry, points }) {
  if (entry.stop) return gettext("stopped");
  if (entry.concede !== undefined) return `${wholeNames(match)[entry.concede]}: ${gettext("concedes")}`;
  if (entry.claim) return `${wholeNames(match)[entry.claim.side]}: ${gettext("finished early")}`;
  return points.join(" · ");
}

/** @param {Match} match @param {number} side @param {number} gained */
function currentTotal({ sides, winner }, side, gained) {
  return h(
    side === winner ? "td.winner" : "td",
    {},
    h("b", {}, sides[side].total),
    gained > 0 && h("small.gained", {}, `+${gained}`),
  );
}

/**
 * @param {Scorer} scorer @param {{kind: string, number: number, corrected: boolean}} line
 * @param {HTMLElement[]} cells
 */
function row(scorer, { kind, number, corrected }, cells) {
  const label = number || h("small", {}, gettext("paper"));
  const caption = [
    label,
    corrected && h("span", { role: "img", "aria-label": gettext("corrected") }, icon("corrected")),
  ];
  if (!scorer.mayEdit) return h(`tr.${kind}`, {}, h("th", { scope: "row" }, caption), cells);
  const title = number ? fill(gettext("Correct deal %(number)s"), { number }) : gettext("Totals from paper");
  const editing = scorer.drafts.edit?.number === number ? "editing" : "";
  const button = h("button", { title }, h("span.spoken", {}, `${gettext("Correct")} `), caption);
  return h(
    `tr.editable.${kind}.${editing}`,
    { onclick: () => scorer.correct(number) },
    h("th", { scope: "row" }, button),
    cells,
  );
}
