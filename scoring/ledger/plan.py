"""Reading and keeping the plan of transfers. `engine.plan` has its rules."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.utils import timezone

from engine import plan
from engine.plan import Debt
from scoring.common import problems
from scoring.common.evenings import Period
from scoring.common.locks import locked, require_lock
from scoring.common.versions import changed
from scoring.ledger import statements
from scoring.models import Club, Plan, Player, columns, reads


@dataclass(frozen=True)
class Standing:
    """A club's players with their balances, and the plan that settles them."""

    club: Club
    players: dict[UUID, Player]
    stored: list[Debt]
    announced_at: datetime | None
    figures: list[statements.Balance]
    """Over the period, if one was asked for."""

    @cached_property
    def balances(self) -> dict[UUID, int]:
        return {player.pk: player.balance for player in self.players.values()}

    @cached_property
    def lines(self) -> list[Debt]:
        """Searched for when they are first needed, so that a deal never waits for it."""
        return plan.settling(self.stored, self.balances)

    @property
    def unpaid(self) -> list[Debt]:
        return [line for line in self.lines if line.left]

    @property
    def spare(self) -> int:
        """How many transfers drawing it afresh would save."""
        return max(0, len(self.unpaid) - len(plan.fewest(self.balances)[0]))

    @property
    def is_minimal(self) -> bool:
        return plan.fewest(self.balances)[1] and not self.spare

    def left(self, payer: UUID, payee: UUID) -> int:
        return sum(line.left for line in self.lines if line.pair == (payer, payee))


def standing(club: Club) -> Standing:
    return _read(club, None)


def over(period: Period) -> Standing:
    return _read(period.club, period)


def _read(club: Club, period: Period | None) -> Standing:
    """All of one moment. It takes no lock, and reads again if a write came in between."""
    while True:
        row = Plan.of(club)
        players = {player.pk: player for player in club.players.all()}
        figures = statements.balances(period, players.values()) if period else []
        if not (fresh := reads.club(club.pk)):
            raise problems.not_found()
        if fresh.ledger_version == club.ledger_version:
            return Standing(fresh, players, row.lines, row.announced_at, figures)
        club = fresh


@contextmanager
def opened(club: Club) -> Iterator[Standing]:
    """With the club locked. The search is made, and remembered, before anyone waits for it."""
    _ = standing(club).lines
    with locked(club) as club:
        yield standing(club)


def keep(club: Club, lines: Sequence[Debt], **fields: datetime | None) -> None:
    require_lock(club.pk)
    transfers = list(map(columns.of_debt, lines))
    Plan.objects.update_or_create(club=club, defaults={"transfers": transfers, **fields})


def announce(club: Club) -> Standing:
    """Gives just what was announced, whatever is played a moment later."""
    with opened(club) as now:
        keep(now.club, plan.announce(now.lines), announced_at=timezone.now())
        changed(now.club, "ledger_version")
        return over(Period.asked(now.club))


def simplify(club: Club) -> None:
    with locked(club) as club:
        keep(club, [], announced_at=None)
        changed(club, "ledger_version")
