"""What the home page is drawn from, which a phone keeps for when there is no server."""

from typing import TypedDict, cast
from uuid import UUID

from django.db.models import Case, When
from django.utils import timezone

from scoring.clubs.access import Access, Keyring
from scoring.clubs.schemas import ClubJson, CurrencyJson, club_json, currency_json
from scoring.common import money
from scoring.common.evenings import utc_offset
from scoring.evening import tables
from scoring.evening.tonight import Tonight
from scoring.matches import hosts
from scoring.matches.schemas import (
    MatchJson,
    RoleName,
    RulesJson,
    StakeJson,
    match_json,
    stake_json,
)
from scoring.models import Match, Seat
from scoring.models.record import Record, with_records
from scoring.players.schemas import PlayerJson, player_json

NAMES_KEPT, RECENT_MATCHES, ON_SHOW = 500, 30, 3


class OwnClubJson(ClubJson):
    """Where this browser's new matches go. Its regulars are listed first."""

    unnamed: bool
    role: RoleName
    money: CurrencyJson
    marks: str
    utc_offset: int
    players: list[PlayerJson]
    me: UUID | None
    present: list[UUID]
    rules: RulesJson | None
    stake: StakeJson | None
    restored_at: str | None


class HomeJson(TypedDict):
    clubs: list[ClubJson]
    club: OwnClubJson | None
    matches: list[MatchJson]
    venues: list[hosts.Venue]


def home_json(ring: Keyring) -> HomeJson:
    held = ring.clubs()
    access = next((each for each in held if each.is_member), None)
    # With only a table's key, this is also the one way back to a match that is over.
    ids = [each.pk for each in ring.tables if not held or each.status == Match.Status.PLAYING]
    del ids[ON_SHOW:]
    if access:
        ids += tables.in_play(access.club).values_list("pk", flat=True)[:ON_SHOW]
    found = with_records(Match.objects.filter(pk__in=ids).select_related("club")).order_by(
        "-started_at"
    )
    clubs = {each.club.pk for each in held}
    guest_at = [key.host for key in ring.keys if key.host and key.club_id not in clubs]
    return HomeJson(
        clubs=[club_json(each.club) | {"name": str(each.club)} for each in held],
        club=own_club_json(access) if access else None,
        matches=[match_json(ring.at(record.match), record) for record in Record.of_each(found)],
        venues=hosts.host.venues(guest_at)[:ON_SHOW],
    )


def own_club_json(access: Access) -> OwnClubJson:
    club = access.club
    played = club.matches.filter(host=None, imported=None)
    recent = list(played.order_by("-started_at")[:RECENT_MATCHES])
    regulars = set(Seat.objects.filter(match__in=recent).values_list("player", flat=True))
    evening = Tonight(club)
    present = list(evening.visitors)
    like = evening.match_for_forms
    me = access.player
    regulars.update(present, [me.pk] if me else [])
    # PostgreSQL will not sort by a constant.
    regulars_first = [Case(When(pk__in=regulars, then=0), default=1)] if regulars else []
    players = club.players.order_by("archived", *regulars_first, "name_key")[:NAMES_KEPT]
    return OwnClubJson(
        **club_json(club),
        unnamed=access.is_organiser and not club.name,
        role=cast(RoleName, access.role.value),
        money=currency_json(club),
        marks=money.marks(club.currency).pattern,
        utc_offset=utc_offset(club, timezone.now()),
        players=list(map(player_json, players)),
        me=me.pk if me else None,
        present=present,
        rules=like.rules if like else None,
        stake=stake_json(like.stake.kind, like.stake_amount, club) if like else None,
        restored_at=club.restored_at.isoformat() if club.restored_at else None,
    )
