import json
from dataclasses import asdict, replace
from datetime import timedelta
from uuid import uuid4

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import given
from hypothesis import settings as settings_of_examples
from hypothesis import strategies as st

from engine.sheet import Sheet
from scoring.carrying import parcels
from scoring.clubs.access import Access
from scoring.matches import sheets
from scoring.matches.pending import PendingSheet
from scoring.models import Role
from scoring.models.record import Record
from tests.books import Books
from tests.clients import Api, ok, page, refusal, secret_of, totals, undone, visitor
from tests.engine.strategies import games
from tests.factories import ANNA, BORIS, NAMES, ClubFactory, parcel_of, start_match
from tests.scoring.carrying.parcels import (
    WIN,
    carry,
    first_line_corrected_after_each,
    link,
    long_match,
    sent,
    together,
)


def test_a_preview_adds_nothing_and_carrying_twice_adds_once(club):
    parcel = parcel_of(None, *WIN)
    assert carry(club, parcel, preview=True) == ["new"]
    assert (club.matches.count(), club.players.count()) == (0, 0)
    assert [carry(club, parcel) for _ in range(2)] == [["new"], ["known"]]
    assert Books(club).balances() == {"Анна": 150, "Борис": -150}


def test_what_was_corrected_since_is_carried(club):
    api, parcel = Api(club), parcel_of(None, [3, 2], [4, 1])
    (match,) = parcel["matches"]
    carry(club, parcel)
    first = match["entries"][0]
    again = first | {
        "entry_id": str(uuid4()),
        "replaces": first["entry_id"],
        "entry": {"points": [0, 5]},
    }
    match["entries"] += [first | {"kind": "strike"}, again]
    assert [carry(club, parcel) for _ in range(2)] == [["more"], ["known"]]
    assert totals(api.match(match["id"])) == [4, 6]


def said(club, parcel):
    """What the preview says on the page, and then what carrying does through the API."""
    preview = visitor(club).post(f"/clubs/{club.pk}/carry", {"link": link(parcel)})
    (match,) = ok(sent(club, parcel))["matches"]
    return preview.text, (match["outcome"], match["voiding"], match["money"].get(ANNA))


def test_a_match_voided_and_restored_on_the_phone_is_so_in_the_club(club):
    parcel = parcel_of(None, *WIN)
    (match,) = parcel["matches"]
    text, done = said(club, parcel)
    assert ("+150\xa0₽" in text, done) == (True, ("new", None, "150.00"))
    match["void"] = True
    text, done = said(club, parcel)
    assert ("Voided on the phone" in text, done) == (True, ("more", "voided", "-150.00"))
    assert (carry(club, parcel), Books(club).balances()) == (["known"], {})
    match["void"] = False
    text, done = said(club, parcel)
    assert ("Restored on the phone" in text, done) == (True, ("more", "restored", "150.00"))
    assert Books(club).balances() == {ANNA: 150, BORIS: -150}


def test_a_card_has_what_the_match_costs_and_only_the_balances_have_the_change(club):
    parcel = parcel_of(None, *WIN)
    (match,) = parcel["matches"]
    carry(club, parcel)
    first = match["entries"][0]
    again = {"entry_id": str(uuid4()), "replaces": first["entry_id"], "entry": {"points": [0, 5]}}
    match["entries"] += [first | again, first | {"number": 4, "entry_id": str(uuid4())}]
    balances, card = said(club, parcel)[0].split("card carried")
    assert "+50\xa0₽" in balances
    assert "+100\xa0₽" in card
    match["void"] = True
    balances, card = said(club, parcel)[0].split("card carried")
    assert "+100\xa0₽" in balances
    assert "100\xa0₽" not in card


def test_once_the_club_has_voided_or_restored_a_match_its_word_stands(club):
    api, parcel = Api(club), parcel_of(None, *WIN)
    (match,) = parcel["matches"]
    carry(club, parcel)
    ok(api.put(f"matches/{match['id']}/void"))
    text, done = said(club, parcel)
    assert ("Void in the club" in text, done) == (True, ("known", "stays_void", None))
    ok(api.delete(f"matches/{match['id']}/void"))
    match["void"] = True
    text, done = said(club, parcel)
    assert ("Restored in the club" in text, done) == (True, ("known", "stays_restored", None))


def test_an_old_link_does_not_undo_a_later_void(club):
    now = timezone.now()
    old = parcel_of(None, *WIN) | {"packed_at": str(now - timedelta(hours=2))}
    new = {"konchinka_parcel": 1, "packed_at": str(now - timedelta(hours=1))}
    new["matches"] = [old["matches"][0] | {"void": True}]
    assert [carry(club, each) for each in (old, new, old)] == [["new"], ["more"], ["known"]]
    assert Books(club).balances() == {}


def test_a_match_that_was_restored_played_on_and_voided_again_gets_its_deals(club):
    whole = parcel_of(None, [3, 2], [4, 1], void=True)
    (match,) = whole["matches"]
    carry(club, whole | {"matches": [match | {"entries": match["entries"][:1]}]})
    assert [carry(club, whole) for _ in range(2)] == [["more"], ["known"]]
    shown = Api(club).match(match["id"])
    assert (shown["status"], totals(shown)) == ("void", [7, 3])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"stake": {"kind": "flat", "amount": "50"}}, "phone: 50\xa0₽ a match. In the club: 10"),
        ({"stake": None}, "On the phone: no stake."),
        ({"rules": {"target": 21}}, "other rules or players"),
        ({"seats": [{"name": name} for name in NAMES]}, "other rules or players"),
    ],
)
def test_a_known_match_on_other_terms_is_refused_and_says_which(club, change, cause):
    parcel = parcel_of(None, *WIN)
    carry(club, parcel)
    parcel["matches"][0] |= change
    text, _done = said(club, parcel)
    assert (cause in text, carry(club, parcel)) == (True, ["id_reused"])
    assert Books(club).balances() == {ANNA: 150, BORIS: -150}


def test_the_preview_of_a_correction_shows_only_the_difference_in_money(club):
    parcel = parcel_of(None, *WIN, [5, 0])
    entries = parcel["matches"][0]["entries"]
    entries[0]["entry"] = {"points": [3, 2]}
    carry(club, parcel)
    corrected = {"entry_id": str(uuid4()), "replaces": entries[0]["entry_id"]}
    entries.append(entries[0] | corrected | {"entry": {"points": [0, 5]}})
    assert said(club, parcel)[1] == ("more", None, "-30.00")


def test_a_match_that_cannot_be_taken_whole_is_left_out_and_the_others_come(club):
    filled = Api(club).play(start_match(club), [1, 4])
    spoilt = [
        parcel_of(None, [3, 2], [4, 0]),
        parcel_of(None, *WIN, currency="EUR"),
        parcel_of({"id": str(start_match(ClubFactory()).pk)}, [3, 2]),
        parcel_of(filled, [3, 2]),
        parcel_of(None, *WIN),
    ]
    parcel = {"konchinka_parcel": 1, "matches": [each["matches"][0] for each in spoilt]}
    assert carry(club, parcel) == [
        "impossible_points",
        "other_currency",
        "id_reused",
        "deal_conflict",
        "new",
    ]
    assert club.matches.count() == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lambda: link(parcel_of(None, *WIN))[:-9], "cut off or damaged"),
        (lambda: "привет", "cut off or damaged"),
        (lambda: link([]), "cut off or damaged"),
        (lambda: link(parcel_of(None, "3-2")), "cut off or damaged"),
        (lambda: link(parcel_of(None, *WIN) | {"konchinka_parcel": 2}), "newer release"),
        (lambda: link(parcel_of(None) | {"matches": 201 * parcel_of(None)["matches"]}), "over 200"),
        (lambda: link(together(*2 * [parcel_of(None)])), "cut off or damaged"),
        (lambda: parcels.as_link(b" " * (parcels.MOST_BYTES + 1)), "too long"),
        (lambda: parcels.as_link(b"[" * 100_000), "cut off or damaged"),
    ],
)
def test_a_damaged_or_oversized_link_is_refused_by_name(club, text, cause):
    answer = visitor(club).post(f"/clubs/{club.pk}/carry", {"link": text(), "add": ""})
    assert (answer.status_code, cause in answer.text, club.matches.count()) == (400, True, 0)


def test_a_link_that_a_chat_broke_into_lines_is_read(club):
    text = link(parcel_of(None, *WIN))
    visitor(club).post(
        f"/clubs/{club.pk}/carry", {"link": f"Вот: {text[:90]}\n{text[90:]} ", "add": ""}
    )
    assert club.matches.count() == 1


def test_as_many_matches_and_entries_as_the_limits_allow_are_taken(club):
    won = {"ten_of_diamonds": 0, "two_of_clubs": 1, "most_clubs": [0], "most_cards": [1]}
    matches = parcels.MOST_MATCHES
    deals = parcels.MOST_ENTRIES // matches
    parcel = together(
        *(parcel_of(None, *deals * [None], rules={"target": 101}) for _ in range(matches))
    )
    for match in parcel["matches"]:
        for entry in match["entries"]:
            entry["entry"] = {"awards": won}
    assert len(json.dumps(parcel)) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    assert carry(club, parcel) == matches * ["new"]
    parcel["note"] = "x" * parcels.MOST_BYTES
    assert refusal(sent(club, parcel)) == (413, "too_large")


def test_a_long_match_is_replayed_once_and_a_longer_one_is_refused(club, monkeypatch):
    steps, step = [], Sheet.then
    monkeypatch.setattr(Sheet, "then", lambda *given: steps.append(1) or step(*given))
    with CaptureQueriesContext(connection) as queries:
        assert carry(club, long_match(sheets.MOST_ENTRIES)) == ["new"]
    assert (len(queries) < 100, len(steps) < 3 * sheets.MOST_ENTRIES) == (True, True)
    assert carry(club, long_match(sheets.MOST_ENTRIES + 4)) == ["sheet_full"]


def test_correcting_the_first_line_after_every_other_costs_only_so_much(club, monkeypatch):
    assert carry(club, first_line_corrected_after_each(100)) == ["new"]
    steps, step = [], Sheet.then
    monkeypatch.setattr(Sheet, "then", lambda *given: steps.append(1) or step(*given))
    assert carry(club, first_line_corrected_after_each(400)) == ["too_many_corrections"]
    assert len(steps) <= 10_000


@pytest.mark.django_db
@settings_of_examples(max_examples=10)
@given(games(), st.randoms())
def test_a_match_carried_whole_is_as_if_each_entry_had_been_sent(game, random):
    rules, sides, lines = game
    names = NAMES if rules.partners else NAMES[:sides]
    with undone():
        club = ClubFactory()
        api, match = Api(club), start_match(club, names, **asdict(rules))
        for body, is_struck in lines:
            count = len(Record.of(match).deals)
            if count and is_struck:
                api.strike(match, random.randint(1, count))
            elif count and random.random() < 0.3:
                api.correct(match, random.randint(1, count), revives=True, **body)
            else:
                api.deal(match, count + 1, **body)
        parcel = parcel_of(None, names=names, rules=asdict(rules), entries=packed(match))
        assert carry(club, parcel) == ["new"]
        one_by_one = Record.of(match)
        whole = Record.of(club.matches.get(pk=parcel["matches"][0]["id"]))
        assert whole.sheet == one_by_one.sheet
        # The replay that goes on from a line must agree with the one that begins at the top.
        pending = PendingSheet(Access(club, Role.MEMBER), whole)
        assert pending.after(len(whole.deals)) == replace(whole.sheet, lines=())


def packed(match):
    entries, on_line = [], {}
    for row in match.entries.all():
        on_line[row.number] = row.entry_id or on_line[row.number]
        about = {"kind": row.action, "number": row.number, "entry_id": on_line[row.number]}
        entries.append(about | {"replaces": row.replaces, "entry": row.body})
    return entries


def test_a_pasted_address_means_its_own_club_and_otherwise_the_person_is_asked(club):
    match, last_used, watched = start_match(club), ClubFactory(), ClubFactory()
    browser = visitor(club, "member")
    assert browser.get("/carry?at=/").url == f"/clubs/{club.pk}/carry"
    for path in f"/clubs/{club.pk}/settle", f"/matches/{match.pk}", f"/k/{secret_of(match)}":
        browser.get(f"/k/{secret_of(last_used)}")
        assert browser.get(f"/carry?at={path}").url == f"/clubs/{club.pk}/carry"
    link_to_watch = f"/k/{secret_of(watched, 'viewer')}"
    assert browser.get(f"/carry?at={link_to_watch}", follow=True).status_code == 403
    asked = page(browser, "/carry?at=/nowhere")
    assert [each.name in asked for each in (club, last_used, watched)] == [True, True, False]


def test_a_preview_gives_totals_from_paper_their_date_and_no_time(club):
    entry = {"totals": [15, 7], "date": "2024-03-15"}
    written = {"kind": "write", "number": 0, "entry_id": str(uuid4()), "entry": entry}
    parcel = parcel_of(None, entries=[written], started_at=timezone.now().isoformat())
    preview = visitor(club).post(f"/clubs/{club.pk}/carry", {"link": link(parcel)})
    assert "<span>15 March</span>" in preview.text
