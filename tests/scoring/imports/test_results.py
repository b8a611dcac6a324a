from datetime import timedelta
from uuid import uuid4

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from engine.payout import Stake
from konchinka_site.rebuilding import rebuild
from scoring.common.evenings import tonight
from scoring.imports import batches
from scoring.models import ImportBatch
from tests.clients import Api, ok, refusal, visitor
from tests.factories import ClubFactory, start_match
from tests.scoring.imports.files import rated, results, shown, stored, take_back
from tournaments import tasks

HEADING = "Дата;Анна;Борис;Вера\n"
ROWS = "15.03.2024;15;11;\n;15;11;\n;8;17;3\n22.03.2024;;9;16\n;15;;2\n"
FILE = HEADING + ROWS


def known(answer):
    return [each["known"] for each in ok(answer)["matches"]]


def actions(club):
    return list(club.log.order_by("pk").values_list("action", flat=True))


def test_ratings_are_those_of_playing_the_matches_in_order(club):
    played = ClubFactory()
    for match in shown(results(club, FILE)):
        ok(Api(played).paper(start_match(played, match["players"]), match["totals"]))
    assert rated(club) == rated(played) != {}
    assert rebuild(club) == []
    assert not club.postings.exists()


def test_the_past_goes_before_what_has_been_played_already(club):
    other = ClubFactory()
    ok(results(other, FILE))
    for each in club, other:
        ok(Api(each).paper(start_match(each, ["Вера", "Анна"]), [15, 3]))
    before = rated(club)
    answer = ok(results(club, FILE))
    assert rated(club) == rated(other)
    ok(take_back(club, answer), 201)
    assert rated(club) == before
    assert [player.name for player in club.players.all()] == ["Анна", "Вера"]


def test_importing_again_adds_only_what_is_new(club):
    before = actions(club)
    assert known(results(club, FILE)) == 5 * [False]
    again = results(club, FILE)
    assert (known(again), again.json()["id"]) == (5 * [True], None)
    reordered = "Дата;Борис;Анна\n15.03.2024;11;15\n;11;15\n;11;15"
    assert known(results(club, reordered)) == [True, True, False]
    assert stored(club)[3]["players"] == ["Борис", "Анна"]
    assert actions(club) == [*before, "results.imported", "results.imported"]


def test_a_match_that_was_corrected_voided_or_renamed_does_not_come_again(club):
    ok(results(club, FILE))
    api, matches = Api(club), list(club.matches.order_by("finished_at"))
    ok(api.paper(matches[0], [15, 12]))
    ok(api.put(f"matches/{matches[2].pk}/void"))
    ok(api.paper(matches[3], [9, 16], date="2020-01-01"))
    ok(api.patch(f"players/{club.players.get(name='Анна').pk}", {"name": "Аня"}))
    assert all(known(results(club, FILE)))
    assert all(known(results(club, FILE.replace("15;11", "15;12", 1))))


def test_who_is_who_is_asked_once(club):
    start_match(club, ["Анна Ли", "Борис"])
    text = "Дата;Ли Анна;Аня;Борис\n15.03.2024;15;;1\n;;15;2\n;15;3;"
    who = ok(results(club, text, "preview=true"))["who"]
    assert [(each["name"], each["similar"]) for each in who if not each["player"]] == [
        ("Ли Анна", "Анна Ли"),
        ("Аня", None),
    ]
    answer = results(club, text, "who=Ли Анна=Анна Ли&who=аня=анна ли&who=Борис=Борис М.")
    assert [each["players"] for each in shown(answer)] == 2 * [["Анна Ли", "Борис М."]]
    assert ok(answer)["skipped"][0]["why"] == "Somebody is listed twice."
    assert known(results(club, text)) == [True, True]


def test_an_import_is_taken_back_whole_and_once(club):
    answer = ok(results(club, FILE))
    assert ok(take_back(club, answer), 201) == ok(take_back(club, answer))
    assert (club.matches.count(), club.players.count(), rated(club)) == (0, 0, {})
    assert actions(club)[-2:] == ["results.imported", "results.reversed"]
    assert "15.03.2024 – 22.03.2024" in visitor(club).get(f"/clubs/{club.pk}/log").text
    assert not any(known(results(club, FILE)))


def test_an_import_that_a_later_file_overlaps_is_taken_back_only_after_it(club):
    first, longer = ok(results(club, FILE)), ok(results(club, FILE + ";15;;3"))
    ok(results(club, HEADING + "29.03.2024;15;1;"))
    assert refusal(take_back(club, first)) == (409, "import_built_on")
    ok(take_back(club, longer), 201)
    ok(take_back(club, first), 201)
    assert [each["date"] for each in stored(club)] == ["2024-03-29"]


def test_a_row_with_a_corrected_score_is_told_from_a_further_match(club):
    ok(results(club, FILE))
    corrected = FILE.replace("8;17;3", "9;17;3") + ";15;;4"
    rows = ok(results(club, corrected, "preview=true"))["matches"]
    assert [each["resembles"] for each in rows] == [None, None, [8, 17, 3], None, None, None]


def test_the_preview_says_what_may_not_be_as_the_file_meant(club):
    ok(results(club, FILE))
    text = "Дата;Анна;Борис;Вера;Ставка;Примечание\n15.03.2024;9;17;3;10;\n;13;10;6;10;не доиграли"
    sent = {"file": SimpleUploadedFile("results.csv", text.encode())}
    shown = visitor(club).post(f"/clubs/{club.pk}/matches/import", sent).text
    unfolded = shown.partition("<details")[0]
    assert "9–17–3 in the file, 8–17–3 in the club" in unfolded
    assert "не доиграли" in unfolded.partition("nobody reached the target")[2]
    assert "not brought in: Ставка, Примечание" in unfolded


def test_a_request_with_an_id_can_be_repeated(club):
    chosen = str(uuid4())
    assert [ok(results(club, FILE, f"id={chosen}"))["id"] for _ in range(2)] == [chosen, chosen]
    assert refusal(results(club, FILE + ";15;;1", f"id={chosen}")) == (409, "id_reused")
    assert refusal(results(ClubFactory(), FILE, f"id={chosen}")) == (409, "id_reused")


@pytest.fixture
def interrupted(club, monkeypatch):
    """An import whose process died after two of its five matches."""
    monkeypatch.setattr(batches, "MATCHES_A_STEP", 2)
    with monkeypatch.context() as dying:
        dying.setattr(batches, "finish", lambda club: batches.step(club.imports.get().pk))
        answer = ok(results(club, FILE))
    progress = ok(Api(club).get(f"imports/{answer['id']}"))
    assert (progress["done"], progress["size"], progress["busy"]) == (2, 5, True)
    return answer


def test_the_worker_finishes_an_interrupted_import(club, interrupted):
    assert set(ImportBatch.objects.last().matches[0]) == {
        "at",
        "players",
        "totals",
        "target",
        "partners",
        "left",
    }
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        tasks.catch_up()
    assert stored(club) == shown(results(club, FILE, "preview=true"))
    assert rated(club)["Анна"][1] == 4


def test_sending_an_interrupted_file_again_finishes_it(club, interrupted):
    assert all(known(results(club, FILE)))
    assert club.matches.count() == 5


def test_an_interrupted_import_can_be_taken_back(club, interrupted):
    assert not ok(take_back(club, interrupted), 201)["busy"]
    assert (club.matches.count(), ImportBatch.objects.count()) == (0, 0)


def test_waiting_matches_follow_a_merge(club, interrupted):
    kept = start_match(club, ["Вера Ли", "Глеб"]).seats.first().player
    ok(Api(club).post(f"players/{club.players.get(name='Вера').pk}/merge", {"into": kept.pk}))
    batches.finish(club)
    assert kept.seats.filter(match__status="finished").count() == 3


def test_a_phone_does_not_take_its_terms_from_an_import(club):
    match = start_match(club, stake=Stake("flat", 500))
    club.matches.filter(pk=match.pk).update(started_at=timezone.now() - timedelta(days=3))
    ok(results(club, f"{HEADING}{tonight(club)};15;1"))
    assert ok(visitor(club).get("/api/v1/home"))["club"]["stake"]["amount"] == "5.00"
    assert club.matches.get(status="finished").finished_at <= timezone.now()


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_clubs_own_export_gives_a_new_club_the_same_results(club, kind, language):
    api, four = Api(club), ["Анна", "=1+1", "8 марта", "Ли; Ян"]
    ok(results(club, FILE + "01.05.1899;15;1"))
    ok(api.paper(start_match(club, four, partners=True), [7, 15]))
    ok(api.paper(start_match(club, four[:3]), [9, 5, 4], left=[0], stopped=True))
    ok(api.paper(start_match(club, four[1:], target=31), [9, 33, 30]))
    api.play(start_match(club, four[:2], Stake("flat", 500)), *3 * [[5, 0]])
    api.play(start_match(club, four[:2]), [5, 0])
    ok(api.paper(voided := start_match(club, four[:2]), [15, 0]))
    ok(api.put(f"matches/{voided.pk}/void"))
    exported = Api(club, language=language).get(f"clubs/{club.pk}/exports/matches.{kind}")
    data, new = exported.getvalue(), ClubFactory()
    assert len(ok(results(new, data))["skipped"]) == 4
    assert stored(new) == stored(club)
    assert rated(new) == rated(club)
    assert all(known(results(club, data)))
