// What this phone knows of tonight. With a server it is kept in step with the club's.
import { isPocket } from "../common/app.js";
import { now } from "../common/clock.js";
import { ask } from "../common/server.js";
import { Watcher } from "../common/watching.js";
import { datedAt, eveningOf } from "../matches/evening.js";
import { allMatches, allWaiting } from "../matches/outbox.js";
import { note, read, write } from "../matches/storage.js";
import { fetchHome } from "../matches/sync.js";
import { isAbandoned, isAboutToBegin, keyOf, roomOf, sittingsOf } from "./room.js";

/** @typedef {import("./room.js").Person} Person */
/** @typedef {import("./room.js").Tick & {club: string}} Tick */

const watcher = new Watcher();
let etag = "";

/** @param {string | number} moment @param {import("../matches/evening.js").Place} place */
export const isTonight = (moment, place) => eveningOf(moment, place) === eveningOf(now(), place);
const ownClub = () => note("club")?.id ?? "";
/** What was played before this phone had a club will be that club's. @param {{club: string}} thing */
const isOurs = ({ club }) => !club || !ownClub() || club === ownClub();

/** @returns {Tick[]} */
const ticks = () => (read("ticks") ?? []).filter((/** @type {Tick} */ { at }) => isTonight(at, note("club")));

/** @returns {import("./room.js").Turns | null} */
function turns() {
  const heard = read("turns");
  return heard?.club === ownClub() && now() < Date.parse(heard.ends_at) ? heard : null;
}

const tonightsMatches = () =>
  allMatches().filter((match) => isOurs(match) && isTonight(match.started_at, match));

/** @param {string | null} [without] the id of a match to leave out */
export function room(without) {
  const heard = turns();
  return roomOf({
    turns: heard && { ...heard, matches: heard.matches.filter(({ id }) => id !== without) },
    matches: tonightsMatches().filter(({ id }) => id !== without),
    ticks: ticks().filter(isOurs),
  });
}

/**
 * Those of the people who are in a match in play.
 * @template {{name: string}} Named @param {Named[]} people @param {string | null} [without] as for `room`
 */
export function playingAmong(people, without) {
  const { visitors } = room(without);
  return people.filter((person) => visitors.get(keyOf(person))?.isPlaying);
}

/** Everyone else who would be offered a seat. @param {Person[]} people */
export function freeBesides(people) {
  const keys = people.map(keyOf);
  return [...room().visitors.values()]
    .filter(({ state, isPlaying }) => state === "free" && !isPlaying)
    .map(({ person }) => person)
    .filter((person) => !keys.includes(keyOf(person)));
}

/** The ids of its club's finished matches of that evening. Only tonight's are known. @param {Match} match */
export function finishedInClub(match) {
  const isHeardOf = isOurs(match) && isTonight(datedAt(match), match);
  const heard = isHeardOf ? turns()?.matches : undefined;
  return heard?.filter(({ status }) => status === "finished").map(({ id }) => id);
}

/** Not one with no deal whose evening is over, or any of whose players has sat down since. @param {Match} match */
export function isInPlay(match) {
  if (match.status !== "playing") return false;
  const sittings = sittingsOf(turns(), [...tonightsMatches(), match]);
  const own = sittings.find(({ id }) => id === match.id);
  return !own?.isEmpty || (isTonight(match.started_at, match) && !isAbandoned(own, sittings));
}

/** Those of a match with no deal who have sat down to another since. @param {Match} match */
export function seatedElsewhere(match) {
  if (!isAboutToBegin(match) || !isOurs(match)) return [];
  const later = sittingsOf(turns(), tonightsMatches()).filter(
    ({ id, started, status }) =>
      id !== match.id && status !== "void" && started > Date.parse(match.started_at),
  );
  const keys = later.flatMap(({ people }) => people.map(keyOf));
  return match.players.filter((player) => keys.includes(keyOf(player)));
}

/** Those of a match with no deal whose last match with one is not over. @param {Match} match */
export function stillPlaying(match) {
  if (!isAboutToBegin(match) || !isOurs(match)) return [];
  const begun = sittingsOf(turns(), tonightsMatches()).filter(
    ({ id, isEmpty, status }) => id !== match.id && !isEmpty && status !== "void",
  );
  return match.players.filter((player) => {
    const own = begun.filter(({ people }) => people.map(keyOf).includes(keyOf(player)));
    return own.at(-1)?.status === "playing";
  });
}

/** @param {Person[]} people @param {import("./room.js").Stated} state */
export function tick(people, state) {
  if (!people.length) return;
  const added = people.map((person) => ({ person, state, at: now(), club: ownClub() }));
  write("ticks", [...ticks(), ...added]);
  watcher.nudge();
}

/** @typedef {{view: string, isChoosing: boolean}} Interest */

/** @type {Interest | null} */
let interest = null;

/**
 * The club is asked once for a view, in case the server is gone by the end of the match, and again
 * and again while the view is about who plays next. A tournament's sheet has no interest.
 * @param {Interest | null} wanted
 */
export function follow(wanted) {
  if (JSON.stringify(wanted) === JSON.stringify(interest)) return;
  interest = wanted;
  watcher.nudge();
}

/** @param {() => void} render */
export async function keepInStep(render) {
  /** @type {Interest | null} */
  let answered = null;
  while (!isPocket) {
    watcher.begin();
    if (ownClub() && !document.hidden) await sendTicks();
    const asked = interest;
    if (ownClub() && asked && (asked.isChoosing || asked !== answered)) {
      await watcher.look((how) => fetchTurns(asked.isChoosing ? how : { signal: how.signal }, render));
      answered = asked;
    }
    await watcher.pause();
  }
}

/** @param {Partial<import("../common/watching.js").How>} how @param {() => void} render */
async function fetchTurns(how, render) {
  const headers = { ...how.headers, "If-None-Match": turns() ? etag : "" };
  const answer = await ask("GET", `clubs/${ownClub()}/evening/turns`, undefined, { ...how, headers });
  if (!answer || answer.status >= 400) return "unheard";
  if (answer.ok) {
    etag = answer.etag ?? "";
    write("turns", answer.body);
    render();
  }
  return answer.wasHeld ? "held" : "answered";
}

/** After the matches, which may add the same people. A tick that the server refuses is dropped. */
async function sendTicks() {
  const isStarting = allWaiting().some(({ match }) => match.version === 0);
  for (const each of isStarting ? [] : ticks().filter(isOurs)) {
    const isLatest = room().visitors.get(keyOf(each.person))?.statedAt === each.at;
    if (isLatest && !(await send(each))) return;
    if (isLatest && (await fetchTurns({}, () => {})) === "unheard") return;
    const others = ticks().filter(({ at, person }) => at !== each.at || keyOf(person) !== keyOf(each.person));
    write("ticks", others);
  }
}

/** Says whether the server answered. @param {Tick} tick */
async function send({ person, state }) {
  const club = `clubs/${ownClub()}`;
  if (!idOf(person)) {
    const isAdded = await ask("POST", `${club}/players`, { name: person.name });
    if (!isAdded || !(await fetchHome())) return false;
  }
  return Boolean(await ask("PUT", `${club}/evening/players/${idOf(person) ?? person.id}`, { state }));
}

/** The club's own id for them. @param {Person} person */
function idOf(person) {
  const known = [...(turns()?.people ?? []), ...(note("club")?.players ?? [])];
  return known.find((each) => each.id === person.id || keyOf(each) === keyOf(person))?.id;
}
