from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from tournaments.formats.event import Event
from tournaments.formats.tables import EntrantId


def award(event: Event, pot: int, percentages: Sequence[int]) -> dict[EntrantId, int]:
    """The whole pot goes to those who came: the prizes for no-shows' places swell the others."""
    places = {row.player: row.place for row in event.standings()}
    winners = [player for player in places if player not in event.no_shows]
    prizes = share(pot, percentages, [places[player] for player in winners])
    return dict(zip(winners, prizes, strict=True))


def share(pot: int, percentages: Sequence[int], places: Sequence[int]) -> list[int]:
    """Each one's prize. Shared places split theirs, and odd kopecks go to those listed first.

    >>> share(100, [100], places=[1, 1, 1, 4])
    [34, 33, 33, 0]
    """
    sharing, whole = Counter(places), sum(percentages[: len(places)])
    exact = [
        Fraction(pot * sum(percentages[place - 1 :][: sharing[place]]), whole * sharing[place])
        for place in places
    ]
    prizes = [int(each) for each in exact]
    most_cut = sorted(range(len(places)), key=lambda at: prizes[at] - exact[at])
    for at in most_cut[: pot - sum(prizes)]:
        prizes[at] += 1
    return prizes
