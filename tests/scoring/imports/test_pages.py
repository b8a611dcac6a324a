import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scoring.common.evenings import tonight
from tests.clients import ok, page, visitor, yes_to
from tests.factories import start_match
from tests.scoring.imports.files import balances, owed, results, stored


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_samples_import_as_they_are(club, language):
    def sample(name):
        path = f"/clubs/{club.pk}/samples/{name}.xlsx"
        return visitor(club).get(path, headers={"Accept-Language": language}).getvalue()

    assert not ok(results(club, sample("matches")))["skipped"]
    assert not ok(balances(club, sample("balances")))["skipped"]
    assert [each["date"] for each in stored(club)] == ["2024-03-15", "2024-03-15", "2024-03-22"]
    assert sorted(owed(club).values()) == [-30000, -12000, 42000]


def test_balances_that_do_not_add_up_are_shown_and_not_saved(club):
    file = SimpleUploadedFile("file", "Анна;500\nБорис;-450".encode())
    shown = visitor(club).post(f"/clubs/{club.pk}/balances/import", {"file": file, "go": "yes"})
    assert "come to +50" in shown.text
    assert "−450" in shown.text
    assert not club.players.exists()


def typed(day, *matches, **more):
    fields = {"date": day, "row_id": uuid4(), "stake_kind": "per_point", "target": 15}
    fields |= {"cards_tie": "nobody", "early_finish": "any_lead", "court_cards": "jack_sweeps"}
    fields |= {"form-TOTAL_FORMS": len(matches), "form-INITIAL_FORMS": 0}
    for number, match in enumerate(matches):
        for seat, (name, total) in enumerate(match.items()):
            fields |= {f"form-{number}-name{seat}": name, f"form-{number}-total{seat}": total}
    return fields | more


@pytest.fixture
def send(club):
    start_match(club, ["Анна", "Борис", "Вера", "Глеб"])
    return lambda fields: visitor(club, "member").post(f"/clubs/{club.pk}/paper", fields)


def test_an_evening_from_paper_is_recorded_once_and_in_order(club, send):
    matches = {"Анна": 15, "Борис": 11}, {"Анна": 3, "Борис": 16}, {"Анна": "", "Борис": ""}
    fields = typed("2024-01-15", *matches, stake="10")
    assert [send(fields).status_code for _ in range(2)] == [302, 302]
    assert [each["totals"] for each in stored(club)] == [[15, 11], [3, 16]]
    assert owed(club) == {"Анна": -8000, "Борис": 8000}
    asked = send(fields | {"row_id": uuid4()})
    assert len(stored(club)) == 2
    send(yes_to(asked))
    assert len(stored(club)) == 4


@pytest.mark.parametrize("days_ago", [0, 3])
def test_totals_from_paper_show_no_time_and_are_logged_as_paper(club, send, days_ago):
    day, logged = tonight(club) - timedelta(days=days_ago), club.log.count()
    send(typed(day, {"Анна": 15, "Борис": 11}, stake="10"))
    browser, anna = visitor(club), club.players.get(name="Анна")
    assert "<b>From paper</b>" in page(browser, f"/clubs/{club.pk}/matches")
    assert not re.search(r"\d{4}, \d\d:\d\d", page(browser, f"/players/{anna.pk}/statement"))
    assert f"Totals from paper, {day:%d.%m.%Y}: Анна" in page(browser, f"/clubs/{club.pk}/log")
    assert club.log.count() == logged + 1


def test_partners_share_their_points(club, send):
    send(typed("2024-01-15", {"Анна": 15, "Борис": 9, "Вера": "", "Глеб": ""}, partners="on"))
    assert stored(club)[0]["totals"] == [15, 9]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"Анна": 15, "Борис": 15}, "cannot end like that"),
        ({"Анна": 15, "Борис": 1, "Вера": ""}, "a name and a number"),
        ({"Анна": 15, "анна": 1}, "listed twice"),
        ({"Анна": 15}, "2 to 4 players"),
        ({"Анна": 15, "Борис": "x"}, "whole number"),
    ],
)
def test_one_wrong_match_saves_none_and_keeps_what_was_typed(club, send, wrong, cause):
    shown = send(typed("2024-01-15", {"Вера": 17, "Глеб": 2}, wrong))
    assert (shown.status_code, stored(club)) == (400, [])
    assert cause in shown.text
    assert 'value="17"' in shown.text


def test_an_evening_to_come_is_refused(club, send):
    shown = send(typed(tonight(club) + timedelta(days=1), {"Анна": 15, "Борис": 1}))
    assert "in the future" in shown.text
