from random import Random

import pytest

from scoring.models.ledger import Plan
from tests.clients import Api, ok, page, visitor
from tests.factories import ANNA, BORIS, GLEB, VERA


def test_every_line_that_was_sent_outlives_later_matches_and_corrections(books):
    random, names = Random(1), [f"Игрок {number}" for number in range(9)]

    def play():
        return [books.loses(*random.sample(names, 2), random.randrange(10, 300)) for _ in range(10)]

    matches = play()
    books.announce()
    sent = books.lines()
    play()
    ok(books.api.put(f"matches/{matches[0].pk}/void"))
    assert [line for line in books.lines() if line[3]] == sent
    assert len(sent) > 5
    for line in books.lines():
        ok(books.pay(*line[:3]), 201)
    assert (books.lines(), books.balances()) == ([], {})


def test_a_payment_goes_to_the_announced_line_first(books, evening):
    books.announce()
    books.loses(BORIS, ANNA, 30)
    ok(books.pay(BORIS, ANNA, 380), 201)
    assert books.lines() == [(VERA, GLEB, 170, True), (BORIS, ANNA, 20, False)]


def test_sending_again_joins_two_lines_between_the_same_people(books, evening):
    books.announce()
    books.loses(BORIS, ANNA, 30)
    assert books.announce()["text"].splitlines()[1:] == [
        "Борис → Анна: 400\xa0₽",
        "Вера → Глеб: 170\xa0₽",
    ]


def test_paying_outside_the_plan_releases_only_the_payers_lines_until_it_is_undone(books, evening):
    books.announce()
    sent, paid = books.lines(), books.pay(BORIS, GLEB, 70)
    assert [line[0] for line in books.lines() if line[3]] == [VERA]
    books.undo(paid)
    assert books.lines() == sent


def test_cash_for_a_later_match_releases_nothing(books, evening):
    books.announce()
    sent, match = books.lines(), books.loses(BORIS, VERA, 50)
    books.loses(VERA, ANNA, 50)
    ok(books.pay(BORIS, VERA, 50, match=str(match.pk)), 201)
    assert books.lines() == [*sent, (VERA, ANNA, 50, False)]


def test_simplifying_says_what_it_would_save(books, evening):
    books.announce()
    books.loses(ANNA, BORIS, 370)
    assert (books.settlement()["spare"], books.settlement()["minimal"]) == (2, False)
    ok(books.api.delete(f"clubs/{books.club.pk}/settlement/announcement"))
    assert books.lines() == [(VERA, GLEB, 170, False)]


def test_announced_lines_follow_a_merge_and_are_stored_in_a_form_of_their_own(books, evening):
    books.announce()
    paid = ok(books.pay(BORIS, ANNA, 70), 201)["id"]
    ok(Api(books.club).post(f"players/{books.id(GLEB)}/merge", {"into": books.id(ANNA)}))
    assert books.lines() == [(BORIS, ANNA, 300, True), (VERA, ANNA, 170, True)]
    assert Plan.objects.get().transfers[0] == {
        "from": books.id(BORIS),
        "to": books.id(ANNA),
        "total": 37000,
        "announced": True,
        "payments": [[paid, 7000]],
        "released_by": None,
    }


def test_names_written_right_to_left_do_not_turn_the_arrow(books):
    books.loses("דוד", "שרה", 10)
    line = "\u2068דוד\u2069 → \u2068שרה\u2069"
    assert line in books.announce()["text"]
    assert line in page(visitor(books.club), f"/clubs/{books.club.pk}/settle")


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
def test_a_member_may_only_fill_in_where_to_pay(books, evening, role, body, status):
    path = f"players/{books.id(ANNA)}"
    ok(books.api.patch(path, {"pay_to": "+7 900 Сбер"}))
    assert Api(books.club, role).patch(path, body).status_code == status
    assert books.announce()["text"].endswith("Where to pay:\nАнна: +7 900 Сбер")
