from collections.abc import Callable, Mapping, Sequence
from uuid import UUID, uuid4

from django.db import IntegrityError
from django.utils.translation import gettext as _

from engine.payout import Stake
from engine.rules import HouseRules
from scoring.clubs import founding
from scoring.common import problems
from scoring.common.locks import locked, require_lock, writing
from scoring.common.problems import Problem
from scoring.common.versions import all_changed
from scoring.matches.refusals import worded
from scoring.models import Club, Match, Player, Seat
from scoring.players import roster
from scoring.players.roster import Who


def start(
    club: Club,
    people: Sequence[Who],
    rules: HouseRules,
    stake: Stake,
    match_id: UUID | None = None,
    follows: UUID | None = None,
    first_dealer: int = 0,
) -> tuple[Match, bool]:
    """A friendly match, and whether it is new: the same id may be sent again."""
    with locked(club) as club:
        player_ids = roster.as_merged(roster.arrived(club, people))
        if match_id and (match := Match.objects.filter(pk=match_id).first()):
            seated = list(match.seats.values_list("player", flat=True))
            asked = club.pk, list(player_ids), rules, stake, first_dealer
            if (match.club_id, seated, match.house_rules, match.stake, match.first_dealer) != asked:
                raise problems.id_reused()
            return match, False
        if first_dealer >= max(1, len(player_ids)):
            raise Problem("no_such_seat", _("Nobody sits in that seat."), field="first_dealer")
        match = Match(pk=match_id or uuid4(), club=club, first_dealer=first_dealer)
        # The earlier sheet now points to this one. If it never arrived, that is no reason to wait.
        if follows and all_changed(club.pk, club.matches.filter(pk=follows)):
            match.follows_id = follows
        seat(club, {match: roster.to_seat(club, player_ids)}, rules, stake)
        return match, True


@writing()
def in_a_new_club(currency: str, time_zone: str, start: Callable[[Club], Match]) -> Match:
    return start(founding.found(currency=currency, time_zone=time_zone))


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
    if stake.amount:
        founding.fix_currency(club)
