from uuid import UUID

from django.utils.translation import gettext as _

from scoring.models import Player
from scoring.problems import conflict
from scoring.services import merging, players
from scoring.services.locks import locked
from tournaments.services import ladder


def merge(double: Player, into: UUID) -> Player:
    """As scoring's own merge, with the double's tournaments and rating too."""
    with locked(double.club) as club:
        (kept,) = players.fetch(club, [into], "into")
        shared = club.tournaments.filter(entrants__player=kept).filter(entrants__player=double)
        if kept != double and (tournament := shared.first()):
            detail = _("Both are entered in “%(name)s”, where each has a place of their own.")
            raise conflict("sat_together", detail % {"name": tournament}, field="into")
        double.entrants.update(player=kept)
        first = double.seats.exclude(match__finished_at=None).order_by("match__finished_at")
        ladder.outdate(club, first.values_list("match__finished_at", flat=True).first())
        merging.merge(club, kept, double)
    return kept
