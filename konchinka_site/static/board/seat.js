// Picks this phone's own seat out of the whole hall's: see tournaments/board/seating.py.
import { tick } from "../common/clock.js";
import { given, h, patch } from "../common/dom.js";
import { LivePart } from "../common/live.js";
import { me } from "../common/me.js";
import { apart, avatar } from "../common/people.js";
import { fill } from "../common/words.js";

/**
 * @typedef {object} Entrant
 * @property {number} seed
 * @property {string[]} players
 * @property {string[]} names
 * @property {string[]} short
 * @property {number[]} colours
 * @property {string} note
 */
/**
 * @typedef {object} Table
 * @property {number} number
 * @property {string} round
 * @property {string | null} match
 * @property {string | null} ends_at
 * @property {boolean} reseated
 * @property {number[]} seeds
 */
/**
 * @typedef {object} Seating
 * @property {string} name
 * @property {string} url
 * @property {string} progress
 * @property {boolean} may_score
 * @property {Entrant[]} entrants
 * @property {Table[]} tables
 * @property {string} after_table
 * @property {boolean} is_over
 */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const seatingPart = new LivePart(byId("seating-part"));

/** @param {Seating} seating */
export const ownEntrant = ({ entrants }) =>
  entrants.find(({ players }) => players.some((start) => me().startsWith(start)));

/** @param {{titled: boolean}} how away from the tournament's own page, it is named */
export function showSeat({ titled }) {
  /** @type {Seating | null} */
  const seating = given("seating");
  const own = seating && !seating.is_over && ownEntrant(seating);
  patch(byId("seat"), h("div", {}, own && seatView(seating, own, titled)));
  tick();
}

/** @param {Seating} seating @param {Entrant} own @param {boolean} titled */
function seatView(seating, own, titled) {
  const title = titled ? [h("a", { href: seating.url, dir: "auto" }, seating.name), " · "] : [];
  const table = seating.tables.find(({ seeds }) => seeds.includes(own.seed));
  if (!table || hasFinished(table)) {
    const note = table ? seating.after_table : own.note;
    const who = h("b", { dir: "auto" }, own.names.join(" + "));
    return h("section.seat", {}, h("small", {}, title, seating.progress), who, h("p", {}, note));
  }
  const clock = table.ends_at && [" · ", h("span.clock", { "data-ends": table.ends_at })];
  const action = seating.may_score ? gettext("Keep score") : gettext("See the score");
  return h(
    "section.seat",
    {},
    h("small", {}, title, table.round, clock),
    h("h2", {}, fill(gettext("Your table: %(number)s"), { number: table.number })),
    sidesView(seating, table),
    table.match
      ? h("a.button.primary", { key: table.match, href: `/matches/${table.match}` }, action)
      : h("p", {}, gettext("Waiting for the other tables to finish.")),
    table.reseated &&
      h("p.notice", { role: "alert" }, gettext("This table has been reseated, and has a new sheet.")),
  );
}

/** @param {Table} table */
function hasFinished({ match }) {
  /** @type {string[]} */
  const finished = given("finished") ?? [];
  return finished.some((start) => match?.startsWith(start));
}

/** Everyone at the table, as on a match's card. @param {Seating} seating @param {Table} table */
function sidesView({ entrants }, table) {
  const seated = table.seeds.flatMap((seed) => entrants.find((each) => each.seed === seed) ?? []);
  const names = seated.flatMap((entrant) => entrant.names);
  const colours = apart(seated.flatMap((entrant) => entrant.colours));
  const short = seated.flatMap((entrant) => entrant.short);
  const sides = seated.map((entrant) => {
    const places = entrant.names.map((name) => names.indexOf(name));
    const avatars = places.map((at) => avatar({ name: names[at], colour: colours[at] }));
    const labels = places.map((at) => h("bdi", { title: names[at] }, short[at]));
    return h("li", {}, h("span", {}, avatars), labels);
  });
  return h("ol.sides", {}, sides);
}
