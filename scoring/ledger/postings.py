"""Keeps postings and balances in step with what they come from."""

from collections import Counter
from collections.abc import Callable, Mapping
from datetime import datetime
from uuid import UUID

from django.db.models import F

from scoring.common.locks import require_lock
from scoring.common.versions import changed
from scoring.ledger import plan
from scoring.models import Charge, Club, Import, Match, Payment, Player, Posting
from scoring.models.record import Record

Amounts = Mapping[UUID, int]
"""By player. What they must pay is negative."""


def post_match(record: Record) -> None:
    """A void match stays in its players' statements, beside what cancels it."""
    match = record.match
    if not match.stake_amount or not match.finished_at:
        return
    won = record.winnings
    taken_back = {player: -amount for player, amount in won.items()} if record.is_void else {}
    post(
        match.club,
        source=match.pk,
        amounts={Posting.Kind.MATCH: won, Posting.Kind.VOID: taken_back},
        at=match.finished_at,
        was_counted=lambda announced_at: bool(record.as_of(announced_at).payouts),
    )


def move_match(match: Match) -> None:
    """After it has been given another date."""
    if match.club.postings.filter(source=match.pk).update(at=match.finished_at):
        changed(match.club, "ledger_version")


def post_opening(source: Import) -> None:
    """Opening balances that were taken back stay in statements, beside what cancels them."""
    amounts = Counter[UUID]()
    for balance in source.balances.all():
        amounts[balance.player_id] += balance.amount  # after a merge, two may be one
    corrected = source.club.imports.filter(reversed_at=None, balances__player__in=amounts)
    post(
        source.club,
        source=source.pk,
        amounts={Posting.Kind.OPENING: amounts},
        at=source.made_at,
        was_counted=lambda announced_at: corrected.filter(made_at__lte=announced_at).exists(),
    )
    if source.reversed_at:
        taken_back = {player: -amount for player, amount in amounts.items()}
        post(
            source.club,
            source=source.pk,
            amounts={Posting.Kind.OPENING_REVERSED: taken_back},
            at=source.reversed_at,
            was_counted=lambda announced_at: source.made_at <= announced_at,
        )


def post_payment(payment: Payment) -> None:
    amount = -payment.amount if payment.reverses_id else payment.amount
    amounts = Counter({payment.payer_id: amount})
    amounts[payment.payee_id] -= amount  # after a merge, the two may be one
    post(
        payment.club,
        source=payment.pk,
        amounts={Posting.Kind.PAYMENT: amounts},
        at=payment.made_at,
        was_counted=payment.reverses_one_before,
    )


def post_charge(charge: Charge) -> None:
    sign = -1 if charge.reverses_id else 1
    amounts = Counter({charge.payee_id: sign * charge.amount})
    for share in charge.shares.all():
        amounts[share.player_id] -= sign * share.amount
    post(
        charge.club,
        source=charge.pk,
        amounts={Posting.Kind.CHARGE: amounts},
        at=charge.made_at,
        title=charge.title,
        was_counted=charge.reverses_one_before,
    )


def post(
    club: Club,
    *,
    source: UUID,
    amounts: Mapping[str, Amounts],
    at: datetime,
    title: str = "",
    was_counted: Callable[[datetime], bool],
) -> None:
    """In place of whatever `source` has posted of these kinds.

    `was_counted` says whether this changes something that a plan, announced at that time, counted.
    """
    require_lock(club.pk)
    posted = club.postings.filter(source=source, kind__in=amounts)
    before = {(each.kind, each.player_id): each.amount for each in posted}
    after = {
        (kind, player): amount
        for kind, by_player in amounts.items()
        for player, amount in by_player.items()
        if amount
    }
    if after == before:
        return
    posted.delete()
    Posting.objects.bulk_create(
        Posting(
            club=club, player_id=player, kind=kind, source=source, amount=amount, at=at, title=title
        )
        for (kind, player), amount in after.items()
    )
    moved = _move_balances(before, after)
    changed(club, "ledger_version")
    plan.release_lines(club, cause=source, moved=moved, was_counted=was_counted)


def _move_balances(
    before: Mapping[tuple[str, UUID], int], after: Mapping[tuple[str, UUID], int]
) -> set[UUID]:
    """Gives those whose balances moved."""
    changes = Counter[UUID]()
    for (_kind, player), amount in after.items():
        changes[player] += amount
    for (_kind, player), amount in before.items():
        changes[player] -= amount
    moved = [Player(pk=player, balance=F("balance") + by) for player, by in changes.items() if by]
    Player.objects.bulk_update(moved, ["balance"], batch_size=200)
    return {player.pk for player in moved}


def rebuild(club: Club) -> None:
    """Matches and tournaments must then post theirs again."""
    changed(club, "ledger_version")
    club.postings.all().delete()
    club.players.update(balance=0)
    for payment in club.payments.iterator():
        post_payment(payment)
    for charge in club.charges.prefetch_related("shares"):
        post_charge(charge)
    for source in club.imports.filter(kind=Import.Kind.BALANCES):
        post_opening(source)
