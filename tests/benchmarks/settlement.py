from functools import partial

from engine.plan import _search
from tests.benchmarks.history import club_with
from tests.benchmarks.timing import medians, report
from tests.clients import visitor


def run():
    clubs = {club: visitor(club) for club in (club_with(50_000), club_with(500))}

    def show(club, redraw):
        if redraw:
            _search.cache_clear()
        assert clubs[club].get(f"/clubs/{club.pk}/settle").status_code == 200

    for redraw, label in (False, "plan held"), (True, "plan drawn afresh"):
        times = medians(*(partial(show, club, redraw) for club in clubs))
        report(f"page with 50,000 matches beside 500, {label}", *times, "ms", at_most=3)
