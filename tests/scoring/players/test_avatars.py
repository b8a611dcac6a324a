import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.players import avatars, roster
from tests.cases import cases
from tests.clients import Api, ok
from tests.factories import NAMES, start_match

WORDS = st.sampled_from(
    ["Анна", "Ан", "А.", "Иванов", "Иванова", "Константинопольский", "Констант."]
)


@pytest.mark.parametrize("case", cases("names"))
def test_cases(case):
    assert avatars.short_names(case["names"]) == case["short"]
    assert "".join(map(avatars.initial, case["names"])) == case["initials"]


@given(st.sets(st.lists(WORDS, min_size=1, max_size=3).map(" ".join), max_size=8))
def test_two_people_are_never_made_alike(names):
    assert len(set(avatars.short_names(list(names)))) == len(names)


def test_a_player_keeps_a_colour_that_nobody_else_in_a_small_club_has(club):
    first = roster.named(club, NAMES)
    later = roster.named(club, [f"Игрок {number}" for number in range(avatars.COLOURS - 4)])
    assert len({player.colour for player in first + later}) == avatars.COLOURS
    renamed = ok(Api(club).patch(f"players/{first[1].pk}", {"name": "Боря"}))
    assert renamed["colour"] == first[1].colour


def test_two_at_one_table_never_share_a_colour(club):
    players = roster.named(club, [f"Игрок {number}" for number in range(avatars.COLOURS + 1)])
    assert players[0].colour == players[-1].colour
    seated = Api(club).match(start_match(club, [players[0].name, players[-1].name]))["players"]
    assert [player["colour"] for player in seated] == [0, 1]


def test_a_player_made_on_a_phone_keeps_their_colour_where_it_is_free(club):
    roster.named(club, ["Анна"])
    wishes = {"Анна": 9, "Борис": 7, "Вера": 0}
    seats = [{"name": name, "colour": colour} for name, colour in wishes.items()]
    match = ok(Api(club).post(f"clubs/{club.pk}/matches", {"seats": seats}), 201)
    assert [player["colour"] for player in match["players"]] == [0, 7, 1]
