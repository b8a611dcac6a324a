from konchinka_site.rebuilding import rebuild
from tests.books import Books
from tests.clients import Api, ok, page, refusal, visitor
from tests.factories import start_match
from tests.tournaments.cups import Cup


def test_only_a_player_with_no_history_is_deleted(club):
    api, books, cup = Api(club), Books(club), Cup(club, "swiss", 2, rules={"partners": True})
    start_match(club, ["Анна", "Борис"])
    ids = {name: cup.player(name) for name in ("Анна", "Вера", "Глеб", "P1", "Q1", "Опечатка")}
    ok(books.charge("Вера", "10", ["Глеб"]), 201)
    assert api.delete(f"players/{ids.pop('Опечатка')}").status_code == 204
    assert {refusal(api.delete(f"players/{each}")) for each in ids.values()} == {
        (409, "player_has_history")
    }


def test_a_void_match_does_not_block_a_merge_and_the_old_page_still_opens(club):
    api, books = Api(club), Books(club)
    void = books.loses("Саша", "Александр", 50)
    ok(api.put(f"matches/{void.pk}/void"))
    old = books.id("Саша")
    ok(api.post(f"players/{old}/merge", {"into": books.id("Александр")}))
    assert "<h1>Александр" in page(visitor(club), f"/players/{old}")
    assert "Александр" in page(visitor(club), f"/players/{old}/statement")
    assert refusal(api.delete(f"players/{old}")) == (404, "not_found")
    assert refusal(api.delete(f"matches/{void.pk}/void")) == (409, "players_merged")
    assert (books.balances(), api.match(void)["status"], rebuild(club)) == ({}, "void", [])


def test_whoever_signs_up_an_archived_player_is_told(club):
    cup = Cup(club, "swiss", 2, sign_up=True)
    ok(cup.api.patch(f"players/{cup.player('Анна')}", {"archived": True}))
    shown = visitor(club, "member").post(f"/{cup.path}/sign-up", {"name": "анна"}, follow=True)
    assert "is in the archive" in shown.text
