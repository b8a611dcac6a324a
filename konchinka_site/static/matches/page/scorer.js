// The match on show and what a person can do to it. Views read from here, and call back here.
import { now } from "../../common/clock.js";
import { DOUBLE_TAP_MS } from "../../common/dom.js";
import { shortener } from "../../common/people.js";
import { fill } from "../../common/words.js";
import { room } from "../../evening/tonight.js";
import { isRecent, justChanged, revisionOf } from "../duplicates.js";
import { eveningOf, sameEvening } from "../evening.js";
import { newId } from "../ids.js";
import { isWholeDeal, linesOf, replayed } from "../lines.js";
import { here } from "../lists.js";
import * as outbox from "../outbox.js";
import { project } from "../projection.js";
import { reduce } from "../queue.js";
import { isMember, isOrganiser } from "../roles.js";
import { playing, refusal } from "../rules.js";
import { playAgain } from "../starting.js";
import * as storage from "../storage.js";
import { nudge } from "../sync.js";
import { sidesOf } from "../words.js";
import { ENDINGS, draftOf, entryOf } from "./draft.js";
import { go, leave, render } from "./moving.js";

/**
 * What a person must say yes to. With an `event`, its effect on the result is shown too.
 * @typedef {{text: string, yes: string, proceed: () => unknown, event?: QueueEvent, note?: string}} Question
 */

export class Scorer {
  /** @param {Stored} stored */
  constructor(stored) {
    const { match, hold } = project(stored);
    this.stored = stored;
    this.match = match;
    this.hold = hold;
    this.sides = sidesOnShow(match);
    this.drafts = storage.drafts(match.id);
    /** @type {Refusal | undefined} */
    this.refused = undefined;
    /** @type {Question | undefined} */
    this.question = undefined;
    /** News has just moved the buttons, and a finger on its way would land on something else. */
    this.isSettling = false;
    this.settlingTimer = 0;
  }

  /** Takes in whatever the server or another tab has changed. */
  refresh() {
    const [before, layout] = [this.match, this.layout];
    this.read();
    if (this.layout !== layout) this.settle();
    // A phone that was let in by the table's code has no other way to the rematch.
    const { role, next_match } = this.match;
    if (role === "table" && next_match && !before.next_match && !this.queue.length) this.playAgain();
  }

  read() {
    this.stored = outbox.stored(this.match.id) ?? this.stored;
    ({ match: this.match, hold: this.hold } = project(this.stored));
    this.sides = sidesOnShow(this.match);
  }

  /** All that decides which button is where. */
  get layout() {
    const { match, hold } = this;
    const line = hold?.tag === "duplicate" && hold.line.entry_id;
    const payments = match.handed_over?.map(({ id }) => id) ?? [];
    return [match.status, ...match.deals.map(revisionOf), ...payments, hold?.tag, hold?.item.id, line].join();
  }

  settle() {
    this.isSettling = true;
    clearTimeout(this.settlingTimer);
    this.settlingTimer = setTimeout(() => {
      this.isSettling = false;
      render();
    }, DOUBLE_TAP_MS);
  }

  get queue() {
    return this.stored.queue;
  }

  get isMember() {
    return isMember(this.match);
  }

  get mayEdit() {
    return this.match.may_score && this.match.status !== "void" && !this.hold;
  }

  get isTimeUp() {
    return now() >= Date.parse(this.match.ends_at ?? "");
  }

  /** The deal that was in hand when time ran out is on the sheet, and there is a leader. */
  get isDueToStop() {
    const last = this.match.deals.filter(({ counted, entry }) => counted && isWholeDeal(entry)).at(-1);
    // A correction's time says nothing of when its deal was played.
    if (!last || last.corrected || this.drafts.edit) return false;
    const isAfterTime = Date.parse(last.changed_at) >= Date.parse(this.match.ends_at ?? "");
    return isAfterTime && this.isTimeUp && !refusal({ stop: true }, this.score);
  }

  get mayStop() {
    return !this.match.tournament || isOrganiser(this.match) || this.isTimeUp;
  }

  /** The line that the pad is filling. */
  get number() {
    return this.drafts.edit?.number ?? this.match.deals.length + 1;
  }

  /** The score that line starts from. */
  get score() {
    const above = this.match.deals.slice(0, Math.max(0, this.number - 1));
    return replayed(this.match, [undefined, ...above]).score;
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
    const [paper] = linesOf(this.match);
    if (paper && !paper.struck) return 0;
    return this.match.deals.filter(({ counted }) => counted).at(-1)?.number;
  }

  /** A whole deal that was tapped in here, but recorded long ago on another phone. The next tap begins anew. */
  get isLeftOver() {
    const { draft, drafts, match, score } = this;
    const isWhole = ["points", "awards"].includes(draft.mode) && entryOf(draft, score);
    const filled = match.deals.find(({ number }) => number === draft.number);
    return Boolean(!drafts.edit && isWhole && filled && !isRecent(filled, now()));
  }

  /** @param {Partial<Draft>} choice */
  tap(choice) {
    const sofar = this.isLeftOver ? { mode: this.draft.mode } : this.draft;
    const draft = { number: this.number, ...sofar, ...choice };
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
    this.question = undefined;
    this.keep({ edit: { ...(line ? draftOf(line.entry) : { mode: "totals" }), ...about } });
  }

  /** @param {string} id of a refused item @param {Write} write */
  mend(id, { number, entry }) {
    this.keep({ edit: { ...draftOf(entry), number, mends: id } });
  }

  cancel() {
    this.keep(this.drafts.edit ? { edit: undefined } : { next: undefined });
  }

  record() {
    const { draft, number, score, drafts } = this;
    const entry = entryOf(draft, score);
    const refused = entry && (dateRefusal(entry, this.match) ?? refusal(entry, score));
    const wouldStop = entry?.totals && this.mayStop && !refusal({ ...entry, stopped: true }, score);
    if (refused?.code === "impossible_result" && wouldStop) return this.askIfStopped();
    if (!entry || refused) return this.refuse(refused);
    const { mends, replaces, revives } = draft;
    /** @type {Write} */
    const write = { kind: "write", number, entry_id: newId(), entry, replaces, revives };
    /** @type {QueueEvent} */
    const event =
      mends && mends === this.hold?.item.id
        ? { type: "answered", id: mends, answer: { is: "mended", entry } }
        : outbox.recording(write, drafts.edit ? undefined : draft.number);
    this.propose(event, () => this.cancel());
  }

  /** Totals that are short of the target usually mean that the table had to go. */
  askIfStopped() {
    const text = gettext("Nobody has reached %(target)s. Was it stopped? Then the leader wins.");
    const proceed = () => {
      this.tap({ stopped: true });
      this.record();
    };
    this.ask({
      text: fill(text, { target: this.match.rules.target }),
      yes: gettext("Yes, it was stopped"),
      proceed,
    });
  }

  /** @param {number} number */
  strike(number) {
    const entry_id = this.drafts.edit?.replaces;
    if (entry_id) this.propose(outbox.recording({ kind: "strike", number, entry_id }), () => this.cancel());
  }

  /** One tap, unless another phone has just done the same, or it does more than take a deal back. */
  undo() {
    const { match, lastLine: number } = this;
    const entry_id = linesOf(match)[number ?? -1]?.entry_id;
    if (number === undefined || !entry_id) return;
    const event = outbox.recording({ kind: "strike", number, entry_id });
    const question = { yes: gettext("Yes, undo it"), proceed: () => this.dispatch(event) };
    const undone = justChanged(this.stored, now()).find(({ struck }) => struck);
    const after = this.matchAfter(event);
    const hasNewWinner = after.winner !== null && after.winner !== match.winner;
    const isInTheAccounts = match.status === "finished" && (match.pooled || match.handed_over?.length);
    if (undone) {
      const text = gettext("Another phone has just undone deal %(undone)s. Undo deal %(number)s as well?");
      this.ask({ ...question, text: fill(text, { undone: undone.number, number }) });
    } else if (hasNewWinner || isInTheAccounts) this.ask({ ...question, text: effectInWords(after), event });
    else this.dispatch(event);
  }

  /** @param {QueueEvent} event */
  matchAfter(event) {
    return project(reduce(this.stored, event)).match;
  }

  /** What reopens the match or changes its winner is shown first. @param {QueueEvent} event @param {() => void} [done] */
  propose(event, done) {
    const proceed = () => this.dispatch(event) && done?.();
    const after = this.matchAfter(event);
    if (this.match.status !== "finished" || after.winner === this.match.winner) proceed();
    else this.ask({ text: effectInWords(after), yes: gettext("Yes, correct it"), event, proceed });
  }

  /** @param {Question} question */
  ask(question) {
    this.question = question;
    render();
  }

  /** @param {boolean} isYes */
  answer(isYes) {
    const { question } = this;
    this.question = undefined;
    if (isYes) question?.proceed();
    render();
  }

  /** Says whether the phone had room. @param {QueueEvent} event */
  dispatch(event) {
    const isStored = outbox.dispatch(this.match.id, event);
    this.read();
    // A decision may move the lines that follow, so a half-tapped deal no longer knows its own.
    if (event.type !== "recorded" && this.drafts.next)
      this.keep({ next: { ...this.drafts.next, number: undefined } });
    this.refuse(isStored ? undefined : { code: "no_room" });
    nudge();
    return isStored;
  }

  /** @param {import("../../evening/room.js").Person[]} [seats] if they were chosen by hand */
  playAgain(seats) {
    const id = (!seats && this.match.next_match) || playAgain(this.match, seats);
    if (!id) return this.refuse({ code: "no_room" });
    if (!outbox.stored(id)) return void leave(`/matches/${id}`);
    storage.keepDrafts(id, { usual: this.drafts.usual, ...storage.drafts(id) });
    go(here(id));
  }

  /** @param {Refusal | undefined} refused */
  refuse(refused) {
    this.refused = refused;
    render();
  }

  /** @param {Drafts} changes */
  keep(changes) {
    this.drafts = { ...this.drafts, ...changes };
    storage.keepDrafts(this.match.id, this.drafts);
    this.refuse(undefined);
  }
}

/** Under a sheet stand the evening's total and who comes in, so a short name must be none of theirs. @param {Match} match */
function sidesOnShow(match) {
  const played = sameEvening(outbox.allMatches(), match).flatMap(({ players }) => players);
  const visitors = match.status === "finished" ? [...room().visitors.values()] : [];
  return sidesOf(match, shortener([...match.players, ...played, ...visitors.map(({ person }) => person)]));
}

/** @param {Entry} entry @param {Match} match @returns {Refusal | undefined} */
function dateRefusal({ date }, match) {
  if (date === undefined) return undefined;
  if (!/^[12]\d{3}-/.test(date))
    return { code: "bad_date", detail: gettext("Give the whole date, with the year in four digits.") };
  if (date > eveningOf(now(), match))
    return { code: "future_date", detail: gettext("That evening is in the future.") };
}

/** @param {Match} after */
const effectInWords = ({ winner }) =>
  winner === null ? gettext("This reopens the match") : gettext("This changes the winner");
