"""Writing on a sheet. Every write can be sent again safely, and none erases anything."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.entries import read_entry
from engine.sheet import Sheet
from scoring import problems, reads
from scoring.access import Access
from scoring.models import PAPER, Entry, Match
from scoring.problems import conflict
from scoring.record import Record
from scoring.refusals import worded
from scoring.services import ledger
from scoring.services.locks import locked

MOST_ENTRIES = 2000

sheet_changed = Signal()
"""The only signal. It is sent inside the write's transaction, which a receiver can refuse."""


def write(
    access: Access,
    match: Match,
    number: int,
    entry_id: UUID,
    body: dict[str, Any],
    replaces: UUID | None = None,
    void: Collection[UUID] = (),
) -> tuple[Record, bool]:
    """Fills or corrects a line, and says whether the line is new."""
    entry = Entry(
        action=Entry.Action.WRITE, number=number, entry_id=entry_id, body=body, replaces=replaces
    )
    with opened(match) as record:
        if _is_retry(record, entry):
            return record, False
        # A new line on a match that is over is best told just that.
        if replaces or not (access.is_member or record.is_void):
            _require_scorer(access, record.match)
        if replaces:
            _require_holds(record, number, replaces)
        else:
            _require_open(record, number)
        with worded(record.side_names):
            _check(record, number, body)
        return append(access, record, entry, void), not replaces


def strike(
    access: Access, match: Match, number: int, entry_id: UUID, void: Collection[UUID] = ()
) -> Record:
    with opened(match) as record:
        if number not in record.lines:
            raise problems.not_found()
        _require_holds(record, number, entry_id)
        if record.lines[number].struck:
            return record
        _require_scorer(access, record.match)
        return append(access, record, Entry(action=Entry.Action.STRIKE, number=number), void)


def set_void(access: Access, match: Match, void: bool) -> Record:
    with opened(match) as record:
        if record.is_void == void:
            return record
        if match.event:
            detail = _("A tournament match is voided only by a replay or a forfeit, and for good.")
            raise conflict("tournament_match", detail)
        action = Entry.Action.VOID if void else Entry.Action.RESTORE
        return append(access, record, Entry(action=action))


@contextmanager
def opened(match: Match) -> Iterator[Record]:
    with locked(match.club) as club:
        fresh = reads.match(match.pk) or match
        fresh.club = club
        yield Record.of(fresh)


def append(access: Access, record: Record, entry: Entry, void: Collection[UUID] = ()) -> Record:
    """`void` names the later tournament matches that the caller agrees to lose."""
    if len(record.entries) >= MOST_ENTRIES and entry.action != Entry.Action.VOID:
        detail = _("This sheet is full: it takes %(most)s entries. Start a new match.")
        raise conflict("sheet_full", detail % {"most": MOST_ENTRIES})
    entry.match, entry.position = record.match, len(record.entries) + 1
    entry.role, entry.key = access.role, access.key
    entry.save()
    record = record.plus(entry)
    record.match.version += 1
    finished_before = record.match.finished_at
    derive(record)
    sheet_changed.send(
        Record, record=record, access=access, void=void, finished_before=finished_before
    )
    return record


def derive(record: Record) -> None:
    """Stores what the entries come to. Running it again changes nothing."""
    match, sheet = record.match, record.sheet
    had_ended, match.totals = match.finished_at, list(sheet.totals)
    match.winner = None if record.is_void else sheet.winner
    # A match keeps its date through corrections, and through being voided and restored.
    match.finished_at = (match.finished_at or timezone.now()) if sheet.outcome else None
    if record.is_void:
        match.status = Match.Status.VOID
    else:
        match.status = Match.Status.FINISHED if sheet.outcome else Match.Status.PLAYING
    match.save(update_fields=["version", "totals", "winner", "finished_at", "status"])
    if had_ended or sheet.outcome:
        ledger.post_match(record)


def _is_retry(record: Record, new: Entry) -> bool:
    seen = next((entry for entry in record.entries if entry.entry_id == new.entry_id), None)
    if seen and (seen.number, seen.body, seen.replaces) != (new.number, new.body, new.replaces):
        raise conflict(
            "entry_id_reused", _("This entry was already sent, and said something else.")
        )
    return seen is not None


def _require_scorer(access: Access, match: Match) -> None:
    if not access.may_score(match):
        raise problems.forbidden(_("This link can no longer change the match. Ask the organiser."))


def _require_holds(record: Record, number: int, entry_id: UUID) -> None:
    written = record.lines.get(number)
    if not written or written.entry.entry_id != entry_id:
        raise conflict("deal_conflict", _("Someone has changed this line in the meantime."))


def _require_open(record: Record, number: int) -> None:
    if number in record.lines:
        raise conflict("deal_conflict", _("Someone has already filled this line."))
    if record.match.status != Match.Status.PLAYING:
        raise match_over()
    if number > (expected := len(record.deals) + 1):
        detail = _("The next line on the sheet is %(expected)s, not %(number)s.")
        raise conflict("deal_out_of_order", detail % {"expected": expected, "number": number})


def _check(record: Record, number: int, body: dict[str, Any]) -> None:
    if number == PAPER:
        if record.has_deals:
            detail = _("Totals from paper go only on a sheet that has no deals.")
            raise conflict("match_has_deals", detail)
        Sheet.from_paper(body["totals"], len(record.sides), record.match.house_rules)
    elif record.paper:
        raise match_over()
    else:
        read_entry(body).check(record.sheet_of(record.deals[: number - 1]).score)


def match_over() -> problems.Problem:
    return conflict("match_over", _("This match is already over."))
