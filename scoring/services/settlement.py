"""The plan of transfers, which holds still while people pay within it."""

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
    plan = Plan.objects.filter(club=club).first() or _draw(club)
    drawn = [Due(UUID(payer), UUID(payee), amount) for payer, payee, amount in plan.transfers]
    paid = dues.standing(club.payments.filter(version__gt=plan.version))
    return Settlement(plan.version, plan.minimal, dues.set_against(drawn, paid))


def _draw(club: Club) -> Plan:
    players = list(club.players.exclude(balance=0))
    found = settle([player.balance for player in players])
    transfers = [
        (str(players[payer].pk), str(players[payee].pk), amount)
        for payer, payee, amount in found.transfers
    ]
    return Plan.objects.create(
        club=club, version=club.ledger_version, minimal=found.minimal, transfers=transfers
    )
