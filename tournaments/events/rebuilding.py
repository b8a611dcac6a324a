"""Derives again what is stored of a club's tournaments, from their draws and their sheets."""

from scoring.models import Club
from scoring.models.record import Record, with_records
from tournaments.board import standings
from tournaments.common import staleness
from tournaments.common.stored import Stored
from tournaments.events import places, results, saving
from tournaments.models import Tournament


def rebuild(club: Club) -> None:
    for tournament in club.tournaments.defer("standings"):
        _rebuild(tournament)


def _rebuild(tournament: Tournament) -> None:
    played = tournament.club.matches.filter(table__tournament=tournament)
    rows = {row.match_id: row for row in tournament.tables.all()}
    for record in Record.of_each(with_records(played)):
        results.copy_score(rows[record.match.pk], record)
    stored = Stored.of(tournament)
    event = stored.event
    saving.seal(tournament, event)
    if given := places.given(stored):  # they were given, not derived: they stay
        places.post(stored, given, earlier_finish=None)
        return
    times = saving.times_of_finish(tournament, event)
    staleness.outdate(tournament, "version", status=event.status, **times)
    if lost := places.work_out(stored, event):
        places.store(stored, lost)
        places.post(stored, lost, earlier_finish=None)
    standings.compute(tournament.pk)
