from typing import NotRequired, TypedDict
from uuid import UUID

from scoring.clubs.access import Access
from scoring.models import Player
from scoring.players import roster
from scoring.players.lists.names import Reading


class PlayerJson(TypedDict):
    id: UUID
    name: str
    archived: NotRequired[bool]
    pay_to: NotRequired[str]


class ImportedJson(TypedDict):
    id: UUID | None
    name: str
    similar: PlayerJson | None


class SkippedJson(TypedDict):
    text: str
    why: str


class ImportJson(TypedDict):
    players: list[ImportedJson]
    skipped: list[SkippedJson]
    heading: str | None


def player_json(player: Player) -> PlayerJson:
    shown = PlayerJson(id=player.pk, name=player.name)
    return {**shown, "archived": True} if player.archived else shown


def player_for(access: Access, player: Player) -> PlayerJson:
    return (
        {**player_json(player), "pay_to": player.pay_to}
        if access.is_member
        else player_json(player)
    )


def import_json(reading: Reading, found: list[Player], alike: dict[Player, Player]) -> ImportJson:
    new = roster.unsaved(found)
    return ImportJson(
        players=[
            ImportedJson(
                id=None if each in new else each.pk,
                name=each.name,
                similar=player_json(alike[each]) if each in alike else None,
            )
            for each in found
        ],
        skipped=[SkippedJson(text=text, why=why) for text, why in reading.skipped],
        heading=reading.heading or None,
    )
