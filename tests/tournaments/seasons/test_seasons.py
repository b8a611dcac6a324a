import re
from datetime import UTC, datetime, timedelta

import pytest

from scoring.players import roster
from tests.clients import Api, ok, page, refusal, visitor
from tests.factories import ClubFactory
from tests.tournaments.cups import Cup
from tournaments.seasons import pages, table


class Run:
    def __init__(self, club, **terms):
        self.club, self.api = club, Api(club)
        made = self.api.post(f"clubs/{club.pk}/seasons", {"name": "Осень", **terms})
        self.id = ok(made, 201)["id"]

    def evening(self, **totals):
        """One table, whose totals are its places."""
        ids = [str(each.pk) for each in roster.named(self.club, list(totals))]
        cup = Cup(self.club, "swiss", 2, rounds=1)
        ok(self.api.put(cup.path, cup.body | {"entrants": ids, "table_size": len(ids)}))
        self.result(cup.open(1), **totals)
        return cup

    def result(self, cup, **totals):
        (only,) = cup.tables()
        seated = [totals[name] for name in only["names"].split()]
        ok(self.api.paper(only["match"], seated, "?confirm=changes_prizes"))

    def rows(self):
        table.compute(self.id)
        shown = ok(self.api.get(f"seasons/{self.id}"))
        names = {str(pk): name for pk, name in self.club.players.values_list("pk", "name")}
        assert shown["current"]
        return {names[r["player"]]: (r["place"], r["points"], r["played"]) for r in shown["rows"]}


@pytest.fixture
def autumn(club):
    """By hand: A has 4, 1, 3 and 2; B 3, 3, 1½ and 1; C 2, 2 and 1½; D 1 and 4."""
    run = Run(club, best=3)
    run.cups = [
        run.evening(A=15, B=12, C=9, D=3),
        run.evening(D=15, B=12, C=9, A=3),
        run.evening(A=15, B=9, C=9),
        run.evening(A=15, B=0),
    ]
    return run


def test_four_evenings_give_the_table_that_one_gets_by_hand(autumn):
    assert not ok(autumn.api.get(f"seasons/{autumn.id}"))["current"]
    assert autumn.rows() == {"A": (1, 9, 4), "B": (2, 7.5, 4), "C": (3, 5.5, 3), "D": (4, 5, 2)}
    shown = page(visitor(autumn.club, "viewer"), f"/seasons/{autumn.id}")
    assert re.findall("<s>(.*?)</s>", shown) == ["1", "1"]
    assert shown.count("<polyline") == 4
    export = autumn.api.get(f"clubs/{autumn.club.pk}/exports/seasons.csv").getvalue().decode()
    assert re.search(r"Осень;2;B;7,5;.*;Кубок;1;not counted", export)


def test_it_follows_corrections_cancellations_and_moves(autumn):
    first, second, _third, last = autumn.cups
    autumn.rows()
    autumn.result(last, A=0, B=15)
    assert (autumn.rows()["A"], autumn.rows()["B"]) == ((1, 8, 4), (1, 8, 4))
    ok(first.post("end?confirm=changes_prizes", prizes="refund"))
    assert autumn.rows()["A"] == (2, 5, 3)
    ok(autumn.api.put(f"{second.path}/season", {"season": None}))
    assert "D" not in autumn.rows()
    ok(autumn.api.put(f"{second.path}/season", {"season": autumn.id}))
    assert autumn.rows()["D"] == (3, 4, 1)


def test_it_follows_a_merge(club):
    run = Run(club)
    run.evening(A=15, B=0)
    cup = run.evening(Alex=15, B=0)
    run.rows()
    ok(run.api.post(f"players/{cup.player('Alex')}/merge", {"into": cup.player("A")}))
    assert ok(run.api.get(f"seasons/{run.id}"))["current"] is False
    assert run.rows() == {"A": (1, 4, 2), "B": (2, 2, 2)}


def test_partners_each_get_their_pairs_points_and_a_no_show_gets_none(club):
    run = Run(club)
    Cup(club, "knockout", 3, rules={"partners": True}).open(1).withdraw("P1").play_out()
    assert run.rows() == {"P2": (1, 2, 1), "Q2": (1, 2, 1), "P3": (3, 1, 1), "Q3": (3, 1, 1)}


def test_a_tournament_joins_the_latest_season_unless_told_otherwise(club):
    old, new, other = Run(club), Run(club), Run(ClubFactory())
    told = [{}, {"season": None}, {"season": old.id}]
    assert [Cup(club, "swiss", 2, **each).shown["season"] for each in told] == [
        new.id,
        None,
        old.id,
    ]
    moved = old.api.put(f"{Cup(club, 'swiss', 2).path}/season", {"season": other.id})
    assert refusal(moved) == (400, "unknown_season")


def test_the_final_is_seeded_from_the_results_even_while_the_table_lags(club):
    run = Run(club)
    run.evening(P4=15, P2=9, P9=0)
    seeded = Cup(club, "knockout", 4, seeding="season").shown["entrants"]
    assert [each["name"] for each in seeded] == ["P4", "P2", "P1", "P3"]
    form = page(visitor(club), f"/clubs/{club.pk}/tournaments/new?season={run.id}&top=2")
    assert re.search(r"P4\nP2</textarea>", form)


def test_a_final_gives_no_points_and_names_the_champion(club):
    run = Run(club)
    run.evening(P1=15, P2=9, P3=0)
    table_before = run.rows()
    final = Cup(club, "knockout", 2, final=True).open(1)
    ok(final.beats("P2", "P1"))
    assert run.rows() == table_before
    shown = ok(run.api.get(f"seasons/{run.id}"))
    assert (shown["final"], shown["champions"]) == (final.id, [final.player("P2")])
    text = re.sub("<.*?>", "", page(visitor(club, "viewer"), f"/seasons/{run.id}"), flags=re.S)
    assert "champion P2" in " ".join(text.split())
    ok(run.api.put(f"{final.path}/season", {"season": run.id, "final": False}))
    assert run.rows()["P2"] == (1, 4, 2)
    assert ok(run.api.get(f"seasons/{run.id}"))["champions"] == []


def test_a_tie_at_the_cut_and_a_leader_in_the_archive_are_left_to_the_organiser(club):
    run = Run(club)
    player = run.evening(A=15, B=9, C=9, D=0).player
    ok(run.api.patch(f"players/{player('A')}", {"archived": True}))
    assert ok(run.api.get(f"seasons/{run.id}/top?seats=2")) == {
        "through": [player("A")],
        "level": [player("B"), player("C")],
        "archived": [player("A")],
        "next_in_line": [],
    }
    assert ok(run.api.get(f"seasons/{run.id}/top?seats=3"))["next_in_line"] == [player("D")]
    form = page(visitor(club), f"/clubs/{club.pk}/tournaments/new?season={run.id}&top=2")
    assert "Level at the cut: B, C. Seats left for them: 1." in form
    assert "In the archive: A." in form
    assert "A\nB\nC</textarea>" in form
    assert re.search(r'name="is_final"[^>]* checked', form)


def test_a_long_season_is_shown_a_page_at_a_time_from_its_latest_evenings(autumn, monkeypatch):
    monkeypatch.setattr(pages, "PLAYERS_A_PAGE", 3)
    monkeypatch.setattr(pages, "EVENINGS_A_PAGE", 3)
    autumn.rows()

    def shown(query):
        text = page(visitor(autumn.club, "viewer"), f"/seasons/{autumn.id}{query}")
        evenings = [at for at, cup in enumerate(autumn.cups) if cup.id in text]
        return "".join(re.findall(r"<bdi>([A-D])</bdi>", text)), evenings

    assert shown("") == shown("?page=x&evenings=") == ("ABC", [1, 2, 3])
    assert shown("?page=2&evenings=2") == ("D", [0])


def test_a_late_worker_never_puts_back_an_older_table(club, monkeypatch):
    run, caught_up = Run(club), table.staleness.caught_up
    cup = run.evening(A=15, B=0)

    def overtaken(*row, **figures):
        monkeypatch.undo()
        run.result(cup, A=0, B=15)
        table.compute(run.id)
        caught_up(*row, **figures)

    monkeypatch.setattr(table.staleness, "caught_up", overtaken)
    assert run.rows()["B"] == (1, 2, 1)


def test_a_form_sent_twice_before_its_script_has_come_makes_one_season(club):
    browser, path = visitor(club), f"/clubs/{club.pk}/seasons/new"
    for name in "Осень", "Зима":
        hidden = dict(re.findall(r'"hidden" name="(\w+)" value="([^"]*)"', page(browser, path)))
        for _tap in range(2):
            assert browser.post(path, hidden | {"name": name}).status_code == 302
    assert sorted(club.seasons.values_list("name", flat=True)) == ["Зима", "Осень"]


def test_a_walkover_alone_earns_nothing_and_the_page_says_so(club):
    run, cup = Run(club), Cup(club, "swiss", 4, rounds=1, buy_in="100").open(1)
    desk, table = visitor(club), cup.table("P2", "P4")
    assert "still pays the buy-in" in page(desk, f"/tables/{table['id']}")
    ok(cup.forfeit(table, "P4"))
    cup.play_round()
    assert run.rows() == {"P1": (1, 2, 1), "P3": (2, 1, 1)}
    assert "Only those who played a match count" in page(desk, f"/seasons/{run.id}")


def test_a_season_with_a_champion_is_not_offered_to_a_new_tournament(club):
    run, final = Run(club), Cup(club, "knockout", 2, final=True).open(1)
    path = f"/clubs/{club.pk}/tournaments/new"
    assert f'value="{run.id}" selected' in page(visitor(club), path)
    final.play_out()
    assert '<option value="" selected>outside any season' in page(visitor(club), path)


def test_tournaments_of_one_evening_are_numbered_in_the_heading(autumn):
    noon = datetime(2025, 1, 2, 12, tzinfo=UTC)
    for hours, cup in zip([0, 1, 48, 96], autumn.cups, strict=True):
        autumn.club.tournaments.filter(pk=cup.id).update(finished_at=noon + timedelta(hours=hours))
    autumn.rows()
    shown = page(visitor(autumn.club, "viewer"), f"/seasons/{autumn.id}")
    assert re.findall(r"no\.&nbsp;(\d)", shown) == ["1", "2"]
