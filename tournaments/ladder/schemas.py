from typing import TypedDict
from uuid import UUID

from tournaments.models import Rating


class RatingJson(TypedDict):
    player: UUID
    name: str
    rating: int
    provisional: bool
    played: int
    won: int


class LadderJson(TypedDict):
    current: bool
    results: list[RatingJson]
    next: str | None


class HeadToHeadJson(TypedDict):
    player: UUID
    ahead: int
    behind: int


class PlacingJson(TypedDict):
    tournament: UUID
    place: int
    among: int


class ProfileJson(RatingJson):
    curve: list[int]
    deals: int
    konchinkas: int
    most_clubs: int
    current: bool
    head_to_head: list[HeadToHeadJson]
    tournaments: list[PlacingJson]


def rating_json(rating: Rating) -> RatingJson:
    return RatingJson(
        player=rating.player_id,
        name=rating.player.name,
        rating=rating.figure,
        provisional=rating.is_provisional,
        played=rating.played,
        won=rating.tally.get("won", 0),
    )
