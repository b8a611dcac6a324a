from typing import TypedDict
from uuid import UUID

from django.http.response import HttpResponseBase
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.api import Input, new_id
from scoring.common.openapi import PAGE, UNCHANGED, described, paged
from scoring.models import Role
from tournaments.models import Season
from tournaments.seasons import seasons
from tournaments.seasons.finals import Cut
from tournaments.seasons.shown import Shown, season_etag


class SeasonInput(Input):
    id = new_id()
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
    final: UUID | None
    champions: list[UUID]


class CutQuery(Input):
    seats = s.IntegerField(min_value=2, default=4)


class CutJson(TypedDict):
    through: list[UUID]
    level: list[UUID]
    archived: list[UUID]
    next_in_line: list[UUID]


def _heading(season: Season) -> SeasonHeadingJson:
    return SeasonHeadingJson(id=season.pk, name=season.name, best=season.best)


def _whole(season: Season) -> SeasonJson:
    shown = Shown(season)
    return SeasonJson(
        **_heading(season),
        current=season.is_current,
        tournaments=[tournament.pk for tournament, _day in shown.evenings],
        final=shown.final,
        champions=[player.pk for player in shown.champions],
        rows=[
            SeasonRowJson(
                player=row.player.pk,
                place=row.place,
                points=row.halves / 2,
                played=row.played,
                results=[halves and halves / 2 for halves in row.results],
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
        access = self.ring.club(club_id, Role.HELPER)
        body = self.body(SeasonInput)
        season = seasons.start(access, body["name"], best=body["best"], season_id=body.get("id"))
        return Response(_whole(season), 201)


class SeasonView(ClubEndpoint):
    @described(responses={200: SeasonJson, 304: UNCHANGED})
    def get(self, request: Request, season_id: UUID) -> HttpResponseBase:
        """`current` is false while Celery has yet to catch up. `results` follow `tournaments`."""
        access, season = self.ring.owned(Season, season_id, Role.VIEWER)
        return self.unless_unchanged(season_etag(access, season), lambda: _whole(season))

    @described(request=SeasonInput, responses=SeasonJson)
    def put(self, request: Request, season_id: UUID) -> Response:
        access, season = self.ring.owned(Season, season_id, Role.HELPER)
        body = self.body(SeasonInput)
        return Response(_whole(seasons.change(access, season, body["name"], body["best"])))

    @described(responses={204: None})
    def delete(self, request: Request, season_id: UUID) -> Response:
        """Its tournaments stay."""
        access, season = self.ring.owned(Season, season_id, Role.HELPER)
        seasons.delete(access, season)
        return Response(status=204)


class TopView(ClubEndpoint):
    @described(parameters=[CutQuery], responses=CutJson)
    def get(self, request: Request, season_id: UUID) -> Response:
        """For a final. Those who are `level` have too few seats left: choose among them."""
        _access, season = self.ring.owned(Season, season_id, Role.VIEWER)
        cut = Cut.of(season, self.query(CutQuery)["seats"])
        return Response(
            CutJson(
                through=[player.pk for player in cut.through],
                level=[player.pk for player in cut.level],
                archived=[player.pk for player in cut.archived],
                next_in_line=[player.pk for player in cut.next_in_line],
            )
        )
