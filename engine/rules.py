"""House rules: what a table agrees on before the first deal."""

from dataclasses import dataclass
from typing import Literal

from engine.errors import Refused

CardsTie = Literal["nobody", "split"]
EarlyFinish = Literal["any_lead", "count_out", "off"]
CourtCards = Literal["jack_sweeps", "numbered", "own_rank"]

MIN_TARGET, MAX_TARGET = 5, 101
MIN_PLAYERS, MAX_PLAYERS = 2, 4


@dataclass(frozen=True)
class HouseRules:
    target: int = 15
    partners: bool = False
    cards_tie: CardsTie = "nobody"
    early_finish: EarlyFinish = "any_lead"
    court_cards: CourtCards = "jack_sweeps"

    def __post_init__(self) -> None:
        if not MIN_TARGET <= self.target <= MAX_TARGET:
            raise Refused("bad_target", least=MIN_TARGET, most=MAX_TARGET)

    @classmethod
    def agreed(cls, **accepted: object) -> "HouseRules":
        """Rules that were accepted once, and so are not checked again."""
        rules = object.__new__(cls)
        vars(rules).update(accepted)
        return rules

    def sides_for(self, players: int) -> int:
        """How many columns the sheet has.

        >>> HouseRules(partners=True).sides_for(4)
        2
        """
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise Refused("player_count")
        if self.partners and players != MAX_PLAYERS:
            raise Refused("partners_need_four")
        return 2 if self.partners else players
