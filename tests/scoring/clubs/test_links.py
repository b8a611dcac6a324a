"""Links that open only their part, for only as long as they should."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from scoring.clubs import session
from scoring.models import Club
from tests.clients import Api, ok, refusal, secret_of, visitor
from tests.factories import ClubFactory, start_match


def test_a_helper_sees_no_key_that_would_outlive_their_own(club):
    for role in "helper", "member":
        ok(Api(club).post(f"clubs/{club.pk}/keys", {"role": role, "label": "Другой"}), 201)
    made = ok(Api(club).post(f"clubs/{club.pk}/keys", {"role": "helper", "label": "Стол"}), 201)
    helper = Api(secret=made["key"])
    seen = ok(helper.get(f"clubs/{club.pk}/keys"))["results"]
    assert [(key["role"], key["label"]) for key in seen] == [
        ("member", ""),
        ("viewer", ""),
        ("helper", "Стол"),
    ]
    table_key = helper.match(match := start_match(club))["table_key"]
    assert Api(club).delete(f"keys/{made['id']}").status_code == 204
    for api in helper, Api(secret=table_key):
        assert api.get(f"matches/{match.pk}").status_code == 401


@pytest.mark.parametrize(
    "end",
    [
        lambda api, match: api.paper(match, [15, 9]),
        lambda api, match: api.put(f"matches/{match.pk}/void"),
    ],
    ids=["won", "voided"],
)
def test_a_tables_key_stops_reading_twelve_hours_after_the_end(club, end):
    match = start_match(club)
    table, browser = Api(match), visitor(match)
    ok(end(Api(club), match))
    with time_machine.travel(timezone.now() + timedelta(hours=11, minutes=59)) as clock:
        ok(table.get(f"matches/{match.pk}"))
        clock.shift(timedelta(minutes=2))
        assert refusal(table.get(f"matches/{match.pk}")) == (401, "no_key")
        assert browser.get(f"/matches/{match.pk}").status_code == 401
        assert ok(browser.get("/api/v1/home"))["matches"] == []


def opens(browser, club):
    return browser.get(f"/api/v1/clubs/{club.pk}").status_code == 200


def test_other_clubs_links_never_push_out_an_organisers(club):
    browser, others = visitor(club), ClubFactory.create_batch(session.MOST_SHARED_KEYS + 1)
    for other in others:
        browser.get(f"/k/{secret_of(other, 'member')}")
    assert [opens(browser, each) for each in (club, *others[:2])] == [True, False, True]


def test_a_full_cookie_fits_and_refuses_one_more_organisers_key(db):
    browser, own = visitor(), ClubFactory.create_batch(session.MOST_OWN_KEYS)
    shared = ClubFactory.create_batch(session.MOST_SHARED_KEYS)
    tables = [start_match(own[0]) for _ in range(session.MOST_TABLE_KEYS)]
    for holder in *own, *tables:
        browser.get(f"/k/{secret_of(holder)}")
    for club in shared:
        browser.get(f"/k/{secret_of(club, 'viewer')}")
    assert max(len(cookie.OutputString()) for cookie in browser.cookies.values()) < 4096
    refused = browser.post("/clubs/new", {"name": "Ещё один", "currency": "RUB"})
    assert "forget that club here" in refused.text
    assert (opens(browser, own[0]), Club.objects.count()) == (True, len(own) + len(shared))


@pytest.mark.parametrize(
    "agent",
    [
        "TelegramBot (like TwitterBot)",
        "WhatsApp/2.23.20.0",
        "facebookexternalhit/1.1 Facebot Twitterbot/1.0",
        "Mozilla/5.0 (compatible; vkShare)",
    ],
)
def test_a_messengers_preview_is_an_invitation_with_nothing_of_the_club(club, agent):
    messenger = Client(headers={"User-Agent": agent, "Accept-Language": "en"})
    link = f"/k/{secret_of(club, 'member')}"
    preview = messenger.get(link)
    assert (preview.status_code, "sessionid" in preview.cookies) == (200, False)
    assert "<title>An invitation to Konchinka" in preview.text
    assert club.name not in preview.text
    assert club.name in messenger.get(f"{link}?{preview.context['opening']}", follow=True).text


def test_an_unknown_messenger_that_keeps_no_cookie_is_not_told_that_the_link_is_revoked(club):
    target = visitor().get(f"/k/{secret_of(club, 'member')}").url
    shown = visitor().get(target).text
    assert 'og:title" content="An invitation to Konchinka"' in shown
    assert "revoked" not in shown
