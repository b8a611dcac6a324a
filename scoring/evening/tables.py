"""The friendly matches that are in play, and their tables' numbers."""

from collections.abc import Collection, Iterator
from itertools import count
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from scoring.common.evenings import Period
from scoring.models import Club, Match, Seat
from scoring.models.record import with_players

NO_DEAL = Q(totals__in=[[0, 0], [0, 0, 0], [0, 0, 0, 0]])
MOST_TABLES = 200


def in_play(club: Club) -> QuerySet[Match]:
    """Not one with no deal whose evening is over, or any of whose players has sat down since."""
    own_players = Seat.objects.filter(match=OuterRef(OuterRef("pk"))).values("player")
    later_seats = Seat.objects.filter(
        match__club=club,
        match__imported=None,
        match__started_at__gt=OuterRef("started_at"),
        player__in=own_players,
    )
    has_a_deal = ~NO_DEAL
    is_about_to_begin = Period.asked(club).holds("started_at") & ~Exists(later_seats)
    playing = club.matches.filter(status=Match.Status.PLAYING, host=None)
    return playing.filter(has_a_deal | is_about_to_begin).order_by("-started_at")


def numbered(club: Club) -> dict[int, Match]:
    """Tonight's, in the order of their numbers, and with their players."""
    return _by_number(with_players(_tonights(club)))


def _tonights(club: Club) -> QuerySet[Match]:
    return in_play(club).filter(Period.asked(club).holds("started_at"))


def _by_number(matches: QuerySet[Match]) -> dict[int, Match]:
    """A match that was reopened may find its number taken. It has a spare one for the while."""
    tables: dict[int, Match] = {}
    homeless = []
    for match in matches[:MOST_TABLES]:
        if match.table_number and match.table_number not in tables:
            tables[match.table_number] = match
        else:
            homeless.append(match)
    tables.update(zip(_spare_numbers(set(tables)), reversed(homeless), strict=False))
    return dict(sorted(tables.items()))


def number_for(club: Club, players: Collection[UUID], follows: UUID | None) -> int:
    """For a match that is about to start. A rematch stays at its table."""
    tables = _by_number(_tonights(club).only("club", "table_number", "totals"))
    unbegun = [match.pk for match in tables.values() if not any(match.totals)]
    own_seats = Seat.objects.filter(match__in=unbegun, player__in=players)
    deserted = set(own_seats.values_list("match", flat=True)) if unbegun else set()
    taken = {number for number, match in tables.items() if match.pk not in deserted}
    if follows:
        finished_tonight = club.matches.filter(Period.asked(club).holds("finished_at"))
        earlier = finished_tonight.filter(pk=follows).first()
        if earlier and earlier.table_number and earlier.table_number not in taken:
            return earlier.table_number
    return next(_spare_numbers(taken))


def _spare_numbers(taken: Collection[int]) -> Iterator[int]:
    return (number for number in count(1) if number not in taken)
