"""Notices a forgiving that has outlived its debt. Only people know whether to undo it."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from scoring.ledger.plan import Ledger
from scoring.models import Charge, Club, Payment, Posting

LATEST = 10
DEBT, CREDIT = -1, 1


@dataclass(frozen=True)
class Excess:
    forgiving: Payment
    most: int
    """What could have been forgiven, as the records from before it now stand."""


@dataclass(frozen=True)
class Side:
    """The payer's debt, or the payee's credit. A forgiving never takes either below zero."""

    just_after: int
    is_still_overdrawn: bool


def excess(ledger: Ledger) -> Excess | None:
    """Only the earliest, since undoing it may put the later ones right."""
    club, balances = ledger.club, ledger.balances
    latest = club.payments.filter(Payment.IN_FORCE, kind=Payment.Kind.FORGIVEN).reverse()
    suspects = [
        each
        for each in latest.select_related("payer", "payee")[:LATEST]
        if balances[each.payer_id] > 0 or balances[each.payee_id] < 0
        if each.payer_id != each.payee_id  # after a merge, the two may be one
    ]
    if not suspects:
        return None
    suspects.reverse()
    people = {player for each in suspects for player in (each.payer_id, each.payee_id)}
    postings = list(_standing(club).filter(player__in=people, at__gt=suspects[0].made_at))
    for forgiving in suspects:
        since = [each for each in postings if each.at > forgiving.made_at]
        debt = _side(ledger, forgiving.payer_id, DEBT, since)
        credit = _side(ledger, forgiving.payee_id, CREDIT, since)
        if debt.is_still_overdrawn or credit.is_still_overdrawn:
            most = forgiving.amount + min(debt.just_after, credit.just_after)
            return Excess(forgiving, max(0, most))
    return None


def _standing(club: Club) -> QuerySet[Posting]:
    """As if what was reversed had never been. A void or correction has its match's date already."""
    return (
        club.postings.exclude(source__in=club.payments.exclude(Payment.IN_FORCE).values("pk"))
        .exclude(source__in=club.charges.exclude(Charge.IN_FORCE).values("pk"))
        .exclude(source__in=club.imports.exclude(reversed_at=None).values("pk"))
        .order_by("at")
    )


def _side(ledger: Ledger, player: UUID, sign: int, since: Sequence[Posting]) -> Side:
    own = [each for each in since if each.player_id == player]
    just_after = sign * (ledger.balances[player] - sum(each.amount for each in own))
    left = just_after
    for posting in own:
        left += sign * posting.amount
        # They have settled up, so no later match brings the question back.
        if posting.kind == Posting.Kind.PAYMENT and left >= 0:
            return Side(just_after, is_still_overdrawn=False)
    return Side(just_after, is_still_overdrawn=just_after < 0 and left < 0)
