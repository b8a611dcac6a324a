"""All that is shown of one player."""

from dataclasses import dataclass
from typing import NamedTuple

from scoring.models import Player
from tournaments.common.stored import entrants_with
from tournaments.models import Rating, Step, Tournament

STEPS_ON_SHOW, TOURNAMENTS_ON_SHOW = 100, 20


class HeadToHead(NamedTuple):
    opponent: Player
    ahead: int
    behind: int


class Placing(NamedTuple):
    tournament: Tournament
    place: int
    among: int


@dataclass(frozen=True)
class Profile:
    player: Player
    rating: Rating
    steps: list[Step]
    """The latest, oldest first."""
    head_to_head: list[HeadToHead]
    placings: list[Placing]

    @classmethod
    def of(cls, player: Player) -> "Profile":
        rating = Rating.objects.filter(player=player).first() or Rating(player=player)
        steps = list(player.steps.defer("tally").order_by("-at", "-match_id")[:STEPS_ON_SHOW])
        return cls(
            player=player,
            rating=rating,
            steps=steps[::-1],
            head_to_head=_head_to_head(player, rating.tally),
            placings=_placings(player),
        )

    @property
    def curve(self) -> list[int]:
        first = [Rating(mu=step.mu_before).figure for step in self.steps[:1]]
        return first + [step.figure for step in self.steps]


def _head_to_head(player: Player, tally: dict[str, int]) -> list[HeadToHead]:
    met = player.club.players.filter(pk__in={name.split(":")[1] for name in tally if ":" in name})
    found = [
        HeadToHead(each, tally.get(f"ahead:{each.pk}", 0), tally.get(f"behind:{each.pk}", 0))
        for each in met
    ]
    return sorted(found, key=lambda each: -each.ahead - each.behind)


def _placings(player: Player) -> list[Placing]:
    entered = (
        entrants_with(player).filter(tournament__status="finished").select_related("tournament")
    )
    return [
        Placing(entrant.tournament, row["place"], len(entrant.tournament.standings))
        for entrant in entered.order_by("-tournament__finished_at")[:TOURNAMENTS_ON_SHOW]
        for row in entrant.tournament.standings
        if row["player"] == str(entrant.pk)
    ]
