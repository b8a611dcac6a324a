import { h } from "../dom.js";
import { fill, nameOf, nameView, shortNames, sideNames } from "../words.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {Table} table */
export function sheetView(table) {
  const { match } = table;
  const newest = match.deals.filter(({ counted }) => counted).at(-1);
  const rows = match.deals.map((deal) => dealRow(table, deal, deal === newest));
  const totals = match.sides.map((_, side) => currentTotal(match, side, 0));
  if (match.result && !match.result.struck)
    rows.push(row(table, "now", 0, gettext("paper"), match.result, totals));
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
    h(`span.badge.${kind}`, {}, word, players.length > 1 && ` ${nameOf(match, id).split(" ")[0]}`);
  return [
    badge(match.dealer, "deals", gettext("deals")),
    badge(match.leader, "leads", gettext("leads")),
    left && h("span.badge", {}, gettext("out")),
  ];
}

/** @param {Table} table @param {Deal} deal @param {boolean} isNewest */
function dealRow(table, deal, isNewest) {
  const { number, entry } = deal;
  if (!deal.counted) {
    const why = deal.struck ? gettext("struck out") : gettext("not counted");
    const hint = deal.struck && table.mayEdit && h("small", {}, gettext("tap to bring it back"));
    const cell = h(
      "td",
      { colspan: deal.points.length },
      h("s", {}, deal.points.join(" · ")),
      ` ${why}`,
      hint,
    );
    return row(table, "uncounted", number, number, deal, [cell]);
  }
  const cells = deal.totals.map((total, side) => {
    const cell = isNewest
      ? currentTotal(table.match, side, deal.points[side])
      : h("td", {}, h("s", {}, total), h("span.spoken", {}, ` ${gettext("struck through")}`));
    if (entry.concede === side) cell.append(h("small", {}, gettext("concedes")));
    if (entry.claim?.side === side) cell.append(h("small", {}, gettext("early")));
    return cell;
  });
  return row(table, isNewest ? "now" : "", number, number, deal, cells);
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
 * @param {Table} table @param {string} kind @param {number} number @param {string | number} label
 * @param {{corrected: boolean}} line @param {HTMLElement[]} cells
 */
function row(table, kind, number, label, { corrected }, cells) {
  const mark = [label, corrected && h("span", { role: "img", "aria-label": gettext("corrected") }, " ✎")];
  if (!table.mayEdit) return h(`tr.${kind}`, {}, h("th", { scope: "row" }, mark), cells);
  const title = number ? fill(gettext("Correct deal %(number)s"), { number }) : gettext("Totals from paper");
  const editing = table.drafts.edit?.number === number ? "editing" : "";
  const button = h("button", { title }, h("span.spoken", {}, `${gettext("Correct")} `), mark);
  return h(
    `tr.editable.${kind}.${editing}`,
    { onclick: () => table.correct(number) },
    h("th", { scope: "row" }, button),
    cells,
  );
}
