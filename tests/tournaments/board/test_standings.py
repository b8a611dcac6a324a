from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.clients import Api, ok, page, visitor
from tests.tournaments.cups import Cup, agreed
from tournaments import tasks
from tournaments.board import standings
from tournaments.common.stored import Stored
from tournaments.models import Ladder, Tournament


def test_standings_say_that_they_are_catching_up_until_the_task_has_run(club):
    cup = Cup(club, "swiss", 4).open(1).play_round()
    stale = cup.api.get(cup.path)
    assert stale.json()["standings"]["current"] is False
    assert "catching up" in visitor(club).get(f"/{cup.path}").text
    assert cup.standings("points") == {"P1": 12, "P2": 12, "P3": 0, "P4": 0}
    assert cup.api.get(cup.path, headers={"If-None-Match": stale["ETag"]}).status_code == 200
    assert "catching up" not in page(visitor(club), f"/{cup.path}")


def test_the_page_for_printing_follows_the_standings(club):
    cup, browser = Cup(club, "swiss", 4).open(1).play_round(), visitor(club)
    path = f"/{cup.path}/standings"
    asking = {"X-Live": "1", "If-None-Match": browser.get(path).context["etag"]}
    assert browser.get(path, headers=asking).status_code == 304
    standings.compute(cup.id)
    assert ">12<" in browser.get(path, headers=asking).text


def test_the_etag_covers_live_scores_names_and_the_readers_role(club):
    cup = Cup(club, "swiss", 4).open(1)
    seen = [cup.api.get(cup.path)["ETag"]]
    assert cup.api.get(cup.path, headers={"If-None-Match": seen[0]}).status_code == 304
    for _ in range(2):
        cup.api.play(cup.table("P1")["match"], [3, 2])
        seen.append(cup.api.get(cup.path)["ETag"])
    ok(cup.api.patch(f"players/{cup.player('P1')}", {"name": "Пётр"}))
    seen += [api.get(cup.path)["ETag"] for api in (cup.api, Api(club, "viewer"))]
    assert len(set(seen)) == 5


def test_a_slow_task_does_not_overwrite_a_newer_one(club, monkeypatch):
    cup = Cup(club, "swiss", 4).open(1)
    read = Stored.read

    def overtaken(tournament):
        old = read(tournament)
        monkeypatch.undo()
        cup.play_round()
        standings.compute(cup.id)
        return old

    monkeypatch.setattr(Stored, "read", overtaken)
    standings.compute(cup.id)
    assert [row["points"] for row in cup.shown["standings"]["rows"]] == [12, 12, 0, 0]


def test_a_result_that_lands_during_a_task_leaves_the_standings_stale(club, monkeypatch):
    cup = Cup(club, "swiss", 4).open(1)
    read = Stored.read

    def interrupted(tournament):
        old = read(tournament)
        monkeypatch.undo()
        cup.play_round()
        return old

    monkeypatch.setattr(Stored, "read", interrupted)
    standings.compute(cup.id)
    assert Tournament.objects.get().stale_since
    assert cup.standings("points")["P1"] == 12
    assert not Tournament.objects.get().stale_since


def test_standings_take_a_fixed_number_of_queries(club):
    def queries(entrants):
        cup = Cup(club, "swiss", entrants).open(1).play_round()
        with CaptureQueriesContext(connection) as made:
            standings.compute(cup.id)
        assert cup.shown["standings"]["current"]
        return len(made)

    assert queries(4) == queries(20)


@pytest.mark.parametrize("moved", [timedelta(minutes=-1), timedelta(days=1)])
def test_a_large_halls_results_gather_for_a_while_whatever_the_clock_does(club, monkeypatch, moved):
    monkeypatch.setattr(standings, "ENTRANTS_A_SECOND", 0.1)
    Cup(club, "swiss", 4).open(1).play_round()
    stale = Tournament.objects.get().stale_since, Ladder.objects.get().stale_since
    tasks.catch_up()
    assert (Tournament.objects.get().stale_since, Ladder.objects.get().stale_since) == stale
    Tournament.objects.update(stale_since=timezone.now() + moved)
    tasks.catch_up()
    assert (Tournament.objects.get().stale_since, Ladder.objects.get().stale_since) == (None, None)


def test_a_dead_tie_at_the_playoffs_cut_is_explained_before_and_after_the_draw(club):
    cup, desk = Cup(club, "swiss", 6, rounds=1, playoff=2).open(1).play_round(), visitor(club)
    for _ in range(2):
        standings.compute(cup.id)
        for path in cup.path, f"{cup.path}/standings":
            assert "Through: P1, P2. Out: P3." in page(desk, f"/{path}")
        cup.post("rounds", number=2)
    assert cup.seating("playing") == ["P1 P2"]


def test_a_cut_that_the_results_or_a_leaver_have_settled_needs_no_word(club):
    cup = Cup(club, "swiss", 6, rounds=1, playoff=2).open(1).play_round().withdraw("P3")
    standings.compute(cup.id)
    assert "seeded higher" not in page(visitor(club), f"/{cup.path}")


def test_ending_early_says_who_has_a_place_with_no_counted_match(club):
    cup, desk = Cup(club, "round_robin", 5, buy_in="100", prizes=[50, 30, 20]), visitor(club)
    (rested,) = cup.open(1).play_round().seating("bye")
    (table,) = (t for t in cup.open(2).tables() if t["match"] and rested in t["names"])
    ok(cup.wins(rested, table))
    assert "not counted" not in page(desk, f"/{cup.path}/tables")
    assert page(desk, f"/{cup.path}/end").count("no counted match") == 1
    ok(agreed(lambda query: cup.post(f"end{query}", prizes="standings")))
    assert (cup.standings()[rested], cup.standings("prize")[rested]) == (3, "100.00")
    assert page(desk, f"/{cup.path}/standings").count("no counted match") == 1
    assert page(desk, f"/{cup.path}/tables").count("played · not counted") == 1


def test_a_match_that_a_leaver_has_taken_out_of_the_standings_is_marked(club):
    cup = Cup(club, "round_robin", 4).open(1).play_round().withdraw("P1")
    assert page(visitor(club), f"/{cup.path}/tables").count("played · not counted") == 1


def test_a_pairs_prize_is_said_to_be_for_the_two(club):
    cup = Cup(club, "knockout", 2, buy_in="100", rules={"partners": True}).open(1).play_out()
    assert "for the two" in page(visitor(club), f"/{cup.path}/standings")
    assert "Each prize is for the two" in page(visitor(club), f"/{cup.path}")
