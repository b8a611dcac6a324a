"""Who did what."""

from datetime import UTC, datetime
from uuid import UUID, uuid4

import pytest
import time_machine

from scoring.common.evenings import tonight
from tests.books import Books
from tests.clients import Api, ok, page, phone_of, refusal, visitor
from tests.factories import ANNA, BORIS, GLEB, VERA, parcel_of, start_match


@pytest.fixture
def books(club):
    books = Books(club)
    books.loses(BORIS, ANNA, 60)
    return books


def log_of(club, query="", language="en"):
    return ok(Api(club, "member", language=language).get(f"clubs/{club.pk}/log{query}"))["results"]


def texts(club, query=""):
    return [row["text"].replace("\xa0", " ") for row in log_of(club, query)]


def test_a_payment_names_the_link_the_phone_and_whose_it_said_it_was(books):
    club, phone = books.club, phone_of(books.club, BORIS)
    form = {"payer": books.id(BORIS), "to": books.id(ANNA), "amount": "60"}
    assert phone.post(f"/clubs/{club.pk}/pay", form).status_code == 302
    row = log_of(club, language="ru")[0]
    assert row | {"at": None} == {
        "at": None,
        "action": "payment.recorded",
        "text": "Отмечена оплата: Борис → Анна, 60\xa0₽",
        "role": "member",
        "link": "",
        "browser": phone.session["browser"],
        "by": books.id(BORIS),
    }
    author = f"Борис, device {row['browser']} · Players&#x27; link"
    for path in f"/clubs/{club.pk}/log?topic=money", f"/players/{books.id(ANNA)}/statement":
        assert author in page(phone, path)


def test_a_phone_keeps_its_tag_whoever_it_says_it_is(books):
    club, phone = books.club, phone_of(books.club, BORIS)
    phone.post(f"/clubs/{club.pk}/players", {"name": VERA})
    phone.post(f"/clubs/{club.pk}/me", {"player": books.id(ANNA)})
    phone.post(f"/clubs/{club.pk}/players", {"name": GLEB})
    second, first = log_of(club)[:2]
    assert (first["by"], second["by"]) == (books.id(BORIS), books.id(ANNA))
    assert first["browser"] == second["browser"] is not None


def test_a_program_says_whom_it_acts_for_and_history_shows_the_same(books):
    club, match = books.club, start_match(books.club)
    made = ok(Api(club).post(f"clubs/{club.pk}/keys", {"role": "helper", "label": "Стол"}), 201)
    api = Api(secret=made["key"], player=books.id(ANNA))
    api.play(match, [3, 2])
    row = log_of(club)[0]
    (entry,) = ok(api.get(f"matches/{match.pk}/history"))["results"]
    for shown in row, entry:
        assert [shown[name] for name in ("role", "link", "browser", "by")] == [
            "helper",
            "Стол",
            None,
            books.id(ANNA),
        ]
    assert "Анна · Helper&#x27;s link (Стол)" in page(visitor(club), f"/matches/{match.pk}/history")


@pytest.mark.parametrize("player", ["Анна", str(UUID(int=1))])
def test_acting_for_nobody_in_the_club_changes_nothing(books, player):
    api = Api(books.club, player=player)
    answer = api.post(f"clubs/{books.club.pk}/players", {"name": VERA})
    assert (refusal(answer), books.club.players.count()) == ((400, "unknown_player"), 2)


def test_a_sheet_is_logged_once_for_each_change_and_not_for_a_retry(club):
    api, match = Api(club), start_match(club)
    api.play(match, [5, 0], [5, 0])
    winning = {"entry_id": str(uuid4()), "points": [5, 0]}
    for _ in range(2):
        api.put(f"matches/{match.pk}/deals/3", winning)
    ok(api.correct(match, 2, points=[3, 2]))
    assert refusal(api.deal(match, 9, points=[3, 2]))[0] == 409
    ok(api.strike(match, 1))
    ok(api.put(f"matches/{match.pk}/void"))
    assert texts(club)[::-1] == [
        "Club started",
        "Match started: Анна, Борис",
        "Deal 1: Анна 5, Борис 0",
        "Deal 2: Анна 10, Борис 0",
        "Match finished: Анна 15, Борис 0",
        "Deal 2 corrected: Анна 15 → 13, Борис 0 → 2",
        "Deal 1 struck out: Анна 13 → 8, Борис 2",
        "Match voided: Анна 8, Борис 2",
    ]
    assert "Deal 1:" not in page(visitor(club), f"/clubs/{club.pk}/log")


def test_it_is_filtered_to_money_to_corrections_or_to_one_person(books):
    club = books.club
    books.loses(VERA, GLEB, 10)
    books.undo(books.pay(VERA, GLEB, 10))
    ok(Api(club, player=books.id(BORIS)).patch(f"clubs/{club.pk}", {"name": "Пятница"}))
    undone = "Payment undone: Вера → Глеб, 10 ₽"
    assert texts(club, "?topic=money") == [undone, "Marked as paid: Вера → Глеб, 10 ₽"]
    assert texts(club, "?topic=corrections") == [undone]
    assert texts(club, f"?topic=corrections&player={books.id(VERA)}") == [undone]
    assert texts(club, f"?player={books.id(BORIS)}") == [
        "Settings changed: Пятница",
        f"Totals from paper, {tonight(club):%d.%m.%Y}: Анна 15, Борис 9",
        "Match started: Анна, Борис",
    ]


def test_entries_keep_their_words_and_follow_a_merge(books):
    club, double = books.club, books.id(BORIS)
    books.loses(VERA, GLEB, 10)
    ok(Api(club, player=double).post(f"players/{double}/merge", {"into": books.id(VERA)}))
    rows = log_of(club, f"?player={books.id(VERA)}")
    assert (rows[0]["text"], rows[0]["by"]) == ("Merged: Борис → Вера", books.id(VERA))
    assert rows[-1]["text"] == "Match started: Анна, Борис"


def test_a_name_stays_text(club):
    ok(Api(club).post(f"clubs/{club.pk}/players", {"name": "<b>%(x)s"}), 201)
    assert "Added to the club: &lt;b&gt;%(x)s" in page(visitor(club), f"/clubs/{club.pk}/log")


def test_a_match_that_reaches_the_club_days_later_is_logged_with_its_own_date(club):
    api, played = Api(club, "member"), {"played_at": "2025-03-07T18:00:00Z"}
    with time_machine.travel(datetime(2025, 3, 12, 9, tzinfo=UTC)):
        parcel = parcel_of(None, [5, 0], [5, 0], [5, 0], started_at=played["played_at"])
        (match,) = parcel["matches"]
        match["entries"] = [entry | played for entry in match["entries"]]
        ok(api.post(f"clubs/{club.pk}/carried", {"parcel": parcel}))
    assert texts(club)[:2] == [
        "Result of a match of 07.03.2025 recorded: Анна 15, Борис 0",
        "A match of 07.03.2025 added: Анна, Борис",
    ]


def test_a_concession_is_logged_before_the_finish_that_it_explains(club):
    api, match = Api(club, "member"), start_match(club, [ANNA, BORIS])
    api.play(match, [4, 1])
    ok(api.deal(match, 2, concede=0), 201)
    assert texts(club)[:2] == ["Match finished: Анна 4, Борис 1", "Concedes: Анна"]
