"""A tournament through the API. Its players are named by their seeds: P1 is the best."""

from scoring.players import roster
from tests.clients import Api, ok, page, visitor
from tournaments.board import standings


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
        table = self.table(winner, loser)
        totals = [15 if name == winner else 9 for name in table["names"].split()[:2]]
        return self.api.paper(table["match"], totals, query)

    def play_round(self):
        for table in self.tables():
            if table["status"] == "playing":
                ok(self.beats(*sorted(table["names"].split()[:2])))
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
        ok(self.post("withdrawals", player=self.player(name)))
        return self

    def forfeit(self, table, *absent, **more):
        body = {"absent": list(map(self.player, absent)), **more}
        return self.api.put(f"tables/{table['id']}/forfeit", body)

    def phone(self, name):
        """The tournament's page, as this player sees it."""
        client = visitor(self.club, "member")
        client.post(f"/clubs/{self.club.pk}/me", {"player": self.player(name)})
        return page(client, f"/{self.path}")

    def balances(self):
        return {each.name: each.balance for each in self.club.players.exclude(balance=0)}
