"""Setting a tournament up, and changing it until its first round is drawn."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal
from uuid import UUID, uuid4

from django.utils.translation import gettext as _

from engine.payout import Stake
from engine.rules import HouseRules
from scoring.clubs import founding
from scoring.common import problems
from scoring.common.locks import locked
from scoring.common.names import clean_name
from scoring.common.problems import Problem, conflict
from scoring.common.versions import changed
from scoring.models import Club
from scoring.players import roster
from scoring.players.roster import Who
from tournaments.board import standings
from tournaments.events import saving, seeding
from tournaments.events.refusals import in_desk_terms
from tournaments.events.seeding import Seeding
from tournaments.formats.format import Format
from tournaments.formats.options import MOST_ENTRANTS
from tournaments.models import EntrantRow, Tournament, columns
from tournaments.seasons import seasons

USUAL_RULES = HouseRules(early_finish="count_out")
AS_STATED = "buy_in", "buy_in_cash", "minutes", "sign_up", "seeding"


@dataclass(frozen=True)
class Draft:
    name: str
    format: Format
    entrants: Sequence[Who]
    """With partners, each two in turn are a pair."""
    seeding: Seeding = "listed"
    rules: HouseRules = USUAL_RULES
    stake: Stake = Stake()  # noqa: RUF009 (it is frozen)
    buy_in: int = 0
    prizes: Sequence[int] = ()
    buy_in_cash: bool = False
    minutes: int | None = None
    sign_up: bool = False
    season: UUID | Literal["latest"] | None = "latest"

    @property
    def count(self) -> int:
        return len(self.entrants) // (1 + self.rules.partners)

    def playable(self) -> Format:
        if self.rules.partners and len(self.entrants) % 2:
            detail = _("Pairs need an even number of players. Now: %(count)s.")
            raise Problem("odd_pairs", detail % {"count": len(self.entrants)}, field="entrants")
        if self.rules.partners and {self.format.table_size, self.format.bracket_table_size} != {2}:
            raise Problem("pairs_table_size", _("Pairs sit two to a table."), field="table_size")
        is_growing = self.sign_up and self.count <= MOST_ENTRANTS
        with in_desk_terms():
            return self.format.for_anyone() if is_growing else self.format.for_entrants(self.count)


def create(club: Club, draft: Draft, tournament_id: UUID | None = None) -> Tournament:
    """The same id may be sent again."""
    with locked(club) as club:
        if made := tournament_id and Tournament.objects.filter(pk=tournament_id).first():
            if (made.club_id, made.name) != (club.pk, clean_name(draft.name)):
                raise problems.id_reused()
            return made
        return _write(Tournament(pk=tournament_id or uuid4(), club=club), draft)


def change(tournament: Tournament, draft: Draft, seen: Collection[str] | None = None) -> Tournament:
    """Any entrant who was not `seen` has signed up since the form was opened, and stays."""
    with saving.opened(tournament) as stored:
        since = [
            row for name, row in stored.entrants.items() if seen is not None and name not in seen
        ]
        listed = roster.arrived(tournament.club, draft.entrants)
        more = [each.pk for row in since for each in row.people if each.pk not in listed]
        _require_draft(stored.tournament).entrants.all().delete()
        return _write(stored.tournament, replace(draft, entrants=listed + more))


def delete(tournament: Tournament) -> None:
    with saving.opened(tournament) as stored:
        _require_draft(stored.tournament).delete()
        changed(tournament.club)


def _write(tournament: Tournament, draft: Draft) -> Tournament:
    club = tournament.club
    tournament.agree(draft.rules, draft.stake)
    terms = {
        "name": clean_name(draft.name),
        "options": columns.of_format(draft.playable()),
        "prizes": _prizes(draft),
        "season_id": _season(tournament, draft),
        **{name: getattr(draft, name) for name in AS_STATED},
    }
    vars(tournament).update(terms)
    # Not the standings' versions, which a worker may be writing.
    stated = [*terms, "rules", "stake_kind", "stake_amount"]
    tournament.save(update_fields=None if tournament._state.adding else stated)
    people = iter(roster.to_seat(club, roster.arrived(club, draft.entrants), "entrants"))
    listed = [
        EntrantRow(player=each, partner=next(people) if draft.rules.partners else None)
        for each in people
    ]
    for seed, row in enumerate(seeding.in_order(tournament, listed), 1):
        row.tournament, row.seed = tournament, seed
    EntrantRow.objects.bulk_create(listed)
    if draft.buy_in or draft.stake.amount:
        founding.fix_currency(club)
    standings.outdate(tournament)
    return tournament


def _season(tournament: Tournament, draft: Draft) -> UUID | None:
    if not isinstance(draft.season, str):
        season = draft.season and seasons.fetch(tournament.club, draft.season).pk
    elif tournament._state.adding:
        season = tournament.club.seasons.values_list("pk", flat=True).first()
    else:
        season = tournament.season_id
    if draft.seeding == "season" and not season:
        raise Problem("no_season", _("Seeding by season needs a season."), field="seeding")
    return season


def _prizes(draft: Draft) -> list[int]:
    prizes = list(draft.prizes or [100]) if draft.buy_in else []
    if draft.prizes and not draft.buy_in:
        raise Problem("no_buy_in", _("Prizes come out of a buy-in: state one."), field="buy_in")
    if prizes and (sum(prizes) != 100 or min(prizes) < 1):
        detail = _(
            "The prizes must add up to 100 per cent, and each be above zero. Now: %(total)s."
        )
        raise Problem("bad_prizes", detail % {"total": sum(prizes)}, field="prizes")
    if len(prizes) > draft.count and not draft.sign_up:
        raise Problem("bad_prizes", _("There are more prizes than players."), field="prizes")
    return prizes


def _require_draft(tournament: Tournament) -> Tournament:
    if tournament.opened:
        detail = _("The tournament has started. To change it, take its first round back.")
        raise conflict("tournament_started", detail)
    return tournament
