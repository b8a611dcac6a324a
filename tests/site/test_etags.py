"""Whatever a write changes on a page that is polled, it changes that page's ETag too."""

import pytest

from scoring.clubs.access import Access
from scoring.common import shared
from scoring.common.locks import locked
from scoring.common.versions import changed
from tests.books import Books
from tests.clients import Api, ok, undone
from tests.factories import ClubFactory, parcel_of, start_match
from tests.site.test_access import LEAST_ROLE, least_roles
from tests.tournaments.cups import Cup, agreed
from tournaments.board import standings
from tournaments.ladder import ratings
from tournaments.seasons import seasons


class Evening:
    """Matches that are being played, over and paid for, and three stages of a tournament."""

    def __init__(self, club):
        self.club, self.api, self.books = club, Api(club), Books(club)
        self.playing, self.over = start_match(club), self.books.loses("Борис", "Анна", 60)
        self.api.play(self.playing, [3, 2])
        self.payment = ok(self.books.pay("Борис", "Анна", 10, match=str(self.over.pk)), 201)["id"]
        self.books.announce()
        self.announcement = f"clubs/{club.pk}/settlement/announcement"
        self.charge = ok(self.books.charge("Борис", "5", ["Анна"]), 201)["id"]
        opening = self.api.upload(f"clubs/{club.pk}/balances/import", "Анна;1\nБорис;-1")
        self.opening = ok(opening)["id"]
        self.void, self.paper = start_match(club), start_match(club)
        ok(self.api.put(f"matches/{self.void.pk}/void"))
        self.season = seasons.start(Access(club, "organiser"), "Осень").pk
        self.draft = Cup(club, "knockout", 3)
        self.swiss = Cup(club, "swiss", 4).open(1).play_round()
        self.cup = Cup(club, "knockout", 4, buy_in="10").open(1).play_round()
        self.fresh = Cup(club, "swiss", 4).open(1)
        self.cups = self.draft, self.swiss, self.cup, self.fresh
        self.penalty = {"player": self.player("P1"), "points": -1, "note": "Опоздание"}
        self.adjustment = ok(self.swiss.post("adjustments", **self.penalty))["adjustments"][0]["id"]
        self.readers = [self.api, Api(club, "viewer")]
        for reader in self.readers:
            reader.client.post(f"/clubs/{club.pk}/me", {"player": self.player("P1")})
        ok(self.draft.post("end", prizes="refund"))
        self.final = self.cup.table("P1", "P2")

    def polled(self):
        shared.forget()  # a write that is undone takes its version back with it
        paths = [f"/api/v1/matches/{match.pk}" for match in self.club.matches.all()]
        paths += [f"/clubs/{self.club.pk}/settle", f"/players/{self.player('Анна')}/statement"]
        paths += [f"/api/v1/seasons/{self.season}", f"/seasons/{self.season}"]
        paths += [f"/clubs/{self.club.pk}/ladder", f"/players/{self.player('Анна')}"]
        paths += [f"/api/v1/clubs/{self.club.pk}/evening", f"/{self.cup.path}/bill"]
        for cup in self.cups:
            paths += [f"/api/v1/{cup.path}", f"/{cup.path}", f"/{cup.path}/screen"]
            paths.append(f"/{cup.path}/standings")
            paths += [f"/{cup.path}/seating"]
        answers = {
            (reader, path): reader.client.get(path, headers={"X-Live": "1"})
            for reader in self.readers
            for path in paths
        }
        return {
            asked: (each.get("ETag"), each.content)
            for asked, each in answers.items()
            if each.status_code == 200
        }

    def player(self, name):
        return self.cup.player(name)

    def key(self):
        return self.club.keys.get(role="member").pk

    def strike_paper(self):
        entry = self.api.match(self.over)["result"]["entry_id"]
        return self.api.delete(f"matches/{self.over.pk}/result?entry_id={entry}")

    def carry(self):
        parcel = parcel_of(self.api.match(self.playing), [3, 2], [4, 1])
        parcel["matches"][0]["entries"].pop(0)
        return self.api.post(f"clubs/{self.club.pk}/carried", {"parcel": parcel})

    def bring_past_results(self, day):
        path = f"clubs/{self.club.pk}/matches/import"
        answer = self.api.upload(path, f"Дата;Анна;Борис\n{day};15;11")
        ratings.catch_up(self.club)
        return answer

    def rematch(self):
        body = {"players": [self.player("Анна"), self.player("Борис")], "follows": self.over.pk}
        return self.api.post(f"clubs/{self.club.pk}/matches", body)


WRITES = {
    "PATCH clubs/{club}": lambda e: e.api.patch(f"clubs/{e.club.pk}", {"time_zone": "UTC"}),
    "DELETE keys/{key}": lambda e: e.api.delete(f"keys/{e.key()}"),
    "POST keys/{key}/replacement": lambda e: e.api.post(f"keys/{e.key()}/replacement"),
    "PATCH players/{player}": lambda e: e.api.patch(f"players/{e.player('P1')}", {"name": "Пётр"}),
    "POST players/{player}/merge": lambda e: e.api.post(
        f"players/{e.player('P1')}/merge", {"into": e.player("Анна")}
    ),
    "POST clubs/{club}/matches": Evening.rematch,
    "POST clubs/{club}/matches/import": lambda e: e.bring_past_results("16.03.2024"),
    "POST clubs/{club}/balances/import": lambda e: e.api.upload(
        f"clubs/{e.club.pk}/balances/import", "Анна;5\nБорис;-5"
    ),
    "POST imports/{import}/reversal": lambda e: e.api.post(f"imports/{e.opening}/reversal"),
    "PUT clubs/{club}/evening/players/{player}": lambda e: e.api.put(
        f"clubs/{e.club.pk}/evening/players/{e.player('Анна')}", {"state": "gone"}
    ),
    "POST clubs/{club}/carried": Evening.carry,
    "POST matches/{match}/table-key": lambda e: e.api.post(f"matches/{e.playing.pk}/table-key"),
    "PUT matches/{match}/deals/{number}": lambda e: e.api.deal(e.playing, 2, points=[3, 2]),
    "PUT matches/{match}/deals/{number} in a bracket": lambda e: e.api.deal(
        e.final["match"], 1, points=[3, 2]
    ),
    "DELETE matches/{match}/deals/{number}": lambda e: e.api.strike(e.playing, 1),
    "PUT matches/{match}/result": lambda e: e.api.paper(e.paper, [15, 3]),
    "PUT matches/{match}/result that reseats": lambda e: agreed(
        lambda query: e.cup.beats("P4", "P1", query)
    ),
    "DELETE matches/{match}/result": Evening.strike_paper,
    "PUT matches/{match}/void": lambda e: e.api.put(f"matches/{e.over.pk}/void"),
    "DELETE matches/{match}/void": lambda e: e.api.delete(f"matches/{e.void.pk}/void"),
    "POST clubs/{club}/payments": lambda e: e.books.pay("Борис", "Анна", 20),
    "POST clubs/{club}/settlement/announcement": lambda e: e.books.api.post(e.announcement),
    "DELETE clubs/{club}/settlement/announcement": lambda e: e.api.delete(e.announcement),
    "POST clubs/{club}/charges": lambda e: e.books.charge("Анна", "7", ["Борис"]),
    "POST charges/{charge}/reversal": lambda e: e.api.post(f"charges/{e.charge}/reversal"),
    "POST payments/{payment}/reversal": lambda e: e.api.post(f"payments/{e.payment}/reversal"),
    "PUT tournaments/{tournament}": lambda e: e.api.put(
        e.draft.path, e.draft.body | {"format": "swiss"}
    ),
    "POST tournaments/{tournament}/rounds": lambda e: e.swiss.post("rounds", number=2),
    "DELETE tournaments/{tournament}/rounds/{number}": lambda e: e.api.delete(
        f"{e.fresh.path}/rounds/1"
    ),
    "PUT tournaments/{tournament}/length": lambda e: e.api.put(
        f"{e.swiss.path}/length", {"rounds": 1}
    ),
    "PUT tournaments/{tournament}/entrants/{player}": lambda e: e.api.put(
        f"{e.swiss.path}/entrants/{e.player('P1')}", {"fixed_table": 2}
    ),
    "PUT tournaments/{tournament}/apart": lambda e: e.api.put(
        f"{e.swiss.path}/apart", {"apart": [[e.player("P1"), e.player("P2")]]}
    ),
    "POST tournaments/{tournament}/entrants": lambda e: e.swiss.post(
        "entrants", player=e.player("Анна")
    ),
    "POST tournaments/{tournament}/withdrawals": lambda e: e.cup.post(
        "withdrawals", player=e.player("P1")
    ),
    "POST tournaments/{tournament}/swaps": lambda e: e.fresh.post(
        "swaps", players=[e.player("P1"), e.player("P2")]
    ),
    "POST tournaments/{tournament}/guest-key": lambda e: e.cup.post("guest-key"),
    "POST tournaments/{tournament}/time": lambda e: e.fresh.post("time", minutes=5),
    "POST tournaments/{tournament}/end": lambda e: e.cup.post("end", prizes="standings"),
    "DELETE tournaments/{tournament}/end": lambda e: e.api.delete(f"{e.draft.path}/end"),
    "POST tournaments/{tournament}/adjustments": lambda e: e.swiss.post("adjustments", **e.penalty),
    "PUT tournaments/{tournament}/season": lambda e: e.api.put(
        f"{e.cup.path}/season", {"season": None}
    ),
    "PUT seasons/{season}": lambda e: e.api.put(f"seasons/{e.season}", {"name": "Зима"}),
    "DELETE adjustments/{adjustment}": lambda e: e.api.delete(f"adjustments/{e.adjustment}"),
    "PUT tables/{table}/forfeit": lambda e: e.api.put(
        f"tables/{e.final['id']}/forfeit", {"absent": [e.player("P2")]}
    ),
    "POST tables/{table}/replay": lambda e: e.api.post(f"tables/{e.final['id']}/replay"),
    "PUT tables/{table}/totals": lambda e: e.api.put(
        f"tables/{e.final['id']}/totals", {"totals": [15, 3]}
    ),
}
CELERY = {
    "standings": lambda e: standings.compute(e.swiss.id),
    "ratings": lambda e: ratings.catch_up(e.club),
}
# These only make what nobody polls yet, or take away what then answers 404.
UNWATCHED = {
    "POST clubs",
    "POST my-games",
    "DELETE clubs/{club}",
    "POST clubs/{club}/keys",
    "POST clubs/{club}/players",
    "POST clubs/{club}/players/import",
    "POST clubs/{club}/players/doubles",
    "POST clubs/{club}/tournaments",
    "DELETE tournaments/{tournament}",
    "POST clubs/{club}/seasons",
    "DELETE seasons/{season}",
    "DELETE players/{player}",
}


def test_no_write_is_missing_from_the_table():
    """Pages call the same services as the API."""
    every = {
        f"{method} {route.removeprefix('/api/v1/')}"
        for route in LEAST_ROLE
        for method in least_roles(route)
        if route.startswith("/api/v1/") and method != "GET"
    }
    assert every == {" ".join(name.split()[:2]) for name in WRITES} | UNWATCHED


def test_every_write_changes_the_etag_of_whatever_shows_it(club):
    evening = Evening(club)
    before, unnoticed, unseen = evening.polled(), [], []
    for name, write in (WRITES | CELERY).items():
        with undone():
            answer = write(evening)
            assert answer is None or answer.status_code < 300, (name, answer.text)
            after = evening.polled()
        differing = [asked for asked in before if after[asked][1] != before[asked][1]]
        unnoticed += [
            (name, asked[1]) for asked in differing if after[asked][0] == before[asked][0]
        ]
        unseen += [] if differing else [name]
    assert unnoticed == []
    assert unseen == []


def test_a_version_cannot_be_raised_without_the_clubs_lock(club):
    with locked(ClubFactory()), pytest.raises(AssertionError, match="lock"):
        changed(club)
