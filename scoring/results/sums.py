"""Adds up results. A match counts at the moment when it finished, as its money does.

Each month's sums are stored, so that a year costs the same however many matches it has. The months
are those of UTC, so that no change of time zone outdates them. A club's own month begins some
hours earlier or later, and the matches of those hours are added or taken off when it is read.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict, dataclass
from datetime import UTC, date, datetime, timedelta
from uuid import UUID

from django.db.models import Case, Count, F, Q, Sum, When
from django.utils import timezone

from scoring.common.evenings import Period, evening_of
from scoring.common.locks import require_lock, snapshot
from scoring.models import Club, Match, MonthlySum, Player, Posting, Seat

HALF_A_MONTH = timedelta(days=15)
AT_THE_TABLE = [Posting.Kind.MATCH, Posting.Kind.VOID]
HAS_WON = Q(number=F("match__winner")) | Q(
    number=F("match__winner") + 2, match__rules__partners=True
)


@dataclass
class Tally:
    matches: int = 0
    wins: int = 0
    won: int = 0

    def add(self, other: "Tally", *, sign: int = 1) -> None:
        self.matches += sign * other.matches
        self.wins += sign * other.wins
        self.won += sign * other.won


Tallies = dict[UUID, Tally]
"""By player."""


def between(club: Club, start: datetime, end: datetime) -> Tallies:
    """Of everyone who played then."""
    first = _nearest_month(start)
    # Nothing finishes in the future, so the month in progress can be read whole.
    last = _month_after(end) if end > timezone.now() else _nearest_month(end)
    with snapshot():
        if min(end, timezone.now()) - start < HALF_A_MONTH or first >= last:
            return _counted(club, start, end)
        tallies = defaultdict(Tally, _stored(club, first, last))
        for since, until in (start, first), (last, end):
            sign = 1 if since < until else -1
            edge = _counted(club, min(since, until), max(since, until))
            for each, tally in edge.items():
                tallies[each].add(tally, sign=sign)
    return {each: tally for each, tally in tallies.items() if tally.matches}


def by_month(club: Club, player: Player, *, latest: int) -> dict[date, Tally]:
    """The latest months that they played in, by first day. The latest is first."""
    tallies: dict[date, Tally] = defaultdict(Tally)
    turns_of_month = set()
    with snapshot():
        for row in player.monthly_sums.order_by("-month")[: 2 * latest]:
            tallies[row.month.date()] = Tally(matches=row.matches, wins=row.wins, won=row.won)
            turns_of_month |= {row.month, _month_after(row.month)}
        edges = [sorted([turn, Period(club, turn.date()).start]) for turn in turns_of_month]
        for moment, tally in _one_by_one(player, edges):
            tallies[_month_of(moment).date()].add(tally, sign=-1)
            tallies[evening_of(club, moment).replace(day=1)].add(tally)
    played = sorted((day for day, tally in tallies.items() if tally.matches > 0), reverse=True)
    return {day: tallies[day] for day in played[:latest]}


def _one_by_one(player: Player, spans: list[list[datetime]]) -> Iterator[tuple[datetime, Tally]]:
    """Their matches and their winnings within these spans, each with its moment."""
    finished, posted = Q(pk__in=[]), Q(pk__in=[])
    for start, end in spans:
        finished |= Q(match__finished_at__gte=start, match__finished_at__lt=end)
        posted |= Q(at__gte=start, at__lt=end)
    seats = player.seats.filter(finished, match__status=Match.Status.FINISHED)
    for moment, wins in seats.values_list("match__finished_at", Case(When(HAS_WON, 1), default=0)):
        yield moment, Tally(matches=1, wins=wins)
    for posting in player.postings.filter(posted, kind__in=AT_THE_TABLE):
        yield posting.at, Tally(won=posting.amount)


def recount(
    club: Club, moments: Iterable[datetime | None], players: Collection[UUID] | None = None
) -> None:
    """After any change to the matches that finished at these moments, or once did."""
    require_lock(club.pk)
    for month in {_month_of(moment) for moment in moments if moment}:
        club.monthly_sums.filter(_of(players), month=month).delete()
        tallies = _counted(club, month, _month_after(month), players)
        MonthlySum.objects.bulk_create(
            MonthlySum(club=club, player_id=player, month=month, **asdict(tally))
            for player, tally in tallies.items()
        )


def rebuild(club: Club, players: Collection[UUID] | None = None) -> None:
    club.monthly_sums.filter(_of(players)).delete()
    recount(club, club.matches.datetimes("finished_at", "month", tzinfo=UTC), players)


def _counted(
    club: Club, start: datetime, end: datetime, players: Collection[UUID] | None = None
) -> Tallies:
    """From the matches themselves."""
    seats = Seat.objects.filter(
        _of(players),
        match__club=club,
        match__finished_at__gte=start,
        match__finished_at__lt=end,
        match__status=Match.Status.FINISHED,
    )
    counts = seats.values_list("player").annotate(Count("pk"), wins=Count("pk", filter=HAS_WON))
    postings = club.postings.filter(_of(players), kind__in=AT_THE_TABLE, at__gte=start, at__lt=end)
    won = dict(postings.values_list("player").annotate(Sum("amount")))
    return {
        player: Tally(matches=matches, wins=wins, won=int(won.get(player, 0)))
        for player, matches, wins in counts
    }


def _stored(club: Club, first: datetime, last: datetime) -> Tallies:
    months = club.monthly_sums.filter(month__gte=first, month__lt=last)
    added = months.values_list("player").annotate(Sum("matches"), Sum("wins"), Sum("won"))
    return {
        player: Tally(matches=matches, wins=wins, won=int(won))
        for player, matches, wins, won in added
    }


def _of(players: Collection[UUID] | None) -> Q:
    return Q() if players is None else Q(player__in=players)


def _month_of(moment: datetime) -> datetime:
    in_utc = moment.astimezone(UTC)
    return datetime(in_utc.year, in_utc.month, 1, tzinfo=UTC)


def _month_after(moment: datetime) -> datetime:
    return _month_of(_month_of(moment) + timedelta(days=31))


def _nearest_month(moment: datetime) -> datetime:
    return _month_of(moment + HALF_A_MONTH)
