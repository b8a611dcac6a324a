// A poster as a picture: green felt, and on it a podium and a list, or a match's sheet.
// Each part paints itself from `y` down, and gives the height at which it ends.
import { COLOURS, INNER, MARGIN, Pen, WIDTH } from "./pen.js";

const { faint, felt, gold, ink, mist, paper, rule } = COLOURS;
const MIDDLE = WIDTH / 2;
const SHARPNESS = 3;
const SHORT_LIST = 20;
const MOST_DEALS = 24;

/** @param {Poster} poster */
export function picture(poster) {
  const canvas = document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const people = poster.rows.flatMap((row) => row.people);
  const height = Math.max(WIDTH, paint(new Pen(context, people), poster) + 52); // a first go, only to measure
  Object.assign(canvas, { width: WIDTH * SHARPNESS, height: height * SHARPNESS });
  context.scale(SHARPNESS, SHARPNESS);
  const glow = context.createRadialGradient(MIDDLE, 120, 0, MIDDLE, 120, height);
  glow.addColorStop(0, "#1d6b3c");
  glow.addColorStop(1, "#0d2f1b");
  context.fillStyle = glow;
  context.fillRect(0, 0, WIDTH, height);
  const pen = new Pen(context, people);
  paint(pen, poster);
  pen.write(`10♦\ufe0e  ${gettext("Konchinka")}  2♣\ufe0e`, MIDDLE, height - 24, { size: 13, colour: mist });
  return canvas;
}

/** @param {Pen} pen @param {Poster} poster */
function paint(pen, poster) {
  const { above, title, notes, debts = [], facts, sheet } = poster;
  let y = pen.paragraph(above, 18, { size: 14, colour: mist });
  y = pen.paragraph(title, y + 2, { size: 23, bold: true }) + 12;
  if (sheet) y = paintSheet(pen, sheet, y);
  else if (facts) y = paintFacts(pen, facts, y);
  else if (hasPodium(poster)) y = paintList(pen, poster, poster.rows.slice(3), paintPodium(pen, poster, y));
  else y = paintList(pen, poster, poster.rows, y);
  y += 10;
  for (const note of notes) y = pen.paragraph(note, y + 2, { size: 14, colour: mist });
  for (const debt of debts) y = pen.paragraph(debt, y + 3, { size: 15, colour: gold });
  return y;
}

/** @param {Pen} pen @param {string[]} facts @param {number} y */
function paintFacts(pen, facts, y) {
  facts.forEach((fact, at) => {
    pen.box(MIDDLE - 20, y + 4, 40, 1, mist);
    y = pen.paragraph(fact, y + 16, { size: 21, bold: at === 0, colour: at === 0 ? gold : paper }) + 8;
  });
  return y + 6;
}

/** Only when each step has one name with a win, and somebody was left off. Anything else is clearer as a list. @param {Poster} poster */
function hasPodium({ podium, rows }) {
  const places = rows.slice(0, 4).map(({ place }) => place);
  return podium && places.join() === "1,2,3,4" && !rows[2].winless;
}

/** @param {Pen} pen @param {Poster} poster @param {number} y */
function paintPodium(pen, { rows, measure }, y) {
  const [first, second, third] = rows;
  const width = INNER / 3;
  const room = width - 10;
  const floor = y + 176 + 18 * first.people.length;
  [second, first, third].forEach(({ place, people, figure, money }, at) => {
    const x = MARGIN + (at + 0.5) * width;
    const top = floor - (144 - 20 * place);
    const namesTop = top - 4 - 18 * people.length;
    pen.box(x - width / 2 + 2, top, width - 4, floor - top, place === 1 ? gold : paper, [10, 10, 0, 0]);
    pen.box(x - 20 * people.length - 1, namesTop - 45, 40 * people.length + 2, 42, mist, 21);
    pen.avatars(people, x, namesTop - 24, 38);
    people.forEach((person, line) => pen.name(person, x, namesTop + 9 + 18 * line, { bold: true, room }));
    pen.write(place, x, top + 19, { size: 24, bold: true, colour: felt });
    if (figure) {
      pen.write(measure, x, top + 41, { size: 10, colour: faint, room });
      pen.write(figure, x, top + 56, { bold: true, colour: ink, room });
    }
    pen.write(money, x, top + 73, { size: 13, colour: ink, room });
  });
  return floor + 3;
}

/** @param {Pen} pen @param {Poster} poster @param {PosterRow[]} rows @param {number} y */
function paintList(pen, { podium, measure }, rows, y) {
  if (!rows.length) return y;
  const isLong = rows.length > SHORT_LIST;
  // Beside money, half the width leaves no room for a name.
  const columns = isLong && rows.every(({ money }) => !money) ? 2 : 1;
  const size = isLong ? 11 : 16;
  const line = 2.25 * size;
  const deep = Math.ceil(rows.length / columns);
  const width = (INNER - 8) / columns;
  const top = y + (measure ? 24 : 6);
  const widest = (/** @type {string[]} */ texts) =>
    Math.max(...texts.map((text) => pen.measure(text, { size, bold: true })));
  const moneyRoom = Math.min(widest(rows.map(({ money }) => money)), width / 4);
  const figureRoom = Math.min(widest(rows.map(({ figure }) => figure)), width / 4);
  const face = 1.6 * size;
  const faces = (face + 2) * Math.max(...rows.map(({ people }) => people.length));
  pen.box(MARGIN, y, INNER, top - y + deep * line + 6, paper, 12);
  rows.forEach(({ place, people, figure, money }, at) => {
    const left = MARGIN + 4 + Math.floor(at / deep) * width;
    const middle = top + ((at % deep) + 0.5) * line;
    const moneyEnd = left + width - size / 2;
    const figureEnd = moneyRoom ? moneyEnd - moneyRoom - size / 2 : moneyEnd;
    const nameStart = left + 2.2 * size + faces;
    if (podium && place === 1) pen.box(left, middle - line / 2 + 1, width - 1, line - 2, gold, 8);
    else if (at % deep) pen.box(left + 4, middle - line / 2, width - 8, 0.7, rule);
    if (at % deep === 0)
      pen.write(measure, figureEnd, y + 14, { size: 11, colour: faint, align: "right", room: width / 2 });
    pen.write(place, left + 1.55 * size, middle, { size, colour: faint, align: "right" });
    pen.avatars(people, left + 1.9 * size + faces / 2, middle, face);
    const room = figureEnd - figureRoom - size / 2 - nameStart;
    const nameSize = people.length > 1 ? 0.8 * size : size;
    people.forEach((person, partner) => {
      const height = middle + (partner - (people.length - 1) / 2) * size;
      pen.name(person, nameStart, height, { size: nameSize, colour: ink, align: "left", room });
    });
    pen.write(figure, figureEnd, middle, { size, bold: true, colour: ink, align: "right", room: figureRoom });
    pen.write(money, moneyEnd, middle, { size, colour: ink, align: "right", room: moneyRoom });
  });
  return top + deep * line + 6;
}

/** @param {Pen} pen @param {NonNullable<Poster["sheet"]>} sheet @param {number} y */
function paintSheet(pen, { sides, totals, winner }, y) {
  const old = totals.slice(0, -1).slice(-MOST_DEALS);
  const width = (INNER - 16) / sides.length;
  const head = y + 52 + 18 * sides[0].length;
  const last = head + 8 + 30 * old.length;
  pen.box(MARGIN, y, INNER, last + 66 - y, paper, 12);
  pen.box(MARGIN + 8, head, INNER - 16, 1.5, ink);
  sides.forEach((people, side) => {
    const x = MARGIN + 8 + (side + 0.5) * width;
    pen.avatars(people, x, y + 26, 32);
    people.forEach((person, at) =>
      pen.name(person, x, y + 56 + 18 * at, { bold: true, colour: ink, room: width - 6 }),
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
