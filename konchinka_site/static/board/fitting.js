// Fills a wall's panel: the largest type at which its items fit, and pages once that is too small.
//
// A panel's children take turns, and each has one `.fill`, whose children are the items. All sizes
// within an item are in em, so measuring it once tells its size in any type.

/** The type size at which items are measured, in pixels. */
const MEASURED_AT = 50;
/** Type sizes, as shares of the screen's side: 26 and 115 pixels at 1920 by 1080. */
const SMALLEST = 0.018;
const LARGEST = 0.08;
/** Small letters are a little wider than their share. */
const SLACK = 0.97;

/** @typedef {{across: number, down: number}} Room the type at which one item would be as wide, and as high */
/** @typedef {{fill: HTMLElement, items: Element[], columns: number, type: number}} Page */

/** @param {Element} panel @param {number} turn counts up for ever */
export function showPage(panel, turn) {
  const fills = /** @type {HTMLElement[]} */ ([...panel.querySelectorAll(".fill")]);
  for (const part of panel.children) part.toggleAttribute("hidden", false);
  const pages = fills.flatMap(pagesOf);
  const number = turn % pages.length;
  panel.setAttribute("data-pages", pages.length > 1 ? `${number + 1} / ${pages.length}` : "");
  if (!pages.length) return;

  const { fill, items, columns, type } = pages[number];
  for (const part of panel.children) part.toggleAttribute("hidden", !part.contains(fill));
  for (const item of fill.children) item.toggleAttribute("hidden", !items.includes(item));
  fill.style.fontSize = `${type}px`;
  fill.style.setProperty("--columns", `${columns}`);
}

/** As few as can be read across a room, all of about one length. @param {HTMLElement} fill @returns {Page[]} */
function pagesOf(fill) {
  const all = [...fill.children];
  if (!all.length) return [];
  const room = roomIn(fill);
  const side = Math.sqrt(innerWidth * innerHeight);
  const mostColumns = Math.max(1, Math.floor(room.across / (side * SMALLEST)));
  const mostRows = Math.max(1, Math.floor(room.down / (side * SMALLEST)));
  const count = Math.ceil(all.length / (mostColumns * mostRows));
  const length = Math.ceil(all.length / count);
  const { columns, type } = bestGrid(room, length, side * LARGEST);
  const pages = [];
  for (let start = 0; start < all.length; start += length) {
    pages.push({ fill, items: all.slice(start, start + length), columns, type });
  }
  return pages;
}

/** By the largest item, so that all pages are alike. @param {HTMLElement} fill @returns {Room} */
function roomIn(fill) {
  const { clientWidth, clientHeight } = fill;
  for (const item of fill.children) item.toggleAttribute("hidden", false);
  fill.style.fontSize = `${MEASURED_AT}px`;
  fill.classList.add("measured");
  const boxes = [...fill.children].map((item) => item.getBoundingClientRect());
  fill.classList.remove("measured");
  const widest = Math.max(...boxes.map((box) => box.width));
  const highest = Math.max(...boxes.map((box) => box.height));
  return {
    across: (SLACK * MEASURED_AT * clientWidth) / widest,
    down: (SLACK * MEASURED_AT * clientHeight) / highest,
  };
}

/** @param {Room} room @param {number} length @param {number} largest */
function bestGrid(room, length, largest) {
  let best = { columns: 1, type: 0 };
  for (let columns = 1; columns <= length; columns++) {
    const rows = Math.ceil(length / columns);
    const type = Math.min(room.across / columns, room.down / rows, largest);
    if (type > best.type) best = { columns, type };
  }
  return best;
}
