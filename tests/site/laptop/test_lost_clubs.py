"""What the laptop says and offers about a lost club and its copies."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.urls import reverse

from konchinka_site.backups import copies, folder
from konchinka_site.rebuilding import rebuild
from scoring.models import Club, Match
from tests.books import Books
from tests.clients import Api, ok, page, secret_of, totals, visitor
from tests.factories import ANNA, BORIS, VERA, ClubFactory, parcel_of, start_match
from tests.site.laptop.losing import (
    WIN,
    lose_the_database,
    opens,
    quick_game,
    restore,
    the_club_is_deleted,
)

pytestmark = [
    pytest.mark.usefixtures("laptop"),
    pytest.mark.django_db(transaction=True),
]


@pytest.fixture
def club():
    return ClubFactory(name="Пятница")


def offered_copy(laptop):
    offer = re.search(r'href="(\S+)">\s*<span>Restore the latest copy', page(laptop, "/computer"))
    return offer and offer[1]


def test_a_lost_club_is_offered_until_it_is_back_and_takes_in_a_quick_game(club, laptop):
    Api(club).play(start_match(club), *WIN)
    (owed,) = ok(Api(club).get(f"clubs/{club.pk}/settlement"))["transfers"]
    payment = {"from": owed["from"], "to": owed["to"], "amount": "10.00"}
    ok(Api(club).post(f"clubs/{club.pk}/payments", payment), 201)
    copies.make()
    lose_the_database()
    link = offered_copy(laptop)
    stray, match = quick_game([VERA, BORIS])
    stray_key = secret_of(stray)
    ok(Api(stray).post(f"clubs/{stray.pk}/payments", match["payouts"][0] | {"amount": "20"}), 201)
    for _ in range(4):
        copies.make()
    assert offered_copy(laptop) == link
    assert "Last saved" not in page(laptop, "/computer")
    assert "without the lost club" in page(laptop, "/computer/restore")

    assert laptop.post(link, {"seen": ""}).status_code == 302
    assert not offered_copy(laptop)
    take_in = f"/computer/clubs/{stray.pk}/take-in"
    assert take_in in page(laptop, "/computer")
    assert [laptop.post(take_in, {"club": club.pk}).status_code for _ in range(2)] == [302, 404]
    balances = dict(club.players.values_list("name", "balance"))
    assert balances == {ANNA: 140_00, BORIS: -270_00, VERA: 130_00}
    assert totals(Api(club).match(match["id"])) == [15, 0]
    assert not opens(stray_key, f"clubs/{club.pk}")
    assert rebuild(club) == []
    ok(Api(club).post(f"clubs/{club.pk}/payments", payment | {"amount": "5.00"}), 201)
    assert not offered_copy(laptop)


def test_a_match_that_both_have_is_not_taken_in_twice(club, laptop, take_copy):
    parcel = parcel_of(None, *WIN)
    ok(Api(club).post(f"clubs/{club.pk}/carried", {"parcel": parcel}))
    earlier = take_copy()
    lose_the_database()
    stray = ClubFactory(name="")
    ok(Api(stray).post(f"clubs/{stray.pk}/carried", {"parcel": parcel}))
    restore(earlier)
    take_in = f"/computer/clubs/{stray.pk}/take-in"
    assert "in both: Анна – Борис" in laptop.post(take_in, {"club": club.pk}).text
    ok(Api(stray).put(f"matches/{stray.matches.get().pk}/void"))
    assert laptop.post(take_in, {"club": club.pk}).status_code == 302
    assert dict(club.players.values_list("name", "balance")) == {ANNA: 150_00, BORIS: -150_00}


def test_games_for_another_currency_are_not_taken_in(laptop):
    stray, _match = quick_game([ANNA, BORIS])
    euros = ClubFactory(currency="EUR")
    answer = laptop.post(f"/computer/clubs/{stray.pk}/take-in", {"club": euros.pk})
    assert "keeps its money in EUR" in answer.text
    assert Match.objects.get().club == stray


def test_a_club_that_was_deleted_is_not_called_lost_unless_it_is_lost_again(club, laptop):
    start_match(club)
    copies.make()
    the_club_is_deleted(club)
    assert not offered_copy(laptop)
    assert "before deleting: Пятница" in page(laptop, "/computer/restore")
    restore(folder.listed()[0].path)
    lose_the_database()
    assert offered_copy(laptop)


def test_a_lost_club_that_is_not_wanted_is_no_longer_offered_but_its_copy_stays(club, laptop):
    start_match(club)
    copies.make()
    lose_the_database()
    link = offered_copy(laptop)
    assert f"{link}/dismiss" in page(laptop, "/computer")
    assert "Пятница" in page(laptop, f"{link}/dismiss")
    assert [laptop.post(f"{link}/dismiss").url for _ in range(2)] == 2 * ["/computer"]
    ClubFactory()
    for _ in range(5):
        copies.make()
    assert not offered_copy(laptop)
    assert laptop.post(link, {"seen": ""}).status_code == 302
    assert Club.objects.filter(pk=club.pk).exists()


def test_a_club_that_is_here_cannot_be_dismissed_as_lost(club, laptop):
    copies.make()
    laptop.post(f"/computer/restore/{folder.listed()[0].id}/dismiss")
    lose_the_database()
    assert offered_copy(laptop)


def test_home_tells_of_a_lost_club_and_its_copy_says_what_was_finished(club, laptop):
    Api(club).play(start_match(club), *WIN)
    start_match(club)
    copies.make()
    assert "safe in a copy" not in page(laptop, "/")
    lose_the_database()
    home = page(laptop, "/")
    assert ("safe in a copy" in home, club.name in home) == (True, False)
    preview = page(laptop, reverse("preview-copy", args=[folder.listed()[0].id]))
    assert re.search(r"Copy made.*Matches: 2,\s+of them finished: 1", preview, re.DOTALL)


def test_a_preview_shows_that_a_later_payment_would_go(club, laptop):
    books = Books(club)
    books.loses("Борис", "Анна", 60)
    copies.make()
    ok(books.pay("Борис", "Анна", "60"), 201)
    preview = page(laptop, reverse("preview-copy", args=[folder.listed()[0].id]))
    assert re.findall(r"Entries of payment: (\d)", preview) == ["0", "1"]


def test_a_lost_clubs_own_page_says_that_a_copy_is_safe(club, laptop):
    phone, path = visitor(club), f"/clubs/{club.pk}"
    copies.make()
    lose_the_database()
    refused = phone.get(path).text
    assert ("safe in a copy" in refused, club.name in refused) == (True, False)


def test_copies_of_one_minute_are_told_apart(club, laptop):
    for _copy in range(2):
        start_match(club)
        copies.make()
    listed = page(laptop, reverse("choose-copy"))
    assert re.findall(r", no\. (\d+)", listed) == ["2", "1"]


def test_the_laptops_page_goes_by_one_clock(club, laptop, settings):
    settings.COMPUTER_ZONE = ZoneInfo("Asia/Kathmandu")
    with time_machine.travel(datetime(2026, 3, 5, 12, tzinfo=UTC), tick=False):
        start_match(club)
        copies.make()
        assert page(laptop, reverse("computer")).count("5 March 2026, 17:45") == 2


def test_a_restore_says_that_only_what_came_after_the_copy_is_missing(club, laptop, settings):
    settings.COMPUTER_ZONE = UTC
    with time_machine.travel(datetime(2026, 3, 5, 12, tzinfo=UTC), tick=False):
        copies.make()
    path = reverse("preview-copy", args=[folder.listed()[0].id])
    seen = laptop.get(path).context["seen"]
    said = laptop.post(path, {"seen": seen}, follow=True).text
    assert "Copy made: 5 March 2026, 12:00. All that was entered before" in said
