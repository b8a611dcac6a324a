// Who is here tonight: the server's last word, with this phone's matches and ticks on top. All pure.
// People are known by name, since a new one has no id until a server gives one.
import { nameKey } from "../common/words.js";

/** @typedef {Schemas["Turns"]} Turns */
/** @typedef {{id: string, name: string, colour: number}} Person */
/** @typedef {Turns["people"][number]["state"]} Stated */
/** What was said on this phone, and has yet to reach a server. @typedef {{person: Person, state: Stated, at: number}} Tick */
/** @typedef {{person: Person, state: Stated, statedAt: number, arrived: number, isPlaying: boolean}} Visitor */
/**
 * @typedef {object} Sitting
 * @property {string} id
 * @property {Person[]} people
 * @property {Match["status"]} status
 * @property {boolean} isEmpty a friendly match with no deal in it
 * @property {number} first_dealer
 * @property {number} started
 * @property {number} ended
 */

/** The prefix keeps a name such as "7" in its place among an object's keys. @param {{name: string}} person */
export const keyOf = ({ name }) => `@${nameKey(name)}`;

/** @param {Match} match */
const isEmpty = (match) => !match.tournament && match.sides.every(({ total }) => total === 0);

/** A friendly match that waits for its first deal. @param {Match} match */
export const isAboutToBegin = (match) => match.status === "playing" && isEmpty(match);

/**
 * @param {{turns: Turns | null, matches: Match[], ticks: Tick[]}} tonight
 * @returns {{visitors: Map<string, Visitor>, played: import("./rotation.js").Played[]}}
 */
export function roomOf({ turns, matches, ticks }) {
  const sittings = sittingsOf(turns, matches);
  /** @type {Map<string, Visitor>} */
  const visitors = new Map();
  for (const { state, stated_at, arrived_at, ...person } of turns?.people ?? []) {
    const times = { statedAt: Date.parse(stated_at), arrived: Date.parse(arrived_at) };
    visitors.set(keyOf(person), { person, state, ...times, isPlaying: false });
  }
  /** @type {Tick[]} */
  const seatings = sittings.flatMap(({ people, started }) =>
    people.map((person) => ({ person, state: /** @type {Stated} */ ("free"), at: started })),
  );
  for (const tick of [...ticks, ...seatings].sort((a, b) => a.at - b.at)) apply(visitors, tick);
  const counted = sittings.filter((each) => each.status !== "void" && !isAbandoned(each, sittings));
  // Whoever has left a match unfinished for a later one is where they sat down last.
  for (const { people, status } of counted) {
    for (const person of people) {
      const visitor = visitors.get(keyOf(person));
      if (visitor) visitor.isPlaying = status === "playing";
    }
  }
  const byName = [...visitors].sort(([a], [b]) => (a < b ? -1 : 1));
  return { visitors: new Map(byName), played: counted.map((each) => asPlayed(each, sittings)) };
}

/** @param {Map<string, Visitor>} visitors @param {Tick} tick */
function apply(visitors, { person, state, at }) {
  const known = visitors.get(keyOf(person));
  if (known && known.statedAt > at) return;
  const arrived = known && known.state !== "gone" ? known.arrived : at;
  const latest = { ...person, ...known?.person };
  visitors.set(keyOf(person), { person: latest, state, statedAt: at, arrived, isPlaying: false });
}

/** Each as whoever has heard more of it has it, the earliest first. @param {Turns | null} turns @param {Match[]} matches */
export function sittingsOf(turns, matches) {
  const people = new Map(turns?.people.map(({ id, name, colour }) => [id, { id, name, colour }]));
  /** @type {Map<string, Sitting>} */
  const sittings = new Map();
  for (const each of turns?.matches ?? []) {
    sittings.set(each.id, {
      ...each,
      people: each.players.flatMap((id) => people.get(id) ?? []),
      isEmpty: each.is_empty,
      started: Date.parse(each.started_at),
      ended: Date.parse(each.finished_at ?? each.started_at),
    });
  }
  for (const match of matches) {
    const heard = turns?.matches.find(({ id }) => id === match.id);
    if (heard && heard.version > match.version) continue;
    const lastLine = match.deals.filter(({ counted }) => counted).at(-1);
    sittings.set(match.id, {
      id: match.id,
      people: match.players.map((player) => people.get(player.id) ?? player),
      status: match.status,
      isEmpty: isEmpty(match),
      first_dealer: match.first_dealer,
      started: Date.parse(match.started_at),
      ended: Date.parse(match.finished_at ?? lastLine?.changed_at ?? match.started_at),
    });
  }
  return [...sittings.values()].sort((a, b) => a.started - b.started);
}

/** It has no deal, and one of its players has sat down since. @param {Sitting} sitting @param {Sitting[]} sittings */
export const isAbandoned = (sitting, sittings) =>
  sitting.status === "playing" && sitting.isEmpty && Boolean(nextFor(sitting, sittings));

/** The next match that any of its players sat down to. @param {Sitting} sitting @param {Sitting[]} sittings */
function nextFor({ people, started }, sittings) {
  const keys = people.map(keyOf);
  return sittings.find(
    (other) => other.started > started && other.people.some((each) => keys.includes(keyOf(each))),
  );
}

/** @param {Sitting} sitting @param {Sitting[]} sittings */
function asPlayed(sitting, sittings) {
  const { people, first_dealer, started, status } = sitting;
  // A line that was corrected afterwards has the time of its correction.
  const ended = Math.min(
    Math.max(sitting.ended, started + 1),
    nextFor(sitting, sittings)?.started ?? Infinity,
  );
  return { players: people.map(keyOf), first_dealer, started, ended: status === "finished" ? ended : null };
}
