"""Clubs, their players and their keys."""

import re
from uuid import uuid4

import pytest

from scoring.clubs.throttles import NewClubs, WrongKeys
from scoring.models import Club
from tests.clients import Api, ok, refusal, secret_of, visitor
from tests.factories import ClubFactory, PlayerFactory, start_match

pytestmark = pytest.mark.django_db


def test_a_club_is_made_with_no_key_and_comes_with_three():
    club = ok(Api().post("clubs", {"name": "Пятница", "currency": "EUR"}), 201)
    assert club["keys"].keys() == {"organiser", "member", "viewer"}
    for secret in club["keys"].values():
        assert ok(Api(secret=secret).get(f"clubs/{club['id']}"))["currency"] == "EUR"


@pytest.mark.parametrize(
    "body",
    [{}, {"name": "\u200b"}, {"name": "я" * 61}, {"currency": "XYZ"}, {"time_zone": "../etc"}],
)
def test_a_bad_club_names_the_field_at_fault(body):
    answer = Api().post("clubs", body and {"name": "Клуб"} | body)
    assert list(ok(answer, 400)["fields"]) == (list(body) or ["name"])
    assert not Club.objects.exists()


def test_the_currency_is_fixed_once_there_is_money_in_it(club):
    assert ok(Api(club).patch(f"clubs/{club.pk}", {"currency": "eur"}))["currency"] == "EUR"
    start_match(club)
    answer = Api(club).patch(f"clubs/{club.pk}", {"currency": "JPY"})
    assert refusal(answer) == (409, "currency_in_use")


def test_two_spellings_of_a_name_are_one_player(club):
    api, path = Api(club, "member"), f"clubs/{club.pk}/players"
    assert ok(api.post(path, {"name": " Пётр  Ильич"}), 201)["name"] == "Пётр Ильич"
    assert refusal(api.post(path, {"name": "ПЕТР ИЛЬИЧ"})) == (409, "name_taken")
    other = PlayerFactory(club=club)
    assert refusal(Api(club).patch(f"players/{other.pk}", {"name": "петр ильич"}))[0] == 409


def test_lists_are_paged(club):
    PlayerFactory.create_batch(101, club=club)
    api = Api(club)
    first = ok(api.get(f"clubs/{club.pk}/players"))
    last = ok(api.client.get(first["next"]))
    assert (len(first["results"]), len(last["results"]), last["next"]) == (100, 1, None)
    assert refusal(api.get(f"clubs/{club.pk}/players?page=-1")) == (400, "bad_page")


def test_a_link_trades_its_key_for_a_cookie_and_one_browser_holds_several(club):
    other, browser = ClubFactory(), visitor(club, "member")
    answer = browser.get(f"/k/{secret_of(other, 'viewer')}")
    assert answer["Location"] == f"/clubs/{other.pk}"
    assert answer.cookies["konchinka"]["httponly"]
    assert [browser.get(f"/clubs/{each.pk}").status_code for each in (club, other)] == [200, 200]


@pytest.mark.parametrize("page", ["//example.test", "https://example.test/", "/\\example.test"])
def test_a_link_never_leads_off_the_site(club, page):
    answer = visitor().get(f"/k/{secret_of(club)}", {"next": page})
    assert answer["Location"] == f"/clubs/{club.pk}"


def test_revoking_a_key_ends_its_sessions_and_renews_the_table_keys_it_saw(club):
    match = start_match(club)
    member, table = visitor(club, "member"), Api(match)
    assert Api(club).delete(f"keys/{club.keys.get(role='member').pk}").status_code == 204
    assert member.get(f"/clubs/{club.pk}").status_code == 401
    assert refusal(table.get(f"matches/{match.pk}")) == (401, "no_key")
    assert Api(secret=Api(club).match(match)["table_key"]).match(match)["may_score"]


def test_revoking_a_spectators_key_leaves_the_tables_alone(club):
    match = start_match(club)
    table = Api(match)
    assert Api(club).delete(f"keys/{club.keys.get(role='viewer').pk}").status_code == 204
    assert table.match(match)["may_score"]


def test_the_last_organiser_key_can_only_be_replaced(club):
    api, key = Api(club), club.keys.get(role="organiser")
    assert refusal(api.delete(f"keys/{key.pk}")) == (409, "last_organiser_key")
    new = ok(api.post(f"keys/{key.pk}/replacement"), 201)["key"]
    assert api.get(f"clubs/{club.pk}").status_code == 401
    assert Api(secret=new).get(f"clubs/{club.pk}/keys").status_code == 200


def test_a_member_is_never_shown_the_organisers_key(club):
    page = visitor(club, "member").get(f"/clubs/{club.pk}/links").text
    listed = Api(club, "member").get(f"clubs/{club.pk}/keys").text
    assert all(secret_of(club, "viewer") in text for text in (page, listed))
    assert secret_of(club) not in page + listed


def test_making_clubs_is_throttled(monkeypatch):
    monkeypatch.setattr(NewClubs, "rate", "2/hour")
    answers = [Api().post("clubs", {"name": "Клуб"}) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]
    assert int(answers[-1]["Retry-After"]) > 0


def test_guessing_keys_is_throttled_and_a_right_key_still_works(club, monkeypatch):
    monkeypatch.setattr(WrongKeys, "rate", "2/hour")
    guesses = [Api(secret=f"{n:032x}").get(f"clubs/{club.pk}").status_code for n in range(3)]
    assert guesses == [401, 401, 429]
    assert Api(club).get(f"clubs/{club.pk}").status_code == 200


def test_a_hall_that_scans_revoked_codes_is_not_throttled(club):
    tables = [f"{table:064x}" for table in range(64)]
    assert {visitor().get(f"/k/{code}").status_code for code in 4 * tables} == {401}


@pytest.mark.parametrize("role", ["member", "viewer"])
def test_revoking_a_link_shows_its_replacement_and_never_the_organisers(club, role):
    def codes_shown(**answer):
        key = club.keys.get(role=role, revoked_at=None)
        shown = visitor(club).post(f"/keys/{key.pk}/revoke", answer, follow=True).text
        return re.findall(r'name="link"\s+open>.*?/k/(\w+)', shown, re.DOTALL)

    assert codes_shown(replace="1") == [secret_of(club, role)]
    assert codes_shown() == []


def test_starting_a_club_after_quick_games_names_the_one_that_has_them(club):
    type(club).objects.update(name="")
    browser, form = visitor(club), {"name": "Пятница", "currency": "RUB"}
    assert browser.post("/clubs/new?separate", form | {"name": "Другой"}).status_code == 302
    assert browser.post("/clubs/new", form).url.startswith(f"/clubs/{club.pk}/")
    assert sorted(map(str, type(club).objects.all())) == ["Другой", "Пятница"]


@pytest.mark.parametrize(("name", "called"), [("", "My link"), ("Клуб", "Organiser")])
def test_a_family_with_no_club_is_not_told_of_an_organiser(name, called):
    club = ClubFactory(name=name)
    shown = visitor(club).get(f"/clubs/{club.pk}/links?show=own").text
    assert re.search(r"open>\s*<summary>\s*([^<]*)", shown)[1].startswith(called)


def test_a_club_sent_again_is_made_once_and_gives_its_keys_only_until_one_is_used(db):
    body = {"id": str(uuid4()), "name": "Пятница"}
    made = ok(Api().post("clubs", body), 201)
    assert (made["id"], ok(Api().post("clubs", body))) == (body["id"], made)
    assert refusal(Api().post("clubs", body | {"name": "Суббота"})) == (409, "id_reused")
    ok(Api(secret=made["keys"]["viewer"]).get(f"clubs/{made['id']}"))
    assert "keys" not in ok(Api().post("clubs", body))
    assert Club.objects.count() == 1


def test_the_id_and_name_of_someone_elses_club_give_no_keys(club):
    assert "keys" not in ok(Api().post("clubs", {"id": str(club.pk), "name": club.name}))


def test_going_back_and_sending_new_club_again_makes_no_second_one(db):
    browser, form = visitor(), {"name": "Пятница", "currency": "RUB"}
    first = browser.post("/clubs/new", form)
    assert browser.post("/clubs/new", form).url == first.url
    assert Club.objects.count() == 1


@pytest.mark.parametrize("typed", ['клуб "Пятница"', "Клуб Пятница"])
def test_deleting_takes_the_name_with_any_quotation_marks(db, typed):
    club = ClubFactory(name="Клуб «Пятница»")
    assert visitor(club).post(f"/clubs/{club.pk}/delete", {"name": typed}).status_code == 302
    assert not Club.objects.exists()
