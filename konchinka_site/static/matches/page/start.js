// The form that starts a match. It needs no server, and keeps what was typed through a reload.
import { readStake } from "../../common/amounts.js";
import { askToKeepStorage, isPocket } from "../../common/app.js";
import { h, patch } from "../../common/dom.js";
import { LONGEST_NAME, fill, nameKey } from "../../common/words.js";
import { unlessPlaying } from "../../evening/dialogs.js";
import { FEWEST, MOST } from "../../evening/rematch.js";
import { keyOf } from "../../evening/room.js";
import { freeBesides, room, tick } from "../../evening/tonight.js";
import { newId } from "../ids.js";
import { USUAL_RULES } from "../rules.js";
import { start } from "../starting.js";
import { keepNote, note } from "../storage.js";
import { here } from "../lists.js";
import { describeTerms } from "../terms.js";
import { boot } from "./boot.js";
import { go, render } from "./moving.js";
import { askWhoIsMeant, renderSeating, players, seatedPlayers, takeTyped } from "./seating.js";

const DECIMAL_MARK = document.documentElement.lang === "ru" ? "," : ".";

const form = /** @type {HTMLFormElement} */ (document.getElementById("start"));
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (form.querySelector(selector));

let refusal = "";

/** With what was being typed, or else the last match's terms. @param {Match[]} matches */
export function fillStart(matches) {
  const club = note("club");
  const [last] = matches.filter((match) => !match.tournament && (!club || match.club === club.id));
  const { rules, stake } = (boot.home && club?.rules ? club : last) ?? club ?? {};
  const amount = stake?.amount?.replace(/\.0+$/, "").replace(".", DECIMAL_MARK) ?? "";
  const usual = {
    ...USUAL_RULES,
    ...rules,
    seats: "",
    typed: "",
    stake: amount,
    stake_kind: amount ? stake?.kind : "per_point",
    currency: last?.currency.code ?? "RUB",
  };
  for (const [name, value] of Object.entries({ ...usual, ...note("form") })) {
    if (name === "partners") field(name).checked = Boolean(value);
    else field(name).value = `${value}`;
  }
  refusal = "";
}

/** Says whether a match can be started here. @param {Match[]} matches */
export function renderStart(matches) {
  const club = note("club");
  const own = matches.filter((match) => !match.tournament && (!match.club || match.club === club?.id));
  const { present, others } = candidates(club, own);
  renderSeating([...present, ...others], present.length);
  const mayStart = Boolean(club) || !("closed" in form.dataset);
  form.hidden = !mayStart;
  part("[data-club]").textContent = club?.name && (note("clubs") ?? []).length > 1 ? `· ${club.name}` : "";
  part("[data-unit]").textContent = moneyOf(club).currency.sign;
  field("currency").closest(".field")?.toggleAttribute("hidden", Boolean(club));
  patch(part("#refusal"), h("div", {}, refusal && h("p.notice.error", { role: "alert" }, refusal)));
  // It keeps its tick, for when four sit down again.
  field("partners").disabled = players().length >= FEWEST && players().length < MOST;
  describeTerms(form);
  return mayStart;
}

/**
 * Whoever holds the phone and then the others who are here tonight; and the rest, regulars first.
 * @param {OwnClub | null} club @param {Match[]} matches of that club, the latest first
 */
function candidates(club, matches) {
  const listed = club?.players ?? [];
  const unheard = matches
    .flatMap(({ players }) => players)
    .filter(({ id }) => !listed.some((each) => each.id === id));
  const everyone = [...listed, ...unheard].filter(onceEach());
  const { visitors } = room();
  /** The club's list comes with the page, so that no chip moves when the room is heard of. @param {{id: string, name: string}} person */
  const isPresent = (person) => club?.present?.includes(person.id) || visitors.has(keyOf(person));
  const me = everyone.filter(({ id }) => id === club?.me);
  const company = everyone.filter((person) => person.id !== club?.me && isPresent(person));
  const present = [...me, ...company.sort((a, b) => a.name.localeCompare(b.name))];
  return { present, others: everyone.filter((each) => !present.includes(each)) };
}

function onceEach() {
  const met = new Set();
  return (/** @type {{name: string}} */ { name }) => !met.has(nameKey(name)) && met.add(nameKey(name));
}

/** @param {OwnClub | null} club */
function moneyOf(club) {
  if (club) return { currency: club.money, marks: club.marks };
  const { value: code, dataset } = /** @type {HTMLOptionElement} */ (part("#currency :checked"));
  return {
    currency: { code, sign: dataset.sign ?? "", decimals: Number(dataset.decimals) },
    marks: dataset.marks ?? "",
  };
}

function keepTyped() {
  keepNote("form", {
    .../** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))),
    partners: field("partners").checked ? "on" : "",
  });
  refusal = "";
  render();
}

/** @param {string[]} names */
function againstSeating(names) {
  const twice = names.find((name, seat) => names.findIndex((each) => nameKey(each) === nameKey(name)) < seat);
  const advice = gettext("“%(name)s” is listed twice. For namesakes, add a surname or an initial.");
  if (twice) return fill(advice, { name: twice });
  if (names.some((name) => name.length > LONGEST_NAME))
    return fill(gettext("A name has at most %(most)s characters."), { most: LONGEST_NAME });
  return "";
}

/** @returns {Terms | string} or why they cannot be played */
function readTerms() {
  const [club, names] = [note("club"), players().map(({ name }) => name)];
  const { currency, marks } = moneyOf(club);
  const chosen = Object.fromEntries(Object.keys(USUAL_RULES).map((name) => [name, field(name).value]));
  const rules = /** @type {Rules} */ ({
    ...chosen,
    target: Number(chosen.target),
    partners: field("partners").checked && names.length >= MOST,
  });
  const { amount = null, detail } = ["", "0"].includes(field("stake").value.trim())
    ? {}
    : readStake(field("stake").value, currency, marks);
  const { min: least, max: most, validity } = field("target");
  const unseatable = names.length < 2 ? boot.refusals.player_count : againstSeating(names);
  if (unseatable) return unseatable;
  if (!validity.valid) return fill(boot.refusals.bad_target, { least, most });
  if (detail) return detail;
  const stake = /** @type {Match["stake"]} */ ({ kind: amount ? field("stake_kind").value : "none", amount });
  return {
    club: club?.id ?? "",
    role: club?.role ?? "organiser",
    players: seatedPlayers().slice(0, MOST),
    rules,
    stake,
    currency,
    utc_offset: club?.utc_offset ?? null,
    first_dealer: 0,
  };
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (askWhoIsMeant()) return;
  const terms = readTerms();
  if (typeof terms === "string") return refuse(terms);
  unlessPlaying(terms.players, () => begin(terms));
});

/** Whoever was chosen after the fourth waits for a turn. @param {Terms} terms */
function begin(terms) {
  const id = newId();
  if (!start(terms, id))
    return refuse(gettext("This phone has no room to store the entry. Free some and try again."));
  const waiting = seatedPlayers().slice(MOST);
  tick(waiting, "free");
  // A club has its own queue. For a family, a form that says who waits says who is still playing.
  if (waiting.length && !note("club")?.name) tick(freeBesides(waiting), "gone");
  keepNote("form", null);
  if (isPocket) askToKeepStorage();
  go(here(id));
}

/** @param {string} reason */
function refuse(reason) {
  refusal = reason;
  render();
  part("#refusal").scrollIntoView({ block: "center" });
}

form.addEventListener("input", keepTyped);
takeTyped((names) => {
  const reason = againstSeating(names);
  if (reason) refuse(reason);
  return !reason;
});
