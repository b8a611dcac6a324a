"""Who is in a season's top few, for its final."""

from dataclasses import dataclass

from scoring.models import Player
from tournaments.models import Season
from tournaments.seasons import table


@dataclass(frozen=True)
class Cut:
    """Nobody is left out here: a tie, or a leader in the archive, is the organiser's to settle."""

    season: Season
    seats: int
    through: list[Player]
    level: list[Player]
    """Those who are level, where there are too few seats left for them all."""
    next_in_line: list[Player]

    @classmethod
    def of(cls, season: Season, seats: int) -> "Cut":
        points = table.points(season.pk)
        players = season.club.players.filter(pk__in=points)
        ranked = sorted(players, key=lambda player: (-points[player.pk], player.name_key))
        if len(ranked) <= seats:
            return cls(season, seats, through=ranked, level=[], next_in_line=[])
        first_out = points[ranked[seats].pk]
        above = [player for player in ranked if points[player.pk] > first_out]
        with_as_many = [player for player in ranked if points[player.pk] == first_out]
        if len(above) == seats:
            return cls(season, seats, through=above, level=[], next_in_line=with_as_many)
        return cls(season, seats, through=above, level=with_as_many, next_in_line=[])

    @property
    def players(self) -> list[Player]:
        return self.through + self.level

    @property
    def seats_left(self) -> int:
        return self.seats - len(self.through)

    @property
    def archived(self) -> list[Player]:
        return [player for player in self.players if player.archived]
