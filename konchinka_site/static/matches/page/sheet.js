import { h } from "../../common/dom.js";
import { fill } from "../../common/words.js";
import { nameView, shortName, shortNames, sideNames } from "../words.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

/** @param {Scorer} scorer */
export function sheetView(scorer) {
  const { match } = scorer;
  const newest = match.deals.filter(({ counted }) => counted).at(-1);
  const rows = match.deals.map((deal) => dealRow(scorer, deal, deal === newest));
  const totals = match.sides.map((_, side) => currentTotal(match, side, 0));
  if (match.result && !match.result.struck)
    rows.push(row(scorer, "now", 0, gettext("paper"), match.result, totals));
  else if (!newest)
    rows.push(h("tr.now", {}, h("th", { scope: "row" }, h("span.spoken", {}, gettext("Total"))), totals));
  return h(`table.sheet.sides-${match.sides.length}`, {}, h("thead", {}, names(match)), h("tbody", {}, rows));
}

/** @param {Match} match */
function names(match) {
  const full = sideNames(match);
  const columns = shortNames(match).map((name, side) =>
    h("th", { scope: "col", title: full[side] }, nameView(name, full.length), badges(match, side)),
  );
  return h("tr", {}, h("th", { scope: "col" }, h("span.spoken", {}, gettext("Deal"))), columns);
}

/** @param {Match} match @param {number} side */
function badges(match, side) {
  const { players, left } = match.sides[side];
  /** @param {string | null} id @param {string} kind @param {string} word */
  const badge = (id, kind, word) =>
    id &&
    players.includes(id) &&
    h(`span.badge.${kind}`, {}, word, players.length > 1 && ` ${shortName(match, id)}`);
  return [
    badge(match.dealer, "deals", gettext("deals")),
    badge(match.leader, "leads", gettext("leads")),
    left && h("span.badge", {}, gettext("out")),
  ];
}

/** @param {Scorer} scorer @param {Deal} deal @param {boolean} isNewest */
function dealRow(scorer, deal, isNewest) {
  const { number, entry } = deal;
  if (!deal.counted) {
    const why = deal.struck ? gettext("struck out") : gettext("not counted");
    const hint = deal.struck && scorer.mayEdit && h("small", {}, gettext("tap to bring it back"));
    const cell = h(
      "td",
      { colspan: deal.points.length },
      h("s", {}, deal.points.join(" · ")),
      ` ${why}`,
      hint,
    );
    return row(scorer, "uncounted", number, number, deal, [cell]);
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
  return row(scorer, isNewest ? "now" : "", number, number, deal, cells);
}

/** @param {Match} match @param {number} side @param {number} gained */
function currentTotal({ sides, winner }, side, gained) {
  return h(
    side === winner ? "td.winner" : "td",
    {},
    h("b", {}, sides[side].total),
    gained > 0 && h("sup", {}, `+${gained}`),
  );
}

/**
 * @param {Scorer} scorer @param {string} kind @param {number} number @param {string | number} label
 * @param {{corrected: boolean}} line @param {HTMLElement[]} cells
 */
function row(scorer, kind, number, label, { corrected }, cells) {
  const mark = [label, corrected && h("span", { role: "img", "aria-label": gettext("corrected") }, " ✎")];
  if (!scorer.mayEdit) return h(`tr.${kind}`, {}, h("th", { scope: "row" }, mark), cells);
  const title = number ? fill(gettext("Correct deal %(number)s"), { number }) : gettext("Totals from paper");
  const editing = scorer.drafts.edit?.number === number ? "editing" : "";
  const button = h("button", { title }, h("span.spoken", {}, `${gettext("Correct")} `), mark);
  return h(
    `tr.editable.${kind}.${editing}`,
    { onclick: () => scorer.correct(number) },
    h("th", { scope: "row" }, button),
    cells,
  );
}
