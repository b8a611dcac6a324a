// Two tables can seat the same person, since neither waits for a server. Each is told until its first deal.
import { h } from "../../common/dom.js";
import { fill, isolated } from "../../common/words.js";
import { changeSeats, mayChangeSeats } from "../../evening/changing.js";
import { isAboutToBegin } from "../../evening/room.js";
import { seatedElsewhere, stillPlaying } from "../../evening/tonight.js";
import { allMatches, stored } from "../outbox.js";
import { linkTo } from "./notices.js";
import { Scorer } from "./scorer.js";

/** @param {Scorer} scorer */
export function takenNotice(scorer) {
  const { match, isMember } = scorer;
  if (!isMember && match.next_match && isAboutToBegin(match)) return replacedNotice(scorer);
  const since = seatedElsewhere(match);
  const names = (since.length ? since : playingAlready(match)).map(({ name }) => isolated(name));
  if (!names.length) return null;
  const sentence = since.length
    ? gettext("Since this match was started, these have sat down at another table: %(names)s.")
    : gettext("Already in a match that is not over: %(names)s.");
  return h(
    "p.notice.taken",
    { role: "alert" },
    fill(sentence, { names: names.join(", ") }),
    isMember && wayToChange(match),
  );
}

/** For a phone that has only this table's code, and so cannot see the room. @param {Scorer} scorer */
function replacedNotice(scorer) {
  return h(
    "p.notice.taken",
    { role: "alert" },
    gettext("This table has changed its players, and has a new sheet."),
    h("button", { onclick: () => scorer.playAgain() }, gettext("Next match")),
  );
}

/** @param {string} id */
const matchBefore = (id) =>
  allMatches().find(({ next_match, status }) => next_match === id && status !== "playing");

/** Play again may have seated them with no signal, and so with no question. @param {Match} match */
function playingAlready(match) {
  return matchBefore(match.id) ? stillPlaying(match) : [];
}

/** A rematch is seated again from the match before it, which keeps its terms. @param {Match} match */
function wayToChange({ id }) {
  const before = matchBefore(id);
  const kept = before && stored(before.id);
  const scorer = kept && new Scorer(kept);
  if (!scorer || !mayChangeSeats(scorer)) return linkTo("", gettext("Start another match"), "button");
  return h("button", { onclick: () => changeSeats(scorer) }, gettext("Change the players"));
}
