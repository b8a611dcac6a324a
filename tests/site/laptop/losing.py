"""Ways to lose a club and get it back."""

from uuid import uuid4

from konchinka_site.backups import restoring
from scoring.models import Club, Key
from tests.clients import Api
from tests.factories import start_match

WIN = 3 * [[5, 0]]


def restore(path):
    done = restoring.restore(path, add=True, overwrite=True)
    return " ".join(map(str, done.warnings))


def lose_the_database():
    Club.objects.all().delete()


def opens(secret, path):
    return Api(secret=secret).get(path).status_code == 200


def the_club_is_deleted(club):
    assert Api(club).delete(f"clubs/{club.pk}").status_code == 204


def quick_game(names, key=None):
    key = key or uuid4().hex
    assert Api().post("my-games", {"key": key}).status_code in {200, 201}
    stray = Key.objects.get(secret=key).club
    return stray, Api(stray).play(start_match(stray, names), *WIN)
