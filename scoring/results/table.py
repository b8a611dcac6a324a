"""The table of results for a period, as a key's holder may see it."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common import money
from scoring.common.evenings import Period, tonight
from scoring.common.posters import Line, Poster, people, poster
from scoring.models import Player
from scoring.results import sums
from scoring.results.periods import in_words


class Row(NamedTuple):
    place: int
    player: Player
    matches: int
    wins: int
    won: int | None
    """None for whoever sees no money."""


@dataclass(frozen=True)
class Results:
    period: Period
    rows: list[Row]

    @classmethod
    def of(cls, access: Access, period: Period) -> "Results":
        """By wins, and then by fewer matches. Those who are level share a place."""
        tallies = sums.between(access.club, period.start, period.end)
        scores = {player: (-tally.wins, tally.matches) for player, tally in tallies.items()}
        by_name = access.club.players.in_bulk(tallies).values()
        ranked = sorted(by_name, key=lambda player: (scores[player.pk], player.name_key))
        places: dict[tuple[int, int], int] = {}
        rows = []
        for position, player in enumerate(ranked, 1):
            tally = tallies[player.pk]
            row = Row(
                place=places.setdefault(scores[player.pk], position),
                player=player,
                matches=tally.matches,
                wins=tally.wins,
                won=tally.won if access.sees_money else None,
            )
            rows.append(row)
        return cls(period, rows)

    @property
    def has_money(self) -> bool:
        return any(row.won for row in self.rows)

    @property
    def most_wins(self) -> int:
        return self.rows[0].wins if self.rows else 0

    @property
    def poster(self) -> Poster:
        club, has_money = self.period.club, self.has_money
        lines = [
            Line(
                place=row.place,
                people=people([row.player]),
                figure=_("%(wins)s of %(played)s") % {"wins": row.wins, "played": row.matches},
                winless=not row.wins,
                money=money.signed(row.won or 0, club) if has_money else "",
            )
            for row in self.rows
        ]
        is_one_evening = self.period.since == self.period.until
        return poster(
            club,
            day=min(self.period.until, tonight(club)),
            title=_("The evening") if is_one_evening else in_words(self.period),
            rows=lines,
            podium=True,
            measure=_("Matches won"),
        )
