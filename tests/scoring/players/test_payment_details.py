import pytest

from tests.books import Books
from tests.clients import Api, ok, page, phone_of
from tests.factories import ANNA, BORIS

SBER = {"pay_to": "+7 900 Сбер"}


@pytest.fixture
def books(club):
    books = Books(club)
    books.loses(BORIS, ANNA, 370)
    return books


def enter(books, sender, role="member", **body):
    api = Api(books.club, role, player=sender and books.id(sender))
    return api.patch(f"players/{books.id(ANNA)}", body)


def in_the_chat(books):
    return books.settlement()["text"].splitlines()[-1]


@pytest.mark.parametrize(
    ("role", "body", "status"),
    [
        ("member", {"pay_to": "другой банк"}, 403),
        ("member", {"pay_to": ""}, 403),
        ("member", {"pay_to": " +7 900  Сбер"}, 200),
        ("member", {"pay_to": "+7 900 Сбер", "name": "Аня"}, 403),
        ("organiser", {"pay_to": "я" * 201}, 400),
    ],
)
def test_a_member_may_only_fill_in_where_to_pay(books, role, body, status):
    ok(enter(books, ANNA, **SBER))
    assert enter(books, ANNA, role, **body).status_code == status
    assert in_the_chat(books) == "Анна: +7 900 Сбер"


@pytest.mark.parametrize(("sender", "role"), [(ANNA, "member"), (None, "organiser")])
def test_payers_see_who_entered_someone_elses_details_until_they_are_confirmed(books, sender, role):
    boris = phone_of(books.club, BORIS)
    boris.post(f"/players/{books.id(ANNA)}/pay-to", SBER)
    caveat = f"not confirmed; entered by: Борис, device {boris.session['browser']}"
    ok(enter(books, BORIS, **SBER))
    assert in_the_chat(books) == f"Анна: +7 900 Сбер ({caveat})"
    assert caveat in page(boris, f"/clubs/{books.club.pk}/settle")
    assert books.api.match(books.club.matches.get())["dues"][0]["pay_to_caveat"] == caveat
    ok(enter(books, sender, role, **SBER))
    assert in_the_chat(books) == "Анна: +7 900 Сбер"


def test_a_players_page_warns_of_unconfirmed_details_and_leads_to_confirming_them(books):
    ok(enter(books, None, **SBER))
    anna, path = phone_of(books.club, ANNA), f"/players/{books.id(ANNA)}"
    confirming = f"{path}/pay-to?next={path}"
    assert "Not confirmed; entered by: name not given" in page(anna, path)
    assert confirming in page(anna, path)
    assert "not confirmed" in page(anna, f"/clubs/{books.club.pk}/settle")
    assert anna.post(confirming, SBER).url == path
    assert "Not confirmed" not in page(anna, path)


def test_the_owner_can_put_right_what_someone_else_entered(books):
    ok(enter(books, None, **SBER))
    assert in_the_chat(books).endswith("(not confirmed; entered by: name not given)")
    assert "Someone else has said" in page(
        phone_of(books.club, ANNA), f"/clubs/{books.club.pk}/settle"
    )
    assert enter(books, BORIS, pay_to="мой банк").status_code == 403
    ok(enter(books, ANNA, pay_to="Т-Банк"))
    assert in_the_chat(books) == "Анна: Т-Банк"


def test_a_phone_that_has_gone_by_another_name_vouches_for_nobody(books):
    boris, club = phone_of(books.club, BORIS), f"/clubs/{books.club.pk}"
    boris.post(f"{club}/pay", {"payer": books.id(BORIS), "to": books.id(ANNA), "amount": "70"})
    boris.post(f"{club}/me", {"player": books.id(ANNA)})
    path = f"/players/{books.id(ANNA)}/pay-to"
    for _ in range(2):
        boris.post(path, SBER)
    caveat = f"not confirmed; entered by: Анна / Борис, device {boris.session['browser']}"
    assert in_the_chat(books) == f"Анна: +7 900 Сбер ({caveat})"
    assert not boris.get(path).context["may_change"]
    phone_of(books.club, ANNA).post(path, {"pay_to": "Т-Банк"})
    assert in_the_chat(books) == "Анна: Т-Банк"
