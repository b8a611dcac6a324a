"""What is sent twice, or from a stale page."""

from uuid import uuid4

import pytest

from tests.clients import ok, refusal
from tests.tournaments.cups import Cup
from tournaments.models import Tournament


def test_a_repeated_replay_leaves_the_new_match_and_its_deals(club):
    cup = Cup(club, "knockout", 4).open(1)
    path, body = f"tables/{cup.table('P1')['id']}/replay", {"id": str(uuid4())}
    cup.api.play(cup.table("P1")["match"], [5, 0])
    ok(cup.api.post(path, body))
    cup.api.play(cup.table("P1")["match"], [3, 2])
    ok(cup.api.post(path, body))
    assert refusal(cup.api.post(path)) == (409, "affects_later_tables")
    assert cup.table("P1")["totals"] == [3, 2]
    other = f"tables/{cup.table('P2')['id']}/replay"
    assert refusal(cup.api.post(other, body)) == (409, "id_reused")


def test_a_repeated_swap_does_not_swap_back(club):
    cup, swap_id = Cup(club, "knockout", 4).open(1), str(uuid4())
    for _ in range(2):
        ok(cup.post("swaps", id=swap_id, players=[cup.player("P4"), cup.player("P3")]))
    assert cup.seating("playing") == ["P1 P3", "P2 P4"]
    other = cup.post("swaps", id=swap_id, players=[cup.player("P1"), cup.player("P2")])
    assert refusal(other) == (409, "id_reused")


@pytest.mark.parametrize("other", [{"buy_in": "5"}, {"format": "round_robin"}, {"minutes": 5}])
def test_a_known_tournament_id_is_good_only_with_the_same_terms(club, other):
    cup, path = Cup(club, "swiss", 3, id=str(uuid4())), f"clubs/{club.pk}/tournaments"
    assert refusal(cup.api.post(path, cup.body | other)) == (409, "id_reused")
    cup.withdraw("P3")
    assert len(ok(cup.api.post(path, cup.body), 201)["entrants"]) == 2
    assert Tournament.objects.count() == 1


def test_a_known_id_of_a_season_or_a_penalty_is_too(club):
    cup, same = Cup(club, "swiss", 2), {"id": str(uuid4())}
    seasons = f"clubs/{club.pk}/seasons"
    ok(cup.api.post(seasons, same | {"name": "Осень"}), 201)
    assert refusal(cup.api.post(seasons, same | {"name": "Осень", "best": 3}))[1] == "id_reused"
    penalty = same | {"player": cup.player("P1"), "note": "Опоздание"}
    ok(cup.post("adjustments", **penalty, points=-1))
    assert refusal(cup.post("adjustments", **penalty, points=-2)) == (409, "id_reused")


def test_a_program_can_say_what_it_saw_as_a_page_does(club):
    cup = Cup(club, "swiss", 4).open(1)
    shown, table = cup.shown, cup.table("P1")
    cup.play_round().open(2)
    seen = {"seen": table["fingerprint"]}
    for answer in (
        cup.forfeit(table, "P1", **seen),
        cup.api.post(f"tables/{table['id']}/replay", seen),
        cup.api.put(f"tables/{table['id']}/totals", seen | {"totals": [0, 15]}),
        cup.post("time", minutes=0, seen_round=1),
        cup.post("end", prizes="standings", seen_results=shown["results_version"]),
    ):
        assert refusal(answer) == (409, "changed_meanwhile")
