from typing import TypedDict
from uuid import UUID

from tournaments.models import Rating


class RatingJson(TypedDict):
    player: UUID
    name: str
    rating: int
    settled: bool
    provisional: bool
    played: int
    won: int


class LadderJson(TypedDict):
    current: bool
    results: list[RatingJson]
    next: str | None


class RivalryJson(TypedDict):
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
    head_to_head: list[RivalryJson]
    tournaments: list[PlacingJson]


def is_settled(rating: Rating) -> bool:
    """The API has published this mark, which is lower than the pages' "provisional"."""
    return rating.played >= 5


def rating_json(rating: Rating) -> RatingJson:
    return RatingJson(
        player=rating.player_id,
        name=rating.player.name,
        rating=rating.figure,
        settled=is_settled(rating),
        provisional=rating.is_provisional,
        played=rating.played,
        won=rating.tally.get("won", 0),
    )
