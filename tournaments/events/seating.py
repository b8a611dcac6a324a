"""Opens a match wherever new people have sat down, and voids the matches that they left."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from scoring.clubs.access import AN_EVENING, Access
from scoring.common.versions import all_changed
from scoring.matches import logged, sheets, starting
from scoring.models import EntryRow, Match, Player
from scoring.models.matches import Terms
from scoring.models.record import Record, with_players, with_records
from tournaments.common.stored import Stored, fields_of
from tournaments.formats import desk
from tournaments.formats.event import Event
from tournaments.formats.tables import Table
from tournaments.ladder import ratings
from tournaments.models import TableRow, Tournament


def save(access: Access, stored: Stored, event: Event) -> None:
    tournament = stored.tournament
    before = stored.event.by_slot
    lost = desk.reseated(stored.event, event)
    lost_slots = {table.slot for table in lost}
    moved = _moved(lost, event)
    blank = _blank_match(tournament)
    rows = []
    seated: dict[Match, list[Player]] = {}
    for table in (each for each in event.tables if each != before.get(each.slot)):
        row = TableRow(tournament=tournament, **fields_of(table))
        row.reseated = bool(table.sitting) and (
            table.slot in lost_slots or not moved.isdisjoint(table.present)
        )
        if old := before.get(table.slot):
            row.pk, row.match_id = stored.rows[table.slot].pk, stored.rows[table.slot].match_id
        if table.sitting != (old and old.sitting):
            row.match = Match(**blank) if table.sitting else None
            if row.match:
                seated[row.match] = stored.players(table.present)
        rows.append(row)
    _void(access, stored.matches_of(lost))
    _follow_voided(tournament, seated)
    starting.seat(tournament.club, seated, tournament.house_rules, tournament.stake)
    gone = [stored.rows.pop(slot).pk for slot in before.keys() - event.by_slot.keys()]
    TableRow.objects.filter(pk__in=gone + [row.pk for row in rows]).delete()
    TableRow.objects.bulk_create(rows)


def _moved(lost: Iterable[Table], event: Event) -> set[str]:
    """Whoever has a walkover goes on from their table, and has not been moved."""
    moved: set[str] = set()
    for table in lost:
        now = event.by_slot.get(table.slot)
        moved.update(set(table.present).difference(now.players if now else ()))
    return moved


def _blank_match(tournament: Tournament) -> dict[str, object]:
    minutes = tournament.minutes
    ends_at = timezone.now() + timedelta(minutes=minutes) if minutes else None
    return {"club": tournament.club, "host": tournament.pk, "ends_at": ends_at}


def _void(access: Access, ids: Iterable[UUID]) -> None:
    found = Match.objects.filter(pk__in=ids).select_related("club")
    for record in Record.of_each(with_records(found)):
        voided = sheets.store(access, record, EntryRow(action=EntryRow.Action.VOID))
        if record.sheet.outcome:  # the log has its result, which no longer stands
            logged.record_change(access, record, voided)
        ratings.outdate(record.match.club, record.match.finished_at)


def _follow_voided(tournament: Tournament, seated: Mapping[Match, Sequence[Player]]) -> None:
    """A void sheet points to the same people's new one, so that waiting deals can be carried."""
    if not seated:
        return
    club, lately = tournament.club, timezone.now() - AN_EVENING
    voided = club.matches.filter(status=Match.Status.VOID, started_at__gt=lately, rematches=None)
    left = {
        _sides(match, [seat.player for seat in match.seats.all()]): match.pk
        for match in with_players(voided.exclude(host=None).order_by("started_at"))
    }
    for match, players in seated.items():
        match.follows_id = left.get(_sides(tournament, players))
    if followed := [match.follows_id for match in seated if match.follows_id]:
        all_changed(club.pk, club.matches.filter(pk__in=followed))


def _sides(terms: Terms, players: Sequence[Player]) -> frozenset[frozenset[Player]]:
    count = terms.house_rules.sides_for(len(players))
    return frozenset(frozenset(players[side::count]) for side in range(count))
