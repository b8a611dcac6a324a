"""Two players who turn out to be one person."""

from django.db.models import F, Q
from django.utils.translation import gettext as _

from scoring.models import Club, FormerId, Match, Player
from scoring.problems import Problem, conflict
from scoring.services import ledger, players


def merge(club: Club, kept: Player, double: Player) -> None:
    """The double's matches, payments and debts become the other's. The caller holds the lock."""
    kept, double = players.fetch(club, [kept.pk, double.pk], "into")
    if kept == double:
        raise Problem("merge_with_self", _("Choose two different players."), field="into")
    if Match.objects.filter(seats__player=kept).filter(seats__player=double).exists():
        detail = _("These two have sat at one table, so they are different people.")
        raise conflict("sat_together", detail, field="into")
    # A payment from one to the other stays on record, and now moves nothing.
    between = club.payments.filter(Q(payer=kept, payee=double) | Q(payer=double, payee=kept))
    club.postings.filter(source__in=between.values("pk")).delete()
    club.payments.filter(payer=double).update(payer=kept)
    club.payments.filter(payee=double).update(payee=kept)
    for rows in double.seats, double.postings, double.former_ids:
        rows.update(player=kept)
    kept.balance, kept.archived = kept.balance + double.balance, kept.archived and double.archived
    kept.save()
    FormerId.objects.create(pk=double.pk, player=kept)
    double.delete()
    Club.objects.filter(pk=club.pk).update(version=F("version") + 1)
    ledger.raise_version(club)
    ledger.drop_plan(club)
