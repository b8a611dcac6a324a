from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.clients import Api, ok, page, visitor
from tests.tournaments.cups import Cup
from tournaments.board import standings
from tournaments.common.stored import Stored
from tournaments.models import Tournament


def test_standings_say_that_they_are_catching_up_until_the_task_has_run(club):
    cup = Cup(club, "swiss", 4).open(1).play_round()
    stale = cup.api.get(cup.path)
    assert stale.json()["standings"]["current"] is False
    assert "catching up" in visitor(club).get(f"/{cup.path}").text
    assert cup.standings("points") == {"P1": 12, "P2": 12, "P3": 0, "P4": 0}
    assert cup.api.get(cup.path, headers={"If-None-Match": stale["ETag"]}).status_code == 200
    assert "catching up" not in page(visitor(club), f"/{cup.path}")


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
