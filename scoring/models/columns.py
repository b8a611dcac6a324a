"""What JSON columns hold, spelt out so that renaming a field in the engine changes no stored row.

An entry's body is as it was sent: see `engine.entries.read_entry`.
"""

from collections.abc import Mapping
from typing import Any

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
