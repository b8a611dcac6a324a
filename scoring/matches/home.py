"""What the home page is drawn from, which a phone keeps for when there is no server."""

from typing import TypedDict, cast

from django.db.models import Case, When

from scoring.clubs.access import Access, Keyring
from scoring.clubs.shapes import ClubJson, CurrencyJson, club_json, currency_json
from scoring.common import money
from scoring.matches.shapes import MatchJson, RoleName, RulesJson, StakeJson, match_json, stake_json
from scoring.models import Match, Seat
from scoring.models.record import Record, with_records
from scoring.players.shapes import PlayerJson, player_json

NAMES_KEPT, RECENT_MATCHES, ON_SHOW = 500, 30, 3


class OwnClubJson(ClubJson):
    """Where this browser's new matches go. Its regulars are listed first."""

    unnamed: bool
    role: RoleName
    money: CurrencyJson
    marks: str
    players: list[PlayerJson]
    rules: RulesJson | None
    stake: StakeJson | None


class HomeJson(TypedDict):
    clubs: list[ClubJson]
    club: OwnClubJson | None
    matches: list[MatchJson]


def home_json(ring: Keyring) -> HomeJson:
    held = ring.clubs()
    access = next((each for each in held if each.is_member), None)
    # With only a table's key, this is also the one way back to a match that is over.
    ids = [each.pk for each in ring.tables if not held or each.status == Match.Status.PLAYING]
    del ids[ON_SHOW:]
    if access:
        playing = access.club.matches.filter(status=Match.Status.PLAYING, host=None)
        ids += playing.order_by("-started_at").values_list("pk", flat=True)[:ON_SHOW]
    found = with_records(Match.objects.filter(pk__in=ids)).order_by("-started_at")
    return HomeJson(
        clubs=[club_json(each.club) | {"name": str(each.club)} for each in held],
        club=own_club_json(access) if access else None,
        matches=[match_json(ring.at(record.match), record) for record in Record.of_each(found)],
    )


def own_club_json(access: Access) -> OwnClubJson:
    club = access.club
    recent = list(club.matches.filter(host=None).order_by("-started_at")[:RECENT_MATCHES])
    regulars = set(Seat.objects.filter(match__in=recent).values_list("player", flat=True))
    # PostgreSQL will not sort by a constant.
    regulars_first = [Case(When(pk__in=regulars, then=0), default=1)] if regulars else []
    players = club.players.order_by("archived", *regulars_first, "name_key")[:NAMES_KEPT]
    return OwnClubJson(
        **club_json(club),
        unnamed=access.is_organiser and not club.name,
        role=cast(RoleName, access.role.value),
        money=currency_json(club),
        marks=money.marks(club.currency).pattern,
        players=list(map(player_json, players)),
        rules=recent[0].rules if recent else None,
        stake=stake_json(recent[0].stake.kind, recent[0].stake_amount, club) if recent else None,
    )
