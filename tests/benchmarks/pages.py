"""Pages in daily use, with ten times the history."""

from functools import partial

from scoring.common import shared
from tests.benchmarks.history import club_with
from tests.benchmarks.timing import medians, report
from tests.clients import Api, visitor
from tests.factories import start_match
from tests.tournaments.cups import Cup
from tournaments.ladder import ratings

PAGES = [
    "/",
    "/clubs/{club}",
    "/clubs/{club}/start",
    "/clubs/{club}/matches",
    "/clubs/{club}/settle",
    "/clubs/{club}/players",
    "/clubs/{club}/ladder",
    "/clubs/{club}/tournaments",
    "/matches/{match}",
    "/players/{player}",
    "/players/{player}/statement",
    "/tournaments/{tournament}",
]


def furnished(matches):
    club = club_with(matches)
    ratings.rebuild(club)
    player = club.players.first()
    Api(club).paper(match := start_match(club, [player.name, "Гость"]), [15, 9])
    cup = Cup(club, "swiss", 13).open(1)
    return visitor(club), {
        "club": club.pk,
        "player": player.pk,
        "match": match.pk,
        "tournament": cup.id,
    }


def run():
    clubs = furnished(20_000), furnished(2000)

    def show(page, browser, ids):
        shared.forget()
        assert browser.get(page.format(**ids)).status_code == 200

    for page in PAGES:
        times = medians(*(partial(show, page, *club) for club in clubs))
        report(f"{page} with 20,000 matches beside 2,000", *times, "ms", at_most=2)
