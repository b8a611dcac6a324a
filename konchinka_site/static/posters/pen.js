// Drawing on a canvas, in the units of a phone that is 360 wide.
export const [WIDTH, MARGIN] = [360, 18];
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
const SMALLEST = 0.75;

/** @typedef {{size?: number, bold?: boolean, colour?: string, align?: CanvasTextAlign, room?: number}} Style */

export class Pen {
  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.context = context;
    context.textBaseline = "middle";
  }

  /**
   * What does not fit its room is set smaller, and then cut short.
   * @param {string | number} words @param {number} x @param {number} y @param {Style} style
   * @returns {number} its width
   */
  write(
    words,
    x,
    y,
    { size = 15, bold, colour = COLOURS.white, align = "center", room = WIDTH - 2 * MARGIN },
  ) {
    const { context } = this;
    const font = (/** @type {number} */ px) => `${bold ? 700 : 400} ${px}px ${FONT}`;
    const width = (/** @type {string} */ text) => context.measureText(text).width;
    context.font = font(size);
    context.font = font(size * Math.max(SMALLEST, Math.min(1, (room - 1) / width(`${words}`))));
    let [text, letters] = [`${words}`, [...`${words}`]];
    while (letters.length > 1 && width(text) > room) {
      letters = letters.slice(0, -1);
      text = `${letters.join("").trimEnd()}…`;
    }
    Object.assign(context, { fillStyle: colour, textAlign: align });
    context.fillText(text, x, y);
    return width(text);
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
