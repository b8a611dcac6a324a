"""The ladder as people read it."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import OuterRef, Subquery

from scoring.common.editions import Edition, edition, marks
from scoring.models import Club
from tournaments.models import Ladder, Rating, Step

FEWEST = 4
"""Three relatives know who is best."""
AWAY_AFTER = timedelta(days=90)
"""Before the club's latest match, so that a club's summer break sends nobody away."""


@dataclass(frozen=True)
class Rungs:
    """Each part has its best first."""

    regulars: list[Rating]
    provisional: list[Rating]
    away: list[Rating]

    @classmethod
    def of(cls, club: Club) -> "Rungs":
        last = Step.objects.filter(player=OuterRef("pk")).order_by("-at").values("at")[:1]
        found = Rating.objects.filter(player__club=club, player__archived=False).exclude(tally={})
        rated: list[Any] = list(found.select_related("player").annotate(last=Subquery(last)))
        latest = max((each.last for each in rated if each.last), default=None)
        rungs = cls([], [], [])
        for each in sorted(rated, key=lambda each: (-each.mu, each.player.name_key)):
            here = rungs.provisional if each.is_provisional else rungs.regulars
            (rungs.away if each.last and latest - each.last > AWAY_AFTER else here).append(each)
        return rungs


def has_use(club: Club) -> bool:
    rated = Rating.objects.filter(player__club=club, player__archived=False).exclude(tally={})
    return rated.count() >= FEWEST


def state(club: Club) -> Ladder:
    return Ladder.objects.filter(club=club).first() or Ladder(club=club)


def ladder_edition(ladder: Ladder, club: Club) -> Edition:
    return edition(club, marks(ladder, "results_version"))
