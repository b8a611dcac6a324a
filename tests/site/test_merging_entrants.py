"""A double who was entered in the same tournament as the real player."""

import pytest

from konchinka_site.rebuilding import rebuild
from tests.clients import ok, page, refusal, visitor
from tests.tournaments.cups import Cup, agreed


def merge(cup, double, kept):
    return cup.api.post(f"players/{cup.player(double)}/merge", {"into": cup.player(kept)})


def is_sound(cup):
    for path in "", "/standings", "/screen":
        page(visitor(cup.club), f"/{cup.path}{path}")
    return rebuild(cup.club) == [] and sum(each.balance for each in cup.club.players.all()) == 0


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_cancelled_tournament_keeps_nobody_apart_and_then_stays_cancelled(club, has_begun):
    cup = Cup(club, "knockout", 4, buy_in="10")
    if has_begun:
        cup.open(1)
    ok(cup.post("end", prizes="refund"))
    ok(merge(cup, "P4", "P1"))
    assert club.players.count() == 3
    assert is_sound(cup)
    undone = agreed(lambda query: cup.api.delete(f"{cup.path}/end{query}"))
    assert refusal(undone) == (409, "players_merged")


@pytest.mark.parametrize(("double", "kept"), [("P4", "P1"), ("P1", "P4")])
@pytest.mark.parametrize("is_over", [False, True])
def test_a_double_who_never_played_is_merged_and_no_money_moves(club, double, kept, is_over):
    cup = Cup(club, "knockout", 4, buy_in="10").open(1)
    assert refusal(merge(cup, "P4", "P2")) == (409, "sat_together")
    leaver = {"player": cup.player("P4")}
    ok(agreed(lambda query: cup.api.post(f"{cup.path}/withdrawals{query}", leaver)))
    if not is_over:
        ok(merge(cup, double, kept))
    ok(cup.beats("P2", "P3"))
    ok(cup.beats("P1" if is_over else kept, "P2"))
    if is_over:
        assert refusal(merge(cup, "P3", "P1")) == (409, "sat_together")
        ok(merge(cup, double, kept))
    assert club.players.get(name=kept).balance == 4000 - 2 * 1000
    assert is_sound(cup)
    profile = ok(cup.api.get(f"players/{cup.player(kept)}/profile"))
    assert [each["place"] for each in profile["tournaments"]] == [1]
