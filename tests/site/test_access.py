"""Every URL, by every method, with every role and with outsiders."""

import re
from copy import deepcopy
from itertools import product

import pytest

from scoring.models import Match
from tests.clients import Api, page, secret_of, undone, visitor
from tests.factories import NAMES, ClubFactory, start_match
from tests.site.world import furnish, routes
from tournaments.models import Tournament

ROLES = ["viewer", "table", "guest", "member", "helper", "organiser"]
METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
FORM = "GET POST"
# The routes are walked in this many tests: furnishing a club for each would be slow.
SHARES = 6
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
    "/matches/{match}/share": {"GET": "table", "POST": "helper"},
    "/clubs/{club}/settle": {"GET": "member"},
    "/clubs/{club}/exports": {"GET": "viewer"},
    "/clubs/{club}/pay": {FORM: "member"},
    "/clubs/{club}/forgive": {FORM: "member"},
    "/clubs/{club}/charge": {FORM: "member"},
    "/clubs/{club}/paid": {FORM: "helper"},
    "/clubs/{club}/log": {"GET": "member"},
    "/api/v1/clubs/{club}/log": {"GET": "member"},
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
    "/api/v1/players/{player}": {"PATCH": "member", "DELETE": "helper"},
    "/api/v1/clubs/{club}/matches": {"GET": "viewer", "POST": "member"},
    "/api/v1/matches/{match}": {"GET": "viewer"},
    "/api/v1/matches/{match}/history": {"GET": "viewer"},
    "/api/v1/matches/{match}/table-key": {"POST": "helper"},
    "/api/v1/matches/{match}/deals/{number}": {"PUT DELETE": "table"},
    "/api/v1/matches/{match}/result": {"PUT DELETE": "table"},
    "/api/v1/matches/{match}/void": {"PUT DELETE": "member"},
    "/clubs/{club}/tournaments": {"GET": "viewer"},
    "/clubs/{club}/tournaments/new": {FORM: "helper"},
    "/tournaments/{tournament}": {"GET": "viewer"},
    "/tournaments/{tournament}/edit": {FORM: "helper"},
    "/tournaments/{tournament}/seating": {"GET": "viewer"},
    "/tournaments/{tournament}/me": {FORM: "viewer"},
    "/tournaments/{tournament}/screen": {"GET": "viewer"},
    "/tournaments/{tournament}/tables": {"GET": "viewer"},
    "/tournaments/{tournament}/standings": {"GET": "viewer"},
    "/tournaments/{tournament}/share": {"GET": "member"},
    "/tournaments/{tournament}/share/new": {FORM: "helper"},
    "/tournaments/{tournament}/bill": {"GET": "guest"},
    "/api/v1/tournaments/{tournament}/guest-key": {"POST": "helper"},
    "/tournaments/{tournament}/slips": {"GET": "helper"},
    "/tournaments/{tournament}/rounds": {FORM: "helper"},
    "/tournaments/{tournament}/players": {FORM: "helper"},
    "/t/{secret}/{start}": {"GET": None},
    "/tournaments/{tournament}/hall": {"GET": "viewer"},
    "/tournaments/{tournament}/delete": {FORM: "helper"},
    "/tournaments/{tournament}/rounds/{number}/back": {FORM: "helper"},
    "/tournaments/{tournament}/check-in": {FORM: "helper"},
    "/tournaments/{tournament}/seat-requests": {FORM: "helper"},
    "/api/v1/tournaments/{tournament}/entrants/{player}": {"PUT": "helper"},
    "/api/v1/tournaments/{tournament}/apart": {"PUT": "helper"},
    "/tournaments/{tournament}/points": {FORM: "helper"},
    "/tournaments/{tournament}/end": {FORM: "helper"},
    "/tournaments/{tournament}/sign-up": {FORM: "helper"},  # this one has no sign-up
    "/api/v1/tournaments/{tournament}/time": {"POST": "helper"},
    "/api/v1/tournaments/{tournament}/end": {"GET POST DELETE": "helper"},
    "/api/v1/tournaments/{tournament}/adjustments": {"POST": "helper"},
    "/api/v1/adjustments/{adjustment}": {"DELETE": "helper"},
    "/tables/{table}": {FORM: "helper"},
    "/api/v1/clubs/{club}/tournaments": {"GET": "viewer", "POST": "helper"},
    "/api/v1/clubs/{club}/estimate": {"GET": "viewer"},
    "/api/v1/tournaments/{tournament}": {"GET": "viewer", "PUT DELETE": "helper"},
    "/api/v1/tournaments/{tournament}/rounds": {"POST": "helper"},
    "/api/v1/tournaments/{tournament}/rounds/{number}": {"DELETE": "helper"},
    "/api/v1/tournaments/{tournament}/length": {"PUT": "helper"},
    "/api/v1/tournaments/{tournament}/entrants": {"POST": "helper"},
    "/api/v1/tournaments/{tournament}/withdrawals": {"POST": "helper"},
    "/api/v1/tournaments/{tournament}/swaps": {"POST": "helper"},
    "/api/v1/tables/{table}/forfeit": {"PUT": "helper"},
    "/api/v1/tables/{table}/replay": {"POST": "helper"},
    "/api/v1/tables/{table}/totals": {"PUT": "helper"},
    "/clubs/{club}/seasons/new": {FORM: "helper"},
    "/seasons/{season}": {"GET": "viewer"},
    "/seasons/{season}/edit": {FORM: "helper"},
    "/seasons/{season}/delete": {FORM: "helper"},
    "/tournaments/{tournament}/season": {FORM: "helper"},
    "/api/v1/clubs/{club}/seasons": {"GET": "viewer", "POST": "helper"},
    "/api/v1/seasons/{season}": {"GET": "viewer", "PUT DELETE": "helper"},
    "/api/v1/seasons/{season}/top": {"GET": "viewer"},
    "/api/v1/tournaments/{tournament}/season": {"PUT": "helper"},
    "/clubs/{club}/here": {FORM: "member"},
    "/clubs/{club}/next": {FORM: "member"},
    "/clubs/{club}/screen": {"GET": "viewer"},
    "/clubs/{club}/results": {"GET": "viewer"},
    "/api/v1/clubs/{club}/results": {"GET": "viewer"},
    "/api/v1/clubs/{club}/evening": {"GET": "viewer"},
    "/api/v1/clubs/{club}/evening/turns": {"GET": "viewer"},
    "/api/v1/clubs/{club}/evening/players/{player}": {"PUT": "member"},
    "/rules": {"GET": None},
    "/matches/{match}/rules": {"GET": "viewer"},
    "/clubs/{club}/players": {"GET": "viewer", "POST": "member"},
    "/clubs/{club}/players/import": {FORM: "member"},
    "/clubs/{club}/ladder": {"GET": "viewer"},
    "/players/{player}": {"GET": "viewer"},
    "/players/{player}/edit": {FORM: "helper"},
    "/players/{player}/delete": {FORM: "helper"},
    "/players/{player}/merge": {FORM: "helper"},
    "/api/v1/referee": {"GET": None},
    "/clubs/{club}/imports": {"GET": "helper"},
    "/clubs/{club}/matches/import": {FORM: "helper"},
    "/clubs/{club}/balances/import": {FORM: "helper"},
    "/clubs/{club}/samples/{subject}.xlsx": {"GET": "helper"},
    "/clubs/{club}/paper": {FORM: "member"},
    "/imports/{import}": {"GET": "helper"},
    "/imports/{import}/reversal": {FORM: "helper"},
    "/api/v1/clubs/{club}/matches/import": {"POST": "helper"},
    "/api/v1/clubs/{club}/balances/import": {"POST": "helper"},
    "/api/v1/clubs/{club}/imports": {"GET": "helper"},
    "/api/v1/imports/{import}": {"GET": "helper"},
    "/api/v1/imports/{import}/reversal": {"POST": "helper"},
    "/api/v1/clubs/{club}/players/doubles": {"POST": "member"},
    "/api/v1/clubs/{club}/players/import": {"POST": "member"},
    "/api/v1/clubs/{club}/ladder": {"GET": "viewer"},
    "/api/v1/players/{player}/profile": {"GET": "viewer"},
    "/api/v1/players/{player}/merge": {"POST": "helper"},
    "/api/v1/schema": {"GET": None},
    "/api/docs": {"GET": None},
    "/healthz": {"GET": None},
    "/language": {"POST": None},
    "/styles.css": {"GET": None},
    "/sheet.js": {"GET": None},
    "/translations.js": {"GET": None},
    "/manifest.webmanifest": {"GET": None},
    "/worker.js": {"GET": None},
}


def least_roles(route):
    rules = LEAST_ROLE[route].items()
    return {method: role for methods, role in rules for method in methods.split()}


def expected(route, method, caller):
    if (route, method) == ("/carry", "GET"):  # it leads to any club that the browser may write to
        return "let in" if caller in {"member", "helper", "organiser", "outsider"} else 401
    if method not in least_roles(route):
        return 405
    if not (least := least_roles(route)[method]):
        return "let in"
    if caller == "nobody":
        return 401
    if caller == "another guest" and "{adjustment}" in route:  # it is in their tournament
        return 403
    if caller not in ROLES or (caller == "table" and "{match}" not in route):
        return 404
    if caller == "guest" and not re.search("{(tournament|table)}", route):
        return 404
    return "let in" if ROLES.index(caller) >= ROLES.index(least) else 403


def test_no_url_is_missing_from_the_table():
    assert sorted(routes()) == sorted(LEAST_ROLE)


@pytest.mark.parametrize("share", range(SHARES))
def test_each_key_opens_what_its_role_allows(club, share):
    ids = furnish(club)
    holders = {role: (club, role) for role in ROLES} | {
        "table": (Match.objects.get(pk=ids["match"]),),
        "guest": (Tournament.objects.get(pk=ids["tournament"]),),
        "another guest": (club.tournaments.get(options__kind="swiss"),),
        "another table": (start_match(club),),
        "outsider": (ClubFactory(),),
        "nobody": (),
    }
    wrong = {}
    for caller, holder in holders.items():
        program, browser = Api(*holder).client, visitor(*holder)
        for route, method in product(list(LEAST_ROLE)[share::SHARES], METHODS):
            client = program if route.startswith("/api") else browser
            cookies = deepcopy(client.cookies)
            with undone():
                status = client.generic(method, route.format(**ids)).status_code
            client.cookies = cookies
            seen = "let in" if status <= 400 or status == 409 else status
            if seen != (wanted := expected(route, method, caller)):
                wrong[route, method, caller] = f"{seen}, not {wanted}"
    assert wrong == {}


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


def test_a_guest_is_shown_no_debt_no_payment_details_and_no_key_to_the_club(club):
    ids = furnish(club)
    cup = Tournament.objects.get(pk=ids["tournament"])
    club.players.filter(name__in=NAMES).update(archived=True)
    ids["match"] = club.matches.filter(host=cup.pk).first().pk
    ids["secret"] = secret_of(cup)
    secrets = club.keys.exclude(host=cup.pk).values_list("secret", flat=True)
    telltale = re.compile("|".join(["900-77", r"\b116[.,]55\b", *NAMES, *secrets]))
    pages = {route: visitor(cup).get(route.format(**ids)) for route in LEAST_ROLE}
    assert pages["/matches/{match}"].status_code == 200
    texts = {route: page.getvalue().decode(errors="replace") for route, page in pages.items()}
    assert [route for route, text in texts.items() if telltale.search(text)] == []


def test_a_helper_is_shown_no_organisers_key(club):
    ids = furnish(club)
    pages = [visitor(club, "helper").get(route.format(**ids)) for route in LEAST_ROLE]
    assert sum(page.status_code == 200 for page in pages) > 50
    assert not any(secret_of(club).encode() in page.getvalue() for page in pages)


def test_a_tables_link_is_not_told_where_to_pay(club):
    match = Match.objects.get(pk=furnish(club)["match"])
    for path in f"/matches/{match.pk}", f"/api/v1/matches/{match.pk}", "/":
        assert "900-77" not in page(visitor(match), path)
    assert "900-77" in page(visitor(club), f"/api/v1/matches/{match.pk}")
