import re
from decimal import Decimal
from functools import partial
from uuid import uuid4

import pytest
from django.urls import reverse

from konchinka_site.rebuilding import rebuild
from scoring.players import roster
from tests.clients import Api, ok, page, refusal, visitor, yes_to
from tests.factories import ANNA, BORIS, NAMES, VERA


@pytest.fixture(autouse=True)
def _players(club):
    roster.named(club, NAMES)


def test_the_shares_add_up_exactly_with_odd_kopecks_on_the_first(books):
    ok(books.charge(ANNA, "1000", [VERA, ANNA, BORIS]), 201)
    owed = {ANNA: "666.67", BORIS: "-333.33", VERA: "-333.34"}
    assert (
        books.balances()
        == books.balances("charged")
        == {name: Decimal(x) for name, x in owed.items()}
    )
    assert (
        "Аренда;Вера"
        in books.api.get(f"clubs/{books.club.pk}/exports/ledger.csv").getvalue().decode()
    )


def test_a_charge_is_sent_and_reversed_once_and_both_stay_on_record(books):
    sent = {"id": str(uuid4())}
    made = books.charge(ANNA, "50", [BORIS], **sent)
    assert ok(books.charge(ANNA, "50", [BORIS], **sent)) == ok(made, 201)
    assert refusal(books.charge(ANNA, "50", [VERA], **sent)) == (409, "id_reused")
    reversal = books.undo(made, "charges")
    assert ok(books.api.post(f"charges/{sent['id']}/reversal")) == reversal
    assert refusal(books.api.post(f"charges/{reversal['id']}/reversal")) == (
        409,
        "already_a_reversal",
    )
    assert books.statement(BORIS) == [("charge", "50.00"), ("charge", "-50.00")]


@pytest.mark.parametrize(
    ("among", "more", "code"),
    [
        ([], {}, "nobody_pays"),
        ([ANNA], {}, "nobody_pays"),
        ([BORIS, BORIS], {}, "player_twice"),
        ([BORIS], {"to": str(uuid4())}, "unknown_player"),
        ([BORIS], {"title": "\u200b"}, "title_missing"),
        ([BORIS], {"title": "я" * 201}, "note_too_long"),
    ],
)
def test_a_bad_charge_changes_nothing(books, among, more, code):
    assert (refusal(books.charge(ANNA, "5", among, **more)), books.balances()) == ((400, code), {})


@pytest.mark.parametrize(
    ("kept", "owed"), [(VERA, {ANNA: 200, VERA: -200}), (ANNA, {ANNA: 100, VERA: -100})]
)
def test_a_charge_follows_a_merge_of_two_who_share_it(books, kept, owed):
    made = books.charge(ANNA, "300", [ANNA, BORIS, VERA])
    ok(Api(books.club).post(f"players/{books.id(BORIS)}/merge", {"into": books.id(kept)}))
    assert (books.balances(), rebuild(books.club)) == (owed, [])
    books.undo(made, "charges")
    assert books.balances() == {}


def test_the_second_person_to_enter_the_rent_is_asked(books):
    form = {
        "title": "Зал",
        "amount": "1 000",
        "to": books.id(ANNA),
        "among": [books.id(BORIS), books.id(VERA)],
    }
    send = partial(visitor(books.club).post, f"/clubs/{books.club.pk}/charge")
    assert send(form).status_code == 302
    asked = send(form)
    assert ("was recorded tonight" in asked.text, asked.text.count(" checked")) == (True, 2)
    send(yes_to(asked))
    assert books.balances()[BORIS] == -1000
    assert refusal(books.charge(ANNA, "1000", [BORIS])) == (409, "maybe_twice")
    ok(books.charge(ANNA, "1000", [BORIS], "?confirm=maybe_twice"), 201)


def test_nobody_is_ticked_at_first_and_settle_up_says_who_shares_a_charge(books):
    books.loses(BORIS, ANNA, 10)
    browser, club = visitor(books.club), f"/clubs/{books.club.pk}"
    assert " checked" not in page(browser, f"{club}/charge")
    ok(books.charge(ANNA, "100", [VERA, BORIS]), 201)
    assert "Вера, Борис → Анна: 100\xa0₽ ÷ 2" in page(browser, f"{club}/settle")


def test_undo_beside_ones_own_share_says_that_it_is_for_everyone(books):
    ok(books.charge(ANNA, "100", [VERA, BORIS]), 201)
    statement = page(visitor(books.club, "member"), reverse("statement", args=[books.id(VERA)]))
    assert re.search(r"Undo this for everyone who shares it\? [^\"]+, 100\xa0₽", statement)


def test_a_charge_sent_again_after_a_merge_is_a_success(books):
    body = {"id": str(uuid4()), "title": "Зал", "amount": "10"}
    body |= {"to": books.id(ANNA), "among": [books.id(BORIS)]}
    ok(books.api.post(f"clubs/{books.club.pk}/charges", body), 201)
    ok(Api(books.club).post(f"players/{books.id(BORIS)}/merge", {"into": books.id(VERA)}))
    ok(books.api.post(f"clubs/{books.club.pk}/charges", body))
