"""A club's usual stake and rules, which hold until enough people play on others."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from uuid import UUID

from engine.payout import Stake
from engine.rotation import MOST
from engine.rules import HouseRules
from scoring.common.evenings import Period, evening_of
from scoring.models import Match
from scoring.models.record import with_players

PAIR = 2
MATCHES_RECALLED = 40


def before(period: Period) -> Match | None:
    """A match on the terms that were usual when the period began."""
    club = period.club
    friendlies = club.matches.filter(host=None, imported=None, status=Match.Status.FINISHED)
    earlier = friendlies.filter(started_at__lt=period.start).order_by("-started_at")
    recalled = reversed(list(with_players(earlier)[:MATCHES_RECALLED]))
    usual = None
    for _day, of_that_day in groupby(recalled, lambda match: evening_of(club, match.started_at)):
        matches = list(of_that_day)
        people = {player for match in matches for player in _players(match)}
        usual = after(usual, matches, people=len(people))
    return usual


def after(usual: Match | None, matches: Sequence[Match], *, people: int) -> Match | None:
    """What is usual after these matches of one evening, the earliest first.

    Each person counts once, by their latest match, so rematches add nothing. New terms need more
    people than the usual ones have: a full table, or most of those who came, and never just a pair.
    """
    enough = min(MOST, max(PAIR, people // 2) + 1)
    latest: dict[UUID, tuple[HouseRules, Stake]] = {}
    for match in matches:
        latest.update(dict.fromkeys(_players(match), _terms(match)))
        heads = Counter(latest.values())
        if not usual or heads[_terms(match)] >= max(enough, heads[_terms(usual)] + 1):
            usual = match
    return usual


def is_side_bet(match: Match, usual: Match | None) -> bool:
    return usual is not None and len(_players(match)) == PAIR and _terms(match) != _terms(usual)


def _terms(match: Match) -> tuple[HouseRules, Stake]:
    return match.house_rules, match.stake


def _players(match: Match) -> list[UUID]:
    return [seat.player_id for seat in match.seats.all()]
