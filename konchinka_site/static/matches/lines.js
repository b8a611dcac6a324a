// A sheet's lines, what an action does to them, and the match that they come to. All pure.
import { onEvening } from "./evening.js";
import { payouts, replay } from "./rules.js";

/** @param {Match} match @returns {Lines} */
export function linesOf({ result, deals }) {
  if (!result) return [undefined, ...deals];
  const { totals, stopped, left, date, entry_id, struck, corrected } = result;
  return [{ entry_id, struck, corrected, entry: { totals, stopped, left, date } }, ...deals];
}

/** @param {Action} action @returns {action is Write} */
export const isNewLine = (action) => action.kind === "write" && action.number > 0 && !action.replaces;

/** Whether cards were played to the end, which in a claim, stop or concession they were not. @param {Entry} entry */
export const isWholeDeal = ({ awards, counts, points }) => Boolean(awards ?? counts ?? points);

/** @param {Action} action */
export const isNewDeal = (action) => isNewLine(action) && isWholeDeal(action.entry);

/** Whether doing it again would change nothing. @param {Write | Strike} action @param {Lines} lines */
export function isDone({ kind, entry_id }, lines) {
  return lines.some((line) => line?.entry_id === entry_id && (kind === "write" || line.struck));
}

/** Whether the line is as the action's writer saw it. @param {Write | Strike} action @param {Lines} lines */
export function fits(action, lines) {
  const line = lines[action.number];
  if (action.kind === "strike") return line?.entry_id === action.entry_id;
  if (!line) return !action.replaces && action.number <= lines.length;
  return line.entry_id === action.replaces && (!line.struck || Boolean(action.revives));
}

/** An action that the server would refuse is passed over. @param {Lines} lines @param {Action} action @returns {Lines} */
export function apply(lines, action) {
  if (!("number" in action) || isDone(action, lines) || !fits(action, lines)) return lines;
  const { number, entry_id, played_at: changed_at } = action;
  const line = lines[number];
  const after = isNewLine(action) ? lines.map(playedPast) : [...lines];
  after[number] =
    action.kind === "strike"
      ? line && { ...line, struck: true, counted: undefined, changed_at }
      : { entry_id, entry: action.entry, struck: false, corrected: Boolean(line), changed_at };
  return after;
}

/** A claim or stop after which play goes on stays lapsed. @param {Line | undefined} line */
const playedPast = (line) => (line?.entry.claim || line?.entry.stop ? { ...line, lapsed: true } : line);

/** @param {Match} match @param {Action[]} actions */
export function withActions(match, actions) {
  const last = actions.filter(({ kind }) => kind === "void" || kind === "restore").at(-1);
  const isVoid = last ? last.kind === "void" : match.status === "void";
  return derive(match, actions.reduce(apply, linesOf(match)), { isVoid });
}

/** @param {Match} match @param {Lines} lines */
export function replayed({ rules, players, first_dealer }, [paper, ...deals]) {
  const totals = paper?.struck ? undefined : paper?.entry;
  return replay(rules, players.length, /** @type {Line[]} */ (deals), { paper: totals, first_dealer });
}

/** @param {Match} match @param {Lines} lines @returns {Match} */
export function derive(match, lines, { isVoid = false } = {}) {
  const { score, deals, turn, leader, par, ...outcome } = replayed(match, lines);
  const { winner, ending } = isVoid ? { winner: null, ending: null } : outcome;
  /** @type {Match["status"]} */
  let status = winner === null ? "playing" : "finished";
  if (isVoid) status = "void";
  const [paper] = lines;
  return {
    ...match,
    started_at: onEvening(match.started_at, match, paper?.entry.date),
    finished_at: match.finished_at && onEvening(match.finished_at, match, paper?.entry.date),
    status,
    sides: score.totals.map((total, side) => ({
      players: match.players.filter((_, seat) => seat % score.totals.length === side).map(({ id }) => id),
      total,
      left: score.left.includes(side),
    })),
    dealer: status === "playing" ? match.players[turn].id : null,
    leader: status === "playing" ? match.players[leader].id : null,
    winner,
    ending,
    par,
    deals,
    result: paper ? { totals: [], stopped: false, left: [], ...paper, ...paper.entry } : null,
    payouts: match.payouts && (winner === null ? [] : payouts(match, score.totals, winner, par)),
  };
}

/** A match that no server has heard of. @param {Terms & Pick<Match, "id" | "started_at">} terms */
export function blankMatch(terms) {
  const { id, started_at, club, role, players, rules, stake, currency, utc_offset, first_dealer } = terms;
  /** @type {Partial<Match>} */
  const blank = {
    ...{ id, started_at, club, role, players, rules, stake, currency, utc_offset, first_dealer },
    version: 0,
    may_score: true,
    payouts: [],
    dues: null,
    handed_over: [],
    pooled: false,
    tournament: null,
    next_match: null,
    finished_at: null,
    ends_at: null,
    table_key: null,
  };
  return derive(/** @type {Match} */ (blank), [undefined]);
}

/** What would start it on a server. @param {Match} match @param {string} [follows] @returns {Action} */
export function startOf({ id, club, players, rules, stake, currency, first_dealer, started_at }, follows) {
  const body = { id, rules, stake, first_dealer, started_at, seats: players, follows };
  return { kind: "start", club, currency: currency.code, body };
}

/** What would write its lines as they stand. @param {Match} match @returns {(Write | Strike)[]} */
export function asActions(match) {
  const [paper, ...deals] = linesOf(match);
  return [...deals, paper].flatMap((line) => {
    if (!line) return [];
    const { number = 0, entry_id, entry, changed_at } = line;
    /** @type {Write} */
    const write = { kind: "write", number, entry_id, entry, played_at: changed_at || undefined };
    // Written afresh, a lapsed claim or stop could end the match.
    return line.struck || line.lapsed ? [write, { kind: "strike", number, entry_id }] : [write];
  });
}
