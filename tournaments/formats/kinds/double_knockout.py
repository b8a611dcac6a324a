from tournaments.formats.brackets import Bracket
from tournaments.formats.format import Estimate
from tournaments.formats.kinds.knockout import Knockout, lineup
from tournaments.formats.options import gettext_noop as _
from tournaments.formats.progress import Progress


class DoubleKnockout(Knockout):
    kind, title, listed = "double_knockout", _("Double knockout"), 3
    about = _("Out after two losses")

    def offered(self) -> set[str]:
        return set()

    def estimate(self, entrants: int) -> Estimate:
        rounds, tables, matches = super().estimate(entrants)
        return Estimate(2 * rounds, tables, 2 * matches)

    def seat_bracket(self, event: Progress, bracket: Bracket) -> None:
        bracket.double_knockout(lineup(event))
