"""A club with a long past, written in bulk as the services would have left it."""

from collections import Counter
from dataclasses import asdict
from datetime import timedelta
from random import Random
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from engine.rules import HouseRules
from scoring.models import EntryRow, Match, Payment, Player, Posting, Seat
from tests.factories import ClubFactory, PlayerFactory

PLAYERS, MATCHES_AN_EVENING = 16, 20
DEALS = [[3, 1, 1], [1, 4, 0], [4, 0, 1], [2, 2, 1], [3, 0, 2], [2, 2, 1]]
TOTALS, WINNINGS = [15, 9, 6], [15_000, -6000, -9000]


@transaction.atomic
def club_with(matches):
    """Twenty matches an evening, the last of them tonight, and a payment for every fifth."""
    club, random, now = ClubFactory(), Random(0), timezone.now()
    players, balances = PlayerFactory.create_batch(PLAYERS, club=club), Counter()
    for first in range(0, matches, 500):
        rows = []
        for number in range(first, min(matches, first + 500)):
            at = now - timedelta(days=(matches - 1 - number) // MATCHES_AN_EVENING)
            seated = random.sample(players, 3)
            rows += _match(club, seated, at)
            if number % 5 == 0:
                rows += _payment(club, seated[1], seated[0], at, number)
        for model in Match, Seat, EntryRow, Payment, Posting:
            model.objects.bulk_create(row for row in rows if isinstance(row, model))
        for row in rows:
            if isinstance(row, Posting):
                balances[row.player] += row.amount
    for player, balance in balances.items():
        Player.objects.filter(pk=player.pk).update(balance=balance)
    club.ledger_version = matches
    club.save()
    return club


def _match(club, seated, at):
    terms = {"rules": asdict(HouseRules()), "stake_kind": "per_point", "stake_amount": 1000}
    result = {"status": "finished", "totals": TOTALS, "winner": 0, "finished_at": at}
    yield (match := Match(club=club, started_at=at, **terms, **result))
    for number, (player, won) in enumerate(zip(seated, WINNINGS, strict=True)):
        yield Seat(match=match, player=player, number=number)
        yield Posting(club=club, player=player, kind="match", source=match.pk, amount=won, at=at)
    for number, points in enumerate(DEALS, 1):
        line = {"position": number, "number": number, "body": {"points": points}, "points": points}
        yield EntryRow(match=match, action="write", entry_id=uuid4(), role="member", **line)


def _payment(club, payer, payee, at, version):
    facts = {"amount": 6000, "role": "member", "made_at": at, "version": version}
    yield (payment := Payment(club=club, payer=payer, payee=payee, **facts))
    for player, amount in (payer, 6000), (payee, -6000):
        yield Posting(
            club=club, player=player, kind="payment", source=payment.pk, amount=amount, at=at
        )
