import re

import pytest
from django.db.models import F

from konchinka_site.rebuilding import rebuild
from scoring.clubs.access import Access
from scoring.models import Match, Player, Posting
from tests.books import Books
from tests.clients import Api, ok
from tests.factories import NAMES, start_match
from tests.tournaments.cups import Cup
from tournaments.board import standings
from tournaments.ladder import ratings
from tournaments.models import Rating, Step, TableRow, Tournament
from tournaments.seasons import seasons, table


@pytest.fixture
def shown(club):
    """A club with every kind of derived row, and a way to read all that comes of them."""
    api, books = Api(club), Books(club)
    api.play(struck := start_match(club), [3, 2], [0, 5])
    ok(api.strike(struck, 1))
    api.play(start_match(club), *3 * [[5, 0]])
    ok(api.paper(start_match(club, NAMES, partners=True), [9, 15]))
    ok(api.put(f"matches/{books.loses('Анна', 'Вера', 5).pk}/void"))
    season = seasons.start(Access(club, "organiser"), "Осень").pk
    cups = [
        Cup(club, "swiss", 5, playoff=2, buy_in="10").open(1).play_out(),
        Cup(club, "double_knockout", 5).open(1).play_round(),
    ]
    api.play(cups[1].table("P1")["match"], [3, 2])
    payer, payee = min(books.plan())
    ok(books.api.post(f"payments/{ok(books.pay(payer, payee, 1), 201)['id']}/reversal"), 201)
    ok(books.pay(payer, payee, 2), 201)
    for cup in cups:
        standings.compute(cup.id)
    ratings.catch_up(club)
    table.compute(season)
    lists = [f"clubs/{club.pk}/{name}" for name in ("matches", "settlement", "ladder")]
    lists.append(f"seasons/{season}")
    players = [f"players/{each.pk}/profile" for each in club.players.all()]
    return lambda: [ok(api.get(path)) for path in [*lists, *players, *(cup.path for cup in cups)]]


def without_versions(shown):
    return re.sub(r"version': \d+|'fingerprint': '\w+'", "", str(shown))


def test_sound_data_has_no_difference_and_is_left_as_it_is(club, shown):
    before = shown()
    assert rebuild(club) == []
    assert shown() == before


def test_what_is_wiped_comes_back(club, shown):
    before, sealed = shown(), set(club.matches.filter(sealed=True))
    Match.objects.filter(status="finished").update(winner=None, status="playing", finished_at=None)
    Match.objects.update(totals=[], status="playing", sealed=False)
    for model in Posting, Step, Rating:
        model.objects.all().delete()
    Player.objects.update(balance=0)
    TableRow.objects.update(begun=False, result=None)
    Tournament.objects.update(status="draft", standings=[])
    club.seasons.update(table={})
    assert len(rebuild(club)) == 8
    assert without_versions(shown()) == without_versions(before)
    assert set(club.matches.filter(sealed=True)) == sealed != set()
    assert rebuild(club) == []


def test_a_plan_that_was_drawn_from_wrong_balances_goes(club):
    books = Books(club)
    books.loses("Борис", "Анна", 60)
    Player.objects.update(balance=-F("balance"))
    assert books.plan() == {("Анна", "Борис"): 60}
    assert [(str(name), count) for name, count in rebuild(club)] == [("Balances", 2)]
    assert books.plan() == {("Борис", "Анна"): 60}
