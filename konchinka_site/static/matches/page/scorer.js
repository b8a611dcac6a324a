// The match on show and what a person can do to it. Views read from here, and call back here.
import { DOUBLE_TAP_MS } from "../../common/dom.js";
import { now } from "../../common/server.js";
import { fill } from "../../common/words.js";
import { isHeld, linesOf, outlook, replayed } from "../outlook.js";
import { retry } from "../refused.js";
import { isLongFilled, justChanged, makeWay, markOf, rivalsOf } from "../rivals.js";
import { playing, refusal } from "../rules.js";
import { playAgain } from "../starting.js";
import * as storage from "../storage.js";
import { here } from "../stored.js";
import { nudge } from "../sync.js";
import { ENDINGS, draftOf, entryOf } from "./draft.js";
import { isPaid } from "./dues.js";
import { go, leave, redraw } from "./moving.js";

const MARKS_KEPT = 40;

/** @typedef {{question: string, yes: string, action: Action}} Doubt */

export class Scorer {
  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    this.drafts = storage.drafts(match.id);
    /** @type {Refusal | undefined} */
    this.refused = undefined;
    /** What waits for a second tap. @type {Doubt | undefined} */
    this.doubt = undefined;
    this.menuOpen = false;
    /** The dock has just changed under the finger, and a second tap would land on something else. */
    this.settling = 0;
  }

  refresh() {
    makeWay();
    const [before, after] = [this.match, outlook(this.match.id) ?? this.match];
    this.match = after;
    if (`${before.deals.map(markOf)}` !== `${after.deals.map(markOf)}` && !this.settling) this.settle();
    // A phone that was let in by the table's code has no other way to the rematch.
    if (after.role === "table" && after.next_match && !before.next_match && !storage.outbox(after.id).length)
      this.playAgain();
  }

  get undecided() {
    return storage.outbox(this.match.id).find(isHeld);
  }

  get isMember() {
    return ["organiser", "member"].includes(this.match.role);
  }

  get mayEdit() {
    return this.match.may_score && this.match.status !== "void" && !this.undecided;
  }

  get isTimeUp() {
    return now() >= Date.parse(this.match.ends_at ?? "");
  }

  get mayStop() {
    return !this.match.tournament || this.match.role === "organiser" || this.isTimeUp;
  }

  /** The line that the pad is filling. */
  get number() {
    return this.drafts.edit?.number ?? this.match.deals.length + 1;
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

  /** A whole deal that was marked here, but recorded on another phone. The next tap begins anew. */
  get isLeftOver() {
    const { draft, drafts, match, score } = this;
    const isMarked = ["points", "awards"].includes(draft.mode) && entryOf(draft, score);
    return Boolean(!drafts.edit && isMarked && isLongFilled(match, draft.number));
  }

  /** @param {Partial<Draft>} marks */
  tap(marks) {
    const draft = {
      number: this.number,
      ...(this.isLeftOver ? { mode: this.draft.mode } : this.draft),
      ...marks,
    };
    this.settling = 0; // a mark is made elsewhere on the pad, so this was no second tap
    this.keep(this.drafts.edit ? { edit: draft } : { next: draft });
  }

  /** Whoever was chosen to finish or concede is not chosen for anything else. @param {Mode} mode */
  switchTo(mode) {
    const draft = { ...this.draft, mode, side: null };
    const usual = ENDINGS.includes(mode) ? this.drafts.usual : mode;
    this.keep(this.drafts.edit ? { edit: draft } : { next: draft, usual });
  }

  /** @param {number} number */
  correct(number) {
    const line = linesOf(this.match)[number];
    const about = { number, replaces: line?.entry_id, revives: line?.struck };
    this.doubt = undefined;
    this.keep({ edit: { ...(line ? draftOf(line.entry) : { mode: "totals" }), ...about } });
  }

  /** @param {Waiting & {kind: "write"}} item */
  mend({ key, number, entry }) {
    this.keep({ edit: { ...draftOf(entry), number, mends: key } });
  }

  cancel() {
    this.keep(this.drafts.edit ? { edit: undefined } : { next: undefined });
  }

  record() {
    const { draft, number, score, match, drafts } = this;
    const entry = entryOf(draft, score);
    this.refused = entry && refusal(entry, score);
    if (!entry || this.refused) return redraw();
    const mended = storage.outbox().find(({ key }) => key === draft.mends);
    const { replaces, revives } = draft;
    /** @type {Action & {kind: "write"}} */
    const action = { kind: "write", number, entry_id: storage.newId(), entry, replaces };
    const rivals = drafts.edit ? undefined : rivalsOf(action, match, drafts.known ?? [], draft.number);
    if (
      mended ? this.commit(() => retry(mended, { entry })) : this.send({ ...action, ...{ rivals, revives } })
    )
      this.cancel();
  }

  /** @param {number} number */
  strike(number) {
    const entry_id = this.drafts.edit?.replaces ?? linesOf(this.match)[number]?.entry_id;
    if (entry_id && this.send({ kind: "strike", number, entry_id })) this.keep({ edit: undefined });
  }

  /** One tap, unless another phone has just done the same, or money has changed hands. */
  undo() {
    const { match, lastLine: number } = this;
    const entry_id = linesOf(match)[number ?? -1]?.entry_id;
    if (number === undefined || !entry_id) return;
    const undone = justChanged(match, this.drafts.known ?? []).find(({ struck }) => struck);
    const question = undone
      ? fill(gettext("Another phone has just undone deal %(undone)s. Undo deal %(number)s as well?"), {
          undone: undone.number,
          number,
        })
      : isPaid(match) && gettext("This match has been paid for. Undo its last deal, and change the debts?");
    this.sendUnless(question, gettext("Yes, undo it"), { kind: "strike", number, entry_id });
  }

  /** @param {string | false | undefined} question @param {string} yes @param {Action} action */
  sendUnless(question, yes, action) {
    if (!question) return void this.send(action);
    this.doubt = { question, yes, action };
    this.settle();
    redraw();
  }

  /** @param {boolean} isSure */
  resolve(isSure) {
    const action = this.doubt?.action;
    this.doubt = undefined;
    this.commit(() => isSure && action && this.send(action));
  }

  /** @param {Action} action */
  send(action) {
    if (!("number" in action)) return this.commit(() => storage.enqueue(this.match.id, action));
    this.know(markOf({ entry_id: action.entry_id, struck: action.kind === "strike" }));
    return this.commit(() =>
      storage.enqueue(this.match.id, { ...action, played_at: new Date(now()).toISOString() }),
    );
  }

  /** @param {string} mark of a line that is no news to this phone */
  know(mark) {
    this.drafts.known = [...(this.drafts.known ?? []), mark].slice(-MARKS_KEPT);
    storage.keepDrafts(this.match.id, this.drafts);
  }

  /** @param {() => void} decision about a waiting entry; it may move the lines that follow */
  decide(decision) {
    if (this.commit(decision) && this.drafts.next)
      this.keep({ next: { ...this.drafts.next, number: undefined } });
  }

  playAgain() {
    let id = this.match.next_match;
    if (!id && !this.commit(() => (id = playAgain(this.match)))) return;
    if (!id || !storage.sheet(id)) return void leave(`/matches/${id}`);
    storage.keepDrafts(id, { usual: this.drafts.usual, ...storage.drafts(id) });
    go(here(id));
  }

  /** @param {boolean} open */
  showMenu(open) {
    this.menuOpen = open;
    redraw();
  }

  /** @param {Drafts} changes */
  keep(changes) {
    this.drafts = { ...this.drafts, ...changes };
    storage.keepDrafts(this.match.id, this.drafts);
    this.refused = undefined;
    redraw();
  }

  /** @param {() => void} store */
  commit(store) {
    try {
      store();
    } catch {
      this.refused = { code: "no_room" };
      redraw();
      return false;
    }
    this.settle();
    redraw();
    nudge();
    return true;
  }

  settle() {
    const timer = (this.settling = setTimeout(() => {
      if (this.settling === timer) this.settling = 0;
      redraw();
    }, DOUBLE_TAP_MS));
  }
}
