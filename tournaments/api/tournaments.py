from typing import TypedDict
from uuid import UUID

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.access import Access
from scoring.api.base import Endpoint
from scoring.api.schema import PAGE, UNCHANGED, page_of
from scoring.models import Role
from tournaments.access import tournament_for
from tournaments.api.inputs import EstimateQuery, TournamentInput, read_draft, read_format
from tournaments.board import Board, board_etag
from tournaments.models import Tournament
from tournaments.refusals import worded
from tournaments.services import drafts
from tournaments.shapes import HeadingJson, TournamentJson, heading_json, tournament_json


class EstimateJson(TypedDict):
    rounds: int
    tables_at_once: int
    matches: int


def as_it_stands(access: Access, tournament: Tournament, status: int = 200) -> Response:
    fresh = Tournament.objects.filter(pk=tournament.pk).first() or tournament
    return Response(tournament_json(access, Board(fresh)), status)


class TournamentsView(Endpoint):
    @extend_schema(parameters=[PAGE], responses=page_of(HeadingJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        found = self.ring.club(club_id).club.tournaments.defer("standings")
        return self.paged(found, lambda rows: map(heading_json, rows))

    @extend_schema(request=TournamentInput, responses={201: TournamentJson})
    def post(self, request: Request, club_id: UUID) -> Response:
        access = self.ring.club(club_id, Role.ORGANISER)
        draft = read_draft(self.body(TournamentInput), access.club.currency)
        return as_it_stands(access, drafts.create(access.club, draft), 201)


class EstimateView(Endpoint):
    @extend_schema(parameters=[EstimateQuery], responses=EstimateJson)
    def get(self, request: Request, club_id: UUID) -> Response:
        """What a format would take, before choosing it."""
        self.ring.club(club_id)
        asked = self.query(EstimateQuery)
        with worded():
            playable = read_format(asked).for_entrants(asked["entrants"])
        return Response(playable.estimate(asked["entrants"])._asdict())


class TournamentView(Endpoint):
    @extend_schema(responses={200: TournamentJson, 304: UNCHANGED})
    def get(self, request: Request, tournament_id: UUID) -> HttpResponseBase:
        access, tournament = tournament_for(self.ring, tournament_id)
        etag = board_etag(access, tournament)
        return self.unless_unchanged(etag, lambda: tournament_json(access, Board(tournament)))

    @extend_schema(request=TournamentInput, responses=TournamentJson)
    def put(self, request: Request, tournament_id: UUID) -> Response:
        """Set a draft up afresh."""
        access, tournament = tournament_for(self.ring, tournament_id, Role.ORGANISER)
        drafts.change(tournament, read_draft(self.body(TournamentInput), access.club.currency))
        return as_it_stands(access, tournament)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament_id: UUID) -> Response:
        """Delete a draft."""
        drafts.delete(tournament_for(self.ring, tournament_id, Role.ORGANISER)[1])
        return Response(status=204)
