"""Writing on a sheet. Every write can be sent again safely, and none erases anything."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common.evenings import believed, evening_of
from scoring.common.locks import locked
from scoring.common.problems import conflict
from scoring.common.versions import changed
from scoring.ledger import postings
from scoring.matches import dating, hosts, logged
from scoring.matches.pending import PendingSheet
from scoring.models import EntryRow, Match
from scoring.models.record import Record
from scoring.results import sums

MOST_ENTRIES = 2000


def line(number: int, body: dict[str, Any], entry_id: UUID | None = None, **rest: Any) -> EntryRow:
    """An entry for `write`. The `rest` are what it `replaces`, and when it was `played_at`."""
    entry_id = entry_id or uuid4()
    return EntryRow(
        action=EntryRow.Action.WRITE, number=number, body=body, entry_id=entry_id, **rest
    )


def write(
    access: Access, match: Match, entry: EntryRow, *, revives: bool = False
) -> tuple[Record, bool]:
    """Fills or corrects a line, and says whether the line is new."""
    with locked_sheet(match) as record:
        pending = PendingSheet(access, record)
        pending.write(entry, revives=revives)
        return append(access, record, *pending.added), bool(pending.added) and not entry.replaces


def strike(
    access: Access,
    match: Match,
    number: int,
    entry_id: UUID,
    played_at: datetime | None = None,
) -> Record:
    with locked_sheet(match) as record:
        pending = PendingSheet(access, record)
        pending.strike(number, entry_id, played_at=played_at)
        return append(access, record, *pending.added)


def set_void(access: Access, match: Match, void: bool) -> Record:
    with locked_sheet(match) as record:
        pending = PendingSheet(access, record)
        pending.set_void(void)
        return append(access, record, *pending.added)


@contextmanager
def locked_sheet(match: Match) -> Iterator[Record]:
    with locked(match.club) as club:
        fresh = Match.objects.filter(pk=match.pk).first() or match
        fresh.club = club
        yield Record.of(fresh)


def append(access: Access, record: Record, *entries: EntryRow) -> Record:
    """Saves entries that have been checked, and tells the host."""
    if not entries:
        return record
    past_the_end = entries[max(0, MOST_ENTRIES - len(record.entries)) :]
    if any(entry.action != EntryRow.Action.VOID for entry in past_the_end):
        detail = _("This sheet is full: it takes %(most)s entries. Start a new match.")
        raise conflict("sheet_full", detail % {"most": MOST_ENTRIES})
    stored = store(access, record, *entries)
    logged.record_change(access, record, stored)
    return hosts.host.sheet_changed(access, stored)


def store(access: Access, record: Record, *entries: EntryRow) -> Record:
    """Without telling the host: for what the host itself writes."""
    match, now = record.match, timezone.now()
    dated_before = match.finished_at
    last_written = max((each.at for each in record.entries if each.body), default=None)
    for position, entry in enumerate(entries, len(record.entries) + 1):
        entry.match, entry.position = match, position
        access.sign(entry)
        entry.made_at, entry.played_at = now, believed(entry.played_at, last_written)
        if entry.body:
            last_written = entry.at
        if "date" in entry.body:
            _move(match, date.fromisoformat(entry.body["date"]))
            entry.played_at = None if entry.replaces else match.finished_at
    EntryRow.objects.bulk_create(entries)
    if match.host and not record.entries and entries[0].body:
        _begin(match, entries[0].at)
    record = record.plus(*entries)
    dates: dict[str, datetime | None] = {"decided_at": None}
    if record.sheet.outcome or record.is_void:
        dates["decided_at"] = match.decided_at or now
    if record.sheet.outcome:
        dates["finished_at"] = match.finished_at or dating.played_until(record)
    changed(match, **derived(record), **dates)
    if match.finished_at:
        postings.post_match(record)
        players = [player.pk for player in record.players]
        sums.recount(match.club, [dated_before, match.finished_at], players)
    if not match.host:
        changed(match.club, "evening_version")
    return record


def _begin(match: Match, first_written: datetime) -> None:
    """A tournament's round may be drawn on one evening, and played on another."""
    if evening_of(match.club, first_written) > evening_of(match.club, match.started_at):
        changed(match, started_at=first_written)


def _move(match: Match, evening: date) -> None:
    """To the evening that its totals from paper state."""
    if not (moment := dating.moment_on(match, evening)):
        return
    hosts.host.results_changed(match.club, match.finished_at)
    is_same_evening = evening_of(match.club, match.started_at) == evening
    started_at = min(match.started_at, moment) if is_same_evening else moment
    changed(match, started_at=started_at, finished_at=moment)
    postings.move_match(match)


def derived(record: Record) -> dict[str, Any]:
    """What the entries come to, as a match's row has it."""
    sheet, status = record.sheet, Match.Status.PLAYING
    if record.is_void or sheet.outcome:
        status = Match.Status.VOID if record.is_void else Match.Status.FINISHED
    winner = None if record.is_void else sheet.winner
    return {"status": status, "totals": list(sheet.totals), "winner": winner}


def paper(
    totals: Sequence[int],
    stopped: bool = False,
    left: Collection[int] = (),
    day: date | None = None,
) -> dict[str, Any]:
    """Totals from paper as they are stored, with only what is so."""
    said = {"stopped": stopped, "left": sorted(set(left)), "date": day and day.isoformat()}
    return {"totals": list(totals), **{name: value for name, value in said.items() if value}}
