import re
from decimal import Decimal

from scoring.models import Match
from tests.books import Books
from tests.clients import Api, ok, refusal, totals, visitor
from tests.tournaments.cups import Cup, agreed

TEN_A_POINT = {"kind": "per_point", "amount": "10"}


def test_a_table_is_an_ordinary_match_on_the_tournaments_terms(club):
    cup = Cup(club, "knockout", 3, rules={"target": 11}, stake=TEN_A_POINT).open(1)
    assert [(t["names"], t["status"]) for t in cup.tables()] == [
        ("P1", "bye"),
        ("P2 P3", "playing"),
        ("P1 ?", "waiting"),
    ]
    match = Match.objects.get(pk=cup.table("P2")["match"])
    Api(match).play(match, [1, 4], [0, 5])
    assert cup.table("P2")["totals"] == [1, 9]
    assert Api(match).play(match, [0, 5])["payouts"][0]["amount"] == "100.00"
    assert cup.seating("playing") == ["P1 P3"]


def test_next_round_pressed_twice_is_one_round(club):
    cup = Cup(club, "swiss", 4).open(1)
    before = cup.shown
    assert ok(cup.post("rounds", number=1)) == before
    assert refusal(cup.post("rounds", number=2)) == (409, "round_not_finished")
    cup.play_round()
    assert refusal(cup.post("rounds", number=3)) == (409, "round_out_of_order")
    assert refusal(cup.post("rounds", number=4)) == (400, "no_such_round")
    assert club.matches.count() == 2


def test_a_semi_final_corrected_before_the_final_replaces_the_finalist(club):
    cup = Cup(club, "knockout", 4).open(1).play_round()
    old = Match.objects.get(pk=cup.table("P1", "P2")["match"])
    assert refusal(cup.beats("P4", "P1")) == (409, "reseats_tables")
    cup.corrects("P4", "P1")
    assert cup.seating("playing") == ["P4 P2"]
    assert refusal(Api(old).deal(old, 1, points=[3, 2])) == (409, "match_over")
    assert refusal(cup.api.delete(f"matches/{old.pk}/void")) == (409, "tournament_match")


def test_after_the_final_has_begun_the_organiser_sees_what_is_voided_and_only_that_is(club):
    cup = Cup(club, "knockout", 8).open(1).play_round().play_round()
    semi_final, final = cup.table("P1", "P4")["match"], cup.table("P1", "P2")["match"]
    cup.api.play(final, [3, 2])
    before = cup.shown
    for query in "", f"?void={final}", f"?void={semi_final},{final},{cup.id}":
        answer = cup.beats("P5", "P4", query)
        assert refusal(answer) == (409, "affects_later_tables")
        assert answer.json()["matches"] == [semi_final, final]
    assert (
        "ratings: P1 – P4. This voids matches that have begun: P1 – P2" in answer.json()["detail"]
    )
    assert cup.shown == before
    ok(cup.beats("P5", "P4", f"?void={final},{semi_final}"))
    assert {str(match.pk) for match in club.matches.filter(status="void")} == {semi_final, final}
    assert cup.seating()[4:] == ["P1 P5", "P2 P3", "? P2"]


def test_a_table_key_is_read_only_once_the_next_table_has_begun(club):
    cup = Cup(club, "knockout", 4).open(1)
    match = Match.objects.get(pk=cup.table("P1")["match"])
    table = Api(match)
    table.play(match, *3 * [[5, 0]])
    ok(table.correct(match, 1, points=[5, 0]))
    cup.play_round().api.play(cup.table("P1", "P2")["match"], [3, 2])
    assert refusal(table.strike(match, 3)) == (403, "forbidden")
    assert refusal(cup.api.strike(match, 3)) == (409, "winner_needed")


def test_a_member_scores_a_table_in_play_and_can_undo_only_from_its_sheet(club):
    cup, member = Cup(club, "swiss", 4).open(1), Api(club, "member")
    match = cup.table("P1")["match"]
    at_the_table = Api()
    at_the_table.client = visitor(club, "member")
    at_the_table.client.get(f"/matches/{match}")
    member.play(match, *3 * [[5, 0]])
    assert refusal(member.strike(match, 3)) == (403, "forbidden")
    assert ok(at_the_table.strike(match, 3))["status"] == "playing"
    assert cup.table("P1")["status"] == "playing"


def test_whoever_walks_out_at_3_14_loses_and_owes_12(club):
    cup = Cup(club, "knockout", 2).open(1)
    match = cup.table("P1")["match"]
    cup.api.play(match, [0, 3], [0, 3], [1, 2], [1, 2], [1, 4])
    assert cup.withdraw("P1").shown["status"] == "finished"
    shown = cup.api.match(match)
    assert (totals(shown), shown["winner"], shown["payouts"][0]["points"]) == ([3, 14], 1, 12)


def test_the_others_play_on_when_one_of_four_leaves(club):
    cup = Cup(club, "swiss", 8, table_size=4).open(1)
    begun, untouched = cup.table("P1"), cup.table("P2")
    cup.api.play(begun["match"], [2, 1, 1, 1])
    for name in "P1", "P2", "P2":
        cup.withdraw(name)
    assert sum(side["left"] for side in cup.api.match(begun["match"])["sides"]) == 1
    assert cup.api.match(untouched["match"])["status"] == "void"
    assert len(cup.api.match(cup.table("P2")["match"])["players"]) == 3


def test_a_late_arrival_and_a_return(club):
    cup = Cup(club, "swiss", 4).open(1)
    ok(cup.post("entrants", player=cup.player("P5")))
    assert refusal(cup.post("entrants", player=cup.player("P5"))) == (409, "already_entered")
    assert refusal(cup.post("withdrawals", player=cup.player("P9"))) == (400, "not_entered")
    ok(cup.play_round().post("withdrawals", player=cup.player("P1")))
    assert "P1" not in " ".join(cup.open(2).seating("playing"))
    ok(cup.play_round().post("entrants", player=cup.player("P1")))
    assert cup.open(3).table("P1")["round"] == 3


def test_a_swiss_can_stop_early_or_go_on(club):
    cup = Cup(club, "swiss", 6, rounds=4, buy_in="10").open(1).play_round().open(2).play_round()
    length = f"{cup.path}/length"
    assert refusal(cup.api.put(length, {"rounds": 1})) == (400, "too_few_rounds")
    assert ok(cup.api.put(length, {"rounds": 2}))["status"] == "finished"
    assert Books(club).balances()["P1"] == 50
    assert ok(cup.api.put(f"{length}?confirm=changes_prizes", {"rounds": 3}))["next_round"] == 3
    assert Books(club).balances() == {}


def test_a_swap_opens_new_matches_with_new_keys(club):
    cup = Cup(club, "knockout", 4).open(1)
    ok(cup.post("swaps", players=[cup.player("P4"), cup.player("P3")]))
    assert cup.seating("playing") == ["P1 P3", "P2 P4"]
    assert club.matches.filter(status="void").count() == 2
    listed = visitor(club).get(f"/clubs/{club.pk}/matches").text
    assert [match.status for match in club.matches.all() if str(match.pk) in listed] == 2 * [
        "playing"
    ]


def test_a_forfeit_and_a_replay_void_the_match_and_its_money(club):
    cup = Cup(club, "knockout", 4, stake=TEN_A_POINT).open(1).play_round()
    first, second = cup.table("P1", "P4")["id"], cup.table("P2", "P3")["id"]
    ok(agreed(lambda query: cup.forfeit({"id": first}, "P1", query=query)))
    ok(agreed(lambda query: cup.api.post(f"tables/{second}/replay{query}")))
    assert [t["status"] for t in cup.tables()] == ["walkover", "playing", "waiting"]
    assert Books(club).balances() == {}
    ok(cup.api.put(f"tables/{first}/forfeit", {"absent": []}))
    assert cup.seating("playing") == ["P1 P4", "P2 P3"]


def test_the_desks_totals_replace_the_deals_of_a_dead_phone(club):
    cup = Cup(club, "knockout", 2).open(1)
    table = cup.table("P1")
    cup.api.play(table["match"], [5, 0], [3, 2])
    path = f"tables/{table['id']}/totals"
    assert refusal(cup.api.put(path, {"totals": [9, 9]})) == (400, "impossible_result")
    assert ok(cup.api.put(path, {"totals": [12, 15]}))["status"] == "finished"
    assert [deal["struck"] for deal in cup.api.match(table["match"])["deals"]] == [True, True]
    assert cup.standings() == {"P2": 1, "P1": 2}


def test_prizes_enter_the_ledger_exactly_and_follow_corrections(club):
    cup = Cup(club, "knockout", 5, buy_in="20.03", prizes=[50, 30, 20]).open(1)
    books = Books(club)
    assert books.balances() == {}
    cup.play_out()
    prizes = {"P1": "50.08", "P2": "30.05", "P3": "10.01", "P4": "10.01", "P5": None}
    assert cup.standings("prize") == prizes
    assert books.balances() == {
        n: Decimal(won or 0) - Decimal("20.03") for n, won in prizes.items()
    }
    cup.corrects("P2", "P1")
    assert books.balances()["P2"] == Decimal("30.05")
    final = cup.table("P1", "P2")["id"]
    ok(agreed(lambda query: cup.api.post(f"tables/{final}/replay{query}")))
    assert books.balances() == {}
    assert refusal(cup.api.patch(f"clubs/{club.pk}", {"currency": "JPY"}))[1] == "currency_in_use"


def test_the_desk_shows_what_a_correction_undoes_before_it_does_it(club):
    cup = Cup(club, "knockout", 4).open(1).play_out()
    table, final = cup.table("P1", "P4"), cup.table("P1", "P2")["match"]
    desk, url = visitor(club), f"/tables/{table['id']}"
    shown = desk.get(url).text
    form = dict(zip(re.findall(r'name="(total-.+?)"', shown), [3, 15], strict=False))
    form |= {"result": "", "seen": re.search(r'name="seen" value="(.+?)"', shown)[1]}
    preview = re.sub("[\u2068\u2069]", "", desk.post(url, form).text)
    assert "P1 – P2" in preview
    assert f'name="void" value="{final}"' in preview
    assert cup.shown["status"] == "finished"
    assert desk.post(url, form | {"void": final, "confirm": "changes_prizes"}).status_code == 302
    assert cup.seating("playing") == ["P4 P2"]
