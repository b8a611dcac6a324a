"""Brings the rows, the matches and the ledger in step with an event that has changed."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.locks import locked
from scoring.common.versions import all_changed
from scoring.matches import sheets, starting
from scoring.models import EntryRow, Match, Player
from scoring.models.record import Record, with_records
from tournaments.board import standings
from tournaments.common.stored import Stored, fields_of
from tournaments.events import prizes
from tournaments.events.refusals import in_desk_terms
from tournaments.formats import desk
from tournaments.formats.event import Event
from tournaments.formats.tables import Slot
from tournaments.ladder import ratings
from tournaments.models import EntrantRow, TableRow, Tournament, columns


@contextmanager
def opened(tournament: Tournament) -> Iterator[Stored]:
    with locked(tournament.club) as club, in_desk_terms():
        fresh = club.tournaments.defer("standings").filter(pk=tournament.pk).first()
        if not fresh:
            raise problems.not_found()
        yield Stored.of(fresh)


def save(
    access: Access,
    stored: Stored,
    event: Event,
    void: Collection[UUID] = (),
    meant: Slot | None = None,
) -> None:
    """Of the matches that have begun, only the `meant` table's and those in `void` may be lost."""
    if event == stored.event:
        return
    _require_consent(access, stored, event, void, meant)
    _save_entrants(stored, event)
    _void(access, _save_tables(stored, event))
    _seal(stored, event)
    tournament = stored.tournament
    standings.outdate(
        tournament,
        options=columns.of_format(event.format),
        opened=event.opened,
        swaps=list(map(columns.of_swap, event.swaps)),
        qualified=list(event.qualified),
        status=event.status,
        finished_at=(tournament.finished_at or timezone.now())
        if event.status == "finished"
        else None,
    )
    prizes.post(stored, event)


def _require_consent(
    access: Access, stored: Stored, event: Event, void: Collection[UUID], meant: Slot | None
) -> None:
    lost = [table for table in desk.unseated(stored.event, event) if table.slot != meant]
    ids = stored.matches_of(lost)
    if lost and not (access.is_organiser and set(void) == set(ids)):
        tables = "; ".join(" – ".join(map(str, stored.players(each.present))) for each in lost)
        detail = _("This changes who plays on, and voids matches that have begun: %(tables)s.")
        raise problems.conflict("affects_later_tables", detail % {"tables": tables}, matches=ids)


def _save_entrants(stored: Stored, event: Event) -> None:
    before = set(stored.event.entrants)
    for entrant in event.entrants:
        if entrant not in before:
            row = stored.entrants[entrant.player]
            row.seed, row.joined, row.left = entrant.seed, entrant.joined, entrant.left
            row.save()
    gone = stored.entrants.keys() - {entrant.player for entrant in event.entrants}
    EntrantRow.objects.filter(pk__in=gone).delete()


def _save_tables(stored: Stored, event: Event) -> list[UUID]:
    """Opens a match wherever new people have sat down, and gives the matches that they left."""
    tournament, before = stored.tournament, stored.event.by_slot
    gone = [table for slot, table in before.items() if slot not in event.by_slot]
    left, rows = stored.matches_of(gone), []
    seated: dict[Match, list[Player]] = {}
    for table in (each for each in event.tables if each != before.get(each.slot)):
        old, row = before.get(table.slot), TableRow(tournament=tournament, **fields_of(table))
        if old:
            row.pk, row.match_id = stored.rows[table.slot].pk, stored.rows[table.slot].match_id
        if table.sitting != (old and old.sitting):
            left += stored.matches_of([old] if old else [])
            row.match = table.sitting and Match(club=tournament.club, host=tournament.pk)
            seated |= {row.match: stored.players(table.present)} if row.match else {}
        rows.append(row)
    starting.seat(tournament.club, seated, tournament.house_rules, tournament.stake)
    replaced = [stored.rows.pop(table.slot).pk for table in gone] + [row.pk for row in rows]
    TableRow.objects.filter(pk__in=replaced).delete()
    TableRow.objects.bulk_create(rows)
    return left


def _void(access: Access, ids: Iterable[UUID]) -> None:
    found = Match.objects.filter(pk__in=ids).select_related("club")
    for record in Record.of_each(with_records(found)):
        sheets.store(access, record, EntryRow(action=EntryRow.Action.VOID))
        ratings.outdate(record.match.club, record.match.finished_at)


def _seal(stored: Stored, event: Event) -> None:
    """A table's key stops changing a result once others have begun to play on it."""
    before, after = ({table.slot for table in each.built_upon()} for each in (stored.event, event))
    for sealed, slots in (True, after - before), (False, before - after):
        ids = [row.match_id for slot in slots if (row := stored.rows.get(slot))]
        all_changed(stored.tournament.club_id, Match.objects.filter(pk__in=ids), sealed=sealed)
