"""The plan of transfers, which holds still while people pay within it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from engine.settlement import settle
from scoring import dues
from scoring.dues import Due
from scoring.models import Club, Plan


@dataclass(frozen=True)
class Settlement:
    drawn_at_version: int
    minimal: bool
    transfers: list[Due]

    @property
    def unpaid(self) -> list[Due]:
        return [due for due in self.transfers if due.left]


def settlement(club: Club) -> Settlement:
    """The caller holds the club's lock.

    A plan is drawn when it is first needed, so that recording a deal never waits for the search.
    """
    plan = Plan.objects.filter(club=club).first() or draw(club)
    drawn = [Due(UUID(payer), UUID(payee), amount) for payer, payee, amount in plan.transfers]
    paid = dues.standing(club.payments.filter(version__gt=plan.version))
    return Settlement(plan.version, plan.minimal, dues.set_against(drawn, paid))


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
