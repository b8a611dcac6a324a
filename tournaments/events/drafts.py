"""Setting a tournament up, and changing it until its first round is drawn."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Literal
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from engine.errors import Refused
from engine.payout import Stake
from engine.rules import HouseRules
from scoring.clubs import founding, keys, log
from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.locks import locked
from scoring.common.names import clean_name, clean_note
from scoring.common.problems import Problem, conflict
from scoring.common.versions import changed
from scoring.players import roster
from scoring.players.roster import Who
from tournaments.common import actions, staleness
from tournaments.common.seat_requests import SeatRequests
from tournaments.events import requesting, saving, seeding
from tournaments.events.receipts import Repeatable
from tournaments.events.refusals import in_desk_terms
from tournaments.events.seeding import Seeding
from tournaments.formats.format import Format
from tournaments.formats.options import MOST_ENTRANTS
from tournaments.models import EntrantRow, Tournament, columns
from tournaments.seasons import seasons

USUAL_RULES = HouseRules(early_finish="count_out")
AS_STATED = "buy_in", "buy_in_cash", "minutes", "sign_up", "seeding", "is_final", "seats"
AS_LISTED = "-has_seat", "seed", "turn"
YEARS = range(2000, 3000)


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
    is_final: bool = False
    starts_at: datetime | None = None
    place: str = ""
    seats: int | None = None
    fixed_tables: Sequence[tuple[UUID, int]] | None = None
    """With None, as with `apart`, a change leaves them as they are."""
    apart: Sequence[Sequence[UUID]] | None = None

    @property
    def listed(self) -> int:
        return len(self.entrants) // 2 if self.rules.partners else len(self.entrants)

    @property
    def count(self) -> int:
        """Of those who have a seat."""
        return min(self.listed, self.seats or self.listed)

    @property
    def is_filling(self) -> bool:
        """Its players may be still to come."""
        return self.sign_up or bool(self.starts_at)

    def playable(self) -> Format:
        if self.rules.partners and len(self.entrants) % 2:
            detail = _("Pairs need an even number of players. Now: %(count)s.")
            raise Problem("odd_pairs", detail % {"count": len(self.entrants)}, field="entrants")
        if self.rules.partners and {self.format.table_size, self.format.bracket_table_size} != {2}:
            raise Problem("pairs_table_size", _("Pairs sit two to a table."), field="table_size")
        with in_desk_terms():
            if self.listed > MOST_ENTRANTS:
                raise Refused("entrant_count", most=MOST_ENTRANTS)
            if not self.is_filling:
                return self.format.for_entrants(self.count)
            if self.seats:
                self.format.for_entrants(self.seats)  # refuses what even a full hall could not play
            return self.format.for_anyone()


def create(access: Access, draft: Draft, tournament_id: UUID | None = None) -> Tournament:
    """The same id may be sent again, with the same draft."""
    request = Repeatable(
        tournament_id, ["create", access.club.pk, draft.format.kind, asdict(draft)]
    )
    with locked(access.club) as club:
        if tournament_id and request.is_done():
            return club.tournaments.get(pk=tournament_id)
        if tournament_id and Tournament.objects.filter(pk=tournament_id).exists():
            raise problems.id_reused()
        tournament = _write(Tournament(pk=tournament_id or uuid4(), club=club), draft)
        keys.invite_guests(club, tournament.pk, label=tournament.name)
        actions.record(access, tournament, "tournament.created")
        request.note_done(tournament)
        return tournament


def change(
    access: Access, tournament: Tournament, draft: Draft, seen: Collection[UUID]
) -> Tournament:
    """`seen` has the players who were in it when the editing began.

    Whoever has signed up since then stays in, and whoever has withdrawn stays out.
    """
    with saving.locked_tournament(tournament) as stored:
        entered = people_in(stored.tournament.listed.all())
        withdrawn = set(seen) - set(entered)
        listed = roster.arrived(access.club, draft.entrants)
        kept = [player for player in listed if player not in withdrawn]
        signed_up = [player for player in entered if player not in seen and player not in listed]
        earlier = [stored.listed[each.player] for each in stored.event.in_turn]
        _require_draft(stored.tournament).listed.all().delete()
        tournament = _write(stored.tournament, replace(draft, entrants=kept + signed_up), earlier)
        actions.record(access, tournament, "tournament.changed")
        return tournament


def people_in(rows: QuerySet[EntrantRow]) -> list[UUID]:
    """In seed order and then as they wait, each with their partner."""
    sides = rows.order_by(*AS_LISTED).values_list("player", "partner")
    return [player for side in sides for player in side if player]


def delete(access: Access, tournament: Tournament) -> None:
    with saving.locked_tournament(tournament) as stored:
        keys.dismiss_guests(access.club, tournament.pk)
        _require_draft(stored.tournament).delete()
        log.record(access, "tournament.deleted", title=stored.tournament.name)
        changed(access.club)


def _write(tournament: Tournament, draft: Draft, earlier: Sequence[EntrantRow] = ()) -> Tournament:
    """`earlier` has the list that it had, in turn."""
    club = tournament.club
    tournament.agree(draft.rules, draft.stake)
    terms = {
        "name": clean_name(draft.name),
        "starts_at": _start(draft),
        "place": clean_note(draft.place, "place"),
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
        EntrantRow(
            tournament=tournament,
            player=each,
            partner=next(people) if draft.rules.partners else None,
            seed=0,
        )
        for each in people
    ]
    _take_turns(tournament, listed, earlier)
    seated = [row for row in listed if row.has_seat]
    for seed, row in enumerate(seeding.in_order(tournament, seated), 1):
        row.seed = seed
    EntrantRow.objects.bulk_create(listed)
    _request_seats(tournament, draft)
    if draft.buy_in or draft.stake.amount:
        founding.fix_currency(club)
    staleness.outdate(tournament, "version", "seating_version")
    return tournament


def _take_turns(
    tournament: Tournament, listed: Sequence[EntrantRow], earlier: Sequence[EntrantRow]
) -> None:
    """Whoever was on the list keeps their turn and their check-in. Newcomers follow, as listed."""
    turns = {player: turn for turn, row in enumerate(earlier) for player in row.people}
    arrived = {player for row in earlier if row.arrived for player in row.people}

    def earlier_turn(row: EntrantRow) -> int:
        return min(turns.get(player, len(earlier)) for player in row.people)

    for turn, row in enumerate(sorted(listed, key=earlier_turn), 1):
        row.turn, row.arrived = turn, arrived.issuperset(row.people)
        row.has_seat = not tournament.seats or turn <= tournament.seats


def _request_seats(tournament: Tournament, draft: Draft) -> None:
    asked = SeatRequests.of(tournament)
    if draft.fixed_tables is not None:
        asked = replace(asked, fixed_tables=dict(draft.fixed_tables))
    if draft.apart is not None:
        asked = replace(asked, apart=draft.apart)
    requesting.store(tournament, asked)


def _start(draft: Draft) -> datetime | None:
    if draft.starts_at and draft.starts_at.year not in YEARS:
        raise Problem("bad_date", _("Check the year: type it in four digits."), field="starts_at")
    return draft.starts_at


def _season(tournament: Tournament, draft: Draft) -> UUID | None:
    if not isinstance(draft.season, str):
        season = draft.season and seasons.fetch(tournament.club, draft.season).pk
    elif tournament._state.adding:
        season = tournament.club.seasons.values_list("pk", flat=True).first()
    else:
        season = tournament.season_id
    if draft.seeding == "season" and not season:
        raise Problem("no_season", _("Seeding by season needs a season."), field="seeding")
    seasons.require_for_final(season, draft.is_final)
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
    if len(prizes) > draft.count and not draft.is_filling:
        raise Problem("bad_prizes", _("There are more prizes than players."), field="prizes")
    return prizes


def _require_draft(tournament: Tournament) -> Tournament:
    if tournament.opened:
        detail = _("The tournament has started. To change it, take its first round back.")
        raise conflict("tournament_started", detail)
    return tournament
