"""This module is the `scoring.matches.hosts.Host`."""

from django.urls import reverse

from scoring.clubs.access import Access
from scoring.matches.hosts import Consent, Venue
from scoring.models import Match
from scoring.models.record import Record
from tournaments.board import wording
from tournaments.board.outline import Outline
from tournaments.common.stored import table_of
from tournaments.events import results
from tournaments.ladder import ratings
from tournaments.models import reads


def venue(match: Match) -> Venue | None:
    row = reads.table_of_match(match.pk) if match.host else None
    if not row or not (tournament := reads.tournament(row.tournament_id)):
        return None
    tournament.club = match.club
    name = wording.table_name(table_of(row), Outline.read(tournament))
    return Venue(name=name, page=reverse("table", args=[row.pk]))


def sheet_changed(access: Access, record: Record, consent: Consent) -> Record:
    match = record.match
    # A hall's tables finish together, and the sweep rates many in one go.
    is_news = match.finished_at == record.entries[-1].at
    ratings.outdate(match.club, match.finished_at, can_wait=bool(match.host) and is_news)
    return results.take(access, record, consent)
