from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from konchinka_site.merging import entrants
from scoring.clubs import log
from scoring.clubs.access import Access
from scoring.common.locks import locked
from scoring.common.problems import Problem, conflict
from scoring.common.versions import changed
from scoring.evening import attendance
from scoring.ledger.merging import passed_on
from scoring.models import Club, FormerId, Match, Player
from scoring.players import roster
from scoring.results import sums
from tournaments.common.stored import entered_by
from tournaments.ladder import ratings
from tournaments.seasons import table


def merge(access: Access, double: Player, into: UUID) -> Player:
    """The double's matches, tournaments, payments and debts become the other's."""
    with locked(double.club) as club:
        kept, double = roster.fetch(club, [into, double.pk], "into")
        _require_one_person(club, kept, double)
        entrants.drop_second_sign_ups(kept, double)
        entrants.set_spare_aside(kept, double)
        entrants.pass_on_seat_requests(kept, double)
        first = double.seats.exclude(match__finished_at=None).order_by("match__finished_at")
        ratings.outdate(club, first.values_list("match__finished_at", flat=True).first())
        for season in set(entered_by(double).values_list("season", flat=True)):
            table.outdate(season)
        with passed_on(club, double, kept):
            for rows in double.seats, double.entrants, double.adjustments:
                rows.update(player=kept)
            for names in double.former_ids, double.aliases:
                names.update(player=kept)
            double.partnered.update(partner=kept)
        attendance.pass_on(double, kept)
        sums.rebuild(club, [kept.pk])
        kept.archived = kept.archived and double.archived
        kept.save(update_fields=["archived"])
        FormerId.objects.create(pk=double.pk, player=kept)
        log.pass_on(double, kept)
        log.record(access, "player.merged", about=[kept.pk], old=double.name, name=kept.name)
        double.delete()
        changed(club)
    ratings.compute(club.pk)  # one batch, which for most clubs is all: their page opens next
    return kept


def _require_one_person(club: Club, kept: Player, double: Player) -> None:
    if kept == double:
        raise Problem("merge_with_self", _("Choose two different players."), field="into")
    if _together(club, kept, double).exclude(status=Match.Status.VOID).exists():
        detail = _("These two have sat at one table, so they are different people.")
        raise conflict("sat_together", detail, field="into")


def _together(club: Club, one: Player, other: Player) -> QuerySet[Match]:
    return club.matches.filter(seats__player=one).filter(seats__player=other)
