"""The plan of transfers, which holds still while people pay within it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

from engine.settlement import settle
from scoring.common.evenings import Period
from scoring.common.locks import locked, require_lock
from scoring.ledger import dues, statements
from scoring.ledger.dues import Due
from scoring.ledger.statements import Balance
from scoring.models import Club, Plan


@dataclass(frozen=True)
class Progress:
    drawn_at_version: int
    minimal: bool
    transfers: list[Due]

    @property
    def unpaid(self) -> list[Due]:
        return [due for due in self.transfers if due.left]


def progress(club: Club) -> Progress:
    """A plan is drawn when it is first needed, so that a deal never waits for the search."""
    require_lock(club.pk)
    plan = Plan.objects.filter(club=club).first() or draw(club)
    drawn = [Due(UUID(payer), UUID(payee), amount) for payer, payee, amount in plan.transfers]
    paid = dues.standing(club.payments.filter(version__gt=plan.version))
    return Progress(plan.version, plan.minimal, dues.set_against(drawn, paid))


def standing(period: Period) -> tuple[Club, list[Balance], Progress]:
    """The club, its balances over a period and its plan, all of one moment."""
    with locked(period.club) as club:
        return club, statements.balances(period), progress(club)


def draw(club: Club, promised: Sequence[Due] = ()) -> Plan:
    """Lines that people were `promised` stay as they are, if that takes no more transfers."""
    balances = dict(club.players.exclude(balance=0).values_list("pk", "balance"))
    lines, minimal = _settling(balances)
    if promised:
        rest = Counter(balances)
        for due in promised:
            rest.update({due.payer: due.left, due.payee: -due.left})
        lines = min([*promised, *_settling(rest)[0]], lines, key=_cost)
    transfers = [(str(due.payer), str(due.payee), due.left) for due in lines]
    return Plan.objects.create(
        club=club, version=club.ledger_version, minimal=minimal, transfers=transfers
    )


def _settling(balances: Mapping[UUID, int]) -> tuple[list[Due], bool]:
    players, found = list(balances), settle(list(balances.values()))
    lines = [
        Due(players[payer], players[payee], amount) for payer, payee, amount in found.transfers
    ]
    return lines, found.minimal


def _cost(lines: Sequence[Due]) -> tuple[int, int]:
    return len(lines), sum(due.left for due in lines)


@contextmanager
def kept_if_sound(club: Club) -> Iterator[None]:
    """People may be paying by the plan, so it outlives a rebuild if it still settles the club."""
    before = Plan.objects.filter(club=club).first()
    yield
    if before:
        before.save()
        left = Counter(dict(club.players.values_list("pk", "balance")))
        for due in progress(club).unpaid:
            left.update({due.payer: due.left, due.payee: -due.left})
        if any(left.values()):
            before.delete()
