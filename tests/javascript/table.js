// A server for one match, which `test_agreement.py` holds to the real one, and phones that hold only the reducer.
import { newId } from "../../konchinka_site/static/matches/ids.js";
import { apply, blankMatch, derive, linesOf, startOf } from "../../konchinka_site/static/matches/lines.js";
import { nextToSend, project } from "../../konchinka_site/static/matches/projection.js";
import { reduce } from "../../konchinka_site/static/matches/queue.js";
import { USUAL_RULES } from "../../konchinka_site/static/matches/rules.js";

export function newMatch({ names = ["Anna", "Boris"], ids = names, ...rules } = {}) {
  return blankMatch({
    id: newId(),
    started_at: "2026-03-06T18:00:00Z",
    club: "club",
    role: "member",
    players: names.map((name, seat) => ({ id: ids[seat], name })),
    rules: { ...USUAL_RULES, ...rules },
    stake: { kind: "per_point", amount: "10.00" },
    currency: { code: "RUB", sign: "₽", decimals: 2 },
    first_dealer: 0,
  });
}

export class Server {
  constructor(terms) {
    this.match = { ...newMatch(terms), version: 1 };
    this.now = Date.parse(this.match.started_at);
    /** The line and the `replaces` that each entry came with. */
    this.sent = new Map();
  }

  /** Gives the status, and a refusal's code. */
  handle(action) {
    const lines = linesOf(this.match);
    const { kind, number, entry_id, entry, replaces, revives } = action;
    if (kind === "start") return [200];
    if (kind === "void" || kind === "restore") return this.save(lines, kind === "void");
    const line = lines[number];
    const after = apply(lines, { ...action, played_at: new Date(this.now).toISOString() });
    if (kind === "strike") {
      if (line?.entry_id !== entry_id) return [409, "deal_conflict"];
      if (line.struck) return [200];
      return this.save(after);
    }
    const request = JSON.stringify([number, replaces, entry]);
    if (this.sent.has(entry_id))
      return this.sent.get(entry_id) === request ? [200] : [409, "entry_id_reused"];
    if (line?.entry_id !== replaces || (line?.struck && !revives)) return [409, "deal_conflict"];
    if (!replaces && this.match.status !== "playing") return [409, "match_over"];
    if (number > lines.length) return [409, "deal_out_of_order"];
    this.sent.set(entry_id, request);
    return this.save(after);
  }

  save(lines, isVoid = this.match.status === "void") {
    this.match = { ...derive(this.match, lines, { isVoid }), version: this.match.version + 1 };
    return [200];
  }

  /** As a phone that is not under test would, five minutes ago. */
  play(...entries) {
    for (const each of entries) {
      const entry = Array.isArray(each) ? { points: each } : each;
      this.handle({ kind: "write", number: this.match.deals.length + 1, entry_id: newId(), entry });
    }
    this.now += 300_000;
    return this;
  }

  correct(number, points) {
    const replaces = this.match.deals[number - 1].entry_id;
    this.handle({ kind: "write", number, entry_id: newId(), entry: { points }, replaces });
  }

  strike(number) {
    this.handle({ kind: "strike", number, entry_id: this.match.deals[number - 1].entry_id });
  }

  /** Gives the way to go back to it. */
  backUp() {
    const [match, sent] = [this.match, new Map(this.sent)];
    return () => Object.assign(this, { match, sent });
  }

  get points() {
    return this.match.deals.filter(({ counted }) => counted).map(({ points }) => points);
  }
}

function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

export class Phone {
  constructor(server, match = server.match) {
    this.server = server;
    this.stored = { match, queue: [], known: [], seen: 0 };
  }

  /** It has begun the match by itself. */
  static alone(server) {
    const phone = new Phone(server, { ...server.match, version: 0 });
    phone.act(startOf(server.match));
    return phone;
  }

  /** Through JSON, as storage does, and frozen, so that a reducer which mutates throws. */
  dispatch(event) {
    this.stored = frozen(JSON.parse(JSON.stringify(reduce(this.stored, event))));
  }

  get match() {
    return project(this.stored).match;
  }

  get hold() {
    return project(this.stored).hold;
  }

  get totals() {
    return this.match.sides.map(({ total }) => total);
  }

  get ids() {
    return this.stored.queue.map(({ id }) => id);
  }

  act(action, begun) {
    const { now } = this.server;
    const played_at = new Date(now).toISOString();
    this.dispatch({ type: "recorded", id: newId(), action: { ...action, played_at }, now, begun });
    return action.entry_id;
  }

  record(entry, begun) {
    const number = this.match.deals.length + 1;
    const body = Array.isArray(entry) ? { points: entry } : entry;
    return this.act({ kind: "write", number, entry_id: newId(), entry: body }, begun);
  }

  correct(number, points) {
    const { entry_id: replaces, struck: revives } = this.match.deals[number - 1];
    return this.act({ kind: "write", number, entry_id: newId(), entry: { points }, replaces, revives });
  }

  strike(number) {
    this.act({ kind: "strike", number, entry_id: this.match.deals[number - 1].entry_id });
  }

  answer(is, more) {
    const { item, line = linesOf(this.match)[item.action.number] } = this.hold;
    this.dispatch({ type: "answered", id: item.id, line: line?.entry_id, answer: { is, ...more } });
  }

  /** The request reaches the server. Gives the answer's event, which may come late or never. */
  send() {
    const item = nextToSend(this.stored);
    if (!item) return undefined;
    const [status, code] = this.server.handle(item.action);
    const { match } = this.server;
    if (!code) return { type: "accepted", item, match };
    return { type: "refused", item, status, problem: { code, detail: code, match } };
  }

  poll() {
    return { type: "heard", match: this.server.match, etag: "etag", askedAt: this.stored.match.version };
  }

  /** The next request is refused for a reason of the server's own. */
  isRefused(status, problem) {
    this.dispatch({ type: "refused", item: nextToSend(this.stored), status, problem });
  }

  /** With a good connection, until nothing is left or a person is needed. */
  sync() {
    for (let turn = 0; turn < 200; turn++) {
      const event = this.send();
      this.dispatch(event ?? this.poll());
      if (!event && !nextToSend(this.stored)) return this;
    }
    throw new Error("It sends for ever.");
  }
}
