"""No write can be added without an entry in the club's log."""

from uuid import uuid4

import pytest

from scoring.models import LogEntry
from tests.clients import Api, ok, undone
from tests.site.test_etags import UNWATCHED, WRITES, Evening


def upload(evening, path, text):
    url = f"/api/v1/clubs/{evening.club.pk}/{path}"
    return evening.api.client.post(url, text.encode(), content_type="text/plain")


FURTHER_WRITES = {
    "POST clubs": lambda e: Api().post("clubs", {"name": "Новый"}),
    "POST my-games": lambda e: Api().post("my-games", {"key": uuid4().hex}),
    "POST clubs/{club}/keys": lambda e: e.api.post(f"clubs/{e.club.pk}/keys", {"role": "helper"}),
    "POST clubs/{club}/players": lambda e: e.api.post(f"clubs/{e.club.pk}/players", {"name": "Ян"}),
    "POST clubs/{club}/players/import": lambda e: upload(e, "players/import", "Ян\nЯна"),
    "POST clubs/{club}/tournaments": lambda e: e.api.post(
        f"clubs/{e.club.pk}/tournaments", e.cup.body
    ),
    "DELETE tournaments/{tournament}": lambda e: e.api.delete(e.draft.path),
    "POST clubs/{club}/seasons": lambda e: e.api.post(f"clubs/{e.club.pk}/seasons", {"name": "Я"}),
    "DELETE seasons/{season}": lambda e: e.api.delete(f"seasons/{e.season}"),
    "DELETE players/{player}": lambda e: e.api.delete(f"players/{e.player('Ян')}"),
}
UNLOGGED = {
    "DELETE clubs/{club}",  # the log goes with it
    "POST clubs/{club}/players/doubles",  # it only reads
}


# A change that decides a tournament's places also says who won it.
PLACES = ["tournament.finished", "tournament.revised", "tournament.reopened"]


def test_no_write_is_missing_from_the_table():
    """`test_etags` holds its own two tables to the site's URLs. Pages call the same services."""
    assert FURTHER_WRITES.keys() | UNLOGGED == UNWATCHED


@pytest.mark.parametrize("language", ["en", pytest.param("ru", marks=pytest.mark.soak)])
def test_every_write_is_logged_once_and_can_be_worded(club, language):
    evening, counts = Evening(club), {}
    before = LogEntry.objects.count()
    for name, write in (WRITES | FURTHER_WRITES).items():
        with undone():
            answer = write(evening)
            assert answer.status_code < 300, (name, answer.text)
            counts[name] = LogEntry.objects.exclude(action__in=PLACES).count()
            ok(Api(club, language=language).get(f"clubs/{club.pk}/log"))
    finished = LogEntry.objects.filter(action__in=PLACES).count()
    assert counts == dict.fromkeys(counts, before - finished + 1)
