"""A year's table, and the write that keeps it, with 20,000 matches in the year beside 2,000."""

from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random

from django.db import transaction

from engine.rules import HouseRules
from scoring.common.locks import locked
from scoring.models import Match, Posting, Seat
from scoring.results import sums
from tests.benchmarks.history import PLAYERS, TOTALS, WINNINGS
from tests.benchmarks.timing import medians, report
from tests.clients import Api, ok, page, visitor
from tests.factories import ClubFactory, PlayerFactory, start_match

YEAR = 2024
FIRST_EVENING = datetime(YEAR, 1, 1, 17, tzinfo=UTC)


@transaction.atomic
def year_of(matches):
    """Spread evenly over 366 evenings. Results read no deals, so these have none."""
    club, random, rows = ClubFactory(), Random(0), []
    players = PlayerFactory.create_batch(PLAYERS, club=club)
    terms = {"club": club, "rules": asdict(HouseRules()), "totals": TOTALS}
    for number in range(matches):
        at = FIRST_EVENING + timedelta(days=number % 366)
        match = Match(status="finished", winner=0, started_at=at, finished_at=at, **terms)
        rows.append(match)
        for seat, player in enumerate(random.sample(players, len(TOTALS))):
            rows.append(Seat(match_id=match.pk, player_id=player.pk, number=seat))
            won = {"kind": "match", "source": match.pk, "amount": WINNINGS[seat], "at": at}
            rows.append(Posting(club_id=club.pk, player_id=player.pk, **won))
    for model in Match, Seat, Posting:
        model.objects.bulk_create(row for row in rows if isinstance(row, model))
    with locked(club):
        sums.rebuild(club)
    return club


def calls(matches):
    club = year_of(matches)
    api, browser, path = Api(club), visitor(club), f"clubs/{club.pk}"
    year = f"{path}/results?since={YEAR}-01-01&until={YEAR}-12-31"
    assert sum(row["wins"] for row in ok(api.get(year))["rows"]) == matches
    names = [player.name for player in club.players.all()]
    for first in 0, 4, 8:
        api.play(start_match(club, names[first : first + 4]), *3 * [[5, 0, 0, 0]])
        start_match(club, names[first : first + 4])
    seated = list(club.players.values_list("pk", flat=True)[:4])

    def recount():
        with locked(club):
            sums.recount(club, [FIRST_EVENING], seated)

    return {
        "the year, from the API": partial(api.get, year),
        "the year's page": partial(page, browser, f"/{path}/results?span=year&day={YEAR}-06-01"),
        "tonight's tables, from the API": partial(api.get, f"{path}/evening"),
        "the club's home": partial(page, browser, f"/{path}"),
        "recounting a month when a match ends": recount,
    }


def run():
    many, few = calls(20_000), calls(2000)
    *reads, write = many
    for name in reads:
        report(name, *medians(many[name], few[name], rounds=15), "ms", at_most=2)
    with_many, with_few = medians(many[write], few[write])
    print(f"  {write}: {with_many:.1f} beside {with_few:.1f} ms")
