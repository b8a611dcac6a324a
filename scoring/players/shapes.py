from typing import NotRequired, TypedDict
from uuid import UUID

from scoring.clubs.access import Access
from scoring.models import Player


class PlayerJson(TypedDict):
    id: UUID
    name: str
    archived: NotRequired[bool]
    pay_to: NotRequired[str]


class ImportedJson(TypedDict):
    id: UUID | None
    name: str


class ImportJson(TypedDict):
    players: list[ImportedJson]


def player_json(player: Player) -> PlayerJson:
    shown = PlayerJson(id=player.pk, name=player.name)
    return {**shown, "archived": True} if player.archived else shown


def player_for(access: Access, player: Player) -> PlayerJson:
    return (
        {**player_json(player), "pay_to": player.pay_to}
        if access.is_member
        else player_json(player)
    )
