// Play again, when the table may change: the suggestion, and the terms and id that follow from seats.
import { apart } from "../common/people.js";
import { derivedId, nextId } from "../matches/ids.js";
import { linesOf, replayed } from "../matches/lines.js";
import { keyOf } from "./room.js";
import { firstDealer, playAgain, queue } from "./rotation.js";

/** @typedef {import("./room.js").Person} Person */
/** @typedef {ReturnType<typeof import("./room.js").roomOf>} Room */

export const [FEWEST, MOST] = [2, 4];

/** When each free player arrived. A table from another evening is here too. @param {Match} match @param {Room} room */
function freeIn(match, { visitors }) {
  const free = [...visitors].filter(([, { state, isPlaying }]) => state === "free" && !isPlaying);
  const unseen = match.players.map(keyOf).filter((key) => !visitors.has(key));
  return Object.fromEntries([
    ...free.map(([key, { arrived }]) => [key, arrived]),
    ...unseen.map((key) => [key, 0]),
  ]);
}

/** The match's players as the club now names them. @param {Match} match @param {Room} room @returns {Match} */
function renamed(match, { visitors }) {
  const names = new Map([...visitors.values()].map(({ person }) => [person.id, person.name]));
  return {
    ...match,
    players: match.players.map((each) => ({ ...each, name: names.get(each.id) ?? each.name })),
  };
}

/** @param {string} key @param {Match} match @param {Room} room @returns {Person[]} */
function personAt(key, match, room) {
  const person = match.players.find((each) => keyOf(each) === key) ?? room.visitors.get(key)?.person;
  return person ? [person] : [];
}

/** @param {Match} finished @param {Room} room @returns {Person[]} */
export function suggestedSeats(finished, room) {
  const match = renamed(finished, room);
  if (match.status !== "finished") return match.players;
  const ranks = match.sides.map(({ total, left }) => (left ? -1 : total));
  const places = match.players.map(
    (_, seat) => ranks.filter((rank) => rank > ranks[seat % ranks.length]).length,
  );
  const seats = playAgain(room.played, freeIn(match, room), { table: match.players.map(keyOf), places });
  return seats.length < FEWEST ? match.players : seats.flatMap((key) => personAt(key, match, room));
}

/** The free players who were not at this table, from whoever has waited longest. @param {Match} finished @param {Room} room */
export function waitingFor(finished, room) {
  const match = renamed(finished, room);
  const others = queue(room.played, freeIn(match, room)).filter(
    (key) => !match.players.map(keyOf).includes(key),
  );
  return others.flatMap((key) => personAt(key, match, room));
}

/**
 * The same seats go on dealing round the table. Every phone comes to the same id for the same seats.
 * @param {Match} match @param {Person[]} seats @param {Room} room @returns {{id: string, terms: Terms}}
 */
export function rematch(match, seats, room) {
  const keys = seats.map(keyOf);
  if (keys.join() === renamed(match, room).players.map(keyOf).join())
    return { id: nextId(match.id), terms: { ...match, first_dealer: replayed(match, linesOf(match)).turn } };
  const colours = apart(seats.map(({ colour }) => colour));
  const terms = {
    ...match,
    players: seats.map(({ id, name }, seat) => ({ id, name, colour: colours[seat] })),
    rules: { ...match.rules, partners: match.rules.partners && seats.length === MOST },
    first_dealer: firstDealer(room.played, keys),
  };
  return { id: derivedId(match.id, keys.join("\n")), terms };
}
