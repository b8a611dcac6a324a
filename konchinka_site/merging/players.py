from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scoring.common.locks import locked
from scoring.common.problems import Problem, conflict
from scoring.common.versions import changed
from scoring.ledger import postings
from scoring.ledger.merging import pass_on
from scoring.models import Club, FormerId, Match, Player
from scoring.models.record import Record
from scoring.players import roster
from tournaments.common.stored import entered_by
from tournaments.ladder import ratings
from tournaments.seasons import table


def merge(double: Player, into: UUID) -> Player:
    """The double's matches, tournaments, payments and debts become the other's."""
    with locked(double.club) as club:
        kept, double = roster.fetch(club, [into, double.pk], "into")
        _require_one_person(club, kept, double)
        first = double.seats.exclude(match__finished_at=None).order_by("match__finished_at")
        ratings.outdate(club, first.values_list("match__finished_at", flat=True).first())
        voided = list(_together(club, kept, double).values_list("pk", flat=True))
        club.postings.filter(source__in=voided).delete()  # these add up to nothing for each player
        pass_on(club, double, kept)
        for season in set(entered_by(double).values_list("season", flat=True)):
            table.outdate(season)
        for rows in double.seats, double.entrants, double.adjustments, double.former_ids:
            rows.update(player=kept)
        double.partnered.update(partner=kept)
        for match in club.matches.filter(pk__in=voided):
            postings.post_match(Record.of(match))  # both had a part in it, and now one has both
        kept.archived = kept.archived and double.archived
        kept.save(update_fields=["archived"])
        FormerId.objects.create(pk=double.pk, player=kept)
        double.delete()
        changed(club)
    ratings.compute(club.pk)  # one batch, which for most clubs is all: their page opens next
    return kept


def _require_one_person(club: Club, kept: Player, double: Player) -> None:
    if kept == double:
        raise Problem("merge_with_self", _("Choose two different players."), field="into")
    shared = entered_by(kept).filter(pk__in=entered_by(double))
    if tournament := shared.first():
        detail = _("Both are entered in “%(name)s”, where each has a place of their own.")
        raise conflict("sat_together", detail % {"name": tournament}, field="into")
    if _together(club, kept, double).exclude(status=Match.Status.VOID).exists():
        detail = _("These two have sat at one table, so they are different people.")
        raise conflict("sat_together", detail, field="into")


def _together(club: Club, one: Player, other: Player) -> QuerySet[Match]:
    return club.matches.filter(seats__player=one).filter(seats__player=other)
