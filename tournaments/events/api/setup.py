from functools import partial
from typing import TypedDict
from uuid import UUID

from django.http import HttpResponseBase
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs.access import Access
from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.openapi import PAGE, UNCHANGED, described, paged
from scoring.common.shared import once
from scoring.models import Role
from tournaments.board.board import Board, board_etag
from tournaments.board.schemas import HeadingJson, TournamentJson, heading_json, tournament_json
from tournaments.common.access import tournament_for
from tournaments.events import drafts
from tournaments.events.api.inputs import EstimateQuery, TournamentInput, read_draft
from tournaments.events.refusals import in_desk_terms
from tournaments.formats.kinds import KINDS
from tournaments.models import Tournament


class EstimateJson(TypedDict):
    rounds: int
    tables_at_once: int
    matches: int


def tournament_response(access: Access, tournament: Tournament, status: int = 200) -> Response:
    fresh = Tournament.objects.filter(pk=tournament.pk).first() or tournament
    return Response(tournament_json(access, Board(fresh)), status)


class TournamentsView(ClubEndpoint):
    @described(parameters=[PAGE], responses=paged(HeadingJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        found = self.ring.club(club_id).club.tournaments.defer("standings")
        return self.paged(found, lambda rows: map(heading_json, rows))

    @described(request=TournamentInput, responses={201: TournamentJson})
    def post(self, request: Request, club_id: UUID) -> Response:
        access = self.ring.club(club_id, Role.HELPER)
        with timezone.override(access.club.time_zone):
            body = self.body(TournamentInput)
        made = drafts.create(access, read_draft(body, access.club), body.get("id"))
        return tournament_response(access, made, 201)


class EstimateView(ClubEndpoint):
    @described(parameters=[EstimateQuery], responses=EstimateJson)
    def get(self, request: Request, club_id: UUID) -> Response:
        """What a format would take, before choosing it."""
        self.ring.club(club_id)
        asked = self.query(EstimateQuery)
        with in_desk_terms():
            playable = KINDS[asked["format"]].of(asked).for_entrants(asked["entrants"])
        return Response(playable.estimate(asked["entrants"])._asdict())


class TournamentView(ClubEndpoint):
    @described(responses={200: TournamentJson, 304: UNCHANGED})
    def get(self, request: Request, tournament_id: UUID) -> HttpResponseBase:
        access, tournament = tournament_for(self.ring, tournament_id)
        shown = board_etag(access, tournament)
        name = "json", tournament.pk, access.role
        whole = partial(once, name, shown.value, lambda: tournament_json(access, Board(tournament)))
        return self.unless_unchanged(shown, whole)

    @described(request=TournamentInput, responses=TournamentJson)
    def put(self, request: Request, tournament_id: UUID) -> Response:
        """Set a draft up afresh."""
        access, tournament = tournament_for(self.ring, tournament_id, Role.HELPER)
        with timezone.override(access.club.time_zone):
            body = self.body(TournamentInput)
        seen = body.get("seen_players", drafts.people_in(tournament.entrants))
        drafts.change(access, tournament, read_draft(body, access.club), seen)
        return tournament_response(access, tournament)

    @described(responses={204: None})
    def delete(self, request: Request, tournament_id: UUID) -> Response:
        """Delete a draft."""
        access, tournament = tournament_for(self.ring, tournament_id, Role.HELPER)
        drafts.delete(access, tournament)
        return Response(status=204)
