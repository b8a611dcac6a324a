// The match on show and what a person can do to it. Views read from here, and call back here.
import { linesOf, outlook, rematch, replayed } from "../outlook.js";
import { retry } from "../refused.js";
import { playing, refusal } from "../rules.js";
import * as storage from "../storage.js";
import { nudge } from "../sync.js";
import { draftOf, entryOf } from "./draft.js";

const DOUBLE_TAP_MS = 450;

export class Scorer {
  /** @param {Match} match @param {() => void} redraw */
  constructor(match, redraw) {
    this.match = match;
    this.redraw = redraw;
    this.drafts = storage.drafts(match.id);
    /** @type {Refusal | undefined} */
    this.refused = undefined;
    this.menuOpen = false;
    /** The pad has just changed under the finger, and a second tap would land on something else. */
    this.settling = false;
  }

  refresh() {
    this.match = outlook(this.match.id) ?? this.match;
  }

  get undecided() {
    return storage.outbox(this.match.id).find((item) => item.refusal);
  }

  get isMember() {
    return ["organiser", "member"].includes(this.match.role);
  }

  get mayEdit() {
    return this.match.may_score && this.match.status !== "void" && !this.undecided;
  }

  /** The line that the pad is filling. */
  get number() {
    const next = this.match.deals.length + 1;
    return this.drafts.edit?.number ?? Math.min(this.drafts.next?.number ?? next, next);
  }

  /** The score that line starts from. */
  get score() {
    return replayed(this.match, [undefined, ...this.match.deals.slice(0, Math.max(0, this.number - 1))])
      .score;
  }

  /** @returns {Mode} */
  get usualMode() {
    return this.drafts.usual ?? (playing(this.score).length === 2 ? "points" : "awards");
  }

  /** @returns {Draft} */
  get draft() {
    const draft = this.drafts.edit ?? this.drafts.next ?? { mode: this.usualMode };
    return draft.mode === "points" && playing(this.score).length > 2 ? { ...draft, mode: "awards" } : draft;
  }

  /** The line that Undo strikes out. */
  get lastLine() {
    const lines = linesOf(this.match);
    if (lines[0] && !lines[0].struck) return 0;
    return this.match.deals.filter(({ counted }) => counted).at(-1)?.number;
  }

  /** @param {Partial<Draft>} changes */
  tap(changes) {
    const { mode, ...marks } = changes;
    const pinned = Object.keys(marks).length ? { number: this.number } : {};
    const draft = { ...this.draft, ...changes, ...pinned };
    const usual = mode && ["points", "awards", "counts"].includes(mode) ? mode : this.drafts.usual;
    this.keep(this.drafts.edit ? { edit: draft } : { next: draft, usual });
  }

  /** @param {number} number */
  correct(number) {
    const line = linesOf(this.match)[number];
    this.keep({
      edit: { ...(line ? draftOf(line.entry) : { mode: "totals" }), number, replaces: line?.entry_id },
    });
  }

  /** @param {Waiting & {kind: "write"}} item */
  mend({ key, number, entry }) {
    this.keep({ edit: { ...draftOf(entry), number, mends: key } });
  }

  cancel() {
    this.keep(this.drafts.edit ? { edit: undefined } : { next: undefined });
  }

  record() {
    const { draft, number, score } = this;
    const entry = entryOf(draft, score);
    this.refused = entry && refusal(entry, score);
    if (!entry || this.refused) return this.redraw();
    const mended = storage.outbox().find(({ key }) => key === draft.mends);
    /** @type {Action} */
    const action = { kind: "write", number, entry_id: storage.newId(), entry, replaces: draft.replaces };
    if (this.commit(() => (mended ? retry(mended, { entry }) : storage.enqueue(this.match.id, action))))
      this.cancel();
  }

  /** @param {number} number */
  strike(number) {
    const entry_id = this.drafts.edit?.replaces ?? linesOf(this.match)[number]?.entry_id;
    if (entry_id && this.send({ kind: "strike", number, entry_id })) this.keep({ edit: undefined });
  }

  /** One tap, unless money has already changed hands on the result. */
  undo() {
    const { dues, pooled } = this.match;
    const isPaid = pooled || dues?.some((due) => due.paid);
    const question = gettext("This match has been paid for. Undo its last deal, and change the debts?");
    if (this.lastLine !== undefined && (!isPaid || confirm(question))) this.strike(this.lastLine);
  }

  /** @param {Action} action */
  send(action) {
    return this.commit(() => storage.enqueue(this.match.id, action));
  }

  /** @param {() => void} decision about a refused entry; it may move the lines that follow */
  decide(decision) {
    if (this.commit(decision) && this.drafts.next)
      this.keep({ next: { ...this.drafts.next, number: undefined } });
  }

  playAgain() {
    const { id: follows, club, rules, stake, next_match } = this.match;
    if (next_match) return this.open(next_match);
    const next = rematch(this.match, storage.newId());
    const body = {
      id: next.id,
      players: next.players.map(({ id }) => id),
      first_dealer: next.first_dealer,
      rules,
      stake,
      follows,
    };
    storage.keepSheet(next);
    storage.keepDrafts(next.id, { usual: this.drafts.usual });
    if (!this.commit(() => storage.enqueue(next.id, { kind: "start", club, body }))) return;
    const kept = storage.sheet(follows);
    if (kept) storage.keepSheet({ ...kept.match, next_match: next.id });
    this.open(next.id);
  }

  /** @param {string} id */
  open(id) {
    // With no server there is no page to go to, so a match that we hold opens in place.
    if (storage.sheet(id)) history.pushState(null, "", `/sheet#${id}`);
    else location.assign(`/matches/${id}`);
    this.redraw();
  }

  /** @param {boolean} open */
  showMenu(open) {
    this.menuOpen = open;
    this.redraw();
  }

  /** @param {storage.Drafts} changes */
  keep(changes) {
    this.drafts = { ...this.drafts, ...changes };
    storage.keepDrafts(this.match.id, this.drafts);
    this.refused = undefined;
    this.redraw();
  }

  /** @param {() => void} store */
  commit(store) {
    try {
      store();
    } catch {
      this.refused = { code: "no_room" };
      this.redraw();
      return false;
    }
    this.settle();
    nudge();
    return true;
  }

  settle() {
    this.settling = true;
    setTimeout(() => {
      this.settling = false;
      this.redraw();
    }, DOUBLE_TAP_MS);
    this.redraw();
  }
}
