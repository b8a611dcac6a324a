// The rules page: ticks the house rules of the match after its #, and settles arguments.
import "../common/larger.js";
import "../common/taps.js";
import { install, isPocket } from "../common/app.js";
import { h, patch } from "../common/dom.js";
import { fill } from "../common/words.js";
import { watchLanguage } from "../matches/language.js";
import { stored } from "../matches/outbox.js";
import { USUAL_RULES } from "../matches/rules.js";
import { poll } from "../matches/sync.js";
import { hasValue, rankOf, sweeps, toReplace, waysToTake } from "./capture.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("referee"));

const matchId = location.hash.match(/^#([0-9a-f-]{36})$/)?.[1];

function tickRules() {
  const match = matchId && stored(matchId)?.match;
  const rules = /** @type {Record<string, unknown>} */ (match ? match.rules : USUAL_RULES);
  for (const option of document.querySelectorAll("[data-rule]")) {
    if (`${rules[option.getAttribute("data-rule") ?? ""]}` === option.getAttribute("data-is"))
      option.setAttribute("aria-current", "true");
    else option.removeAttribute("aria-current");
  }
  for (const target of document.querySelectorAll("[data-target]")) target.textContent = `${rules.target}`;
  for (const note of document.querySelectorAll("[data-for]"))
    note.toggleAttribute("hidden", (note.getAttribute("data-for") === "match") !== Boolean(match));
  form.court_cards.value = rules.court_cards;
  const back = /** @type {HTMLAnchorElement} */ (document.querySelector(".bar a"));
  if (match) back.href = (isPocket ? back.pathname : "/sheet") + location.hash;
}

/** One deck at a time, and no card can be played that lies on the table. */
function judge() {
  const table = new FormData(form).getAll("table").map(String);
  for (const deck of form.querySelectorAll("[data-step]"))
    deck.toggleAttribute("hidden", deck.getAttribute("data-step") !== form.step.value);
  for (const card of form.card) {
    card.disabled = table.includes(card.value);
    card.checked &&= !card.disabled;
  }
  const [played, courts] = [form.card.value, form.court_cards.value];
  patch(
    /** @type {Element} */ (form.querySelector(".verdict")),
    h("div", {}, played ? turn(played, table, courts) : opening(table, courts)),
  );
}

/** @param {string} text */
const say = (text) => h("p", {}, text);

/** @param {string[]} cards */
const faces = (cards) =>
  cards.flatMap((card) => [form.querySelector(`[value="${card}"] + .face`)?.cloneNode(true), " "]);

/** @param {string[]} table @param {string} courts */
function opening(table, courts) {
  const offending = toReplace(table, courts);
  if (table.length !== 4)
    return [say(gettext("Tap the card played. Or tap just four on the table, to check an opening."))];
  if (!offending.length)
    return [say(gettext("As an opening four these may stay. To check a turn, tap the card played."))];
  return [
    say(gettext("As an opening four, these go back into the deck. Of equals, one stays.")),
    h("p", {}, faces(offending)),
  ];
}

/** @param {string} card @param {string[]} table @param {string} courts */
function turn(card, table, courts) {
  const ways = waysToTake(card, table, courts).map((way) =>
    h(
      "li",
      {},
      way.flatMap(({ take, of }, at) => [
        at > 0 && " + ",
        take < of.length
          ? h("span.pick", {}, h("small", {}, fill(gettext("%(size)s of"), { size: take })), " ", faces(of))
          : h("span", {}, faces(of)),
      ]),
    ),
  );
  if (ways.length)
    return [
      say(
        sweeps(card, courts) ? gettext("The jack takes the whole table.") : gettext("It takes one of these:"),
      ),
      h("ul", {}, ways),
    ];
  if (!table.length) return [say(gettext("It takes nothing: the table is empty."))];
  if (hasValue(card, courts))
    return [
      say(
        gettext("It takes nothing: no card has its rank, and no set adds up to %s.").replace(
          "%s",
          `${rankOf(card)}`,
        ),
      ),
    ];
  if (card.startsWith("J")) return [say(gettext("It takes nothing: here a jack takes only a jack."))];
  return [say(gettext("It takes nothing: a queen or a king takes only its own rank."))];
}

form.addEventListener("change", judge);
form.addEventListener("reset", (event) => {
  event.preventDefault(); // or the match's court cards would go too
  for (const card of [...form.table, ...form.card]) card.checked = false;
  form.step.value = "table";
  judge();
});
install();
watchLanguage();
tickRules();
judge();
// A link to a match's rules may be opened on a phone that has not seen its sheet.
if (matchId && !isPocket && !stored(matchId)) poll(matchId).then(tickRules).then(judge);
