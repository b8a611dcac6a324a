"""A tournament through the API. Its players are named by their seeds: P1 is the best."""

import json
import re
from html import unescape
from urllib.parse import urlencode

from scoring.clubs.senders import me_cookie
from scoring.players import roster
from tests.clients import Api, ok, page, visitor
from tournaments.board import standings


def agreed(send):
    """Sends a request, and again with a yes to each question. `send` takes the query."""
    answer = send("")
    while answer.status_code == 409 and "repeat_with" in answer.json():
        answer = send("?" + urlencode(answer.json()["repeat_with"]))
    return answer


def say_yes(browser, asked):
    """Sends the form that the page's question has."""
    assert asked.status_code == 409
    form = asked.text.split("notice question")[1].split("</form>")[0]
    fields = re.findall(r'name="(.+?)"\s+value="(.*?)"', form)
    return browser.post(asked.request["PATH_INFO"], {name: unescape(v) for name, v in fields})


def seating_in(html):
    return json.loads(re.search('<script id="seating".*?>(.*?)</script>', html)[1])


class Cup:
    def __init__(self, club, kind, entrants, **options):
        self.club, self.api = club, Api(club)
        ids = [self.player(f"P{seed}") for seed in range(1, entrants + 1)]
        self.body = {"name": "Кубок", "format": kind, "entrants": ids, **options}
        if options.get("rules", {}).get("partners"):
            self.body["pairs"] = [
                [each, self.player(f"Q{at}")]
                for at, each in enumerate(self.body.pop("entrants"), 1)
            ]
        self.id = ok(self.api.post(f"clubs/{club.pk}/tournaments", self.body), 201)["id"]
        self.path = f"tournaments/{self.id}"

    def player(self, name):
        return str(roster.named(self.club, [name])[0].pk)

    @property
    def shown(self):
        return ok(self.api.get(self.path))

    def tables(self):
        """Each with the `names` at it, joined by spaces."""
        shown = self.shown
        names = {str(pk): name for pk, name in self.club.players.values_list("pk", "name")} | {
            None: "?"
        }
        return [t | {"names": " ".join(map(names.get, t["players"]))} for t in shown["tables"]]

    def seating(self, status=None):
        return [each["names"] for each in self.tables() if status in {None, each["status"]}]

    def table(self, *names):
        return next(each for each in self.tables()[::-1] if {*names} <= {*each["names"].split()})

    def post(self, path, **body):
        return self.api.post(f"{self.path}/{path}", body)

    def open(self, number):
        ok(self.post("rounds", number=number), 201)
        return self

    def beats(self, winner, loser, query=""):
        return self.wins(winner, self.table(winner, loser), query)

    def wins(self, winner, table, query=""):
        totals = [15 if name == winner else 9 for name in table["names"].split()[:2]]
        return self.api.paper(table["match"], totals, query)

    def corrects(self, winner, loser):
        return ok(agreed(lambda query: self.beats(winner, loser, query)))

    def play_round(self):
        for table in self.tables():
            if table["status"] == "playing":
                ok(self.wins(min(table["names"].split()[:2]), table))
        return self

    def play_out(self):
        while (shown := self.play_round().shown)["status"] != "finished":
            if not self.seating("playing"):
                self.open(shown["next_round"])
        return self

    def standings(self, figure="place"):
        standings.compute(self.id)
        shown = self.shown
        names = {each["player"]: each["name"] for each in shown["entrants"]}
        assert shown["standings"]["current"]
        return {names[row["player"]]: row[figure] for row in shown["standings"]["rows"]}

    def withdraw(self, name):
        ok(agreed(lambda query: self.post(f"withdrawals{query}", player=self.player(name))))
        return self

    def forfeit(self, table, *absent, query="", **more):
        body = {"absent": list(map(self.player, absent)), **more}
        return self.api.put(f"tables/{table['id']}/forfeit{query}", body)

    def seat(self, name):
        """What this player's phone picks out: their table, or else a note."""
        phone = visitor(self.club, "member")
        phone.cookies[me_cookie(self.club)] = str(self.player(name))
        seating = seating_in(page(phone, f"/{self.path}"))
        (own,) = (each for each in seating["entrants"] if each["names"] == [name])
        tables = (table for table in seating["tables"] if own["seed"] in table["seeds"])
        return next(tables, own["note"])

    def balances(self):
        return {each.name: each.balance for each in self.club.players.exclude(balance=0)}
