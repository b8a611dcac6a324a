// What a card may take. The tests hold this to the answers of `engine/capture.py`.
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const JACK = 11;

/** @typedef {{take: number, of: string[]}[]} Way captures that differ only in suits */

/** @param {string} card such as "10D" */
export const rankOf = (card) => RANKS.indexOf(card.slice(0, -1)) + 1;

/** @param {string} card @param {string} courts */
export const sweeps = (card, courts) => rankOf(card) === JACK && courts === "jack_sweeps";

/** @param {string} card @param {string} courts */
export const hasValue = (card, courts) => rankOf(card) < JACK || courts === "numbered";

/** @param {string} card @param {string[]} table @param {string} courts @returns {Way[]} */
export function waysToTake(card, table, courts) {
  if (sweeps(card, courts)) return table.length ? [[{ take: table.length, of: table }]] : [];
  const usable = table.filter((each) => hasValue(card, courts) || rankOf(each) === rankOf(card));
  const ranks = [...new Set(usable.map(rankOf))].sort((a, b) => b - a);
  return addingUp(
    rankOf(card),
    ranks.map((rank) => usable.filter((each) => rankOf(each) === rank).sort()),
  );
}

/** @param {number} total @param {string[][]} ranks @returns {Way[]} */
function addingUp(total, ranks) {
  if (!total) return [[]];
  return ranks.flatMap((of, at) => {
    const most = Math.min(of.length, Math.floor(total / rankOf(of[0])));
    return Array.from({ length: most }, (_, fewer) => most - fewer).flatMap((take) =>
      addingUp(total - take * rankOf(of[0]), ranks.slice(at + 1)).map((rest) => [{ take, of }, ...rest]),
    );
  });
}

/** Of cards of one rank, the first stays. @param {string[]} opening @param {string} courts */
export const toReplace = (opening, courts) =>
  opening.filter(
    (card, at) =>
      (rankOf(card) === JACK && !hasValue(card, courts)) ||
      opening.slice(0, at).some((each) => rankOf(each) === rankOf(card)),
  );
