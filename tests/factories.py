from uuid import uuid4

import factory

from engine.payout import Stake
from engine.rules import HouseRules
from scoring.clubs import founding
from scoring.clubs.access import Access
from scoring.common.names import name_key
from scoring.matches import starting
from scoring.models import Club, Player, Role
from scoring.players import roster

NAMES = ANNA, BORIS, VERA, GLEB = ["Анна", "Борис", "Вера", "Глеб"]
TEN_A_POINT = Stake("per_point", 1000)


class ClubFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Club

    name = factory.Sequence("Клуб {}".format)

    @classmethod
    def _create(cls, model_class, **fields):
        return founding.found(**fields)


class PlayerFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Player

    club = factory.SubFactory(ClubFactory)
    name = factory.Sequence("Игрок {:04}".format)
    name_key = factory.LazyAttribute(lambda player: name_key(player.name))


def start_match(club, names=NAMES[:2], stake=TEN_A_POINT, **rules):
    seated = [player.pk for player in roster.named(club, names)]
    return starting.start(
        Access(club, Role.MEMBER), seated, rules=HouseRules(**rules), stake=stake
    )[0]


def parcel_of(shown, *points, names=NAMES[:2], **more):
    """One match, as a phone packs it."""
    entries = [
        {"kind": "write", "number": number, "entry_id": str(uuid4()), "entry": {"points": called}}
        for number, called in enumerate(points, 1)
    ]
    match = {
        "id": shown["id"] if shown else str(uuid4()),
        "seats": [{"name": name} for name in names],
    }
    match |= {
        "currency": "RUB",
        "stake": {"kind": "per_point", "amount": "10.00"},
        "entries": entries,
    }
    return {"konchinka_parcel": 1, "matches": [match | more]}
