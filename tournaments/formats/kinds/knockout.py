from collections.abc import Iterator

from tournaments.formats.brackets import Bracket, Gap, Occupant
from tournaments.formats.format import Estimate, Format, FreeSeat
from tournaments.formats.options import gettext_noop as _
from tournaments.formats.progress import Progress
from tournaments.formats.tables import EntrantId, Stage, halves


class Knockout(Format):
    kind, title, listed = "knockout", _("Knockout"), 2
    about = _("Losers drop out")
    has_rounds = False

    def offered(self) -> set[str]:
        return {"table_size", *self._for_third()}

    def rounds_for(self, entrants: int) -> int:
        return 0

    def most_rounds(self, entrants: int) -> int:
        return self.estimate(entrants).rounds

    def estimate(self, entrants: int) -> Estimate:
        return self._bracket_estimate(entrants)

    def seat_bracket(self, event: Progress, bracket: Bracket) -> None:
        bracket.knockout(
            lineup(event),
            stage=Stage.MAIN,
            first=1,
            size=self.table_size,
            third_place=self.third_place,
        )

    def free_seats(self, event: Progress, player: EntrantId) -> Iterator[FreeSeat]:
        if self.table_size == 2 and not event.is_over:
            taken = {each.seed for each in event.entrants}
            for seed in sorted({seed + 1 for seed in halves(max(taken))} - taken):
                yield FreeSeat(seed)


def lineup(event: Progress) -> list[Occupant]:
    """A late arrival takes the seed of whichever bye is still free, so there can be gaps."""
    by_seed: dict[int, Occupant] = {each.seed: each.player for each in event.entrants}
    return [by_seed.get(seed, Gap.BYE) for seed in range(1, max(by_seed) + 1)]
