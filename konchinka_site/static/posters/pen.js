// Drawing on a canvas, in the units of a phone that is 360 wide.
import { avatar, initial, shortener } from "../common/people.js";
import { isolated } from "../common/words.js";

export const [WIDTH, MARGIN] = [360, 18];
export const INNER = WIDTH - 2 * MARGIN;
export const COLOURS = {
  white: "#fff",
  mist: "#cfe3d5",
  paper: "#faf8f0",
  gold: "#fde9b0",
  ink: "#1c1917",
  faint: "#66625b",
  rule: "#e2dccb",
  felt: "#14532d",
  red: "#b91c1c",
};
const FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, sans-serif';
const USUAL_SIZE = 15;
// As shares of the size asked for.
const SMALLEST = 0.7;
const SMALLEST_WHOLE_NAME = 0.9;

/** @typedef {{size?: number, bold?: boolean, colour?: string, align?: CanvasTextAlign, room?: number}} Style */

/** The stylesheet is the one place that has them. @param {PosterPerson} person */
function coloursOf(person) {
  const sample = document.body.appendChild(avatar(person));
  const { backgroundColor, color } = getComputedStyle(sample);
  sample.remove();
  return { backgroundColor, color };
}

export class Pen {
  /** @param {CanvasRenderingContext2D} context @param {PosterPerson[]} people all that the picture has */
  constructor(context, people) {
    this.context = context;
    context.textBaseline = "middle";
    this.short = shortener(people);
  }

  /** It also sets the font. @param {string} text @param {Style} style */
  measure(text, { size = USUAL_SIZE, bold }) {
    this.context.font = `${bold ? 700 : 400} ${size}px ${FONT}`;
    return this.context.measureText(text).width;
  }

  /**
   * What does not fit its room is set smaller, and then narrower. It is never cut, which could make two names alike.
   * @param {string | number} words @param {number} x @param {number} y @param {Style} style
   */
  write(words, x, y, style) {
    const { size = USUAL_SIZE, bold, colour = COLOURS.white, align = "center", room = INNER } = style;
    const text = `${words}`;
    if (!text) return;
    const scale = Math.max(SMALLEST, Math.min(1, room / this.measure(text, style)));
    this.measure(text, { size: size * scale, bold });
    Object.assign(this.context, { fillStyle: colour, textAlign: align });
    this.context.fillText(text, x, y, room);
  }

  /**
   * In the middle, on as many lines as it needs. Gives the height at which it ends.
   * @param {string} text @param {number} y @param {Style & {size: number}} style
   */
  paragraph(text, y, style) {
    /** @type {string[]} */
    const lines = [];
    for (const word of text.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length && this.measure(longer, style) <= INNER) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    const step = 1.35 * style.size;
    lines.forEach((line, at) => this.write(line, WIDTH / 2, y + (at + 0.5) * step, style));
    return y + lines.length * step;
  }

  /**
   * Whole where it fits, and otherwise shortened by the rule.
   * @param {PosterPerson} person @param {number} x @param {number} y @param {Style & {room: number}} style
   */
  name({ name }, x, y, style) {
    const fits = this.measure(name, style) * SMALLEST_WHOLE_NAME <= style.room;
    this.write(isolated(fits ? name : this.short({ name })), x, y, style);
  }

  /** Side by side, around `x`. @param {PosterPerson[]} people @param {number} x @param {number} y @param {number} size */
  avatars(people, x, y, size) {
    people.forEach((person, at) => {
      const middle = x + (at - (people.length - 1) / 2) * (size + 2);
      const { backgroundColor, color } = coloursOf(person);
      this.context.fillStyle = backgroundColor;
      this.context.beginPath();
      this.context.arc(middle, y, size / 2, 0, 2 * Math.PI);
      this.context.fill();
      this.write(initial(person.name), middle, y + 0.5, { size: size / 2, bold: true, colour: color });
    });
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height @param {string} colour @param {number | number[]} [radius] */
  box(x, y, width, height, colour, radius = 0) {
    const { context } = this;
    context.fillStyle = colour;
    context.beginPath();
    (context.roundRect ?? context.rect).call(context, x, y, width, height, radius);
    context.fill();
  }

  /** One pencil stroke through an old total. @param {number} x @param {number} y */
  strike(x, y) {
    const { context } = this;
    Object.assign(context, { strokeStyle: COLOURS.red, lineWidth: 1.3 });
    context.beginPath();
    context.moveTo(x - 11, y + 8);
    context.lineTo(x + 11, y - 9);
    context.stroke();
  }
}
