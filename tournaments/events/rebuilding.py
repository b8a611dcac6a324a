"""Derives again what is stored of a club's tournaments, from their draws and their sheets."""

from django.db.models import Max, QuerySet

from scoring.common.versions import all_changed
from scoring.models import Club, Match
from scoring.models.record import Record, with_records
from tournaments.board import standings
from tournaments.common.stored import Stored
from tournaments.events import prizes, results
from tournaments.models import TableRow, columns


def rebuild(club: Club) -> None:
    for tournament in club.tournaments.defer("standings"):
        played = club.matches.filter(table__tournament=tournament)
        for record in Record.of_each(with_records(played)):
            begun, result = results.state_of(record)
            TableRow.objects.filter(match=record.match).update(
                begun=begun, result=columns.of_result(result)
            )
        stored = Stored.of(tournament)
        _seal(stored, played)
        last = played.aggregate(at=Max("finished_at"))["at"] or tournament.created_at
        status = stored.event.status
        finished_at = (tournament.finished_at or last) if stored.event.is_over else None
        standings.outdate(tournament, status=status, finished_at=finished_at)
        prizes.post(stored, stored.event)
        standings.compute(tournament.pk)


def _seal(stored: Stored, played: QuerySet[Match]) -> None:
    club, built_upon = stored.tournament.club_id, stored.matches_of(stored.event.built_upon())
    all_changed(club, played.filter(pk__in=built_upon, sealed=False), sealed=True)
    all_changed(club, played.exclude(pk__in=built_upon).filter(sealed=True), sealed=False)
