"""Callers of the app inside the test's own process."""

from contextlib import contextmanager
from uuid import uuid4

from django.db import transaction
from django.test import Client

from scoring.clubs.table_keys import table_key
from scoring.models import Key, Match
from tournaments.models import Tournament


def secret_of(holder, role="organiser"):
    if isinstance(holder, Match):
        return table_key(Match.objects.get(pk=holder.pk))
    if isinstance(holder, Tournament):
        return Key.objects.get(host=holder.pk, revoked_at=None).secret
    if role == "helper":  # a club does not begin with one
        holder.keys.get_or_create(role=role, revoked_at=None)
    return holder.keys.filter(role=role, revoked_at=None).earliest("created_at").secret


def visitor(holder=None, role="organiser", **options):
    """A browser that has opened a club's link, a tournament's or a match's."""
    client = Client(headers={"Accept-Language": "en"}, **options)
    if holder:
        assert client.get(f"/k/{secret_of(holder, role)}").status_code == 302
    return client


class Api:
    def __init__(self, holder=None, role="organiser", secret=None, language="en", player=None):
        secret = secret or (holder and secret_of(holder, role))
        key = {"Authorization": f"Bearer {secret}"} if secret else {}
        named = {"Konchinka-Player": player} if player else {}
        self.client = Client(headers={"Accept-Language": language, **key, **named})

    def call(self, method, path, body=None, **options):
        send = getattr(self.client, method)
        return send(f"/api/v1/{path}", body, content_type="application/json", **options)

    def get(self, path, **options):
        return self.client.get(f"/api/v1/{path}", **options)

    def post(self, path, body=None):
        return self.call("post", path, body or {})

    def put(self, path, body=None):
        return self.call("put", path, body or {})

    def patch(self, path, body):
        return self.call("patch", path, body)

    def delete(self, path):
        return self.call("delete", path, {})

    def upload(self, path, data):
        data = data.encode() if isinstance(data, str) else data
        return self.client.post(f"/api/v1/{path}", data, content_type="application/octet-stream")

    def match(self, match):
        return self.get(f"matches/{id_of(match)}").json()

    def deal(self, match, number, query="", **body):
        path = f"matches/{id_of(match)}/deals/{number}{query}"
        return self.put(path, {"entry_id": str(uuid4()), **body})

    def play(self, match, *points):
        """Records called scores on the next lines, and gives the match."""
        shown = self.match(match)
        for called in points:
            shown = ok(self.deal(match, len(shown["deals"]) + 1, points=called), 201)
        return shown

    def correct(self, match, number, query="", **body):
        present = self.match(match)["deals"][number - 1]["entry_id"]
        return self.deal(match, number, query, replaces=present, **body)

    def strike(self, match, number):
        present = self.match(match)["deals"][number - 1]["entry_id"]
        return self.delete(f"matches/{id_of(match)}/deals/{number}?entry_id={present}")

    def paper(self, match, totals, query="", **body):
        result = self.match(match)["result"]
        body = {"entry_id": str(uuid4()), "replaces": result and result["entry_id"], **body}
        return self.put(f"matches/{id_of(match)}/result{query}", {"totals": totals, **body})


def phone_of(club, name, role="member"):
    """A browser that has said whose it is."""
    client = visitor(club, role)
    client.post(f"/clubs/{club.pk}/me", {"player": club.players.get(name=name).pk})
    return client


def id_of(thing):
    return str(getattr(thing, "pk", thing))


def ok(response, status=200):
    assert response.status_code == status, response.content.decode()
    return response.json()


def refusal(response):
    return response.status_code, response.json().get("code")


def yes_to(asked):
    """What the Yes button sends, on a page that has asked a question."""
    assert asked.status_code == 409
    fields = {}
    for name, value in asked.context["resent"]:
        fields.setdefault(name, []).append(value)
    return fields


def totals(match):
    return [side["total"] for side in match["sides"]]


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def page(client, path):
    """Its text. An error page would pass most tests of what a page must not say."""
    answer = client.get(path)
    assert answer.status_code == 200, path
    return answer.text
