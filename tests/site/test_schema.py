"""Schemathesis, on a server that the test starts: no 500, and no answer outside the schema."""

import re
from itertools import cycle

import pytest
import schemathesis
from hypothesis import given, settings
from schemathesis.checks import CHECKS, load_all_checks

from tests.remote import RemoteClub
from tests.servers import Server
from tests.site.world import routes

ROUTES = [route for route in routes() if route.startswith("/api/v1/") and "schema" not in route]
PROMISES = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]
EXAMPLES = 25
pytestmark = pytest.mark.soak


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("schema") / "data") as server:
        server.schema = schemathesis.openapi.from_url(f"{server.url}/api/v1/schema")
        load_all_checks()
        yield server


def with_real_players(value, players):
    """Made-up ids would never get past the first check."""
    if isinstance(value, dict):
        return {key: with_real_players(inner, players) for key, inner in value.items()}
    if isinstance(value, list):
        return [with_real_players(inner, players) for inner in value]
    return next(players) if re.fullmatch(r"[0-9a-f]{8}-[0-9a-f-]{27}", str(value)) else value


@pytest.mark.parametrize("route", ROUTES)
def test_generated_requests_get_answers_that_the_schema_allows(server, route):
    club = RemoteClub(server)
    ids, players = club.furnish(), cycle(club.players.values())
    past = "Дата;Игрок;Очки;Игрок;Очки\n06.03.2020;Нина;15;Олег;9".encode()
    ids["import_id"] = club.http.post(f"clubs/{club.id}/matches/import", content=past).json()["id"]
    path = re.sub(
        r"\{(\w+)\}", lambda name: f"{{{name[1]}_id}}" if f"{name[1]}_id" in ids else name[0], route
    )
    for operation in server.schema[path].values():
        valid, invalid = (
            operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
        )

        @settings(max_examples=EXAMPLES)
        @given(valid | invalid)
        def holds(case):
            case.path_parameters = {n: ids.get(n, v) for n, v in case.path_parameters.items()}
            case.body = with_real_players(case.body, players)
            key = {"Authorization": club.http.headers["Authorization"]}
            case.call_and_validate(headers=key, checks=CHECKS.get_by_names(PROMISES))

        holds()
