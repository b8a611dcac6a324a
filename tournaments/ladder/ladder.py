"""The ladder as people read it."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from scoring.common.etags import ETag, etag_for, versions_of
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
        rated: list[Any] = list(_rated(club).select_related("player").annotate(last=Subquery(last)))
        latest = max((each.last for each in rated if each.last), default=None)
        rungs = cls([], [], [])
        for each in sorted(rated, key=lambda each: (-each.mu, each.player.name_key)):
            here = rungs.provisional if each.is_provisional else rungs.regulars
            (rungs.away if each.last and latest - each.last > AWAY_AFTER else here).append(each)
        return rungs


def has_use(club: Club) -> bool:
    return _rated(club).count() >= FEWEST


def _rated(club: Club) -> QuerySet[Rating]:
    return Rating.objects.filter(player__club=club, player__archived=False).exclude(tally={})


def state(club: Club) -> Ladder:
    return Ladder.objects.filter(club=club).first() or Ladder(club=club)


def ladder_etag(ladder: Ladder, club: Club) -> ETag:
    return etag_for(club, versions_of(ladder, "results_version"))
