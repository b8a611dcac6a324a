"""A club's evening through the API, by name."""

from scoring.players import roster
from tests.clients import Api, ok


class Room:
    def __init__(self, club):
        self.club, self.api, self.path = club, Api(club, "member"), f"clubs/{club.pk}"

    def ids(self, names):
        return [str(player.pk) for player in roster.named(self.club, list(names))]

    def names(self, ids):
        return "".join(self.club.players.get(pk=each).name for each in ids)

    def say(self, names, state="free"):
        for each in self.ids(names):
            ok(self.api.put(f"{self.path}/evening/players/{each}", {"state": state}))

    def evening(self, size=4):
        return ok(self.api.get(f"{self.path}/evening?size={size}"))

    def states(self):
        return {self.names([row["player"]]): row["state"] for row in self.evening()["players"]}

    def tables(self):
        return {table["number"]: table["match"] for table in self.evening()["tables"]}

    def next(self, size=4):
        suggested = self.evening(size)["next"]
        return suggested and self.names(suggested["players"])

    def start(self, names, **more):
        body = {"players": self.ids(names), **more}
        return ok(self.api.post(f"{self.path}/matches", body), 201)["id"]

    def finish(self, match, **more):
        """The first seat wins, and the last comes last."""
        sides = len(self.api.match(match)["sides"])
        answer = self.api.paper(match, [15, 9, 6, 3][:sides], **more)
        assert answer.status_code < 300, answer.text
        return match

    def play(self, names, date=None, **more):
        return self.finish(self.start(names, **more), date=date)
