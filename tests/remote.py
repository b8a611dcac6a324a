from datetime import UTC, datetime, timedelta
from uuid import uuid4

from tests import servers
from tests.factories import NAMES
from tests.servers import eventually


class RemoteClub:
    """A club on a real server, through the API."""

    def __init__(self, server, name="Пятничный клуб", made=None):
        self.server = server
        self.http = servers.client(base_url=f"{server.url}/api/v1/", timeout=30)
        made = made or self.call("POST", "clubs", name=name)
        self.id, self.keys, self.players = made["id"], made["keys"], {}
        self.http.headers["Authorization"] = f"Bearer {self.keys['organiser']}"

    def call(self, method, path, **body):
        response = self.http.request(method, path, json=body or None)
        assert response.is_success, response.text
        return response.content and response.json()

    def player(self, name):
        if name not in self.players:
            self.players[name] = self.call("POST", f"clubs/{self.id}/players", name=name)["id"]
        return self.players[name]

    def start(self, names=NAMES[:2], amount="10", **rules):
        players, stake = list(map(self.player, names)), {"kind": "per_point", "amount": amount}
        stake = stake if amount else {"kind": "none"}
        return self.call(
            "POST", f"clubs/{self.id}/matches", players=players, rules=rules, stake=stake
        )

    def read(self, match):
        return self.call("GET", f"matches/{match['id']}")

    def play(self, match, *points, ago=timedelta(minutes=5)):
        """By default long enough ago that no phone takes its own next deal for one of these."""
        match = self.read(match)
        for called in points:
            line = f"matches/{match['id']}/deals/{len(match['deals']) + 1}"
            match = self.call(
                "PUT",
                line,
                entry_id=str(uuid4()),
                points=called,
                played_at=f"{datetime.now(UTC) - ago}",
            )
        return match

    def points(self, match):
        return [deal["points"] for deal in self.read(match)["deals"] if not deal["struck"]]

    def paper(self, match, totals, **more):
        path = f"matches/{match['id']}/result"
        return self.call("PUT", path, entry_id=str(uuid4()), totals=totals, **more)

    def tournament(self, names, **options):
        """With its first round open."""
        body = {"name": "Кубок", "entrants": list(map(self.player, names)), **options}
        made = self.call("POST", f"clubs/{self.id}/tournaments", **body)
        return self.call("POST", f"tournaments/{made['id']}/rounds", number=1)

    def board(self, tournament):
        return self.call("GET", f"tournaments/{tournament['id']}")

    def play_tables(self, tournament):
        """The first seat wins at every table that is playing."""
        for table in self.board(tournament)["tables"]:
            if table["status"] == "playing":
                sides = len(table["players"]) - len(table["absent"])
                self.call("PUT", f"tables/{table['id']}/totals", totals=[15, 11, 7, 3][:sides])

    def at(self, server):
        self.server = server
        self.http.base_url = f"{server.url}/api/v1/"
        return self

    def furnish(self):
        """One of everything that a club stores, and the ids to reach each by."""
        match = self.play(self.start(NAMES[:3]), *3 * [[5, 0, 0]])
        correction = {"entry_id": str(uuid4()), "replaces": match["deals"][0]["entry_id"]}
        self.call("PUT", f"matches/{match['id']}/deals/1", points=[5, 0, 0], **correction)
        owed = match["payouts"][0] | {"amount": "12.50", "note": "=1+1"}
        payment = self.call("POST", f"clubs/{self.id}/payments", **owed)
        rent = {
            "title": "Зал",
            "to": owed["to"],
            "amount": "100",
            "among": list(self.players.values()),
        }
        charge = self.call("POST", f"clubs/{self.id}/charges", **rent)
        self.call("PATCH", f"players/{owed['to']}", pay_to="+7 900 000-00-00")
        self.call("POST", f"clubs/{self.id}/settlement/announcement")
        self.call("POST", f"players/{self.player('Аня')}/merge", into=self.player(NAMES[0]))
        del self.players["Аня"]
        season = self.call("POST", f"clubs/{self.id}/seasons", name="Осень", best=3)
        people = list(map(self.player, NAMES))
        coming = {"starts_at": "2099-01-09T19:00", "place": "Зал", "seats": 2, "entrants": people}
        coming |= {"fixed_tables": {people[0]: 1}, "apart": [people[1:3]], "format": "swiss"}
        draft = self.call("POST", f"clubs/{self.id}/tournaments", name="Зима", **coming)
        self.call("PUT", f"tournaments/{draft['id']}/entrants/{people[3]}", arrived=True)
        self.play_tables(self.tournament(NAMES[:2], format="knockout", buy_in="100"))
        self.play_tables(cup := self.tournament(NAMES, format="swiss", playoff=2))
        cup = self.call("POST", f"tournaments/{cup['id']}/rounds", number=2)
        playing = self.play({"id": cup["tables"][-1]["match"]}, [3, 2])
        penalty = {"id": str(uuid4()), "player": owed["to"], "points": -4, "note": "Опоздание"}
        self.call("POST", f"tournaments/{cup['id']}/adjustments", **penalty)
        return {
            "adjustment_id": penalty["id"],
            "season_id": season["id"],
            "club_id": self.id,
            "match_id": playing["id"],
            "player_id": self.player(NAMES[0]),
            "charge_id": charge["id"],
            "payment_id": payment["id"],
            "tournament_id": cup["id"],
            "table_id": cup["tables"][-1]["id"],
            "key_id": self.call("POST", f"clubs/{self.id}/keys", role="member")["id"],
        }

    def everything(self):
        """What the API shows of the club, by path, once Celery has caught up."""
        eventually(lambda: not any(map(float, list(self.health().values())[1:])))
        lists = (
            "players",
            "matches",
            "tournaments",
            "payments",
            "charges",
            "keys",
            "ladder",
            "seasons",
            "imports",
        )
        shown = {path: self.call("GET", path) for path in (f"clubs/{self.id}/{x}" for x in lists)}
        paths = [f"clubs/{self.id}", f"clubs/{self.id}/settlement?since=2000-01-01"]
        for kind, pages in (
            ("players", ["/statement", "/profile"]),
            ("matches", ["", "/history"]),
            ("tournaments", [""]),
            ("seasons", [""]),
        ):
            rows = shown[f"clubs/{self.id}/{kind}"]["results"]
            paths += [f"{kind}/{row['id']}{page}" for row in rows for page in pages]
        return shown | {path: self.call("GET", path) for path in paths}

    def health(self):
        return self.http.get(self.http.base_url.join("/healthz")).json()
