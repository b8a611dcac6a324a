// Choosing people: one control for tapping, typing, and a pasted list or a file. The server reads a
// list, and whatever it guessed is shown here to be changed. The form gets one name on each line.
import { given, h, patch } from "../common/dom.js";
import { ask } from "../common/server.js";
import { fill, nameKey, tidy } from "../common/words.js";

const ON_SHOW = 200;

/** @type {{players: [string, boolean][], offering: boolean}} */
const { players, offering } = given("known");
const known = new Map(players.map(([name, archived]) => [nameKey(name), { name, archived }]));
const list = /** @type {HTMLTextAreaElement} */ (document.querySelector("[data-list]"));
const place = /** @type {HTMLElement} */ (document.querySelector("[data-picker]"));

export const chosen = () => list.value.split("\n").map(tidy).filter(Boolean);

/** In an order that a tap never changes. */
const offered = new Set([
  ...players.filter(([, gone]) => offering && !gone).map(([name]) => name),
  ...chosen(),
]);
const state = {
  typed: "",
  problem: "",
  reading: 0,
  /** @type {{name: string, similar: string}[]} */
  doubts: [],
  /** @type {{text: string, why: string}[]} */
  skipped: [],
  /** Other ways to read the last list. @type {[string, () => unknown][]} */
  readings: [],
};

/** @param {string[]} names */
export function choose(names) {
  const spelt = names.map((name) => known.get(nameKey(name))?.name ?? name);
  const once = [...new Map(spelt.map((name) => [nameKey(name), name])).values()];
  once.forEach((name) => offered.add(name));
  list.value = once.join("\n");
  list.dispatchEvent(new Event("input", { bubbles: true }));
  draw();
}

/** @param {string[]} gone @param {string[]} come */
function exchange(gone, come) {
  for (const name of gone) if (!known.has(nameKey(name))) offered.delete(name);
  state.doubts = state.doubts.filter(({ name }) => !gone.includes(name));
  const now = chosen();
  const at = now.indexOf(gone[0]);
  const kept = now.filter((name) => !gone.includes(name));
  kept.splice(at < 0 ? kept.length : at, 0, ...come);
  choose(kept);
}

/** @param {Blob} source @param {string} text what was typed, if it is no file @param {string} [column] */
async function read(source, text, column) {
  state.reading++;
  const query = new URLSearchParams({ preview: "true", ...(column && { column }) });
  const answer = await ask("POST", `clubs/${document.body.dataset.club}/players/import?${query}`, source);
  state.reading--;
  state.problem = answer ? (answer.body.detail ?? "") : gettext("The server is not answering. Try again.");
  state.readings = columnsOf(answer?.body.columns ?? [], source, text);
  const added = answer?.ok ? take(answer.body) : [];
  state.typed = (answer?.ok ? "" : text) + state.typed.replace(column ? text : "", "");
  if (/[,;]/.test(text)) state.readings.push([gettext("Each line is one name"), () => asTyped(text, added)]);
  draw();
}

/** @param {{column: number, examples: string[]}[]} columns @param {Blob} source @param {string} text */
function columnsOf(columns, source, text) {
  const sets = [...columns.slice(0, 5).map((each) => [each]), ...(columns[1] ? [columns.slice(0, 2)] : [])];
  return sets.map((set) => {
    const names = set[0].examples.map((_, row) => set.map(({ examples }) => examples[row]).join(" "));
    const again = () => read(source, text, `${set.map(({ column }) => column)}`);
    return /** @type {[string, () => unknown]} */ ([`${names.join(", ")}…`, again]);
  });
}

/** @param {Schemas["Import"]} found @returns {string[]} those who were not chosen before */
function take({ players, skipped, heading }) {
  const before = new Set(chosen().map(nameKey));
  const added = players.filter(({ name }) => !before.has(nameKey(name)));
  for (const { name, similar } of added) if (similar) state.doubts.push({ name, similar: similar.name });
  state.skipped.push(
    ...(heading ? [{ text: heading, why: gettext("looks like a heading") }] : []),
    ...skipped,
  );
  exchange(
    [],
    added.map(({ name }) => name),
  );
  return added.map(({ name }) => name);
}

/** @param {string} text @param {string[]} misread */
function asTyped(text, misread) {
  Object.assign(state, { typed: "", problem: "", readings: [] });
  exchange(misread, text.split("\n").map(tidy).filter(Boolean));
}

/** The field is free at once for the next name, and gets this text back if it cannot be read. */
function readTyped() {
  const text = state.typed;
  if (!text.trim()) return;
  state.typed = "";
  draw();
  read(new Blob([`\ufeff${text}`]), text);
}

/** @param {string} label @param {() => unknown} onclick */
const button = (label, onclick, kind = "") => h(`button.${kind}`, { type: "button", onclick }, label);

/** @param {string} name @param {Set<string>} ticked */
function chip(name, ticked) {
  const player = known.get(nameKey(name));
  const note = player ? player.archived && gettext("from the archive") : gettext("new");
  const onclick = () => {
    state.typed = state.typed.includes("\n") ? state.typed : "";
    choose(ticked.has(name) ? chosen().filter((each) => each !== name) : [...chosen(), name]);
  };
  return h(
    "button",
    { type: "button", "aria-pressed": ticked.has(name), onclick },
    name,
    note && h("small", {}, note),
  );
}

/** @param {{name: string, similar: string}} doubt */
function doubtView({ name, similar }) {
  return h(
    "div.notice",
    { role: "alert" },
    h("p", {}, fill(gettext("“%(name)s”: the club already has “%(similar)s”."), { name, similar })),
    h(
      "div.actions",
      {},
      button(gettext("The same person"), () => exchange([name], [similar])),
      button(gettext("Someone else"), () => exchange([name], [name])),
    ),
  );
}

/** It can be mended as it is taken in. @param {{text: string, why: string}} line */
function skippedView(line) {
  const onclick = () => {
    const name = prompt(gettext("Name"), line.text);
    if (!name) return;
    state.skipped = state.skipped.filter((each) => each !== line);
    exchange([], [tidy(name)]);
  };
  return h(
    "li",
    {},
    h("div", {}, line.text, h("small", {}, line.why)),
    button(gettext("Add"), onclick, "quiet"),
  );
}

function entryView() {
  /** @param {InputEvent & {target: HTMLTextAreaElement}} event */
  const oninput = ({ target, inputType }) => {
    state.typed = target.value;
    // A keyboard's own paste comes as one event for each line.
    if (inputType === "insertFromPaste" || target.value.includes("\n")) setTimeout(readTyped);
    else draw();
  };
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    if (target.files?.[0]) read(target.files[0], "").then(() => (target.value = ""));
  };
  const label = gettext("Type a name, or paste a list");
  const field = h("textarea", {
    rows: 1,
    placeholder: label,
    "aria-label": label,
    autocapitalize: "words",
    oninput,
  });
  const file = h("input.spoken", { type: "file", accept: ".xlsx,.csv,.tsv,.txt", onchange });
  return h(
    "div.entry",
    {},
    field,
    button(gettext("Add"), readTyped),
    h("label.button", {}, gettext("File"), file),
  );
}

function draw() {
  const [ticked, sought] = [new Set(chosen()), state.typed.includes("\n") ? "" : nameKey(state.typed)];
  const fitting = [...offered].filter((name) => nameKey(name).includes(sought));
  const shown = fitting.filter((name, at) => at < ON_SHOW || ticked.has(name));
  const fresh = h(
    "div",
    {},
    entryView(),
    h("div", {}, state.problem && h("p.notice.error", { role: "alert" }, state.problem)),
    h(
      "div.chips",
      {},
      state.readings.map(([label, onclick]) => button(label, onclick, "quiet")),
    ),
    h("div", {}, state.doubts.filter(({ name }) => ticked.has(name)).map(doubtView)),
    h(
      "div.chips.ticks",
      {},
      shown.map((name) => chip(name, ticked)),
    ),
    state.skipped.length > 0 && [
      h("h2", {}, gettext("Left out")),
      h("ul.rows", {}, state.skipped.slice(0, ON_SHOW).map(skippedView)),
    ],
  );
  patch(place, fresh);
  /** @type {HTMLTextAreaElement} */ (place.querySelector("textarea")).value = state.typed;
}

// Nothing that was typed is dropped, and no doubt is settled silently.
list.form?.addEventListener("submit", (event) => {
  const inDoubt = state.doubts.some(({ name }) => chosen().includes(name));
  if (!state.typed.trim() && !state.reading && !inDoubt) return;
  event.preventDefault();
  event.stopPropagation();
  readTyped();
  place.closest("details")?.setAttribute("open", "");
  place.scrollIntoView();
});
document.querySelector("[data-plain]")?.setAttribute("hidden", "");
draw();
