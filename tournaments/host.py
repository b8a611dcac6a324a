"""This module is the `scoring.matches.hosts.Host`."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.urls import reverse

from scoring.clubs.access import Access
from scoring.matches.hosts import Venue
from scoring.models import Club, Match
from scoring.models.record import Record
from tournaments.board import wording
from tournaments.board.outline import Outline
from tournaments.common.stored import table_of
from tournaments.events import results
from tournaments.ladder import ratings
from tournaments.models import TableRow, Tournament


def venue(match: Match) -> Venue | None:
    row = TableRow.objects.filter(match=match).first() if match.host else None
    if not row:
        return None
    tournament = match.club.tournaments.defer("standings").get(pk=row.tournament_id)
    name = wording.table_name(table_of(row), Outline.read(tournament))
    return Venue(name=name, page=reverse("table", args=[row.pk]))


def venues(hosts: Collection[UUID]) -> list[Venue]:
    found = Tournament.objects.filter(pk__in=hosts).values_list("pk", "name")
    return [Venue(name=name, page=reverse("tournament", args=[pk])) for pk, name in found]


def results_changed(club: Club, since: datetime | None) -> None:
    ratings.outdate(club, since)


def sheet_changed(access: Access, record: Record) -> Record:
    ratings.outdate(record.match.club, record.match.finished_at)
    return results.take(access, record)
