"""Every URL, by every method, with every role and with outsiders."""

import re
from copy import deepcopy

import pytest

from scoring.models import Match
from tests.clients import Api, page, secret_of, undone, visitor
from tests.factories import ClubFactory, start_match
from tests.site.world import furnish, routes

ROLES = ["viewer", "table", "member", "organiser"]
METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
FORM = "GET POST"
# The least role that each method takes. A table key opens only routes with its match in them.
LEAST_ROLE = {
    "/": {"GET": None},
    "/carry": {"GET": None},
    "/clubs/{club}/carry": {FORM: "member"},
    "/api/v1/clubs/{club}/carried": {"POST": "member"},
    "/api/v1/home": {"GET": None},
    "/api/v1/my-games": {"POST": None},
    "/sheet": {"GET": None},
    "/k/{secret}": {"GET": None},
    "/clubs/new": {FORM: None},
    "/clubs/{club}": {"GET": "viewer"},
    "/clubs/{club}/start": {"GET": "member"},
    "/clubs/{club}/matches": {"GET": "viewer"},
    "/clubs/{club}/links": {"GET": "member", "POST": "organiser"},
    "/clubs/{club}/settings": {FORM: "organiser"},
    "/clubs/{club}/leave": {FORM: "viewer"},
    "/keys/{key}/revoke": {FORM: "organiser"},
    "/matches/{match}": {"GET": "viewer"},
    "/matches/{match}/history": {"GET": "viewer"},
    "/matches/{match}/share": {"GET": "table", "POST": "organiser"},
    "/clubs/{club}/settle": {"GET": "member"},
    "/clubs/{club}/exports": {"GET": "viewer"},
    "/clubs/{club}/pay": {FORM: "member"},
    "/clubs/{club}/forgive": {FORM: "member"},
    "/clubs/{club}/charge": {FORM: "member"},
    "/clubs/{club}/me": {FORM: "viewer"},
    "/players/{player}/pay-to": {FORM: "member"},
    "/api/v1/clubs/{club}/settlement/announcement": {"POST DELETE": "member"},
    "/api/v1/clubs/{club}/charges": {FORM: "member"},
    "/api/v1/charges/{charge}/reversal": {"POST": "member"},
    "/players/{player}/statement": {"GET": "member"},
    "/api/v1/clubs/{club}/settlement": {"GET": "member"},
    "/api/v1/clubs/{club}/payments": {FORM: "member"},
    "/api/v1/payments/{payment}/reversal": {"POST": "member"},
    "/api/v1/players/{player}/statement": {"GET": "member"},
    "/api/v1/clubs/{club}/exports/{subject}.{kind}": {"GET": "viewer"},
    "/api/v1/clubs": {"POST": None},
    "/api/v1/clubs/{club}": {"GET": "viewer", "PATCH DELETE": "organiser"},
    "/api/v1/clubs/{club}/backup": {"GET": "organiser"},
    "/clubs/{club}/delete": {FORM: "organiser"},
    "/api/v1/clubs/{club}/keys": {"GET": "member", "POST": "organiser"},
    "/api/v1/keys/{key}": {"DELETE": "organiser"},
    "/api/v1/keys/{key}/replacement": {"POST": "organiser"},
    "/api/v1/clubs/{club}/players": {"GET": "viewer", "POST": "member"},
    "/api/v1/players/{player}": {"PATCH": "member", "DELETE": "organiser"},
    "/api/v1/clubs/{club}/matches": {"GET": "viewer", "POST": "member"},
    "/api/v1/matches/{match}": {"GET": "viewer"},
    "/api/v1/matches/{match}/history": {"GET": "viewer"},
    "/api/v1/matches/{match}/table-key": {"POST": "organiser"},
    "/api/v1/matches/{match}/deals/{number}": {"PUT DELETE": "table"},
    "/api/v1/matches/{match}/result": {"PUT DELETE": "table"},
    "/api/v1/matches/{match}/void": {"PUT DELETE": "member"},
    "/clubs/{club}/tournaments": {"GET": "viewer"},
    "/clubs/{club}/tournaments/new": {FORM: "organiser"},
    "/tournaments/{tournament}": {"GET": "viewer"},
    "/tournaments/{tournament}/edit": {FORM: "organiser"},
    "/tournaments/{tournament}/screen": {"GET": "viewer"},
    "/tournaments/{tournament}/tables": {"GET": "viewer"},
    "/tournaments/{tournament}/standings": {"GET": "viewer"},
    "/tournaments/{tournament}/share": {"GET": "member"},
    "/tournaments/{tournament}/slips": {"GET": "organiser"},
    "/tournaments/{tournament}/rounds": {"POST": "organiser"},
    "/tournaments/{tournament}/players": {FORM: "organiser"},
    "/t/{secret}/{start}": {"GET": None},
    "/tournaments/{tournament}/hall": {"GET": "viewer"},
    "/tournaments/{tournament}/delete": {FORM: "organiser"},
    "/tournaments/{tournament}/rounds/{number}/back": {FORM: "organiser"},
    "/tournaments/{tournament}/points": {FORM: "organiser"},
    "/tournaments/{tournament}/end": {FORM: "organiser"},
    "/tournaments/{tournament}/sign-up": {FORM: "organiser"},  # this one has no sign-up
    "/api/v1/tournaments/{tournament}/time": {"POST": "organiser"},
    "/api/v1/tournaments/{tournament}/end": {"POST DELETE": "organiser"},
    "/api/v1/tournaments/{tournament}/adjustments": {"POST": "organiser"},
    "/api/v1/adjustments/{adjustment}": {"DELETE": "organiser"},
    "/tables/{table}": {FORM: "organiser"},
    "/api/v1/clubs/{club}/tournaments": {"GET": "viewer", "POST": "organiser"},
    "/api/v1/clubs/{club}/estimate": {"GET": "viewer"},
    "/api/v1/tournaments/{tournament}": {"GET": "viewer", "PUT DELETE": "organiser"},
    "/api/v1/tournaments/{tournament}/rounds": {"POST": "organiser"},
    "/api/v1/tournaments/{tournament}/rounds/{number}": {"DELETE": "organiser"},
    "/api/v1/tournaments/{tournament}/length": {"PUT": "organiser"},
    "/api/v1/tournaments/{tournament}/entrants": {"POST": "organiser"},
    "/api/v1/tournaments/{tournament}/withdrawals": {"POST": "organiser"},
    "/api/v1/tournaments/{tournament}/swaps": {"POST": "organiser"},
    "/api/v1/tables/{table}/forfeit": {"PUT": "organiser"},
    "/api/v1/tables/{table}/replay": {"POST": "organiser"},
    "/api/v1/tables/{table}/totals": {"PUT": "organiser"},
    "/clubs/{club}/seasons/new": {FORM: "organiser"},
    "/seasons/{season}": {"GET": "viewer"},
    "/seasons/{season}/edit": {FORM: "organiser"},
    "/seasons/{season}/delete": {FORM: "organiser"},
    "/tournaments/{tournament}/season": {FORM: "organiser"},
    "/api/v1/clubs/{club}/seasons": {"GET": "viewer", "POST": "organiser"},
    "/api/v1/seasons/{season}": {"GET": "viewer", "PUT DELETE": "organiser"},
    "/api/v1/tournaments/{tournament}/season": {"PUT": "organiser"},
    "/rules": {"GET": None},
    "/matches/{match}/rules": {"GET": "viewer"},
    "/clubs/{club}/players": {"GET": "viewer", "POST": "member"},
    "/clubs/{club}/players/import": {FORM: "member"},
    "/clubs/{club}/ladder": {"GET": "viewer"},
    "/players/{player}": {"GET": "viewer"},
    "/players/{player}/edit": {FORM: "organiser"},
    "/players/{player}/delete": {FORM: "organiser"},
    "/players/{player}/merge": {FORM: "organiser"},
    "/api/v1/referee": {"GET": None},
    "/api/v1/clubs/{club}/players/import": {"POST": "member"},
    "/api/v1/clubs/{club}/ladder": {"GET": "viewer"},
    "/api/v1/players/{player}/profile": {"GET": "viewer"},
    "/api/v1/players/{player}/merge": {"POST": "organiser"},
    "/api/v1/schema": {"GET": None},
    "/api/docs": {"GET": None},
    "/healthz": {"GET": None},
    "/language": {"POST": None},
    "/translations.js": {"GET": None},
    "/manifest.webmanifest": {"GET": None},
    "/worker.js": {"GET": None},
}


def least_roles(route):
    rules = LEAST_ROLE[route].items()
    return {method: role for methods, role in rules for method in methods.split()}


def expected(route, method, caller):
    if (route, method) == ("/carry", "GET"):  # it leads to any club that the browser may write to
        return "let in" if caller in {"member", "organiser", "outsider"} else 401
    if method not in least_roles(route):
        return 405
    if not (least := least_roles(route)[method]):
        return "let in"
    if caller == "nobody":
        return 401
    if caller not in ROLES or (caller == "table" and "{match}" not in route):
        return 404
    return "let in" if ROLES.index(caller) >= ROLES.index(least) else 403


def test_no_url_is_missing_from_the_table():
    assert sorted(routes()) == sorted(LEAST_ROLE)


@pytest.mark.parametrize("route", LEAST_ROLE)
def test_each_key_opens_what_its_role_allows(club, route):
    ids = furnish(club)
    holders = {role: (club, role) for role in ROLES} | {
        "table": (Match.objects.get(pk=ids["match"]),),
        "another table": (start_match(club),),
        "outsider": (ClubFactory(),),
        "nobody": (),
    }
    seen, wanted = {}, {}
    for caller, holder in holders.items():
        client = Api(*holder).client if route.startswith("/api") else visitor(*holder)
        cookies = client.cookies
        for method in METHODS:
            client.cookies = deepcopy(cookies)
            with undone():
                status = client.generic(method, route.format(**ids)).status_code
            seen[caller, method] = "let in" if status <= 400 or status == 409 else status
            wanted[caller, method] = expected(route, method, caller)
    assert seen == wanted


def test_a_spectator_is_shown_no_money_and_no_stronger_key(club):
    ids = furnish(club)
    secrets = [secret_of(club), secret_of(club, "member"), *map(secret_of, club.matches.all())]
    telltale = re.compile(
        "|".join(["900-77", r"\b7[.,]77\b", r"\b(116[.,]55|23[.,]31)\b", *secrets])
    )

    def leaks(role):
        pages = {route: visitor(club, role).get(route.format(**ids)) for route in LEAST_ROLE}
        assert sum(page.status_code == 200 for page in pages.values()) > 30
        return [
            route
            for route, page in pages.items()
            if telltale.search(page.getvalue().decode(errors="replace"))
        ]

    assert len(leaks("organiser")) > 5
    assert leaks("viewer") == []


def test_a_tables_link_is_not_told_where_to_pay(club):
    match = Match.objects.get(pk=furnish(club)["match"])
    for path in f"/matches/{match.pk}", f"/api/v1/matches/{match.pk}", "/":
        assert "900-77" not in page(visitor(match), path)
    assert "900-77" in page(visitor(club), f"/api/v1/matches/{match.pk}")
