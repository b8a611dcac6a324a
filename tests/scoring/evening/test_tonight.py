from datetime import timedelta

from django.utils import timezone

from scoring.common.evenings import tonight
from scoring.models import LogEntry
from tests.clients import Api, ok, refusal
from tests.factories import ClubFactory, PlayerFactory
from tests.tournaments.cups import Cup, agreed


def test_people_are_here_once_ticked_or_seated(room):
    assert room.evening() == {"players": [], "tables": [], "next": None}
    room.say("А")
    room.say("Б", "resting")
    match = room.start("ВГ")
    assert room.states() == {"А": "free", "Б": "resting", "В": "playing", "Г": "playing"}
    room.say("В", "resting")
    assert room.states()["В"] == "playing"
    room.finish(match)
    room.say("А", "gone")
    assert room.states() == {"А": "gone", "Б": "resting", "В": "resting", "Г": "free"}
    assert [row["matches"] for row in room.evening()["players"]] == [0, 0, 1, 1]


def test_sitting_down_ends_a_rest_and_brings_back_the_gone(room):
    room.say("А", "resting")
    room.say("АБ", "gone")
    room.play("АБ")
    assert room.states() == {"А": "free", "Б": "free"}


def test_the_evening_ends_for_everyone(room):
    room.say("А")
    room.club.attendance.update(evening=tonight(room.club) - timedelta(days=1))
    yesterday = (timezone.now() - timedelta(days=1)).isoformat()
    room.start("БВ", started_at=yesterday)
    begun = room.start("ГД", started_at=yesterday)
    room.api.play(begun, [3, 2])
    assert room.evening() == {"players": [], "tables": [], "next": None}
    assert [match["id"] for match in ok(room.api.get("home"))["matches"]] == [begun]


def test_a_second_tick_or_a_rest_costs_nobody_their_turn_but_leaving_does(room):
    room.say("ГВБА")
    entries = LogEntry.objects.count()
    room.say("Г")
    assert LogEntry.objects.count() == entries
    room.say("В", "resting")
    assert room.next(2) == "ГБ"
    room.say("В")
    assert room.next(2) == "ГВ"
    room.say("Г", "gone")
    room.say("Г")
    assert room.next() == "ВБАГ"


def test_a_latecomer_waits_from_arriving(room):
    room.play("АБВГ")
    room.say("Д")
    assert sorted(room.next()) == list("АБВГ")


def test_two_phones_that_accept_make_one_match(room):
    room.say("АБВГД")
    one, other = room.evening()["next"], ok(Api(room.club).get(f"{room.path}/evening"))["next"]
    assert one == other
    assert one.keys() == {"id", "players", "first_dealer"}
    ok(room.api.post(f"{room.path}/matches", one), 201)
    ok(room.api.post(f"{room.path}/matches", other), 200)
    assert room.tables() == {1: one["id"]}
    assert room.next() is None
    ok(room.api.put(f"matches/{one['id']}/void"))
    ok(room.api.post(f"{room.path}/matches", room.evening()["next"]), 201)


def test_five_each_rest_once_in_five_and_each_deal_first(room):
    room.say("АБВГД")
    rested, dealt = "", ""
    for _match in range(5):
        suggested = room.evening()["next"]
        seated = room.names(suggested["players"])
        rested += "".join(set("АБВГД") - set(seated))
        dealt += seated[suggested["first_dealer"]]
        room.finish(ok(room.api.post(f"{room.path}/matches", suggested), 201)["id"])
    assert sorted(rested) == sorted(dealt) == list("АБВГД")


def test_tables_keep_their_numbers_and_a_rematch_stays_at_its_table(room):
    first, second, third = room.start("АБ"), room.start("ВГ"), room.start("ДЕ")
    room.finish(first)
    room.finish(second)
    again = room.start("ВГ", follows=second)
    assert room.tables() == {2: again, 3: third}
    fourth = room.start("ЖЗ")
    assert room.tables() == {1: fourth, 2: again, 3: third}


def test_a_reopened_match_does_not_take_anothers_number(room):
    first = room.start("АБ")
    room.api.play(first, *3 * [[5, 0]])
    second = room.start("ВГ")
    ok(room.api.strike(first, 3))
    assert room.tables() == {1: second, 2: first}


def test_an_empty_match_gives_way_and_comes_back_with_a_deal(room):
    empty = room.start("АБВ")
    other = room.start("АГ")
    assert room.tables() == {1: other}
    assert room.states() == {"А": "playing", "Б": "free", "В": "free", "Г": "playing"}
    assert [match["id"] for match in ok(room.api.get("home"))["matches"]] == [other]
    room.api.play(empty, [3, 1, 1])
    assert room.tables() == {1: other, 2: empty}


def test_a_tournaments_players_are_not_free_while_at_its_tables(room):
    Cup(room.club, "knockout", 2).open(1)
    assert room.states() == {"P1": "playing", "P2": "playing"}
    assert room.tables() == {}


def test_whoever_is_drawn_to_a_table_and_does_not_come_is_not_here(room):
    cup = Cup(room.club, "knockout", 4).open(1)
    ok(cup.forfeit(cup.table("P4"), "P4"))
    cup.play_out()
    assert room.states() == {"P1": "free", "P2": "free", "P3": "free"}


def test_those_whose_table_was_cancelled_in_mid_match_are_still_here(room):
    cup = Cup(room.club, "knockout", 4).open(1)
    cup.api.play(cup.table("P1")["match"], [3, 2])
    ok(agreed(lambda query: cup.post(f"end{query}", prizes="refund")))
    assert room.states() == {"P1": "free", "P4": "free"}


def test_imported_matches_count_in_results_and_bring_nobody_here(room):
    organiser = Api(room.club)
    rows = f"Дата;Анна;Борис\n{tonight(room.club):%d.%m.%Y};15;7\n15.03.2024;3;15\n"
    url = f"/api/v1/{room.path}/matches/import"
    made = organiser.client.post(url, rows.encode(), content_type="text/csv").json()
    assert room.states() == {}
    all_time = f"{room.path}/results?since=2020-01-01"
    assert [(row["matches"], row["wins"]) for row in ok(organiser.get(all_time))["rows"]] == [
        (2, 1),
        (2, 1),
    ]
    organiser.post(f"imports/{made['id']}/reversal")
    assert ok(organiser.get(all_time))["rows"] == []


def test_a_merge_keeps_the_tick(room):
    room.say("А")
    double, kept = room.ids("АБ")
    ok(Api(room.club).post(f"players/{double}/merge", {"into": kept}))
    assert room.states() == {"Б": "free"}


def test_what_is_refused(room):
    (player,) = room.ids("А")
    stranger = PlayerFactory(club=ClubFactory())
    path = f"{room.path}/evening"
    assert refusal(room.api.put(f"{path}/players/{player}", {"state": "playing"}))[0] == 400
    assert refusal(room.api.put(f"{path}/players/{stranger.pk}", {"state": "free"}))[0] == 404
    assert refusal(room.api.get(f"{path}?size=5")) == (400, "invalid")
    room.club.players.update(archived=True)
    archived = room.api.put(f"{path}/players/{player}", {"state": "free"})
    assert refusal(archived) == (400, "player_archived")


def test_with_five_here_the_next_table_rests_the_one_whom_play_again_rests(room):
    room.say("АБВГД")
    room.play("ГВБА")
    assert sorted(room.next()) == list("БВГД")
    level = room.start("ГВБД")
    ok(room.api.paper(level, [0, 0, 15, 0]))
    assert sorted(room.next()) == list("АБГД")
