// The form that starts a match. It needs no server, and keeps what was typed through a reload.
import { readStake } from "../../common/amounts.js";
import { askToKeepStorage, isPocket } from "../../common/app.js";
import { h, patch } from "../../common/dom.js";
import { fill, nameKey, tidy } from "../../common/words.js";
import { USUAL_RULES } from "../rules.js";
import { start } from "../starting.js";
import { keepNote, newId, note } from "../storage.js";
import { here } from "../stored.js";
import { describeTerms } from "../terms.js";
import { boot } from "./boot.js";
import { go, redraw } from "./moving.js";

const NAMES_ON_SHOW = 12;

const form = /** @type {HTMLFormElement} */ (document.getElementById("start"));
const seats = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[data-seat]"))];
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (form.querySelector(selector));

/** @type {OwnClub["players"]} */
let known = [];
let refusal = "";
/** The seat that is being typed in. @type {HTMLInputElement | undefined} */
let typing;

/** With what was being typed, or else the last match's terms. @param {Match[]} matches */
export function fillStart(matches) {
  const club = note("club");
  const [last] = matches.filter((match) => !match.tournament && (!club || match.club === club.id));
  const { rules, stake } = (boot.home && club?.rules ? club : last) ?? club ?? {};
  const amount = stake?.amount?.replace(/\.0+$/, "") ?? "";
  const usual = {
    ...USUAL_RULES,
    ...rules,
    stake: amount,
    stake_kind: amount ? stake?.kind : "per_point",
    currency: last?.currency.code ?? "RUB",
  };
  for (const seat of seats) seat.value = "";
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
  known = [...(club?.players ?? []), ...unheard].filter(onceEach());
  const mayStart = Boolean(club) || !("closed" in form.dataset);
  for (const each of [form, document.querySelector("#home footer")])
    each?.toggleAttribute("hidden", !mayStart);
  part("[data-club]").textContent = club?.name && (note("clubs") ?? []).length > 1 ? `· ${club.name}` : "";
  part("[data-unit]").textContent = moneyOf(club).currency.sign;
  field("currency").closest(".field")?.toggleAttribute("hidden", Boolean(club));
  patch(part("#names"), h("div", {}, namesView()));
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

/** Known names, narrowed by what is being typed. */
function namesView() {
  const seated = seats.map(({ value }) => nameKey(value));
  const begun = nameKey(typing?.value ?? "");
  const back = known.filter(({ name, archived }) => archived && seated.includes(nameKey(name)));
  const chips = known
    .filter(({ name, archived }) => !archived && nameKey(name).includes(begun))
    .slice(0, NAMES_ON_SHOW)
    .sort((a, b) => a.name.localeCompare(b.name))
    .map(({ name }) =>
      h(
        "button",
        { type: "button", "aria-pressed": seated.includes(nameKey(name)), onclick: () => toggleSeat(name) },
        name,
      ),
    );
  return [
    h("div.chips", {}, chips),
    ...back.map(({ name }) =>
      h(
        "p.notice",
        { role: "status" },
        fill(gettext("“%(name)s” is in the archive, and will be brought back."), { name }),
      ),
    ),
  ];
}

/** @param {string} name takes the seat being typed in, or the first empty one, or gets up again */
function toggleSeat(name) {
  const own = seats.find((seat) => seat !== typing && nameKey(seat.value) === nameKey(name));
  const seat = own ?? (typing?.value ? typing : seats.find(({ value }) => !value.trim()));
  if (seat) seat.value = own ? "" : name;
  typing = undefined;
  keepTyped();
}

function keepTyped() {
  keepNote("form", {
    partners: "",
    .../** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))),
  });
  refusal = "";
  redraw();
}

/** @returns {import("../starting.js").Terms | string} or why they cannot be played */
function readTerms() {
  const [club, names] = [note("club"), seats.map(({ value }) => tidy(value)).filter(nameKey)];
  const { currency, marks } = moneyOf(club);
  const chosen = Object.fromEntries(Object.keys(USUAL_RULES).map((name) => [name, field(name).value]));
  const rules = /** @type {Rules} */ ({
    ...chosen,
    target: Number(chosen.target),
    partners: field("partners").checked,
  });
  const twice = names.find((name, seat) => names.findIndex((each) => nameKey(each) === nameKey(name)) < seat);
  const { amount = null, detail } = ["", "0"].includes(field("stake").value.trim())
    ? {}
    : readStake(field("stake").value, currency, marks);
  const { min: least, max: most, validity } = field("target");
  if (names.length < 2) return boot.refusals.player_count;
  if (twice)
    return fill(gettext("“%(name)s” is listed twice. For namesakes, add a surname or an initial."), {
      name: twice,
    });
  if (rules.partners && names.length < 4) return boot.refusals.partners_need_four;
  if (!validity.valid) return fill(boot.refusals.bad_target, { least, most });
  if (detail) return detail;
  const players = names.map((typed) => {
    const { id = newId(), name = typed } = known.find((each) => nameKey(each.name) === nameKey(typed)) ?? {};
    return { id, name };
  });
  const stake = /** @type {Match["stake"]} */ ({ kind: amount ? field("stake_kind").value : "none", amount });
  return {
    club: club?.id ?? "",
    role: club?.role ?? "organiser",
    players,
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

form.addEventListener("input", ({ target }) => {
  typing = seats.find((seat) => seat === target);
  keepTyped();
});
form.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target !== typing) typing = undefined;
});
form.addEventListener("keydown", (event) => {
  const seat = seats.findIndex((each) => each === event.target);
  if (event.key !== "Enter" || seat < 0) return;
  event.preventDefault(); // on a phone's keyboard it says "next", and must not start a match of two
  (seats[seat + 1] ?? field("stake")).focus();
});
