from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs import actions, founding, keys, log, senders
from scoring.clubs.actions import CORRECTIONS, MONEY
from scoring.clubs.endpoints import ClubEndpoint
from scoring.clubs.schemas import (
    ClubJson,
    KeyJson,
    LogEntryJson,
    NewClubJson,
    SameClubJson,
    club_json,
    key_json,
    log_json,
)
from scoring.clubs.throttles import NewClubs
from scoring.common.api import Endpoint, Input, new_id
from scoring.common.openapi import PAGE, described, paged
from scoring.common.problems import Problem
from scoring.models import Key, Role


class ClubFields(Input):
    name = s.CharField()
    currency = s.CharField(max_length=3, required=False, help_text="ISO 4217. Default: RUB.")
    time_zone = s.CharField(required=False, help_text="IANA name. Default: Europe/Moscow.")


class ClubInput(ClubFields):
    id = new_id()


class ClubChange(ClubFields):
    name = s.CharField(required=False)


class MyGamesInput(Input):
    key = s.RegexField("^[0-9a-f]{32}$", help_text="Random. It becomes the organiser's key.")
    currency = s.CharField(max_length=3, default="RUB")
    time_zone = s.CharField(default="", allow_blank=True)


class KeyInput(Input):
    role = s.ChoiceField([role.value for role in keys.ISSUED])
    label = s.CharField(required=False, allow_blank=True)  # type: ignore[assignment]


class ClubsView(Endpoint):
    @described(request=ClubInput, responses={200: SameClubJson, 201: NewClubJson})
    def post(self, request: Request) -> Response:
        """Make a club. This needs no key, and answers with the club's first three.

        A club's id is no secret, so a repeat has the keys only until one of them has been used.
        """
        body = self.body(ClubInput)
        NewClubs().count(request)
        if club_id := body.pop("id", None):
            club, is_new = founding.found_once(club_id, **body)
        else:
            club, is_new = founding.found(**body), True
        if not is_new and club.keys_used:
            return Response(club_json(club))
        secrets = {key.role: key.secret for key in club.keys.all()}
        return Response({**club_json(club), "keys": secrets}, 201 if is_new else 200)


class MyGamesView(ClubEndpoint):
    @described(request=MyGamesInput, responses=ClubJson)
    def post(self, request: Request) -> Response:
        """The club with no name that keeps a browser's quick games. It is made if there is none."""
        body = self.body(MyGamesInput)
        for each in self.ring.clubs():
            if each.is_organiser and (each.club.name, each.club.currency) == ("", body["currency"]):
                return Response(club_json(each.club))
        NewClubs().count(request)
        key = founding.for_quick_games(body["key"], body["currency"], body["time_zone"])
        self.ring.hold(key.secret)
        return Response(club_json(key.club))


class ClubView(ClubEndpoint):
    @described(responses=ClubJson)
    def get(self, request: Request, club_id: UUID) -> Response:
        return Response(club_json(self.ring.club(club_id).club))

    @described(request=ClubChange, responses=ClubJson)
    def patch(self, request: Request, club_id: UUID) -> Response:
        access = self.ring.club(club_id, Role.ORGANISER)
        return Response(club_json(founding.change(access, **self.body(ClubChange))))

    @described(responses={204: None})
    def delete(self, request: Request, club_id: UUID) -> Response:
        """Delete the club and all that is in it, for good."""
        founding.delete(self.ring.club(club_id, Role.ORGANISER).club)
        return Response(status=204)


class KeysView(ClubEndpoint):
    @described(parameters=[PAGE], responses=paged(KeyJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        """The working keys that this key may hand out."""
        shareable = keys.shareable(self.ring.club(club_id, Role.MEMBER))
        return self.paged(shareable, lambda rows: map(key_json, rows))

    @described(request=KeyInput, responses={201: KeyJson})
    def post(self, request: Request, club_id: UUID) -> Response:
        access = self.ring.club(club_id, Role.ORGANISER)
        return Response(key_json(keys.issue(access, **self.body(KeyInput))), 201)


class KeyView(ClubEndpoint):
    @described(responses={204: None})
    def delete(self, request: Request, key_id: UUID) -> Response:
        """Revoke a key, end its sessions, and renew the table keys that it could see."""
        keys.revoke(*self.ring.owned(Key, key_id, Role.ORGANISER))
        return Response(status=204)


class KeyReplacementView(ClubEndpoint):
    @described(request=None, responses={201: KeyJson})
    def post(self, request: Request, key_id: UUID) -> Response:
        """Revoke a key and issue another like it."""
        return Response(key_json(keys.replace(*self.ring.owned(Key, key_id, Role.ORGANISER))), 201)


class LogQuery(Input):
    player = s.UUIDField(required=False, help_text="Only what was done by them, or to them.")
    topic = s.ChoiceField([MONEY, CORRECTIONS], required=False)


class LogView(ClubEndpoint):
    @described(parameters=[LogQuery, PAGE], responses=paged(LogEntryJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        """Every change, newest first. `by` is whom its sender said they were."""
        club, asked = self.ring.club(club_id, Role.MEMBER).club, self.query(LogQuery)
        entries = log.newest_first(club, asked.get("topic", ""))
        if "player" in asked:
            if not (player := senders.find_player(club, asked["player"])):
                detail = _("There is no such player in this club.")
                raise Problem("unknown_player", detail, field="player")
            entries = log.newest_first(club, str(player.pk))
            if "topic" in asked:
                entries = entries.filter(action__in=actions.of_topic(asked["topic"]))
        return self.paged(entries, lambda rows: log_json(rows, club))
