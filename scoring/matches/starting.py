from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.payout import Stake
from engine.rules import HouseRules
from scoring.clubs import founding
from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.evenings import believed
from scoring.common.locks import locked, require_lock
from scoring.common.problems import Problem
from scoring.common.versions import all_changed, changed
from scoring.evening.tables import NO_DEAL, number_for
from scoring.matches import logged
from scoring.matches.refusals import worded
from scoring.models import Club, Match, Player, Seat
from scoring.players import roster
from scoring.players.roster import Guest, Who


def start(access: Access, people: Sequence[Who], **terms: Any) -> tuple[Match, bool]:
    """As `open_sheet`, for a match that is about to be played."""
    with locked(access.club):
        match, is_new = open_sheet(access, people, **terms)
        if is_new:
            logged.record_start(access, match)
        return match, is_new


def open_sheet(
    access: Access,
    people: Sequence[Who],
    *,
    rules: HouseRules,
    stake: Stake,
    match_id: UUID | None = None,
    follows: UUID | None = None,
    first_dealer: int = 0,
    started_at: datetime | None = None,
) -> tuple[Match, bool]:
    """A friendly match, and whether it is new: the same id may be sent again."""
    with locked(access.club) as club:
        if match_id and (match := Match.objects.filter(pk=match_id).first()):
            same_terms = (match.club_id, match.house_rules, match.stake) == (club.pk, rules, stake)
            if not (same_terms and _seats_fit(match, people, first_dealer)):
                raise problems.id_reused()
            return match, False
        if first_dealer >= max(1, len(people)):
            raise Problem("no_such_seat", _("Nobody sits in that seat."), field="first_dealer")
        match = Match(pk=match_id or uuid4(), club=club, first_dealer=first_dealer)
        match.started_at = believed(started_at) or timezone.now()
        # The earlier sheet now points to this one. If it never arrived, that is no reason to wait.
        if follows and all_changed(club.pk, club.matches.filter(pk=follows)):
            match.follows_id = follows
            all_changed(club.pk, club.matches.filter(NO_DEAL, follows=follows))  # those it replaces
        seated = roster.to_seat(club, roster.as_merged(roster.arrived(club, people)))
        match.table_number = number_for(club, [player.pk for player in seated], follows)
        seat(club, {match: seated}, rules, stake)
        return match, True


def _seats_fit(match: Match, people: Sequence[Who], first_dealer: int) -> bool:
    """Two phones that name the seats may differ on who deals first in a rematch."""
    seated = [seat.player for seat in match.seats.select_related("player")]
    if ids := [each for each in people if isinstance(each, UUID)]:
        same_seats = [player.pk for player in seated] == roster.as_merged(ids)
        return same_seats and match.first_dealer == first_dealer
    guests = [
        Guest(each) if isinstance(each, str) else each
        for each in people
        if not isinstance(each, UUID)
    ]
    return len(seated) == len(guests) and all(map(roster.may_be, guests, seated))


def seat(
    club: Club, tables: Mapping[Match, Sequence[Player]], rules: HouseRules, stake: Stake
) -> None:
    """Stores new matches, all on the same terms."""
    require_lock(club.pk)
    for match, seated in tables.items():
        with worded():
            match.totals = [0] * rules.sides_for(len(seated))
        match.agree(rules, stake)
    try:
        Match.objects.bulk_create(tables)
    except IntegrityError:  # another club took the id at this very moment
        raise problems.id_reused() from None
    Seat.objects.bulk_create(
        Seat(match=match, player=player, number=number)
        for match, seated in tables.items()
        for number, player in enumerate(seated)
    )
    if tables:
        changed(club, "evening_version")
    if stake.amount:
        founding.fix_currency(club)
