// Fitting a table's names to the screen. CSS cannot measure a word, and a media query does not see "Larger".

/** @typedef {import("./scorer.js").Scorer["sides"]} Sides */

// In rem. The first is also in `sheet.css`.
const WIDEST = 35;
const PAD_LABELS = 3.375;
const NARROWEST_FOR_LABELS = 14;
const SMALLEST_NAME = 0.55;
// In pixels.
const MARGINS = 16;
const DEAL_NUMBERS = 44;
const BETWEEN_NAMES = 6;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** In em. @param {Sides} sides @param {number} weight */
function widestWord(sides, weight) {
  ruler.font = `${weight} 100px ${getComputedStyle(document.body).fontFamily}`;
  const names = sides.flatMap((people) => people.map(({ short }) => short));
  const words = names.flatMap((name) => name.replace(/-/g, "- ").split(" "));
  return Math.max(...words.map((word) => ruler.measureText(word).width)) / 100;
}

/**
 * Names shrink to their columns. Where that would make them too small to read, the pad's labels move
 * above its rows (`stacked`), and then the sheet's names are written upwards (`upright`).
 * @param {Sides} sides
 */
export function fit(sides) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const width = Math.min(document.documentElement.clientWidth, WIDEST * rem) - MARGINS;
  const weight = sides.length < 4 ? 700 : 400;
  const word = widestWord(sides, weight);
  const columnBeside = (/** @type {number} */ gutter) => (width - gutter) / sides.length;
  const nameIn = (/** @type {number} */ column) => (column - BETWEEN_NAMES) / word;
  const isLegible = (/** @type {number} */ column) => nameIn(column) >= SMALLEST_NAME * rem;
  const isStacked = width < NARROWEST_FOR_LABELS * rem || !isLegible(columnBeside(PAD_LABELS * rem));
  const gutter = isStacked ? DEAL_NUMBERS : PAD_LABELS * rem;
  const column = columnBeside(gutter);
  return {
    isStacked,
    isUpright: !isLegible(column),
    style: `--gutter: ${gutter}px; --column: ${column}px; --name: ${nameIn(column)}px; --weight: ${weight}`,
  };
}
