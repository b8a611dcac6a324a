"""Setting a tournament up, and changing it until its first round is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import SystemRandom
from typing import Literal

from django.utils.translation import gettext as _

from engine.payout import Stake
from engine.rules import HouseRules
from scoring.clubs import founding
from scoring.common.locks import locked
from scoring.common.names import clean_name
from scoring.common.problems import Problem, conflict
from scoring.models import Club
from scoring.players import roster
from scoring.players.roster import Who
from tournaments.board import standings
from tournaments.events import saving
from tournaments.events.refusals import in_desk_terms
from tournaments.formats.format import Format
from tournaments.ladder import ratings
from tournaments.models import EntrantRow, Tournament, columns

Seeding = Literal["listed", "lot", "rating"]
USUAL_RULES = HouseRules(early_finish="count_out")


@dataclass(frozen=True)
class Draft:
    name: str
    format: Format
    entrants: Sequence[Who]
    seeding: Seeding = "listed"
    rules: HouseRules = USUAL_RULES
    stake: Stake = Stake()  # noqa: RUF009 (it is frozen)
    buy_in: int = 0
    prizes: Sequence[int] = ()


def create(club: Club, draft: Draft) -> Tournament:
    with locked(club) as club, in_desk_terms():
        return _write(Tournament(club=club), draft)


def change(tournament: Tournament, draft: Draft) -> Tournament:
    with saving.opened(tournament) as stored:
        _require_draft(stored.tournament).entrants.all().delete()
        return _write(stored.tournament, draft)


def delete(tournament: Tournament) -> None:
    with saving.opened(tournament) as stored:
        _require_draft(stored.tournament).delete()


def _write(tournament: Tournament, draft: Draft) -> Tournament:
    tournament.name = clean_name(draft.name)
    tournament.options = columns.of_format(draft.format.for_entrants(len(draft.entrants)))
    if draft.rules.partners:
        detail = _("Tournaments are not played with partners.")
        raise Problem("no_partners", detail, field="rules.partners")
    tournament.agree(draft.rules, draft.stake)
    tournament.buy_in, tournament.prizes = draft.buy_in, _prizes(draft)
    club = tournament.club
    entered = roster.to_seat(club, roster.arrived(club, draft.entrants), "entrants")
    if draft.seeding == "lot":
        SystemRandom().shuffle(entered)
    elif draft.seeding == "rating":
        entered = ratings.by_strength(entered)
    # Not the standings' versions, which a worker may be writing.
    terms = ["name", "options", "rules", "stake_kind", "stake_amount", "buy_in", "prizes"]
    tournament.save(update_fields=None if tournament._state.adding else terms)
    EntrantRow.objects.bulk_create(
        EntrantRow(tournament=tournament, player=player, seed=seed)
        for seed, player in enumerate(entered, 1)
    )
    if draft.buy_in or draft.stake.amount:
        founding.fix_currency(tournament.club)
    standings.outdate(tournament)
    return tournament


def _prizes(draft: Draft) -> list[int]:
    prizes = list(draft.prizes or [100]) if draft.buy_in else []
    if draft.prizes and not draft.buy_in:
        raise Problem("no_buy_in", _("Prizes come out of a buy-in: state one."), field="buy_in")
    if prizes and (sum(prizes) != 100 or min(prizes) < 1):
        detail = _(
            "The prizes must add up to 100 per cent, and each be above zero. Now: %(total)s."
        )
        raise Problem("bad_prizes", detail % {"total": sum(prizes)}, field="prizes")
    if len(prizes) > len(draft.entrants):
        raise Problem("bad_prizes", _("There are more prizes than players."), field="prizes")
    return prizes


def _require_draft(tournament: Tournament) -> Tournament:
    if tournament.opened:
        detail = _("The tournament has started. To change it, take its first round back.")
        raise conflict("tournament_started", detail)
    return tournament
