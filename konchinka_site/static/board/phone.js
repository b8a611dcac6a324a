// A tournament on a player's phone. All are sent the same, and each shows what concerns its owner.
import { given, h, patch } from "../common/dom.js";
import { keepLive, live } from "../common/live.js";
import { me } from "../common/me.js";
import { personView } from "../common/people.js";
import { fill } from "../common/words.js";
import { ownEntrant, seatingPart, showSeat } from "./seat.js";

/** @typedef {{seed: number, names: string[], colours: number[]}} Named */
/** @typedef {[number, number | null, number | null, number, boolean]} Line */

function render() {
  /** @type {import("./seat.js").Seating} */
  const seating = given("seating");
  const own = ownEntrant(seating);
  const stranger = me() ? "unlisted" : "unnamed";
  /** @type {Line[]} */
  const standings = given("standings");
  const rows = standings.map(rowOf);
  const ownRow = rows.find(({ seed }) => seed === own?.seed);
  document.getElementById("out-by-seed")?.toggleAttribute("hidden", !ownRow?.isOutBySeed);
  for (const part of live.querySelectorAll("[data-for]"))
    part.toggleAttribute("hidden", !part.matches(`[data-for~=${own ? "entrant" : stranger}]`));
  showSeat({ titled: false });
  if (own) document.getElementById("leave")?.setAttribute("data-confirm", leavingQuestion(own));
  const top = document.getElementById("top");
  if (top) patch(top, h("table", {}, h("tbody", {}, topRows(rows, own))));
}

/** By name, since a wrong tap may have made this someone else's phone. @param {Named} entrant */
function leavingQuestion({ names }) {
  const question = gettext("Take off the list: %(names)s? Whoever signs up again goes to its end.");
  return fill(question, { names: names.join(" + ") });
}

/** @param {Line} line */
function rowOf([seed, place, points, group, isOutBySeed]) {
  return { seed, place, points, group, isOutBySeed };
}

/**
 * The best few and one's own row, within one's own group while groups are ranked apart.
 * @param {ReturnType<typeof rowOf>[]} rows
 * @param {Named | undefined} entrant
 */
function topRows(rows, entrant) {
  const own = rows.find(({ seed }) => seed === entrant?.seed);
  /** @type {Named[]} */
  const leaders = given("leaders");
  /** @type {number} */
  const mostLeaders = given("most-leaders");
  return rows
    .filter(({ group }) => !own || group === own.group)
    .filter((row, at) => at < mostLeaders || row === own)
    .map((row) =>
      h(
        row === own ? "tr.mine" : "tr",
        {},
        h("td", {}, row.place),
        h(
          "th",
          { scope: "row" },
          peopleView(row === own ? entrant : leaders.find(({ seed }) => seed === row.seed)),
        ),
        row.place === null
          ? h("td", {}, h("small", {}, gettext("still in")))
          : h("td", {}, h("b", {}, row.points?.toString().replace("-", "−"))),
      ),
    );
}

/** @param {Named | undefined} entrant */
function peopleView(entrant) {
  return entrant?.names.map((name, at) => personView({ name, colour: entrant.colours[at] }));
}

keepLive(render);
seatingPart.watch(render);
