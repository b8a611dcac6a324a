"""Writing on a sheet. Every write can be sent again safely, and none erases anything."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from engine.entries import read_entry
from engine.sheet import Sheet
from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.locks import locked
from scoring.common.problems import conflict
from scoring.common.versions import changed
from scoring.ledger import postings
from scoring.matches import hosts
from scoring.matches.refusals import worded
from scoring.models import PAPER, EntryRow, Match, reads
from scoring.models.record import Record

MOST_ENTRIES = 2000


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
    entry = EntryRow(
        action=EntryRow.Action.WRITE, number=number, entry_id=entry_id, body=body, replaces=replaces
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
            entry.points = _judge(record, number, body)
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
        return append(access, record, EntryRow(action=EntryRow.Action.STRIKE, number=number), void)


def set_void(access: Access, match: Match, void: bool) -> Record:
    with opened(match) as record:
        if record.is_void == void:
            return record
        if match.host:
            detail = _("A tournament match is voided only by a replay or a forfeit, and for good.")
            raise conflict("tournament_match", detail)
        action = EntryRow.Action.VOID if void else EntryRow.Action.RESTORE
        return append(access, record, EntryRow(action=action))


@contextmanager
def opened(match: Match) -> Iterator[Record]:
    with locked(match.club) as club:
        fresh = reads.match(match.pk) or match
        fresh.club = club
        yield Record.of(fresh)


def append(access: Access, record: Record, entry: EntryRow, void: Collection[UUID] = ()) -> Record:
    """`void` names the later tournament matches that the caller agrees to lose."""
    if len(record.entries) >= MOST_ENTRIES and entry.action != EntryRow.Action.VOID:
        detail = _("This sheet is full: it takes %(most)s entries. Start a new match.")
        raise conflict("sheet_full", detail % {"most": MOST_ENTRIES})
    record = store(access, record, entry)
    hosts.host.sheet_changed(access, record, void)
    return record


def store(access: Access, record: Record, entry: EntryRow) -> Record:
    """Without telling the host: for what the host itself writes."""
    match = entry.match = record.match
    entry.position, entry.role, entry.key = len(record.entries) + 1, access.role, access.key
    entry.made_at = timezone.now()
    entry.save()
    record = record.plus(entry)
    dates = {"finished_at": match.finished_at or entry.made_at} if record.sheet.outcome else {}
    decided_at = (match.decided_at or entry.made_at) if record.sheet.outcome else None
    changed(match, **derived(record), **dates, decided_at=decided_at)
    if match.finished_at:
        postings.post_match(record)
    return record


def derived(record: Record) -> dict[str, Any]:
    """What the entries come to, as a match's row has it."""
    sheet, status = record.sheet, Match.Status.PLAYING
    if record.is_void or sheet.outcome:
        status = Match.Status.VOID if record.is_void else Match.Status.FINISHED
    winner = None if record.is_void else sheet.winner
    return {"status": status, "totals": list(sheet.totals), "winner": winner}


def _is_retry(record: Record, new: EntryRow) -> bool:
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
    if not written or written.entry_id != entry_id:
        raise conflict("deal_conflict", _("Someone has changed this line in the meantime."))


def _require_open(record: Record, number: int) -> None:
    if number in record.lines:
        raise conflict("deal_conflict", _("Someone has already filled this line."))
    if record.match.status != Match.Status.PLAYING:
        raise match_over()
    if number > (expected := len(record.deals) + 1):
        detail = _("The next line on the sheet is %(expected)s, not %(number)s.")
        raise conflict("deal_out_of_order", detail % {"expected": expected, "number": number})


def _judge(record: Record, number: int, body: dict[str, Any]) -> list[int] | None:
    """A deal's points, which it then keeps for good."""
    if number == PAPER:
        if record.has_deals:
            detail = _("Totals from paper go only on a sheet that has no deals.")
            raise conflict("match_has_deals", detail)
        Sheet.from_paper(body["totals"], len(record.sides), record.match.house_rules)
        return None
    if record.paper:
        raise match_over()
    entry, score = read_entry(body), record.sheet_of(record.deals[: number - 1]).score
    entry.check(score)
    return list(entry.points(score))


def match_over() -> problems.Problem:
    return conflict("match_over", _("This match is already over."))
