// A poster as a picture: green felt, and on it a podium and a list, or a match's sheet.
// Each part draws itself from `y` down, and gives the height at which it ends.
import { COLOURS, MARGIN, Pen, WIDTH } from "./pen.js";

const { faint, felt, gold, ink, mist, paper, rule } = COLOURS;
const [MIDDLE, INNER] = [WIDTH / 2, WIDTH - 2 * MARGIN];
const [SHARPNESS, ON_A_STEP, IN_ONE_COLUMN, MOST_DEALS] = [3, 3, 16, 24];

/** @param {Poster} poster */
export function picture(poster) {
  const canvas = document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const height = Math.max(WIDTH, draw(new Pen(context), poster) + 52); // a first go, only to measure
  Object.assign(canvas, { width: WIDTH * SHARPNESS, height: height * SHARPNESS });
  context.scale(SHARPNESS, SHARPNESS);
  const glow = context.createRadialGradient(MIDDLE, 120, 0, MIDDLE, 120, height);
  glow.addColorStop(0, "#1d6b3c");
  glow.addColorStop(1, "#0d2f1b");
  context.fillStyle = glow;
  context.fillRect(0, 0, WIDTH, height);
  const pen = new Pen(context);
  draw(pen, poster);
  pen.write(`10♦\ufe0e  ${gettext("Konchinka")}  2♣\ufe0e`, MIDDLE, height - 24, { size: 13, colour: mist });
  return canvas;
}

/** @param {Pen} pen @param {Poster} poster */
function draw(pen, { above, title, podium, rows, notes, debts = [], sheet }) {
  pen.write(above, MIDDLE, 28, { size: 14, colour: mist });
  pen.write(title, MIDDLE, 58, { size: 26, bold: true });
  const standing = podium ? onThePodium(rows) : [];
  const rest = rows.slice(standing.length);
  let y = sheet
    ? drawSheet(pen, sheet, 86)
    : drawList(pen, rest, standing.length ? drawPodium(pen, standing, 84) : 86);
  y += 4;
  for (const note of notes) pen.write(note, MIDDLE, (y += 20), { size: 13, colour: mist });
  for (const debt of debts) pen.write(debt, MIDDLE, (y += 24), { colour: gold });
  return y;
}

/** A place that too many share is listed, with all below it. @param {PosterRow[]} rows */
function onThePodium(rows) {
  const crowded = rows.find(({ place }, at) => place > 3 || rows[at + ON_A_STEP]?.place === place);
  return rows.filter(({ place }) => place < (crowded?.place ?? Infinity));
}

/** @param {Pen} pen @param {PosterRow[]} rows @param {number} y */
function drawPodium(pen, rows, y) {
  const steps = [2, 1, 3].flatMap((place) => {
    const here = rows.filter((row) => row.place === place);
    const names = here.flatMap(({ name }) => (here.length === 1 ? inTwoLines(name) : name));
    const figures = [
      ...new Set(here.map(({ figure, money }) => [figure, money].filter(Boolean).join(" · "))),
    ];
    const lines = [
      ...figures
        .filter(Boolean)
        .reverse()
        .map((text) => ({ text, bold: false })),
      ...names.reverse().map((text) => ({ text, bold: true })),
    ];
    return here.length ? [{ place, lines, height: 122 - 26 * place }] : [];
  });
  const floor = y + 26 + Math.max(...steps.map(({ lines, height }) => height + 19 * lines.length + 8));
  const width = Math.min(INNER / steps.length, 160);
  steps.forEach(({ place, lines, height }, at) => {
    const x = MIDDLE + (at - (steps.length - 1) / 2) * width;
    pen.box(x - width / 2 + 3, floor - height, width - 6, height, place === 1 ? gold : paper, [10, 10, 0, 0]);
    pen.write(place, x, floor - height + 23, { size: 26, bold: true, colour: felt });
    let top = floor - height + 4;
    for (const { text, bold } of lines)
      pen.write(text, x, (top -= 19), { size: bold ? 16 : 14, bold, room: width - 4 });
    if (place === 1) pen.write("♛", x, top - 24, { size: 26, colour: gold });
  });
  return floor + 3;
}

/** @param {string} name */
function inTwoLines(name) {
  const pair = name.split(" + ");
  const gap = name.length > 11 ? name.lastIndexOf(" ", Math.max(name.length / 2, name.indexOf(" "))) : -1;
  return pair.length === 2 ? pair : gap < 0 ? [name] : [name.slice(0, gap), name.slice(gap + 1)];
}

/** @param {Pen} pen @param {PosterRow[]} rows @param {number} y */
function drawList(pen, rows, y) {
  if (!rows.length) return y;
  const [columns, line, size] = rows.length > IN_ONE_COLUMN ? [2, 20, 12] : [1, 34, 16];
  const [deep, width] = [Math.ceil(rows.length / columns), (INNER - 12) / columns];
  pen.box(MARGIN, y, INNER, deep * line + 12, paper, 12);
  rows.forEach(({ place, name, figure, money }, at) => {
    const [x, middle] = [MARGIN + 12 + Math.floor(at / deep) * width, y + 6 + ((at % deep) + 0.5) * line];
    const right = x + width - 12;
    if (at % deep) pen.box(x, middle - line / 2, width - 12, 0.7, rule);
    pen.write(place, x + 1.2 * size, middle, { size, colour: faint, align: "right" });
    const figures = [figure, money].filter(Boolean).join(" · ");
    const taken = pen.write(figures, right, middle, {
      size,
      bold: true,
      colour: ink,
      align: "right",
      room: width / 2,
    });
    pen.write(name, x + 1.7 * size, middle, {
      size,
      colour: ink,
      align: "left",
      room: right - taken - x - 2.1 * size,
    });
  });
  return y + deep * line + 12;
}

/** @param {Pen} pen @param {NonNullable<Poster["sheet"]>} sheet @param {number} y */
function drawSheet(pen, { names, totals, winner }, y) {
  const old = totals.slice(0, -1).slice(-MOST_DEALS);
  const lines = names.map(inTwoLines);
  const [width, head] = [
    (INNER - 16) / names.length,
    y + 18 + 18 * Math.max(...lines.map(({ length }) => length)),
  ];
  const last = head + 8 + 30 * old.length;
  pen.box(MARGIN, y, INNER, last + 66 - y, paper, 12);
  pen.box(MARGIN + 8, head, INNER - 16, 1.5, ink);
  names.forEach((_, side) => {
    const x = MARGIN + 8 + (side + 0.5) * width;
    lines[side].forEach((text, at) =>
      pen.write(text, x, y + 20 + 18 * at, { bold: true, colour: ink, room: width - 4 }),
    );
    old.forEach((line, at) => {
      pen.write(line[side], x, head + 22 + 30 * at, { size: 19, colour: faint });
      pen.strike(x, head + 22 + 30 * at);
    });
    if (side === winner) pen.box(x - width / 2, last + 2, width, 56, gold, 10);
    pen.write(totals[totals.length - 1][side], x, last + 32, { size: 36, bold: true, colour: ink });
  });
  return last + 66;
}
