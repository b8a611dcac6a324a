// Choosing people: one control for tapping, typing, and a pasted list or a file, which
// `list-preview.js` has the server read. The form gets one name on each line.
import { personView } from "../common/people.js";
import { given, h, patch } from "../common/dom.js";
import { nameKey, tidy } from "../common/words.js";
import { ListPreview } from "./list-preview.js";

const ON_SHOW = 200;

/** @type {{players: [string, boolean, number][], offering: boolean}} */
const { players, offering } = given("known");
const known = new Map(players.map(([name, archived, colour]) => [nameKey(name), { name, archived, colour }]));
const list = /** @type {HTMLTextAreaElement} */ (document.querySelector("[data-list]"));
const place = /** @type {HTMLElement} */ (document.querySelector("[data-picker]"));

export const chosen = () => list.value.split("\n").map(tidy).filter(Boolean);

/** In an order that a tap never changes. */
const offered = new Set([
  ...players.filter(([, gone]) => offering && !gone).map(([name]) => name),
  ...chosen(),
]);
const state = { typed: "", isSuggestion: false };
const preview = new ListPreview({
  chosen,
  suggested: () => (state.isSuggestion ? chosen() : []),
  exchange,
  render,
  isKnown: (name) => known.has(nameKey(name)),
});

/** The page chose these, and no person has. Until one does, a list takes their place. */
export function markAsSuggestion() {
  state.isSuggestion = true;
}

/** @param {string[]} names */
export function choose(names) {
  const spelt = names.map((name) => known.get(nameKey(name))?.name ?? name);
  const once = [...new Map(spelt.map((name) => [nameKey(name), name])).values()];
  once.forEach((name) => offered.add(name));
  state.isSuggestion = false;
  list.value = once.join("\n");
  list.dispatchEvent(new Event("input", { bubbles: true }));
  render();
}

/** @param {string[]} gone @param {string[]} come */
function exchange(gone, come) {
  for (const name of gone) if (!known.has(nameKey(name))) offered.delete(name);
  const now = chosen();
  const at = now.indexOf(gone[0]);
  const kept = now.filter((name) => !gone.includes(name));
  kept.splice(at < 0 ? kept.length : at, 0, ...come);
  choose(kept);
}

/** The field is free at once for the next name, and gets this text back if it cannot be read. */
async function readTyped() {
  const text = state.typed;
  if (!text.trim()) return;
  state.typed = "";
  render();
  if (await preview.read(new Blob([`\ufeff${text}`]), text)) return;
  state.typed = text + state.typed;
  render();
}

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
    { key: name, type: "button", "aria-pressed": ticked.has(name), onclick },
    personView(player ?? { name }),
    note && h("small", {}, note),
  );
}

function typingView() {
  /** @param {InputEvent & {target: HTMLTextAreaElement}} event */
  const oninput = ({ target, inputType }) => {
    state.typed = target.value;
    // A keyboard's own paste comes as one event for each line.
    if (inputType === "insertFromPaste" || target.value.includes("\n")) setTimeout(readTyped);
    else render();
  };
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    if (target.files?.[0]) preview.read(target.files[0], "").then(() => (target.value = ""));
  };
  const field = h("textarea", {
    rows: 1,
    placeholder: gettext("Name or list"),
    "aria-label": gettext("Type a name, or paste a list"),
    autocapitalize: "words",
    oninput,
  });
  const file = h("input.spoken", { type: "file", accept: ".xlsx,.csv,.tsv,.txt", onchange });
  return h(
    "div.inline",
    {},
    field,
    h("button", { type: "button", onclick: readTyped }, gettext("Add")),
    h("label.button", {}, gettext("File"), file),
  );
}

function render() {
  const [ticked, sought] = [new Set(chosen()), state.typed.includes("\n") ? "" : nameKey(state.typed)];
  const fitting = [...offered].filter((name) => nameKey(name).includes(sought));
  const shown = fitting.filter((name, at) => at < ON_SHOW || ticked.has(name));
  const fresh = h(
    "div",
    {},
    typingView(),
    preview.questionsView(),
    h(
      "div.chips.ticks",
      {},
      shown.map((name) => chip(name, ticked)),
    ),
    preview.linesView(),
  );
  patch(place, fresh);
  /** @type {HTMLTextAreaElement} */ (place.querySelector("textarea")).value = state.typed;
}

// Nothing that was typed is dropped, and no doubt is settled silently.
list.form?.addEventListener("submit", (event) => {
  const isSettled = !state.typed.trim() && !preview.reading && !preview.openDoubles.length;
  if (isSettled && !preview.checking) return;
  event.preventDefault();
  event.stopPropagation();
  if (isSettled) {
    // The tap that ended a correction must not be lost.
    preview.checking?.then(() => event.submitter?.click());
    return;
  }
  readTyped();
  place.closest("details")?.setAttribute("open", "");
  place.scrollIntoView();
});
document.querySelector("[data-plain]")?.setAttribute("hidden", "");
render();
