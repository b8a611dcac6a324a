// Who comes in for a rematch, and who rests. All pure. `engine/rotation.py` has the same rules.

/** @typedef {{players: string[], first_dealer: number, started: number, ended: number | null}} Played */

/**
 * The free players, from whoever should play first. Their order settles what nothing else does.
 * @param {Played[]} matches @param {Record<string, number>} free when each arrived
 */
export function queue(matches, free) {
  const turns = Object.entries(free).map(([player, arrived]) => ({
    player,
    since: Math.max(arrived, ...matchesOf(player, matches).map(({ ended }) => ended ?? arrived)),
    run: inARow(player, matches),
  }));
  return turns.sort((a, b) => a.since - b.since || a.run - b.run).map(({ player }) => player);
}

/**
 * Whoever is no longer free gives up their seat, which stays empty if nobody is waiting.
 * If they all are, and somebody is waiting, one of them rests.
 * @param {Played[]} matches @param {Record<string, number>} free
 * @param {{table: string[], places: number[]}} last
 */
export function playAgain(matches, free, { table, places }) {
  const inLine = queue(matches, free);
  const waiting = inLine.filter((player) => !table.includes(player));
  let leaving = table.filter((player) => !inLine.includes(player));
  if (waiting.length && !leaving.length) {
    const seats = table.map((player, seat) => ({ player, seat, run: inARow(player, matches) }));
    seats.sort((a, b) => b.run - a.run || places[b.seat] - places[a.seat] || b.seat - a.seat);
    leaving = [seats[0].player];
  }
  return table.flatMap((player) => (leaving.includes(player) ? waiting.splice(0, 1) : [player]));
}

/** The seat of whoever has had the first deal least. @param {Played[]} matches @param {string[]} table */
export function firstDealer(matches, table) {
  const dealers = matches.map(({ players, first_dealer }) => players[first_dealer]);
  const times = table.map((player) => dealers.filter((dealer) => dealer === player).length);
  return times.indexOf(Math.min(...times));
}

/** A run of matches ends once a table has sat down without the player. @param {string} player @param {Played[]} matches */
function inARow(player, matches) {
  let [run, nextStart] = [0, Infinity];
  for (const { started, ended } of matchesOf(player, matches).reverse()) {
    if (ended === null) break;
    if (matches.some((other) => ended <= other.started && other.started < nextStart)) break;
    run += 1;
    nextStart = started;
  }
  return run;
}

/** The earliest first. @param {string} player @param {Played[]} matches */
const matchesOf = (player, matches) =>
  matches.filter(({ players }) => players.includes(player)).sort((a, b) => a.started - b.started);
