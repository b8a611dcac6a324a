"""What goes wrong on a real evening, and how the organiser puts it right."""

import re

import pytest

from scoring.models import Match
from tests.clients import Api, ok, page, refusal, totals, visitor
from tests.tournaments.cups import Cup, agreed


def send(desk, table, button, text=None, **fields):
    """A form of the table's page, as it stood in `text`."""
    path = f"/tables/{table['id']}"
    seen = re.search(r'name="seen" value="(.*?)"', text or page(desk, path))[1]
    return desk.post(path, {button: "", "seen": seen, **fields})


def named(desk, table, kind):
    return re.findall(rf'name="({kind}-[\w-]+)"', page(desk, f"/tables/{table['id']}"))


def test_a_correction_that_reseats_names_the_players_first_and_they_are_told(club):
    cup, desk = Cup(club, "knockout", 4).open(1).play_round(), visitor(club)
    semi, final = cup.table("P1", "P4"), cup.table("P1", "P2")
    typed = dict(zip(named(desk, semi, "total"), [9, 15], strict=False))
    assert (
        "will be reseated, and their players told: P1 – P2"
        in send(desk, semi, "result", **typed).text
    )
    assert cup.seating("playing") == ["P1 P2"]
    assert send(desk, semi, "result", void=final["match"], **typed).status_code == 302
    assert cup.seat("P2")["number"] == 3
    assert cup.seat("P2")["reseated"]
    assert "You are out" in cup.seat("P1")


def test_the_log_has_a_finished_match_that_a_correction_voids(club):
    cup = Cup(club, "knockout", 4).open(1).play_out()
    semi = cup.table("P1", "P4")
    ok(agreed(lambda query: cup.wins("P4", semi, query)))
    (voided,) = club.log.filter(action="match.voided")
    assert [name for name, _total in voided.data["scores"]] == ["P1", "P2"]


def test_going_on_by_a_walkover_is_not_called_reseating(club):
    cup = Cup(club, "knockout", 8).open(1)
    ok(cup.beats("P1", "P8"))
    for winner, absent in ("P2", "P7"), ("P4", "P5"):
        ok(cup.forfeit(cup.table(winner), absent))
        assert not cup.seat(winner)["reseated"]
    assert "P1 P4" in cup.seating("playing")


def test_a_stale_page_does_not_take_back_a_round_that_was_drawn_anew(club):
    cup, desk = Cup(club, "swiss", 4).open(1), visitor(club)
    path = f"/{cup.path}/rounds/1/back"
    seen = desk.get(path).context["form"].initial
    for _ in range(2):
        assert "has changed since" not in desk.post(path, seen, follow=True).text
    assert cup.shown["status"] == "draft"
    cup.open(1)
    assert "has changed since" in desk.post(path, seen, follow=True).text
    assert cup.shown["status"] == "running"


def test_a_correction_that_redraws_the_playoff_asks_first(club):
    cup = Cup(club, "swiss", 4, rounds=1, playoff=2).open(1).play_round().open(2)
    assert refusal(cup.beats("P3", "P1")) == (409, "reseats_tables")
    cup.corrects("P3", "P1")
    assert "P3" in cup.seating("playing")[0]


@pytest.mark.parametrize("has_left", [False, True])
def test_an_absent_finalist_is_last_and_shares_no_prize(club, has_left):
    cup = Cup(club, "knockout", 4, table_size=4, buy_in="100", prizes=[50, 30, 20]).open(1)
    if has_left:
        cup.withdraw("P1")
    else:
        ok(cup.forfeit(cup.table("P1"), "P1"))
    ok(cup.api.paper(cup.table("P2")["match"], [15, 9, 3]))
    assert cup.standings() == {"P2": 1, "P3": 2, "P4": 3, "P1": 4}
    assert cup.standings("prize") == {"P2": "200.00", "P3": "120.00", "P4": "80.00", "P1": None}


def test_a_top_seed_who_leaves_unplayed_is_last(
    club,
):
    cup = Cup(club, "knockout", 3, buy_in="100", prizes=[70, 30]).open(1).withdraw("P1").play_out()
    assert cup.standings("prize") == {"P2": "210.00", "P3": "90.00", "P1": None}


def test_the_wall_marks_a_leaver_while_the_others_play_on(club):
    cup = Cup(club, "swiss", 4, table_size=4).open(1)
    cup.api.play(cup.table("P1")["match"], [5, 0, 0, 0])
    wall = f"/{cup.path}/screen"
    assert "concedes" not in page(visitor(club), wall)
    cup.withdraw("P1")
    assert cup.table("P2")["status"] == "playing"
    assert page(visitor(club), wall).count("concedes") == 1


def test_striking_out_a_result_does_not_seat_a_leaver_again(club):
    cup = Cup(club, "swiss", 6).open(1)
    match = ok(cup.beats("P1", "P4"))
    cup.withdraw("P4")
    struck = cup.api.delete(f"matches/{match['id']}/result?entry_id={match['result']['entry_id']}")
    assert (ok(struck)["status"], cup.table("P4")["status"]) == ("void", "walkover")


def test_undoing_a_deal_of_a_leavers_match_concedes_it(club):
    cup = Cup(club, "swiss", 6).open(1)
    table = cup.table("P4")
    sweep = [0 if name == "P4" else 5 for name in table["names"].split()]
    cup.api.play(table["match"], sweep, sweep, sweep)
    cup.withdraw("P4")
    assert ok(cup.api.strike(table["match"], 3))["ending"] == "concession"
    assert cup.table("P4")["status"] == "finished"


def test_correcting_the_totals_keeps_a_concession(club):
    cup = Cup(club, "swiss", 3, table_size=3, rounds=1).open(1)
    table = cup.table("P1")
    ok(cup.api.paper(table["match"], [15, 3, 12], left=[2]))
    ok(cup.api.put(f"tables/{table['id']}/totals", {"totals": [15, 4, 12]}))
    assert list(cup.standings()) == table["names"].split()


def test_the_wrong_person_marked_absent_is_put_right_after_the_next_round_has_opened(club):
    cup = Cup(club, "swiss", 6, table_size=3).open(1)
    table = cup.tables()[0]
    wrong, right, third = table["names"].split()
    ok(cup.forfeit(table, wrong))
    ok(cup.api.paper(cup.tables()[0]["match"], [15, 3]))
    ok(cup.api.paper(cup.tables()[1]["match"], [15, 3, 2]))
    later = cup.open(2).seating("playing")
    assert refusal(cup.forfeit(table, right)) == (409, "winner_needed")
    ok(cup.forfeit(table, right, query="?confirm=round_drawn", totals=[15, 4]))
    points = cup.standings("points")
    assert [points[name] for name in (wrong, right, third)] == [12, 0, 0]
    ok(cup.api.put(f"tables/{table['id']}/totals?confirm=round_drawn", {"totals": [9, 15, 4]}))
    assert (cup.standings("points")[right], cup.seating("playing")) == (12, later)


@pytest.mark.parametrize("has_begun", [False, True])
def test_tables_keep_their_numbers_when_someone_arrives(club, has_begun):
    cup = Cup(club, "knockout", 6).open(1)
    if has_begun:
        cup.api.play(cup.table("P4")["match"], [3, 2])
    ok(cup.post("entrants", player=cup.player("P7")))
    numbers = [cup.table(name)["number"] for name in ("P4", "P3", "P7")]
    assert numbers[:2] == [1, 2]
    assert numbers[2] > 2


def test_someone_who_left_a_knockout_gets_their_seat_back_or_the_reason(club):
    cup = Cup(club, "knockout", 4).open(1).withdraw("P1")
    ok(cup.post("entrants", player=cup.player("P1")))
    assert cup.seating("playing") == ["P1 P4", "P2 P3"]
    ok(cup.beats("P2", "P3"))
    cup.withdraw("P3").withdraw("P1").api.play(cup.table("P4", "P2")["match"], [3, 2])
    assert refusal(cup.post("entrants", player=cup.player("P3"))) == (409, "no_seat_left")
    assert refusal(cup.post("entrants", player=cup.player("P1"))) == (409, "too_late")


def test_a_stale_result_page_voids_nothing(club):
    cup, desk = Cup(club, "swiss", 4).open(1), visitor(club)
    table = cup.tables()[0]
    stale, tick = page(desk, f"/tables/{table['id']}"), named(desk, table, "tick")[0]
    finished = cup.api.play(table["match"], *3 * [[5, 0]])
    assert "has changed since" in page(
        desk, send(desk, table, "forfeit", stale, **{tick: "on"}).url
    )
    assert totals(cup.api.match(table["match"])) == totals(finished)
    assert cup.tables()[0]["status"] == "finished"


def test_taking_back_and_deleting_ask_first_and_void_sheets_lead_to_the_new_tables(club):
    cup, desk = Cup(club, "knockout", 4).open(1), visitor(club)
    old = cup.table("P1")["match"]
    for path, status in ("rounds/1/back", "running"), ("delete", "draft"):
        asked = desk.get(f"/{cup.path}/{path}")
        assert "Leave as it is" in asked.text
        assert cup.shown["status"] == status
        assert desk.post(f"/{cup.path}/{path}", asked.context["form"].initial).status_code == 302
    again = Cup(club, "knockout", 4).open(1)
    assert Api(club).match(old)["next_match"] == again.table("P1")["match"]


def test_a_replayed_tables_empty_sheet_is_not_among_past_matches(club):
    cup = Cup(club, "knockout", 2).open(1)
    for is_struck in False, True:
        if is_struck:
            cup.api.play(cup.table("P1")["match"], [3, 2])
            ok(cup.api.strike(cup.table("P1")["match"], 1))
        ok(cup.api.post(f"tables/{cup.table('P1')['id']}/replay"))
    shown = page(visitor(club), f"/clubs/{club.pk}/matches")
    assert [match.status for match in Match.objects.all() if str(match.pk) in shown] == ["playing"]


def test_totals_typed_before_a_swap_come_back_as_a_clean_form_that_says_why(club):
    cup, desk = Cup(club, "swiss", 4).open(1), visitor(club)
    table = cup.table("P1")
    stale = page(desk, f"/tables/{table['id']}")
    typed = dict(zip(named(desk, table, "total"), [15, 5], strict=False))
    ok(cup.post("swaps", players=[cup.player("P1"), cup.player("P2")]))
    shown = desk.get(send(desk, table, "result", stale, **typed).url)
    assert "has changed since" in shown.text
    assert not shown.context["result"].is_bound


def test_a_replay_is_offered_only_while_it_can_be_done(club):
    cup, desk = Cup(club, "swiss", 4).open(1).play_round(), visitor(club)
    path = f"/tables/{cup.tables()[0]['id']}"
    assert 'name="replay"' in page(desk, path)
    cup.open(2)
    assert 'name="replay"' not in page(desk, path)
    assert "must keep a winner" in send(desk, cup.tables()[0], "replay").text


def test_a_round_with_results_is_not_asked_about_but_refused_at_once(club):
    cup, desk = Cup(club, "swiss", 4).open(1).play_round(), visitor(club)
    answer = desk.get(f"/{cup.path}/rounds/1/back")
    assert answer.url == f"/{cup.path}"
    assert "cannot be taken back" in page(desk, answer.url)


def test_a_playoff_is_taken_back_by_its_name_and_not_by_a_rounds_number(club):
    cup = Cup(club, "swiss", 4, rounds=1, playoff=2).open(1).play_round().open(2)
    assert "Take the playoff back?" in page(visitor(club), f"/{cup.path}/rounds/2/back")


@pytest.mark.parametrize(("entrants", "is_offered"), [(3, False), (4, True)])
def test_another_round_is_offered_only_where_there_can_be_one(club, entrants, is_offered):
    cup = Cup(club, "swiss", entrants, rounds=3).open(1).play_out()
    assert ("Add a round" in page(visitor(club), f"/{cup.path}")) == is_offered


def test_totals_that_only_a_conceder_reached_say_so(club):
    cup = Cup(club, "swiss", 3, table_size=3, minutes=40).open(1)
    (table,) = cup.tables()
    cup.api.play(table["match"], [3, 2, 0])
    ok(cup.api.deal(table["match"], 2, concede=0), 201)
    asked = cup.api.put(f"tables/{table['id']}/totals", {"totals": [15, 11, 7], "left": [0]})
    assert "is marked as conceding" in asked.json()["detail"]


@pytest.mark.parametrize(
    ("totals", "logged"), [([15, 4], "Totals from paper"), ([2, 15], "Totals corrected")]
)
def test_the_log_says_that_paper_took_the_place_of_deals(club, totals, logged):
    cup = Cup(club, "swiss", 4).open(1)
    table = cup.tables()[0]
    cup.api.play(table["match"], [5, 0])
    ok(cup.api.put(f"tables/{table['id']}/totals", {"totals": totals}))
    assert logged in page(visitor(club), f"/clubs/{club.pk}/log")
