"""What JSON columns hold, spelt out so that renaming a field in the engine changes no stored row.

An entry's body is as it was sent: see `engine.entries.read_entry`.
"""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from engine.plan import Debt
from engine.rules import HouseRules


def of_rules(rules: HouseRules) -> dict[str, Any]:
    return {
        "target": rules.target,
        "partners": rules.partners,
        "cards_tie": rules.cards_tie,
        "early_finish": rules.early_finish,
        "court_cards": rules.court_cards,
    }


def read_rules(column: Mapping[str, Any]) -> HouseRules:
    return HouseRules.agreed(
        target=column["target"],
        partners=column["partners"],
        cards_tie=column["cards_tie"],
        early_finish=column["early_finish"],
        court_cards=column["court_cards"],
    )


def of_debt(debt: Debt) -> dict[str, Any]:
    return {
        "from": str(debt.payer),
        "to": str(debt.payee),
        "total": debt.total,
        "announced": debt.announced,
        "payments": [[str(payment), part] for payment, part in debt.payments.items()],
        "released_by": debt.released_by and str(debt.released_by),
        "asked": debt.asked,
    }


def read_debt(column: Mapping[str, Any]) -> Debt:
    return Debt(
        payer=UUID(column["from"]),
        payee=UUID(column["to"]),
        total=column["total"],
        announced=column["announced"],
        payments={UUID(payment): part for payment, part in column["payments"]},
        released_by=column["released_by"] and UUID(column["released_by"]),
        asked=column.get("asked", column["total"]),  # 0.2.0 did not keep it
    )
