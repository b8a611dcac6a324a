from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import F, Q

from engine.plan import merge
from scoring.common.versions import changed
from scoring.ledger import plan, postings
from scoring.models import Club, Match, Plan, Player
from scoring.models.record import Record


@contextmanager
def passed_on(club: Club, double: Player, kept: Player) -> Iterator[None]:
    """One player's payments, charges and debts become another's. Seats are moved inside."""
    # Only in a void match can both have sat. It adds up to nothing for each of them.
    together = club.matches.filter(seats__player=kept).filter(seats__player=double)
    voided = list(together.values_list("pk", flat=True))
    details = kept if kept.pay_to else double
    with plan.set_aside(club):
        club.postings.filter(source__in=voided).delete()
        _pass_payments_on(club, double, kept)
        _pass_charges_on(club, double, kept)
        double.opening_balances.update(player=kept)
        _pass_postings_on(double, kept)
        club.players.filter(pk=kept.pk).update(
            balance=F("balance") + club.players.get(pk=double.pk).balance,
            pay_to=details.pay_to,
            pay_to_entered_by=details.pay_to_entered_by,
        )
        yield
        for match in Match.objects.filter(pk__in=voided):
            postings.post_match(Record.of(match))
    plan.store(club, merge(Plan.of(club).lines, double.pk, kept.pk))
    plan.release_lines(club, cause=double.pk, moved=[kept.pk], was_counted=lambda at: False)
    changed(club, "ledger_version")


def _pass_payments_on(club: Club, double: Player, kept: Player) -> None:
    """A payment from one to the other stays on record, and now moves nothing."""
    between = club.payments.filter(Q(payer=kept, payee=double) | Q(payer=double, payee=kept))
    club.postings.filter(source__in=between.values("pk")).delete()
    club.payments.filter(payer=double).update(payer=kept)
    club.payments.filter(payee=double).update(payee=kept)


def _pass_charges_on(club: Club, double: Player, kept: Player) -> None:
    """Both may have a share in one charge, so it is posted again."""
    theirs = club.charges.filter(Q(payee=double) | Q(shares__player=double))
    ids = list(theirs.values_list("pk", flat=True))
    club.charges.filter(payee=double).update(payee=kept)
    double.shares.update(player=kept)
    for charge in club.charges.filter(pk__in=ids):
        postings.post_charge(charge)


def _pass_postings_on(double: Player, kept: Player) -> None:
    """Both may be in one import or one tournament, whose postings are then added up."""
    for own in kept.postings.filter(source__in=double.postings.values("source")):
        if other := double.postings.filter(source=own.source, kind=own.kind).first():
            own.amount += other.amount
            other.delete()
            if own.amount:
                own.save(update_fields=["amount"])
            else:
                own.delete()
    double.postings.update(player=kept)
