"""Brings the rows, the matches and the ledger in step with an event that has changed."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from uuid import UUID

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring import problems
from scoring.access import Access
from scoring.models import Entry, Match, Player
from scoring.record import Record, with_records
from scoring.services import matches, sheets
from scoring.services.locks import locked
from tournaments import models
from tournaments.formats import desk
from tournaments.formats.event import Event
from tournaments.formats.tables import Key
from tournaments.models import Tournament
from tournaments.refusals import worded
from tournaments.services import prizes, standings
from tournaments.stored import Stored, fields_of


@contextmanager
def opened(tournament: Tournament) -> Iterator[Stored]:
    with locked(tournament.club) as club, worded():
        fresh = club.tournaments.defer("standings").filter(pk=tournament.pk).first()
        if not fresh:
            raise problems.not_found()
        yield Stored.of(fresh)


def save(
    access: Access,
    stored: Stored,
    event: Event,
    void: Collection[UUID] = (),
    meant: Key | None = None,
) -> None:
    """Of the matches that have begun, only the `meant` table's and those in `void` may be lost."""
    if event == stored.event:
        return
    _require_consent(access, stored, event, void, meant)
    _save_entrants(stored, event)
    _void(access, _save_tables(stored, event))
    _seal(stored, event)
    tournament = stored.tournament
    tournament.opened, tournament.swaps = event.opened, list(event.swaps)
    tournament.options, tournament.qualified = asdict(event.format), list(event.qualified)
    tournament.status, is_over = event.status, event.status == "finished"
    tournament.finished_at = (tournament.finished_at or timezone.now()) if is_over else None
    tournament.save(
        update_fields=["options", "qualified", "opened", "swaps", "status", "finished_at"]
    )
    prizes.post(stored, event)
    standings.outdate(tournament)


def _require_consent(
    access: Access, stored: Stored, event: Event, void: Collection[UUID], meant: Key | None
) -> None:
    lost = [table for table in desk.unseated(stored.event, event) if table.key != meant]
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
    models.Entrant.objects.filter(pk__in=gone).delete()


def _save_tables(stored: Stored, event: Event) -> list[UUID]:
    """Opens a match wherever new people have sat down, and gives the matches that they left."""
    tournament, before = stored.tournament, stored.event.by_key
    gone = [table for key, table in before.items() if key not in event.by_key]
    left, rows = stored.matches_of(gone), []
    seated: dict[Match, list[Player]] = {}
    for table in (each for each in event.tables if each != before.get(each.key)):
        old, row = before.get(table.key), models.Table(tournament=tournament, **fields_of(table))
        if old:
            row.pk, row.match_id = stored.rows[table.key].pk, stored.rows[table.key].match_id
        if table.sitting != (old and old.sitting):
            left += stored.matches_of([old] if old else [])
            row.match = table.sitting and Match(club=tournament.club, event=tournament.pk)
            seated |= {row.match: stored.players(table.present)} if row.match else {}
        rows.append(row)
    matches.seat(tournament.club, seated, tournament.house_rules, tournament.stake)
    replaced = [stored.rows.pop(table.key).pk for table in gone] + [row.pk for row in rows]
    models.Table.objects.filter(pk__in=replaced).delete()
    models.Table.objects.bulk_create(rows)
    return left


def _void(access: Access, ids: Iterable[UUID]) -> None:
    found = Match.objects.filter(pk__in=ids).select_related("club")
    for record in Record.of_each(with_records(found)):
        sheets.append(access, record, Entry(action=Entry.Action.VOID))


def _seal(stored: Stored, event: Event) -> None:
    """A table's key stops changing a result once others have begun to play on it."""
    before, after = ({table.key for table in each.built_upon()} for each in (stored.event, event))
    for sealed, keys in (True, after - before), (False, before - after):
        ids = [row.match_id for key in keys if (row := stored.rows.get(key))]
        Match.objects.filter(pk__in=ids).update(sealed=sealed, version=F("version") + 1)
