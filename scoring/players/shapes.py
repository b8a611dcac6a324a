from typing import NotRequired, TypedDict
from uuid import UUID

from scoring.models import Player


class PlayerJson(TypedDict):
    id: UUID
    name: str
    archived: NotRequired[bool]


class ImportedJson(TypedDict):
    id: UUID | None
    name: str


class ImportJson(TypedDict):
    players: list[ImportedJson]


def player_json(player: Player) -> PlayerJson:
    shown = PlayerJson(id=player.pk, name=player.name)
    return {**shown, "archived": True} if player.archived else shown
