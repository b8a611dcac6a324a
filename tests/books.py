"""A club's money through the API, by players' names."""

from decimal import Decimal

from engine.payout import Stake
from tests.clients import Api, ok
from tests.factories import start_match


class Books:
    def __init__(self, club):
        self.club, self.api = club, Api(club, "member")

    @property
    def names(self):
        return {str(player.pk): player.name for player in self.club.players.all()}

    def id(self, name):
        return str(self.club.players.get(name=name).pk)

    def loses(self, loser, winner, roubles):
        match = start_match(self.club, [winner, loser], Stake("flat", 100 * roubles))
        ok(self.api.paper(match, [15, 9]))
        return match

    def pay(self, payer, payee, amount, query="", **more):
        body = {"from": self.id(payer), "to": self.id(payee), "amount": str(amount), **more}
        return self.api.post(f"clubs/{self.club.pk}/payments{query}", body)

    def cash(self, match, payer, payee, amount, **more):
        return self.pay(payer, payee, amount, match=str(match.pk), **more)

    def settlement(self, query=""):
        return ok(self.api.get(f"clubs/{self.club.pk}/settlement{query}"))

    def plan(self):
        names, rows = self.names, self.settlement()["transfers"]
        return {(names[row["from"]], names[row["to"]]): Decimal(row["amount"]) for row in rows}

    def balances(self, figure="amount", query=""):
        names, rows = self.names, self.settlement(query)["balances"]
        found = {names[row["player"]]: Decimal(row[figure]) for row in rows}
        assert sum(found.values()) == 0
        return {name: amount for name, amount in found.items() if amount}

    def lines(self):
        names, rows = self.names, self.settlement()["transfers"]
        return [
            (names[r["from"]], names[r["to"]], Decimal(r["amount"]), r["announced"]) for r in rows
        ]

    def offers(self, match):
        rows = self._between(self.api.match(match)["dues"])
        return {(payer, payee): amount for payer, payee, amount in rows if amount}

    def handed_over(self, match):
        return self._between(self.api.match(match)["handed_over"])

    def _between(self, rows):
        names = self.names
        return [(names[row["from"]], names[row["to"]], Decimal(row["amount"])) for row in rows]

    def announce(self, **body):
        return ok(self.api.post(f"clubs/{self.club.pk}/settlement/announcement", body))

    def undo(self, answer, kind="payments"):
        return ok(self.api.post(f"{kind}/{ok(answer, 201)['id']}/reversal"), 201)

    def charge(self, to, amount, among, query="", /, **more):
        body = {
            "title": "Аренда",
            "to": self.id(to),
            "amount": amount,
            "among": list(map(self.id, among)),
        }
        return self.api.post(f"clubs/{self.club.pk}/charges{query}", body | more)

    def statement(self, name):
        rows = ok(self.api.get(f"players/{self.id(name)}/statement"))["results"]
        return [(row["kind"], row["amount"]) for row in rows]
