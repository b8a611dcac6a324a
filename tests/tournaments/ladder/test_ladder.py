import re
from datetime import timedelta
from random import Random

from django.utils import timezone

from scoring.models import Match
from tests.books import Books
from tests.clients import Api, ok, page, refusal, visitor
from tests.factories import NAMES, start_match
from tests.tournaments.cups import Cup
from tournaments.board import standings
from tournaments.ladder import batch, ratings
from tournaments.ladder.steps import steps_of
from tournaments.models import Rating


def rated(club):
    ratings.catch_up(club)
    found = Rating.objects.select_related("player")
    return {each.player.name: (each.mu, each.sigma, each.tally) for each in found}


def from_scratch(club):
    ratings.rebuild(club)
    return rated(club)


def rotated(totals):
    return totals[1:] + totals[:1]


def profile(club, name):
    rated(club)
    return ok(Api(club, "viewer").get(f"players/{club.players.get(name=name).pk}/profile"))


def test_ratings_follow_places_at_any_table_and_partners_move_together(club):
    Api(club).paper(start_match(club, NAMES), [4, 15, 9, 9])
    Api(club).paper(start_match(club, ["A", "B", "C", "D"], partners=True), [15, 9])
    assert ok(Api(club).get(f"clubs/{club.pk}/ladder"))["current"] is False
    mu = {name: figures[0] for name, figures in rated(club).items()}
    assert mu["Борис"] > mu["Вера"] == mu["Глеб"] > mu["Анна"]
    assert mu["A"] == mu["C"] > 25 > mu["B"] == mu["D"]
    assert ok(Api(club).get(f"clubs/{club.pk}/ladder"))["current"] is True


def test_ratings_after_corrections_equal_ratings_from_scratch(club, monkeypatch):
    monkeypatch.setattr(ratings, "BATCH", 2)
    api, random = Api(club), Random(3)

    def totals(match):
        return random.sample([15, 12, 7, 7][: len(match.totals)], len(match.totals))

    matches = [start_match(club, random.sample(NAMES, random.randint(2, 4))) for _ in range(12)]
    for match in matches:
        ok(api.paper(match, totals(match)))
    seen = [rated(club)]
    for change in (
        lambda: api.paper(matches[1], rotated(api.match(matches[1])["result"]["totals"])),
        lambda: api.put(f"matches/{matches[4].pk}/void"),
        lambda: api.delete(
            f"matches/{matches[0].pk}/result?entry_id={matches[0].entries.get().entry_id}"
        ),
        lambda: api.delete(f"matches/{matches[4].pk}/void"),
    ):
        ok(change())
        assert rated(club) not in seen
        seen.append(rated(club))
        assert from_scratch(club) == seen[-1]


def test_a_result_that_lands_during_a_batch_is_not_missed(club, monkeypatch):
    match, advance = start_match(club), ratings._advance
    Api(club).paper(match, [15, 9])

    def overtaken(*arguments):
        monkeypatch.undo()
        Api(club).paper(match, [9, 15])
        return advance(*arguments)

    monkeypatch.setattr(ratings, "_advance", overtaken)
    assert profile(club, "Борис")["won"] == 1


def test_a_players_page_counts_only_the_deals_that_say_who_took_what(club):
    api, match = Api(club), start_match(club, target=10)
    awards = {"ten_of_diamonds": 0, "two_of_clubs": 0, "most_clubs": [1], "most_cards": [0]}
    api.deal(match, 1, awards=awards)
    api.deal(
        match,
        2,
        counts={"ten_of_diamonds": 1, "two_of_clubs": 0, "clubs": [7, 6], "cards": [30, 22]},
    )
    api.deal(match, 3, points=[5, 0])
    shown = profile(club, "Анна")
    assert [shown[each] for each in ("won", "deals", "konchinkas", "most_clubs")] == [1, 2, 3, 1]
    assert [(each["ahead"], each["behind"]) for each in shown["head_to_head"]] == [(1, 0)]
    assert shown["curve"] == [1000, shown["rating"]]


def test_deals_played_after_someone_concedes_are_not_theirs(club):
    api, match = Api(club), start_match(club, ["Анна", "Борис", "Вера"], target=10)
    awards = {"ten_of_diamonds": 0, "two_of_clubs": 0, "most_clubs": [0], "most_cards": [0]}
    for number, entry in enumerate([{"awards": awards}, {"concede": 2}, {"awards": awards}], 1):
        ok(api.deal(match, number, **entry), 201)
    assert [profile(club, name)["deals"] for name in ("Борис", "Вера")] == [2, 1]


def test_konchinkas_taken_in_an_early_finish_count(club):
    api, match = Api(club), start_match(club, target=7, early_finish="count_out")
    api.play(match, [5, 0])
    ok(api.deal(match, 2, claim={"side": 0, "ten_of_diamonds": 0, "two_of_clubs": 0}), 201)
    assert profile(club, "Анна")["konchinkas"] == 2


def test_a_few_matches_are_provisional_and_the_long_absent_are_folded_away(club):
    api, long_ago = Api(club), f"{timezone.now() - timedelta(days=100)}"
    old = start_match(club, ["Глеб", "Зоя"])
    ok(api.paper(old, [15, 0]))
    club.matches.update(finished_at=long_ago)
    ratings.rebuild(club)
    for names in 9 * [["Вера", "Анна"]] + 10 * [["Анна", "Борис"]]:
        ok(api.paper(start_match(club, names), [15, 0]))
    rated(club)
    parts = re.split("Provisional|Away for", page(visitor(club), f"/clubs/{club.pk}/ladder"))
    listed = [re.findall(r"<bdi>(\w+)", part) for part in parts]
    assert listed == [["Анна", "Борис"], ["Вера"], ["Глеб", "Зоя"]]


def test_the_old_ladder_stands_until_the_new_is_whole(club, monkeypatch):
    monkeypatch.setattr(ratings, "BATCH", 1)
    api, path = Api(club), f"clubs/{club.pk}/ladder"
    matches = [start_match(club, [NAMES[at % 3], NAMES[3]]) for at in range(8)]
    for match in matches:
        ok(api.paper(match, [15, 0]))
    rated(club)
    old = ok(api.get(path))
    ok(api.paper(matches[0], [0, 15]))
    batches = 0
    while ratings.compute(club.pk):
        batches += 1
        assert ok(api.get(path)) == old | {"current": False}
    assert batches == 3
    assert ok(api.get(path))["results"] != old["results"]
    assert rated(club) == from_scratch(club)


def test_tournament_places_are_on_it_and_ratings_seed_the_next(club):
    cup = Cup(club, "knockout", 2).open(1)
    cup.beats("P2", "P1")
    standings.compute(cup.id)
    assert profile(club, "P1")["tournaments"] == [{"tournament": cup.id, "place": 2, "among": 2}]
    seeded = Cup(club, "swiss", 3, seeding="rating").shown["entrants"]
    assert [each["name"] for each in seeded] == ["P2", "P3", "P1"]


def test_a_players_page_draws_their_rating_and_lists_their_tournaments(club):
    cup = Cup(club, "knockout", 2).open(1)
    cup.beats("P2", "P1")
    standings.compute(cup.id)
    rated(club)
    shown = page(visitor(club, "viewer"), f"/players/{cup.player('P1')}")
    assert "<polyline" in shown
    assert f"/tournaments/{cup.id}" in shown


def merge(books, double, kept):
    return Api(books.club).post(f"players/{books.id(double)}/merge", {"into": books.id(kept)})


def test_the_page_that_opens_after_a_merge_has_the_new_figures(club):
    books = Books(club)
    books.loses("Саша", "Вера", 100)
    books.loses("Вера", "Александр", 30)
    rated(club)
    ok(merge(books, "Саша", "Александр"))
    shown = ok(books.api.get(f"players/{books.id('Александр')}/profile"))
    assert (shown["played"], shown["current"]) == (2, True)


def test_a_merge_keeps_history_debts_and_ratings(club):
    books = Books(club)
    books.loses("Саша", "Вера", 100)
    books.loses("Вера", "Александр", 30)
    cup = Cup(club, "knockout", 2).open(1).play_out()
    ok(books.pay("Саша", "Александр", 10), 201)
    ok(books.pay("Саша", "Вера", 5), 201)
    rated(club)
    ok(merge(books, "Саша", "Александр"))
    ok(merge(books, "P1", "Александр"))
    assert books.balances() == {"Вера": 65, "Александр": -65}
    assert books.plan() == {("Александр", "Вера"): 65}
    assert (profile(club, "Александр")["played"], club.payments.count()) == (3, 2)
    assert cup.standings() == {"Александр": 1, "P2": 2}
    assert rated(club) == from_scratch(club)
    own = club.payments.first()
    ok(books.api.post(f"payments/{own.pk}/reversal"), 201)
    assert books.balances() == {"Вера": 65, "Александр": -65}


def test_a_merge_reads_only_the_merged_players_sheets_again(club, monkeypatch):
    books = Books(club)
    own = books.loses("Саша", "Вера", 100)
    books.loses("Вера", "Анна", 30)
    books.loses("Анна", "Александр", 30)
    rated(club)
    read = []
    monkeypatch.setattr(batch, "steps_of", lambda each: read.append(each.match) or steps_of(each))
    ok(merge(books, "Саша", "Александр"))
    merged = rated(club)
    assert read == [own]
    assert merged == from_scratch(club)


def test_two_who_have_sat_at_one_table_are_not_merged(club):
    books = Books(club)
    books.loses("Саша", "Вера", 100)
    Cup(club, "swiss", 2)
    assert refusal(merge(books, "Саша", "Вера")) == (409, "sat_together")
    assert refusal(merge(books, "P1", "P2")) == (409, "sat_together")
    assert refusal(merge(books, "Саша", "Саша")) == (400, "merge_with_self")
    assert club.players.count() == 4


def test_a_rematch_that_waited_on_a_phone_outlives_a_merge(club):
    books = Books(club)
    books.loses("Саша", "Вера", 100)
    books.loses("Александр", "Вера", 100)
    queued = {"players": [books.id("Саша"), books.id("Вера")]}
    ok(merge(books, "Саша", "Александр"))
    started = ok(books.api.post(f"clubs/{club.pk}/matches", queued), 201)
    assert Match.objects.get(pk=started["id"]).seats.first().player.name == "Александр"
