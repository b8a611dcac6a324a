import re
from uuid import uuid4

import pytest

from tests.clients import Api, ok, page, refusal, visitor
from tests.factories import PlayerFactory
from tests.tournaments.cups import Cup
from tournaments.formats.options import MOST_ENTRANTS


def test_a_new_tournament_is_a_draft_with_the_usual_terms(club):
    shown = Cup(club, "swiss", 13).shown
    assert (shown["status"], shown["tables"], shown["rounds"]) == ("draft", [], 4)
    assert shown["rules"]["early_finish"] == "count_out"
    assert [each["name"] for each in shown["entrants"]][:2] == ["P1", "P2"]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda ids: {"entrants": ids[:1]}, "entrant_count"),
        (lambda ids: {"entrants": ids + ids[:1]}, "player_twice"),
        (lambda ids: {"entrants": [*ids, str(uuid4())]}, "unknown_player"),
        (lambda ids: {"rounds": 9}, "too_many_rounds"),
        (lambda ids: {"table_size": 5}, "invalid"),
        (lambda ids: {"rules": {"partners": True}}, "no_partners"),
        (lambda ids: {"buy_in": "100", "prizes": [60, 30]}, "bad_prizes"),
        (lambda ids: {"buy_in": "100", "prizes": 5 * [20]}, "bad_prizes"),
        (lambda ids: {"prizes": [100]}, "no_buy_in"),
        (lambda ids: {"name": " \u200b"}, "name_missing"),
    ],
)
def test_an_impossible_tournament_is_refused_and_changes_nothing(club, change, code):
    cup = Cup(club, "swiss", 4)
    before, body = cup.shown, cup.body | change(cup.body["entrants"])
    assert refusal(cup.api.post(f"clubs/{club.pk}/tournaments", body)) == (400, code)
    assert refusal(cup.api.put(cup.path, body)) == (400, code)
    assert (club.tournaments.count(), cup.shown) == (1, before)


def test_only_a_draft_can_be_changed_or_deleted(club):
    cup = Cup(club, "swiss", 4).open(1)
    body = cup.body | {"format": "knockout"}
    assert refusal(cup.api.put(cup.path, body)) == (409, "tournament_started")
    assert refusal(cup.api.delete(cup.path)) == (409, "tournament_started")
    ok(cup.api.delete(f"{cup.path}/rounds/1"))
    assert ok(cup.api.put(cup.path, body))["format"] == "knockout"
    assert cup.api.delete(cup.path).status_code == 204


def test_a_lot_reorders_the_seeds(club):
    cup = Cup(club, "knockout", 20, seeding="lot")
    drawn = [each["player"] for each in cup.shown["entrants"]]
    assert drawn != cup.body["entrants"]
    assert sorted(drawn) == sorted(cup.body["entrants"])


def test_a_format_is_estimated_before_it_is_chosen(club):
    asked = f"clubs/{club.pk}/estimate?format=knockout&entrants=13&table_size=4"
    assert ok(Api(club).get(asked)) == {"rounds": 2, "tables_at_once": 4, "matches": 5}


@pytest.mark.parametrize("kind", ["swiss", "double_knockout"])
def test_the_largest_field_is_drawn_and_shown(club, kind, django_assert_max_num_queries):
    ids = [str(player.pk) for player in PlayerFactory.create_batch(MOST_ENTRANTS, club=club)]
    body = {"name": "Открытый", "format": kind, "entrants": ids}
    path = "tournaments/" + ok(Api(club).post(f"clubs/{club.pk}/tournaments", body), 201)["id"]
    with django_assert_max_num_queries(100):
        tables = ok(Api(club).post(f"{path}/rounds", {"number": 1}), 201)["tables"]
    assert sum(table["status"] == "playing" for table in tables) == MOST_ENTRANTS // 2
    assert visitor(club).get(f"/{path}/screen").status_code == 200


def test_the_form_takes_a_name_on_each_line_and_keeps_them_when_it_is_refused(club):
    terms = {"target": 15, "cards_tie": "nobody", "early_finish": "off", "stake_kind": "flat"}
    form = terms | {"court_cards": "numbered", "name": "Кубок", "seeding": "listed"}
    form |= {"format": "swiss", "table_size": 3, "buy_in": "100 р", "prizes": "70% / 20%"}
    form["entrants"] = "Анна\nИванов, Пётр\n\n Вера "
    browser, url = visitor(club), f"/clubs/{club.pk}/tournaments/new"
    refused = browser.post(url, form)
    assert (refused.status_code, club.players.count()) == (400, 0)
    assert "Иванов, Пётр" in refused.text
    assert "must add up to 100" in refused.text
    assert browser.post(url, form | {"prizes": "70% / 30%"}).status_code == 302
    made = club.tournaments.get()
    assert (made.buy_in, made.prizes, made.entrants.count()) == (100_00, [70, 30], 3)


def test_the_folded_form_names_all_that_costs_money_or_adds_matches(club):
    form = {"target": 15, "cards_tie": "nobody", "early_finish": "off", "court_cards": "numbered"}
    form |= {"name": "Кубок", "seeding": "lot", "format": "round_robin", "table_size": 2}
    form |= {"playoff": 4, "meetings": "on", "third_place": "on"}
    form |= {"stake": "10", "stake_kind": "per_point"}
    url = f"/clubs/{club.pk}/tournaments/new"
    said = visitor(club).post(url, form, headers={"X-Live": "1"}).text
    assert "go to a playoff, everyone meets twice, a match for third place" in said
    assert "a point" in said


@pytest.mark.parametrize(("field", "is_in_it"), [({}, True), ({"season": ""}, False)])
def test_a_form_opened_before_the_first_season_joins_it_unless_told_not_to(club, field, is_in_it):
    form = {"target": 15, "cards_tie": "nobody", "early_finish": "off", "court_cards": "numbered"}
    form |= {"name": "Кубок", "seeding": "lot", "format": "swiss", "table_size": 2}
    form |= {"entrants": "Анна\nБорис", "stake_kind": "per_point"}
    ok(Api(club).post(f"clubs/{club.pk}/seasons", {"name": "Осень"}), 201)
    assert visitor(club).post(f"/clubs/{club.pk}/tournaments/new", form | field).status_code == 302
    assert (club.tournaments.get().season is not None) == is_in_it


def test_a_list_that_is_yet_to_be_seeded_is_shown_as_people_signed_up(club):
    cup = Cup(club, "swiss", 8, sign_up=True, seeding="lot")
    shown = page(visitor(club), f"/{cup.path}")
    listed = re.findall('<li data-player="(.*?)"', shown)
    assert listed == [cup.player(f"P{turn}") for turn in range(1, 9)]
