// Under a finished sheet: who comes in and who rests, and the dialog that changes it.
import { h, patch } from "../common/dom.js";
import { leastUsed, shortener } from "../common/people.js";
import { LONGEST_NAME, fill, nameKey, tidy } from "../common/words.js";
import { newId } from "../matches/ids.js";
import { stored } from "../matches/outbox.js";
import { project } from "../matches/projection.js";
import { note } from "../matches/storage.js";
import { openDialog, unlessPlaying } from "./dialogs.js";
import { FEWEST, MOST, suggestedSeats, waitingFor } from "./rematch.js";
import { keyOf } from "./room.js";
import { room, tick } from "./tonight.js";

/** @typedef {import("./room.js").Person} Person */
/** @typedef {import("../matches/page/scorer.js").Scorer} Scorer */

/** @param {Person[]} people @param {Person} person */
const includes = (people, person) =>
  people.some((each) => each.id === person.id || keyOf(each) === keyOf(person));

/** Shortens names among the table and everyone who has been here tonight. @param {Person[]} table */
function namer(table) {
  const short = shortener([...table, ...[...room().visitors.values()].map(({ person }) => person)]);
  return (/** @type {Person} */ person) => h("bdi", {}, short(person));
}

/** Until the rematch has a deal, the table may think again. @param {Scorer} scorer */
export function mayChangeSeats({ match, isMember }) {
  if (!isMember || match.tournament || match.status !== "finished") return false;
  const next = match.next_match && stored(match.next_match);
  return !match.next_match || Boolean(next && project(next).match.sides.every(({ total }) => total === 0));
}

/** With the suggested seats. If too few are free, they are the old ones, and it asks. @param {Scorer} scorer */
export function acceptSeats(scorer) {
  const { match } = scorer;
  const seats = match.next_match ? [] : suggestedSeats(match, room());
  unlessPlaying(seats, () => scorer.playAgain());
}

/** Nothing, if the same people would play again. @param {Scorer} scorer */
export function changeOfSeatsView(scorer) {
  const { match } = scorer;
  if (!mayChangeSeats(scorer) || match.next_match) return null;
  const seats = suggestedSeats(match, room());
  const coming = seats.filter((person) => !includes(match.players, person));
  const going = match.players.filter((person) => !includes(seats, person));
  if (!going.length) return null;
  const nameView = namer(match.players);
  const named = (/** @type {string} */ label, /** @type {Person[]} */ people) =>
    people.length > 0 &&
    h(
      "span",
      {},
      `${label} `,
      h(
        "b",
        {},
        people.flatMap((person, at) => [at > 0 && ", ", nameView(person)]),
      ),
    );
  const leaver = room().visitors.get(keyOf(going[0]));
  const isRest = going.length === 1 && leaver?.state !== "gone" && !leaver?.isPlaying;
  const comes = coming.length > 1 ? gettext("Coming in:") : gettext("Comes in:");
  const goes = isRest ? gettext("Rests:") : gettext("Not playing:");
  return h(
    "p.change-of-seats",
    { role: "status" },
    h("span", {}, named(comes, coming), " ", named(goes, going)),
    h("button.quiet", { onclick: () => changeSeats(scorer) }, gettext("Change seats")),
  );
}

/** @param {Scorer} scorer */
export function changeSeats(scorer) {
  const { match } = scorer;
  const current = () => room(scorer.match.next_match);
  let seats = suggestedSeats(match, current());
  const dialog = openDialog(gettext("Who plays?"));

  /** At a full table a newcomer takes the seat of the last one who came in. @param {Person} person */
  function toggle(person) {
    if (includes(seats, person)) seats = seats.filter((each) => !includes([person], each));
    else if (seats.length < MOST) seats = [...seats, person];
    else {
      const out = seats.filter((each) => !includes(match.players, each)).at(-1) ?? seats.at(-1);
      seats = seats.map((each) => (each === out ? person : each));
    }
    show();
  }

  /** @param {Person} person */
  function sendHome(person) {
    tick([person], "gone");
    if (includes(seats, person)) seats = suggestedSeats(match, current());
    show();
  }

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function add(event) {
    event.preventDefault();
    const name = tidy(event.target.newcomer.value);
    if (!nameKey(name)) return;
    const known = [
      ...[...current().visitors.values()].map(({ person }) => person),
      ...(note("club")?.players ?? []),
    ];
    const newcomer = { id: newId(), name, colour: leastUsed(known.map(({ colour }) => colour)) };
    const person = known.find((each) => keyOf(each) === keyOf(newcomer)) ?? newcomer;
    tick([{ id: person.id, name: person.name, colour: person.colour }], "free");
    if (seats.length < MOST && !includes(seats, person)) seats = [...seats, person];
    else if (seats.every((each) => includes(match.players, each))) seats = suggestedSeats(match, current());
    show();
  }

  /** @param {Person[]} chosen */
  function start(chosen) {
    dialog.close();
    unlessPlaying(chosen, () => scorer.playAgain(chosen), { without: scorer.match.next_match });
  }

  /** @param {Person[]} offered */
  function seatsView(offered) {
    const nameView = namer(offered);
    const chips = offered.map((person) => {
      const props = {
        key: keyOf(person),
        "aria-pressed": includes(seats, person),
        onclick: () => toggle(person),
      };
      return h("button", props, nameView(person));
    });
    return h("div.chips", {}, chips);
  }

  /** @param {Person[]} offered */
  function goneView(offered) {
    const [{ visitors }, nameView] = [current(), namer(offered)];
    const chips = offered.map(
      (person) =>
        visitors.get(keyOf(person))?.state !== "gone" &&
        h("button", { key: keyOf(person), onclick: () => sendHome(person) }, nameView(person)),
    );
    const hint = h("p", {}, h("small", {}, gettext("Tap a name, and they are not suggested again tonight.")));
    return h("details", {}, h("summary", {}, gettext("Has someone gone?")), hint, h("div.chips", {}, chips));
  }

  function show() {
    const everyone = [...match.players, ...waitingFor(match, current()), ...seats];
    const offered = everyone.filter((person, at) => !includes(everyone.slice(0, at), person));
    const others = (note("club")?.players ?? []).filter((each) => !each.archived && !includes(offered, each));
    const field = {
      name: "newcomer",
      maxlength: LONGEST_NAME,
      list: "others",
      autocomplete: "off",
      autocapitalize: "words",
    };
    const count = fill(gettext("Start with %(count)s at the table"), { count: seats.length });
    const content = [
      seatsView(offered),
      h(
        "form.inline",
        { onsubmit: add },
        h("input", {
          ...field,
          "aria-label": gettext("Who else is here?"),
          placeholder: gettext("Who else is here?"),
        }),
        h(
          "datalist",
          { id: "others" },
          others.map(({ name }) => h("option", { value: name })),
        ),
        h("button", {}, gettext("Add")),
      ),
      goneView(offered),
      h("button.primary.block", { disabled: seats.length < FEWEST, onclick: () => start(seats) }, count),
      h("button.block", { onclick: () => start(match.players) }, gettext("Play with the same people")),
    ];
    patch(dialog.body, h("div", {}, content));
  }

  show();
}
