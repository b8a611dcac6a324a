from django.db.models import Q

from scoring.common.versions import changed
from scoring.ledger import postings
from scoring.models import Club, Player


def pass_on(club: Club, double: Player, kept: Player) -> None:
    """One player's payments and debts become another's."""
    # A payment from one to the other stays on record, and now moves nothing.
    between = club.payments.filter(Q(payer=kept, payee=double) | Q(payer=double, payee=kept))
    club.postings.filter(source__in=between.values("pk")).delete()
    club.payments.filter(payer=double).update(payer=kept)
    club.payments.filter(payee=double).update(payee=kept)
    double.postings.update(player=kept)
    kept.balance += double.balance
    kept.save(update_fields=["balance"])
    changed(club, "ledger_version")
    postings.drop_plan(club)
