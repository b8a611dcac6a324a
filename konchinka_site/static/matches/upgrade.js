// Moves what 0.1.0 and 0.2.0 stored into today's form, when a page loads. Nothing else knows theirs:
// the server's last word under `sheet.ID`, and each waiting action under `outbox.COUNTER.ID`.
import { isPocket } from "../common/app.js";
import { apart, leastUsed } from "../common/people.js";
import { nameKey } from "../common/words.js";
import { blankMatch, isNewLine, linesOf, replayed } from "./lines.js";
import { rebase } from "./queue.js";
import { USUAL_RULES } from "./rules.js";
import * as storage from "./storage.js";

/** The old keys go only once the new one is written. @param {{stored: (id: string) => Stored | null, save: (value: Stored) => boolean}} outbox */
export function upgrade({ stored, save }) {
  colours.clear();
  upgradeClub();
  const waiting = storage
    .namesAfter("outbox.")
    .map((rest) => ({ ...storage.read(`outbox.${rest}`), name: `outbox.${rest}` }))
    .filter(({ match }) => match);
  for (const id of new Set([...storage.namesAfter("sheet."), ...waiting.map(({ match }) => match)])) {
    const own = waiting.filter(({ match }) => match === id);
    try {
      // A tab of an earlier release may have written since the last upgrade.
      const base = stored(id) ?? upgradedSheet(id, own);
      const added = own.filter(({ key }) => !base.queue.some((item) => item.id === key));
      if (!save(rebase({ ...base, queue: [...base.queue, ...upgradedItems(added)] }))) continue;
    } catch {
      continue; // A damaged match is left as it is, and must not keep the others from opening.
    }
    for (const name of [`sheet.${id}`, ...own.map(({ name }) => name)]) storage.remove(name);
  }
}

/** The ETag is left behind, so that the server is asked for what is new. @param {string} id @param {any[]} waiting @returns {Stored} */
function upgradedSheet(id, waiting) {
  const { match, seen = 0, history } = storage.read(`sheet.${id}`) ?? {};
  const { known = [] } = storage.read(`draft.${id}`) ?? {};
  if (!match && !waiting.length) throw new Error("Nothing of it can be read.");
  return {
    match: match ? upgradedMatch(match) : standIn(id, waiting),
    queue: [],
    known,
    seen,
    history: isPocket ? (history ?? []) : undefined,
  };
}

/** Its result stays as it was. `dues` meant something else, and wait for the server. @param {any} old @returns {Match} */
function upgradedMatch(old) {
  const deals = old.deals.map((/** @type {any} */ deal, /** @type {number} */ index) => ({
    changed_at: "",
    lapsed: Boolean(deal.entry.claim || deal.entry.stop) && !deal.counted && index < old.deals.length - 1,
    ...deal,
  }));
  const result = old.result && { stopped: false, left: [], ...old.result };
  const match = {
    finished_at: null,
    ends_at: null,
    table_key: null,
    utc_offset: null,
    ...old,
    players: coloured(old.players),
    deals,
    result,
  };
  const { ending, par } = replayed(match, linesOf(match));
  const outcome = { ending: match.status === "void" ? null : ending, par };
  return { ...outcome, ...match, dues: null, handed_over: [], pooled: false };
}

/** The colours given so far, by name, so that a player has one in every match. @type {Map<string, number>} */
const colours = new Map();

/** Until the server says, if there is one. @param {{name: string, colour?: number}} player */
function colourOf({ name, colour }) {
  const given = colour ?? colours.get(nameKey(name)) ?? leastUsed([...colours.values()]);
  colours.set(nameKey(name), given);
  return given;
}

/** @param {{id: string, name: string}[]} players of one match */
function coloured(players) {
  const own = apart(players.map(colourOf));
  return players.map((player, seat) => ({ ...player, colour: own[seat] }));
}

function upgradeClub() {
  const club = storage.read("club");
  if (!club?.players || club.present) return;
  const players = club.players.map((/** @type {any} */ player) => ({ ...player, colour: colourOf(player) }));
  storage.keepNote("club", { ...club, players, me: null, present: [] });
}

/** A full phone queued actions without keeping their sheet. The server's will replace this. @param {string} id @param {any[]} waiting */
function standIn(id, waiting) {
  const { club = "", currency = "RUB", body = {} } = waiting.find(({ kind }) => kind === "start") ?? {};
  const unnamed = (body.players ?? ["1", "2"]).map((/** @type {string} */ id) => ({ id, name: "…" }));
  return blankMatch({
    id,
    club,
    role: "member",
    started_at: body.started_at ?? new Date().toISOString(),
    players: coloured(body.seats ?? unnamed),
    rules: { ...USUAL_RULES, ...body.rules },
    stake: null,
    currency: { code: currency, sign: "", decimals: 0 },
    utc_offset: null,
    first_dealer: body.first_dealer ?? 0,
  });
}

/** A refused one is sent again, and the server says anew what is wrong. @param {any[]} waiting @returns {Item[]} */
function upgradedItems(waiting) {
  /** Lines from here on had not been seen when the first of these deals was recorded. */
  let firstUnseen = Infinity;
  return waiting.map((old) => {
    const { key, refusal, rivals = [], was } = old;
    const action = upgradedAction(old);
    /** @type {Item} */
    const item = { id: key, action, state: { tag: "ready", confirmed: old.void && { void: `${old.void}` } } };
    if (refusal?.code === "restored") item.state = { tag: "lost" };
    if (!was && !isNewLine(action)) return item;
    firstUnseen = Math.min(firstUnseen, was ?? old.number);
    const seen = Array.from({ length: firstUnseen - 1 }, (_, index) => index + 1);
    const unsettled = was ? [old.number] : rivals;
    return { ...item, differsFrom: seen.filter((number) => !unsettled.includes(number)) };
  });
}

/** @param {any} old @returns {Action} */
function upgradedAction(old) {
  const { kind, number, entry_id, entry, replaces, played_at, club, currency, body } = old;
  if (kind === "start") return { kind, club, currency, body };
  if (kind === "strike") return { kind, number, entry_id, played_at };
  if (kind !== "write") return { kind };
  const revives = replaces && (old.revives ?? true); // as the server then assumed
  return { kind, number, entry_id, entry, replaces, revives, played_at };
}
