"""What stands between every route and a bad request."""

import json
import logging
import re
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db import OperationalError

from konchinka_site.logs import KeylessFormatter
from scoring.matches import sheets
from tests.clients import Api, refusal, secret_of, visitor
from tests.factories import start_match

pytestmark = pytest.mark.django_db


def test_a_cookie_alone_writes_nothing(club):
    browser, match = visitor(club, enforce_csrf_checks=True), start_match(club)
    deal = json.dumps({"entry_id": str(uuid4()), "points": [3, 2]})
    put = [f"/api/v1/matches/{match.pk}/deals/1", deal, "application/json"]
    assert refusal(browser.put(*put)) == (403, "csrf")
    assert browser.post(f"/clubs/{club.pk}/leave").status_code == 403
    token = browser.get(f"/matches/{match.pk}").cookies["csrftoken"].value
    assert browser.put(*put, headers={"X-CSRFToken": token}).status_code == 201


@pytest.mark.parametrize("path", ["/", "/nowhere", "/api/docs"])
def test_pages_allow_only_our_own_scripts_and_styles(path):
    policy = visitor().get(path)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ("{", (400, "bad_json")),
        (b"\xff\xfe", (400, "bad_json")),
        ('{"name": NaN}', (400, "bad_json")),
        ("[]", (400, "invalid")),
        ("null", (400, "invalid")),
        ('{"name": "a\\u0000b"}', (400, "invalid")),
        ('{"name": "\\ud800"}', (400, "invalid")),
        ("[" * 9 + "]" * 9, (400, "too_deep")),
        ("[" * 100_000, (400, "too_deep")),
        (" " * 600_000, (413, "too_large")),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_body_is_refused_by_name(body, answer):
    assert refusal(Api().client.post("/api/v1/clubs", body, "application/json")) == answer


def test_a_missing_api_route_answers_in_json_and_in_the_readers_language():
    answer = Api(language="ru").get("nowhere")
    assert refusal(answer) == (404, "not_found")
    assert re.match("[А-Я]", answer.json()["detail"])


def test_a_database_that_is_down_is_worth_a_retry(club, monkeypatch):
    def down(*arguments):
        raise OperationalError

    monkeypatch.setattr(sheets, "locked_sheet", down)
    assert refusal(Api(club).deal(start_match(club), 1, points=[3, 2])) == (503, "try_again")


def test_a_links_key_stays_out_of_the_log(club):
    record = logging.makeLogRecord({"msg": "Internal Server Error: /k/%s", "args": secret_of(club)})
    assert KeylessFormatter().format(record).endswith("Error: /k/[key]")


def test_the_schema_is_valid_and_has_every_operation_in_full(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    schema = Api().get("schema").json()
    assert "deals" in schema["components"]["schemas"]["Match"]["properties"]
