"""Reading and storing the plan of transfers. `engine.plan` has its rules."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from engine import plan
from engine.plan import Debt
from scoring.clubs import log
from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.evenings import Period
from scoring.common.locks import locked, require_lock
from scoring.common.versions import changed
from scoring.ledger import statements
from scoring.models import Club, Payment, Plan, Player, columns


@dataclass(frozen=True)
class Ledger:
    """A club's players with their balances, and the plan that settles them, at one moment."""

    club: Club
    players: dict[UUID, Player]
    stored: Plan
    figures: list[statements.Balance]
    """Over the period, if one was asked for."""

    @cached_property
    def balances(self) -> dict[UUID, int]:
        return {player.pk: player.balance for player in self.players.values()}

    @cached_property
    def lines(self) -> list[Debt]:
        """Searched for when they are first needed, so that a deal never waits for it."""
        return plan.settling(self.stored.lines, self.balances)

    @property
    def unpaid(self) -> list[Debt]:
        return [line for line in self.lines if line.left]

    @property
    def announced_at(self) -> datetime | None:
        """None, once every line of the message has been released."""
        announced = [line for line in self.stored.lines if line.announced]
        if announced and all(line.released_by for line in announced):
            return None
        return self.stored.announced_at

    @property
    def is_outdated(self) -> bool:
        """An unpaid line of the message has been released. `message.py` says what came of it."""
        return any(line.is_dropped for line in self.lines)

    @property
    def spare(self) -> int:
        """How many transfers simplifying would save."""
        return max(0, len(self.unpaid) - len(plan.fewest(self.balances)[0]))

    @property
    def crossing(self) -> list[Debt]:
        """Lines between two who pay each other, as when an announced debt is partly won back."""
        pairs = {line.pair for line in self.unpaid}
        return [line for line in self.unpaid if (line.payee, line.payer) in pairs]

    @property
    def is_minimal(self) -> bool:
        return plan.fewest(self.balances)[1] and not self.spare

    def left(self, payer: UUID, payee: UUID) -> int:
        return sum(line.left for line in self.lines if line.pair == (payer, payee))

    def forgiven(self, line: Debt) -> int:
        """The part of `line.paid` that nobody handed over."""
        return sum(
            part
            for payment, part in line.payments.items()
            if self._payments[payment].kind == Payment.Kind.FORGIVEN
        )

    def larger_payment(self, line: Debt) -> int | None:
        """The sum of the payment that closed the line, if only part of it was needed."""
        if line.left or not line.last_payment:
            return None
        whole = self._payments[line.last_payment].amount
        return whole if whole > line.payments[line.last_payment] else None

    @cached_property
    def _payments(self) -> dict[UUID, Payment]:
        ids = [payment for line in self.lines for payment in line.payments]
        return self.club.payments.in_bulk(ids)


def read(club: Club, period: Period | None = None) -> Ledger:
    """It takes no lock, and reads again if a write came in between."""
    while True:
        stored = Plan.of(club)
        players = {player.pk: player for player in club.players.all()}
        figures = statements.balances(period, players.values()) if period else []
        if not (fresh := Club.objects.filter(pk=club.pk).first()):
            raise problems.not_found()
        if fresh.ledger_version == club.ledger_version:
            return Ledger(fresh, players, stored, figures)
        club = fresh


@contextmanager
def locked_ledger(club: Club) -> Iterator[Ledger]:
    """The search for the plan is made, and cached, before anyone has to wait for it."""
    _searched = read(club).lines
    with locked(club) as club:
        yield read(club)


def store(club: Club, lines: Sequence[Debt], **fields: object) -> None:
    require_lock(club.pk)
    transfers = list(map(columns.of_debt, lines))
    Plan.objects.update_or_create(club=club, defaults={"transfers": transfers, **fields})


def announce(access: Access, *, seen_version: int | None, copied: bool) -> Ledger:
    """Gives just what was announced, whatever is played a moment later."""
    with locked_ledger(access.club) as ledger:
        club = ledger.club
        if seen_version not in {None, club.ledger_version}:
            detail = _("The debts changed while that message was being sent. Send the new one.")
            raise problems.conflict("settlement_changed", detail)
        store(club, plan.announce(ledger.lines), announced_at=timezone.now(), copied=copied)
        changed(club, "ledger_version")
        log.record(access, "plan.copied" if copied else "plan.sent")
        return read(club, Period.asked(club))


def simplify(access: Access) -> None:
    with locked(access.club) as club:
        store(club, plan.release_all(Plan.of(club).lines, cause=club.pk))
        log.record(access, "plan.simplified")
        changed(club, "ledger_version")


def release_lines(
    club: Club, *, cause: UUID, moved: Collection[UUID], was_counted: Callable[[datetime], bool]
) -> None:
    """After `cause` has moved some people's balances."""
    stored = Plan.of(club)
    lines = stored.lines
    people = {person for line in lines if line.announced for person in line.pair}
    if not stored.announced_at or people.isdisjoint(moved):
        return
    if was_counted(stored.announced_at):
        lines = plan.release_moved(lines, moved, cause)
    balances = dict(club.players.filter(pk__in=people).values_list("pk", "balance"))
    lines = plan.release_needless(lines, balances, cause)
    if lines != stored.lines:
        store(club, lines)


@contextmanager
def set_aside(club: Club) -> Iterator[None]:
    """For posting the same money again, when balances pass through values that mean nothing."""
    stored = Plan.of(club)
    Plan.objects.filter(club=club).delete()
    yield
    stored.save()
