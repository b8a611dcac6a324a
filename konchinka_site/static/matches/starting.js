// A match begins on the phone, whether or not a server is there to hear of it.
import { now } from "../common/clock.js";
import { rematch, suggestedSeats } from "../evening/rematch.js";
import { room } from "../evening/tonight.js";
import { blankMatch } from "./lines.js";
import * as outbox from "./outbox.js";
import { foundingKey } from "./storage.js";

/** Says whether the phone had room. @param {Terms} terms @param {string} id @param {string} [follows] */
export function start(terms, id, follows) {
  // Before any other tab hears of the match, or each would make a key, and a club, of its own.
  if (!terms.club) foundingKey(terms.currency.code);
  return outbox.add(blankMatch({ ...terms, id, started_at: new Date(now()).toISOString() }), follows);
}

/**
 * Gives the rematch's id, if there was room.
 * @param {Match} match @param {import("../evening/room.js").Person[]} [seats] by default, as suggested
 */
export function playAgain(match, seats) {
  const tonight = room(match.next_match);
  const { id, terms } = rematch(match, seats ?? suggestedSeats(match, tonight), tonight);
  if (!outbox.stored(id) && !start(terms, id, match.id)) return undefined;
  outbox.dispatch(match.id, { type: "rematched", next: id });
  return id;
}
