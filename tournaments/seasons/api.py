from typing import TypedDict
from uuid import UUID

from django.http.response import HttpResponseBase
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.api import Input
from scoring.common.schema import PAGE, UNCHANGED, described, paged
from scoring.models import Role
from tournaments.models import Season
from tournaments.seasons import seasons
from tournaments.seasons.shown import Shown, season_edition


class SeasonInput(Input):
    id = s.UUIDField(required=False, help_text="Choose it, and sending again is safe.")
    name = s.CharField()
    best = s.IntegerField(
        min_value=1,
        max_value=seasons.MOST_BEST,
        default=None,
        allow_null=True,
        help_text="How many of a player's results count. Default: all.",
    )


class SeasonHeadingJson(TypedDict):
    id: UUID
    name: str
    best: int | None


class SeasonRowJson(TypedDict):
    player: UUID
    place: int
    points: float
    played: int
    results: list[float | None]


class SeasonJson(SeasonHeadingJson):
    current: bool
    tournaments: list[UUID]
    rows: list[SeasonRowJson]


def _heading(season: Season) -> SeasonHeadingJson:
    return SeasonHeadingJson(id=season.pk, name=season.name, best=season.best)


def _whole(season: Season) -> SeasonJson:
    shown = Shown(season)
    return SeasonJson(
        **_heading(season),
        current=season.is_current,
        tournaments=[tournament.pk for tournament, _day in shown.evenings],
        rows=[
            SeasonRowJson(
                player=row.player.pk,
                place=row.place,
                points=row.halves / 2,
                played=row.played,
                results=[cell.halves and cell.halves / 2 for cell in row.cells],
            )
            for row in shown.rows
        ],
    )


class SeasonsView(ClubEndpoint):
    @described(parameters=[PAGE], responses=paged(SeasonHeadingJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        """The latest first."""
        found = self.ring.club(club_id).club.seasons.defer("table")
        return self.paged(found, lambda rows: map(_heading, rows))

    @described(request=SeasonInput, responses={201: SeasonJson})
    def post(self, request: Request, club_id: UUID) -> Response:
        club, body = self.ring.club(club_id, Role.ORGANISER).club, self.body(SeasonInput)
        return Response(
            _whole(seasons.start(club, body["name"], body["best"], body.get("id"))), 201
        )


class SeasonView(ClubEndpoint):
    @described(responses={200: SeasonJson, 304: UNCHANGED})
    def get(self, request: Request, season_id: UUID) -> HttpResponseBase:
        """`current` is false while Celery has yet to catch up. `results` follow `tournaments`."""
        access, season = self.ring.owned(Season, season_id, Role.VIEWER)
        return self.unless_unchanged(season_edition(access, season), lambda: _whole(season))

    @described(request=SeasonInput, responses=SeasonJson)
    def put(self, request: Request, season_id: UUID) -> Response:
        season, body = self.ring.owned(Season, season_id, Role.ORGANISER)[1], self.body(SeasonInput)
        return Response(_whole(seasons.change(season, body["name"], body["best"])))

    @described(responses={204: None})
    def delete(self, request: Request, season_id: UUID) -> Response:
        """Its tournaments stay."""
        seasons.delete(self.ring.owned(Season, season_id, Role.ORGANISER)[1])
        return Response(status=204)
