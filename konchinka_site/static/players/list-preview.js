// What the server made of a pasted list or a file: every line of it, to be ticked or mended, and
// the names that may be one person twice. `picker.js` holds who is chosen.
import { h } from "../common/dom.js";
import { ask } from "../common/server.js";
import { fill, nameKey, tidy } from "../common/words.js";

const ON_SHOW = 200;
const PATIENCE_MS = 60_000;

/**
 * @typedef {object} Picker
 * @property {() => string[]} chosen
 * @property {() => string[]} suggested by the page, and untouched since
 * @property {(name: string) => boolean} isKnown to the club
 * @property {(gone: string[], come: string[]) => void} exchange
 * @property {() => void} render
 */
/** @typedef {{text: string, draft: string, why: string, isTaken: boolean}} Line `why` it is doubtful */
/** @typedef {{name: string, similar: string}} Double */

/** @param {string} label @param {() => unknown} onclick */
const button = (label, onclick, kind = "") => h(`button.${kind}`, { type: "button", onclick }, label);

/** @param {string} text @returns {Line} */
const lineOf = (text, why = "") => ({ text, draft: text, why, isTaken: !why });

/** @param {string} path @param {object} body */
const send = (path, body) =>
  ask("POST", `clubs/${document.body.dataset.club}/players/${path}`, body, { patience: PATIENCE_MS });

export class ListPreview {
  /** @param {Picker} picker */
  constructor(picker) {
    this.picker = picker;
    this.problem = "";
    this.reading = 0;
    /** @type {Line[]} */
    this.lines = [];
    /** @type {Double[]} */
    this.doubles = [];
    /** Names that were said to be someone else. @type {Set<string>} */
    this.namesakes = new Set();
    /** Other ways to read the last list. @type {[string, () => unknown][]} */
    this.readings = [];
    /** The search for doubles after a line was mended. @type {Promise<void> | null} */
    this.checking = null;
  }

  get openDoubles() {
    const chosen = new Set(this.picker.chosen());
    const isThere = (/** @type {string} */ name) => chosen.has(name) || this.picker.isKnown(name);
    return this.doubles.filter(
      ({ name, similar }) => chosen.has(name) && isThere(similar) && !this.namesakes.has(name),
    );
  }

  /**
   * Says whether its lines are on show now.
   * @param {Blob} source @param {string} text what was typed, if it is no file @param {string} [column]
   */
  async read(source, text, column) {
    this.reading++;
    const query = new URLSearchParams({ preview: "true", ...(column && { column }) });
    const answer = await send(`import?${query}`, source);
    /** @type {Partial<Schemas["Import"]> & {detail?: string, columns?: Column[]}} */
    const found = answer?.body ?? { detail: gettext("The server is not answering. Try again.") };
    const sure = (found.players ?? []).map(({ name }) => lineOf(name));
    const doubtful = (found.skipped ?? []).map(({ text, why }) => lineOf(text, why));
    if (found.heading) doubtful.unshift(lineOf(found.heading, gettext("looks like a heading")));
    const replaced = sure.length > 1 ? this.picker.suggested() : [];
    if (replaced.length) this.picker.exchange(replaced, []);
    const added = await this.take([...sure, ...doubtful]);
    this.reading--;
    this.problem = found.detail ?? "";
    this.readings = columnChoices(found.columns ?? []).map(([label, chosen]) => [
      label,
      () => this.read(source, text, chosen),
    ]);
    if (/[,;]/.test(text)) {
      this.readings.push([gettext("Each line is one name"), () => this.asTyped(text, sure, added)]);
    }
    if (replaced.length) {
      this.readings.push([gettext("Keep those who were ticked too"), () => this.putBack(replaced)]);
    }
    this.picker.render();
    return sure.length + doubtful.length > 0 || Boolean(found.columns);
  }

  /** @param {string[]} names */
  putBack(names) {
    this.readings = [];
    this.picker.exchange([], names);
  }

  /** Gives those who were not chosen before. @param {Line[]} lines */
  async take(lines) {
    const names = lines.filter((line) => line.isTaken).map((line) => line.text);
    await this.findDoubles([...this.picker.chosen(), ...names]);
    const before = new Set(this.picker.chosen().map(nameKey));
    const added = names.filter((name) => !before.has(nameKey(name)));
    this.lines.push(...lines.filter((line) => !line.isTaken || !before.has(nameKey(line.text))));
    if (added.length) this.picker.exchange([], added);
    return added;
  }

  /** @param {string} text @param {Line[]} misread @param {string[]} added */
  async asTyped(text, misread, added) {
    this.problem = "";
    this.readings = [];
    this.lines = this.lines.filter((line) => !misread.includes(line));
    this.picker.exchange(added, []);
    const names = text.split("\n").map(tidy).filter(Boolean);
    this.reading++;
    await this.take(names.map((name) => lineOf(name)));
    this.reading--;
  }

  /** Among all the names on the screen, whichever list each came from. @param {string[]} names */
  async findDoubles(names) {
    if (names.every(this.picker.isKnown)) return;
    const answer = await send("doubles", { names });
    if (answer?.ok) this.doubles = answer.body.doubles;
  }

  /** @param {Line} line */
  isTicked(line, chosen = new Set(this.picker.chosen().map(nameKey))) {
    return line.isTaken && chosen.has(nameKey(line.text));
  }

  /** @param {Line} line @param {boolean} isWanted */
  change(line, isWanted) {
    const { chosen, exchange, render } = this.picker;
    const isOwn = (/** @type {string} */ name) => nameKey(name) === nameKey(line.text);
    const gone = this.isTicked(line) ? chosen().filter(isOwn) : [];
    line.text = line.draft = tidy(line.draft);
    line.isTaken = isWanted && Boolean(line.text);
    exchange(gone, line.isTaken ? [line.text] : []);
    const checking = this.findDoubles(chosen()).then(() => {
      if (this.checking === checking) this.checking = null;
      render();
    });
    this.checking = checking;
  }

  /** What needs an answer, and so goes above the names. */
  questionsView() {
    return h(
      "div",
      {},
      h("div", {}, this.problem && h("p.notice.error", { role: "alert" }, this.problem)),
      h(
        "div.chips",
        {},
        this.readings.map(([label, onclick]) => button(label, onclick, "quiet")),
      ),
      this.openDoubles.map((double) => this.doubleView(double)),
    );
  }

  /** @param {Double} double */
  doubleView({ name, similar }) {
    const sentence = this.picker.isKnown(similar)
      ? gettext("“%(name)s”: the club already has “%(similar)s”.")
      : gettext("“%(name)s”: the list already has “%(similar)s”.");
    const keepBoth = () => {
      this.namesakes.add(name);
      this.picker.render();
    };
    return h(
      "div.notice",
      { role: "alert" },
      h("p", {}, fill(sentence, { name, similar })),
      h(
        "div.actions",
        {},
        button(gettext("The same person"), () => this.picker.exchange([name], [similar])),
        button(gettext("Someone else"), keepBoth),
      ),
    );
  }

  linesView() {
    const chosen = new Set(this.picker.chosen().map(nameKey));
    const rows = (/** @type {Line[]} */ lines) =>
      h(
        "ul.rows",
        {},
        lines.map((line) => this.lineView(line, this.isTicked(line, chosen))),
      );
    const sure = this.lines.filter((line) => !line.why);
    const doubtful = this.lines.filter((line) => line.why);
    const hidden = doubtful.length - ON_SHOW;
    return h(
      "div",
      {},
      sure.length > 0 &&
        h("details.fold", { key: "sure" }, h("summary", {}, gettext("Correct the names")), rows(sure)),
      doubtful.length > 0 && [h("h2", {}, gettext("Left out")), rows(doubtful.slice(0, ON_SHOW))],
      hidden > 0 && h("p", {}, fill(gettext("and %(count)s more"), { count: hidden })),
    );
  }

  /** Mending a line ticks it. @param {Line} line @param {boolean} isTicked */
  lineView(line, isTicked) {
    const field = h("input", {
      value: line.draft,
      "aria-label": gettext("Name"),
      oninput: ({ target }) => (line.draft = target.value),
      onchange: () => this.change(line, true),
      onkeydown: leaveOnEnter,
    });
    const tick = h(
      "button",
      {
        type: "button",
        "aria-pressed": isTicked,
        "aria-label": `${gettext("Add")}: ${line.text}`,
        onclick: () => this.change(line, !isTicked),
      },
      isTicked ? "✓" : "+",
    );
    return h("li", {}, h("div.list-line", {}, field, tick), line.why && h("small", {}, line.why));
  }
}

/** Enter would send the whole form. @param {KeyboardEvent & {target: HTMLElement}} event */
function leaveOnEnter(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  event.target.blur();
}

/** @typedef {{column: number, examples: string[]}} Column */

/** Each is a label, and the answer to `unclear_column`. @param {Column[]} columns @returns {[string, string][]} */
function columnChoices(columns) {
  if (!columns.length) return [];
  const sets = [...columns.slice(0, 5).map((each) => [each]), columns.slice(0, 2)];
  /** @type {[string, string][]} */
  const choices = sets.map((set) => {
    const names = set[0].examples.map((_, row) => set.map(({ examples }) => examples[row]).join(" "));
    return [`${names.join(", ")}…`, set.map(({ column }) => column).join()];
  });
  return [...choices, [gettext("Every cell is a name"), "all"]];
}
