"""Writing on a sheet. Every write can be sent again safely, and none erases anything."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.translation import gettext as _

from engine.entries import read_entry
from engine.sheet import Sheet
from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.evenings import believed
from scoring.common.locks import locked
from scoring.common.problems import conflict
from scoring.common.versions import changed
from scoring.ledger import postings
from scoring.matches import hosts
from scoring.matches.hosts import UNASKED, Consent
from scoring.matches.refusals import worded
from scoring.models import PAPER, EntryRow, Match, reads
from scoring.models.record import Record

MOST_ENTRIES = 2000


def line(number: int, body: dict[str, Any], entry_id: UUID | None = None, **rest: Any) -> EntryRow:
    """An entry for `write`. The `rest` are what it `replaces`, and when it was `played_at`."""
    entry_id = entry_id or uuid4()
    return EntryRow(
        action=EntryRow.Action.WRITE, number=number, body=body, entry_id=entry_id, **rest
    )


def write(
    access: Access, match: Match, entry: EntryRow, consent: Consent = UNASKED, revives: bool = True
) -> tuple[Record, bool]:
    """Fills or corrects a line, and says whether the line is new."""
    number = entry.number or PAPER
    with opened(match) as record:
        if _is_retry(record, entry):
            return record, False
        # A new line on a match that is over is best told just that.
        if entry.replaces or not (access.is_member or record.is_void):
            _require_scorer(access, record.match)
        if entry.replaces:
            _require_holds(record, number, entry.replaces, revives)
        else:
            _require_open(record, number)
        if entry.body.get("stop") or entry.body.get("stopped"):
            _require_time_up(access, record.match)
        with worded(record.side_names):
            entry.points = _judge(record, number, entry.body)
        return append(access, record, entry, consent), not entry.replaces


def strike(
    access: Access,
    match: Match,
    number: int,
    entry_id: UUID,
    consent: Consent = UNASKED,
    played_at: datetime | None = None,
) -> Record:
    with opened(match) as record:
        if number not in record.lines:
            raise problems.not_found()
        _require_holds(record, number, entry_id)
        if record.lines[number].struck:
            return record
        _require_scorer(access, record.match)
        entry = EntryRow(action=EntryRow.Action.STRIKE, number=number, played_at=played_at)
        return append(access, record, entry, consent)


def set_void(access: Access, match: Match, void: bool) -> Record:
    with opened(match) as record:
        if record.is_void == void:
            return record
        if match.host:
            detail = _("A tournament match is voided only by a replay or a forfeit, and for good.")
            raise conflict("tournament_match", detail)
        if len(set(record.players)) < len(record.players):
            detail = _("Two of its players have since been merged, so it cannot be restored.")
            raise conflict("players_merged", detail)
        action = EntryRow.Action.VOID if void else EntryRow.Action.RESTORE
        return append(access, record, EntryRow(action=action))


@contextmanager
def opened(match: Match) -> Iterator[Record]:
    with locked(match.club) as club:
        fresh = reads.match(match.pk) or match
        fresh.club = club
        yield Record.of(fresh)


def append(access: Access, record: Record, entry: EntryRow, consent: Consent = UNASKED) -> Record:
    if len(record.entries) >= MOST_ENTRIES and entry.action != EntryRow.Action.VOID:
        detail = _("This sheet is full: it takes %(most)s entries. Start a new match.")
        raise conflict("sheet_full", detail % {"most": MOST_ENTRIES})
    return hosts.host.sheet_changed(access, store(access, record, entry), consent)


def store(access: Access, record: Record, entry: EntryRow) -> Record:
    """Without telling the host: for what the host itself writes."""
    match = entry.match = record.match
    entry.position, entry.role, entry.key = len(record.entries) + 1, access.role, access.key
    before = max((each.at for each in record.entries if each.body), default=None)
    entry.made_at, entry.played_at = timezone.now(), believed(entry.played_at, before)
    entry.save()
    record = record.plus(entry)
    dates = (
        {"finished_at": match.finished_at or record.played_until} if record.sheet.outcome else {}
    )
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


def _require_time_up(access: Access, match: Match) -> None:
    is_time = match.ends_at and match.ends_at <= timezone.now()
    if match.host and not (is_time or access.is_organiser):
        detail = _("Until its time is up, only the organiser can stop a tournament's table.")
        raise conflict("stop_not_allowed", detail)


def _require_holds(record: Record, number: int, entry_id: UUID, even_struck: bool = True) -> None:
    written = record.lines.get(number)
    if not written or written.entry_id != entry_id or (written.struck and not even_struck):
        raise conflict("deal_conflict", _("Someone has changed this line in the meantime."))


def _require_open(record: Record, number: int) -> None:
    if number in record.lines:
        raise conflict("deal_conflict", _("Someone has already filled this line."))
    if record.match.status != Match.Status.PLAYING:
        raise match_over(record.is_void)
    if number > (expected := len(record.deals) + 1):
        detail = _("The next line on the sheet is %(expected)s, not %(number)s.")
        raise conflict("deal_out_of_order", detail % {"expected": expected, "number": number})


def _judge(record: Record, number: int, body: dict[str, Any]) -> list[int] | None:
    """A deal's points, which it then keeps for good."""
    if number == PAPER:
        if record.has_deals:
            detail = _("Totals from paper go only on a sheet that has no deals.")
            raise conflict("match_has_deals", detail)
        check_paper(record, body)
        return None
    if record.paper:
        raise match_over()
    entry, score = read_entry(body), record.sheet_of(record.deals[: number - 1]).score
    entry.check(score)
    return list(entry.points(score))


def check_paper(record: Record, body: dict[str, Any]) -> None:
    sides, rules = len(record.sides), record.match.house_rules
    Sheet.from_paper(body["totals"], sides, rules, "stopped" in body, body.get("left", ()))


def paper(
    totals: Sequence[int], stopped: bool = False, left: Collection[int] = ()
) -> dict[str, Any]:
    """Totals from paper as they are stored, with only what is so."""
    said = {"stopped": stopped, "left": sorted(set(left))}
    return {"totals": list(totals), **{name: value for name, value in said.items() if value}}


def match_over(is_void: bool = False) -> problems.Problem:
    if is_void:
        return conflict(
            "match_over", _("This match has been voided, so nothing more counts in it.")
        )
    return conflict("match_over", _("This match is already over."))
