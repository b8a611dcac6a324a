"""Derives again all that a club stores for speed, and counts what differed."""

import json
from functools import partial

from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from scoring.common.locks import locked, writing
from scoring.common.versions import changed
from scoring.ledger import plan, postings
from scoring.matches import rebuilding as matches
from scoring.models import Club, Match, MonthlySum, Player, Posting
from scoring.results import sums
from tournaments.board import standings
from tournaments.events import rebuilding as events
from tournaments.ladder import ratings
from tournaments.models import Rating, Season, Step, TableRow, Tournament
from tournaments.seasons import table

# Each kind of row: its name, its way to the club, what tells one from another, and what is derived.
DERIVED: list[tuple[StrOrPromise, type[Model], str, str, str]] = [
    (_("Matches"), Match, "club", "pk", "status totals winner finished_at sealed"),
    (_("Winnings and payments"), Posting, "club", "source kind player", "amount at title"),
    (_("Balances"), Player, "club", "pk", "balance"),
    (_("Results"), MonthlySum, "club", "player month", "matches wins won"),
    (_("Tables"), TableRow, "tournament__club", "pk", "begun result"),
    (_("Standings"), Tournament, "club", "pk", "status finished_at standings"),
    (_("Seasons"), Season, "club", "pk", "table"),
    (_("The ladder"), Rating, "player__club", "pk", "mu sigma tally"),
    (_("Rating history"), Step, "club", "player at", "mu sigma mu_before sigma_before tally"),
]


def rebuild(club: Club) -> list[tuple[StrOrPromise, int]]:
    """Nobody can write to the club meanwhile, so a difference is never just a new deal."""
    with locked(club) as club:
        for pending in club.tournaments.exclude(stale_since=None).values_list("pk", flat=True):
            standings.compute(pending)
        for pending in club.seasons.values_list("pk", flat=True):
            table.compute(pending)
        ratings.catch_up(club)
        before = _digests(club)
        with writing():
            _derive(club)
            differing = [
                {row for row, _digest in old ^ new}
                for old, new in zip(before, _digests(club), strict=True)
            ]
            transaction.set_rollback(not any(differing))  # sound data keeps even its versions
    return [(kind[0], len(rows)) for kind, rows in zip(DERIVED, differing, strict=True) if rows]


def _derive(club: Club) -> None:
    with plan.set_aside(club):
        postings.rebuild(club)
        matches.rebuild(club)
        events.rebuild(club)
    sums.rebuild(club)
    for season in club.seasons.exclude(results_version=0).values_list("pk", flat=True):
        table.outdate(season)
        table.compute(season)
    ratings.rebuild(club)
    changed(club)


def _digests(club: Club) -> list[set[tuple[int, int]]]:
    """For each kind, every row as a hash of which it is and a hash of what it holds."""
    found = []
    for _name, model, path, identity, derived in DERIVED:
        names, width = f"{identity} {derived}".split(), len(identity.split())
        rows = model._default_manager.filter(**{path: club}).values_list(*names).iterator()
        text = partial(json.dumps, sort_keys=True, default=str)
        found.append({(hash(row[:width]), hash(text(row))) for row in rows})
    return found
