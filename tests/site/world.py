"""A club with one of everything, and every route filled in with its ids."""

import re

from django.urls import URLResolver, get_resolver

from engine.payout import Stake
from scoring.clubs.access import Access
from tests.books import Books
from tests.clients import Api, ok, secret_of
from tests.factories import ANNA, BORIS, start_match
from tests.tournaments.cups import Cup
from tournaments.seasons import seasons, table

TELLTALE_STAKE = Stake("per_point", 7_77)


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        elif not str(each.pattern).startswith("computer"):  # no club's key opens those
            yield "/" + re.sub(r"<(?:\w+:)?(\w+?)(?:_id)?>", r"{\1}", prefix + str(each.pattern))


def furnish(club):
    match = start_match(club, stake=TELLTALE_STAKE)
    (owed,) = Api(club).play(match, *3 * [[5, 0]])["payouts"]
    season = seasons.start(Access(club, "organiser"), "Осень")
    cup = Cup(club, "knockout", 3, buy_in="7.77").open(1).play_out()
    cup.standings()
    table.compute(season.pk)
    club.players.update(pay_to="+7 900-77")
    swiss = Cup(club, "swiss", 2)
    penalty = ok(swiss.post("adjustments", player=swiss.player("P1"), points=-1, note="?"))
    past = f"Дата;{ANNA};{BORIS}\n15.03.2024;15;11"
    return {
        "import": ok(Api(club).upload(f"clubs/{club.pk}/matches/import", past))["id"],
        "adjustment": penalty["adjustments"][0]["id"],
        "season": season.pk,
        "start": cup.id[:6],
        "charge": ok(Books(club).charge(ANNA, "7.77", [BORIS]), 201)["id"],
        "tournament": cup.id,
        "table": cup.shown["tables"][1]["id"],
        "payment": ok(Api(club).post(f"clubs/{club.pk}/payments", owed | {"amount": "7.77"}), 201)[
            "id"
        ],
        "subject": "matches",
        "kind": "csv",
        "club": club.pk,
        "match": match.pk,
        "number": 1,
        "player": club.players.first().pk,
        "key": club.keys.get(role="viewer").pk,
        "secret": secret_of(club, "viewer"),
    }
