from django.db.models import F, Q

from engine.plan import merge
from scoring.common.versions import changed
from scoring.ledger import plan, postings
from scoring.models import Club, Player


def pass_on(club: Club, double: Player, kept: Player) -> None:
    """One player's payments, charges and debts become another's."""
    plan.keep(club, merge(plan.standing(club).stored, double.pk, kept.pk))
    # A payment from one to the other stays on record, and now moves nothing.
    between = club.payments.filter(Q(payer=kept, payee=double) | Q(payer=double, payee=kept))
    club.postings.filter(source__in=between.values("pk")).delete()
    club.payments.filter(payer=double).update(payer=kept)
    club.payments.filter(payee=double).update(payee=kept)
    _pass_charges_on(club, double, kept)
    double.postings.update(player=kept)
    club.players.filter(pk=kept.pk).update(
        balance=F("balance") + club.players.get(pk=double.pk).balance,
        pay_to=kept.pay_to or double.pay_to,
    )
    changed(club, "ledger_version")


def _pass_charges_on(club: Club, double: Player, kept: Player) -> None:
    """Both may have a share in one charge, so it is posted again."""
    theirs = list(
        club.charges.filter(Q(payee=double) | Q(shares__player=double)).values_list("pk", flat=True)
    )
    club.charges.filter(payee=double).update(payee=kept)
    double.shares.update(player=kept)
    for charge in club.charges.filter(pk__in=theirs):
        postings.post_charge(charge)
