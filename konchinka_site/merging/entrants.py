"""One person who was entered in a tournament under two names.

The draws refer to both entries, so both stay. One is marked as spare, and never plays again.
"""

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.common.problems import Problem, conflict
from scoring.common.versions import changed
from scoring.models import Player
from tournaments.common import staleness
from tournaments.common.seat_requests import SeatRequests
from tournaments.common.stored import Stored, entered_by, listed_with
from tournaments.models import EntrantRow, Tournament


def pass_on_seat_requests(kept: Player, double: Player) -> None:
    for tournament in double.club.tournaments.filter(seat_requests__player=double):
        SeatRequests.of(tournament).merged(double.pk, kept.pk).store(tournament)


def drop_second_sign_ups(kept: Player, double: Player) -> None:
    """No draw refers to an entry that has no seat, so it just goes. The earlier turn stays."""
    both = listed_with(double).filter(tournament__in=listed_with(kept).values("tournament"))
    for one in both:
        tournament = one.tournament
        other = listed_with(kept).get(tournament=tournament)
        first, second = sorted([one, other], key=lambda row: (not row.has_seat, row.turn))
        if second.has_seat:
            continue
        if second.partner_id and tournament.status == "draft":  # the partner would lose their turn
            raise _both_entered(tournament)
        first.arrived = first.arrived or second.arrived
        first.save(update_fields=["arrived"])
        second.delete()
        changed(tournament, "version", "seating_version")


def set_spare_aside(kept: Player, double: Player) -> None:
    for tournament in entered_by(kept).filter(pk__in=entered_by(double)):
        spare = _spare(Stored.of(tournament), kept, double)
        spare.is_spare = True
        spare.save(update_fields=["is_spare"])
        # Or they would fall on the entry that plays.
        penalties = tournament.adjustments.filter(player__in=spare.people, removed_at=None)
        if penalties.update(removed_at=timezone.now()) and not tournament.is_over:
            staleness.outdate(tournament)
        changed(tournament, "version", "seating_version")


def _spare(stored: Stored, kept: Player, double: Player) -> EntrantRow:
    tournament = stored.tournament
    names = [stored.entrant(double.pk), stored.entrant(kept.pk)]
    idle = [stored.entrants[name] for name in names if name not in stored.event.played]
    if tournament.status == "cancelled":
        return idle[0] if idle else stored.entrants[names[0]]
    if not idle:
        detail = _("Both have played in “%(name)s”, where each has a place of their own.")
        raise conflict("sat_together", detail % {"name": tournament}, field="into")
    for entrant in idle:
        if tournament.is_over or entrant.left is not None:
            return entrant
    raise _both_entered(tournament)


def _both_entered(tournament: Tournament) -> Problem:
    detail = _("Both are entered in “%(name)s”. First take one of them off its list.")
    return conflict("sat_together", detail % {"name": tournament}, field="into")
