from collections.abc import Collection
from typing import NotRequired, TypedDict
from uuid import UUID

from scoring.clubs.access import Access
from scoring.models import Player
from scoring.players import payment_details, roster
from scoring.players.lists import doubles
from scoring.players.lists.names import Reading


class PlayerJson(TypedDict):
    id: UUID
    name: str
    colour: int
    archived: NotRequired[bool]
    pay_to: NotRequired[str]
    pay_to_caveat: NotRequired[str]


class ListedJson(TypedDict):
    """In a preview, a new player has no `id`."""

    id: UUID | None
    name: str
    archived: NotRequired[bool]


class ImportedJson(ListedJson):
    similar: ListedJson | None


class DoubleJson(TypedDict):
    name: str
    similar: str


class DoublesJson(TypedDict):
    doubles: list[DoubleJson]


class SkippedJson(TypedDict):
    text: str
    why: str


class ImportJson(TypedDict):
    players: list[ImportedJson]
    skipped: list[SkippedJson]
    heading: str | None


def player_json(player: Player) -> PlayerJson:
    shown = PlayerJson(id=player.pk, name=player.name, colour=player.colour)
    return {**shown, "archived": True} if player.archived else shown


def player_for(access: Access, player: Player) -> PlayerJson:
    shown = player_json(player)
    if access.is_member:
        shown["pay_to"] = player.pay_to
        if caveat := payment_details.caveat(player):
            shown["pay_to_caveat"] = caveat
    return shown


def import_json(reading: Reading, found: list[Player], known: Collection[Player]) -> ImportJson:
    by_name = {player.name: player for player in [*known, *found]}
    alike = doubles.similar([each.name for each in found], [each.name for each in known])
    unsaved = roster.unsaved(found)

    def listed(player: Player) -> ListedJson:
        shown = ListedJson(id=None if player in unsaved else player.pk, name=player.name)
        return {**shown, "archived": True} if player.archived else shown

    def imported(player: Player) -> ImportedJson:
        other = alike.get(player.name)
        return {**listed(player), "similar": listed(by_name[other]) if other else None}

    return ImportJson(
        players=[imported(player) for player in found],
        skipped=[SkippedJson(text=text, why=why) for text, why in reading.skipped],
        heading=reading.heading or None,
    )
