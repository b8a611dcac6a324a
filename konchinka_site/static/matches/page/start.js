// The form that starts a match. It needs no server, and keeps what was typed through a reload.
import { readStake } from "../../common/amounts.js";
import { askToKeepStorage, isPocket } from "../../common/app.js";
import { h, patch } from "../../common/dom.js";
import { fill, nameKey } from "../../common/words.js";
import { USUAL_RULES } from "../rules.js";
import { start } from "../starting.js";
import { keepNote, newId, note } from "../storage.js";
import { here } from "../stored.js";
import { describeTerms } from "../terms.js";
import { boot } from "./boot.js";
import { go, redraw } from "./moving.js";
import { drawSeating, players, takeTyped } from "./seating.js";

const LONGEST_NAME = 60;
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
export function drawStart(matches) {
  const club = note("club");
  const seen = matches
    .filter((match) => !match.tournament && (!match.club || match.club === club?.id))
    .flatMap(({ players }) => players);
  const unheard = seen.filter(({ id }) => !club?.players.some((each) => each.id === id));
  drawSeating([...(club?.players ?? []), ...unheard].filter(onceEach()));
  const mayStart = Boolean(club) || !("closed" in form.dataset);
  for (const each of [form, document.querySelector("#home footer")])
    each?.toggleAttribute("hidden", !mayStart);
  part("[data-club]").textContent = club?.name && (note("clubs") ?? []).length > 1 ? `· ${club.name}` : "";
  part("[data-unit]").textContent = moneyOf(club).currency.sign;
  field("currency").closest(".field")?.toggleAttribute("hidden", Boolean(club));
  patch(part("#refusal"), h("div", {}, refusal && h("p.notice.error", { role: "alert" }, refusal)));
  describeTerms(form);
  return mayStart;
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
    partners: "",
    .../** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))),
  });
  refusal = "";
  redraw();
}

/** @param {string[]} names */
function againstSeating(names) {
  const twice = names.find((name, seat) => names.findIndex((each) => nameKey(each) === nameKey(name)) < seat);
  const advice = gettext("“%(name)s” is listed twice. For namesakes, add a surname or an initial.");
  if (twice) return fill(advice, { name: twice });
  if (names.some((name) => name.length > LONGEST_NAME))
    return fill(gettext("A name has at most %(most)s characters."), { most: LONGEST_NAME });
  return names.length > 4 ? boot.refusals.player_count : "";
}

/** @returns {import("../starting.js").Terms | string} or why they cannot be played */
function readTerms() {
  const [club, names] = [note("club"), players().map(({ name }) => name)];
  const { currency, marks } = moneyOf(club);
  const chosen = Object.fromEntries(Object.keys(USUAL_RULES).map((name) => [name, field(name).value]));
  const rules = /** @type {Rules} */ ({
    ...chosen,
    target: Number(chosen.target),
    partners: field("partners").checked,
  });
  const { amount = null, detail } = ["", "0"].includes(field("stake").value.trim())
    ? {}
    : readStake(field("stake").value, currency, marks);
  const { min: least, max: most, validity } = field("target");
  const unseatable = names.length < 2 ? boot.refusals.player_count : againstSeating(names);
  if (unseatable) return unseatable;
  if (rules.partners && names.length < 4) return boot.refusals.partners_need_four;
  if (!validity.valid) return fill(boot.refusals.bad_target, { least, most });
  if (detail) return detail;
  const stake = /** @type {Match["stake"]} */ ({ kind: amount ? field("stake_kind").value : "none", amount });
  return {
    club: club?.id ?? "",
    role: club?.role ?? "organiser",
    players: players().map(({ id = newId(), name }) => ({ id, name })),
    rules,
    stake,
    currency,
    first_dealer: 0,
  };
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [terms, id] = [readTerms(), newId()];
  if (typeof terms === "string") return refuse(terms);
  try {
    start(terms, id);
  } catch {
    return refuse(gettext("This phone has no room to store the entry. Free some and try again."));
  }
  keepNote("form", null);
  if (isPocket) askToKeepStorage();
  go(here(id));
});

/** @param {string} reason */
function refuse(reason) {
  refusal = reason;
  redraw();
  part("#refusal").scrollIntoView({ block: "center" });
}

form.addEventListener("input", keepTyped);
takeTyped((names) => {
  const reason = againstSeating(names);
  if (reason) refuse(reason);
  return !reason;
});
