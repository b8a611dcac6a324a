"""What is stored keeps its meaning, whatever a later release does to the engine or to Babel."""

from babel.core import get_global

from engine import entries, rules
from engine.errors import Refused
from engine.payout import Stake
from engine.sheet import Sheet
from konchinka_site.rebuilding import rebuild
from tests.books import Books
from tests.clients import Api, ok, totals
from tests.factories import NAMES, ClubFactory, start_match
from tests.tournaments.cups import Cup
from tournaments.board import standings
from tournaments.models import EntrantRow, Tournament

AWARDS = {"ten_of_diamonds": 0, "two_of_clubs": 1, "most_clubs": [0, 1], "most_cards": [0]}
COUNTS = {"ten_of_diamonds": 0, "two_of_clubs": 0, "clubs": [7, 6, 0], "cards": [30, 20, 2]}


def tighten(monkeypatch, *methods):
    def refuse(*given, **more):
        raise Refused("impossible_points")

    for kind in entries.Awards, entries.Counts, entries.Points, entries.Claim, entries.Concession:
        for method in methods:
            monkeypatch.setattr(kind, method, refuse)
    monkeypatch.setattr(Sheet, "from_paper", refuse)
    monkeypatch.setattr(rules, "MIN_TARGET", 50)


def test_a_finished_match_is_not_judged_again(club, monkeypatch):
    api, played, paper = Api(club), start_match(club, NAMES[:3]), start_match(club)
    bodies = {"awards": AWARDS}, {"counts": COUNTS}, {"concede": 2}, {"points": [3, 2, 0]}
    for number, body in enumerate([*bodies, {"claim": {"side": 0, "two_of_clubs": 0}}], 1):
        ok(api.deal(played, number, **body), 201)
    ok(api.paper(paper, [15, 9]))
    shown = [api.match(played), api.match(paper)]
    assert [row["amount"] for row in shown[0]["payouts"]] == ["120.00", "150.00"]
    tighten(monkeypatch, "check", "recheck", "points")
    assert [api.match(played), api.match(paper)] == shown
    assert rebuild(club) == []


def test_a_correction_overturns_only_what_rests_on_it(club, monkeypatch):
    api, match = Api(club), start_match(club, NAMES[:3])
    api.play(match, [5, 0, 0])
    for number, body in enumerate([{"counts": COUNTS}, {"awards": AWARDS}], 2):
        ok(api.deal(match, number, **body), 201)
    monkeypatch.setattr(entries.Counts, "_check_piles", None)
    assert totals(ok(api.correct(match, 1, points=[0, 0, 5]))) == [8, 1, 5]
    # With two left, the third has no pile, and 13 clubs cannot be level.
    deals = ok(api.correct(match, 1, concede=2))["deals"]
    assert [deal["counted"] for deal in deals] == [True, False, False]


def test_a_club_keeps_the_decimals_that_it_began_with(db, monkeypatch):
    books = Books(ClubFactory(currency="HUF"))
    ok(books.api.paper(start_match(books.club, stake=Stake("flat", 500)), [15, 9]))
    monkeypatch.setitem(get_global("currency_fractions"), "HUF", (2, 0, 2, 0))
    assert ClubFactory(currency="HUF").decimals == 2
    ok(Api(books.club).patch(f"clubs/{books.club.pk}", {"currency": "huf", "name": "Клуб"}))
    ok(books.pay("Борис", "Анна", 100), 201)
    assert books.settlement()["transfers"][0]["amount"] == "400"


def test_json_columns_have_the_forms_that_were_released(club):
    cup = Cup(club, "knockout", 4).open(1)
    ok(cup.post("swaps", players=[cup.player("P4"), cup.player("P3")]))
    ok(cup.beats("P1", "P3"))
    standings.compute(cup.id)
    stored, best = Tournament.objects.get(), str(EntrantRow.objects.first().pk)
    assert (
        stored.rules
        == club.matches.first().rules
        == {
            "target": 15,
            "partners": False,
            "cards_tie": "nobody",
            "early_finish": "count_out",
            "court_cards": "jack_sweeps",
        }
    )
    assert stored.options == {
        "kind": "knockout",
        "table_size": 2,
        "rounds": None,
        "meetings": 1,
        "groups": 1,
        "playoff": 0,
        "playoff_table_size": None,
        "third_place": False,
    }
    assert stored.swaps == [["main", 1, [0, 1], [1, 1]]]
    assert stored.tables.get(begun=True).result == {"winner": 0, "totals": [15, 9], "conceded": []}
    assert stored.standings[0] == {
        "player": best,
        "group": 0,
        "place": 1,
        "stage_place": 0,
        "points": 12,
        "wins": 1,
        "played": 1,
        "net": 6,
        "buchholz": 0,
        "head_to_head": 0,
        "decided_by": None,
    }
