"""Each match is written as its phone would have sent it, whole or not at all, and never twice."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from engine.rules import HouseRules
from scoring.carrying.parcels import CarriedMatch, Parcel
from scoring.clubs.access import Access
from scoring.common.evenings import believed
from scoring.common.locks import locked
from scoring.common.problems import Problem, conflict
from scoring.ledger.wording import stake_in_words
from scoring.matches import sheets
from scoring.matches.api.entries import LineInput
from scoring.matches.api.matches import start_as_stated
from scoring.matches.api.terms import read_stake, stated_rules
from scoring.matches.pending import PendingSheet
from scoring.models import PAPER, Club, Match
from scoring.models.record import Record, with_players
from scoring.players import roster, who_is_who
from scoring.players.roster import Guest

Outcome = Literal["new", "more", "known", "refused"]
Voiding = Literal["voided", "restored", "stays_void", "stays_restored"]
"""Where the phone and the club differed on whether a match is void, what came of it."""


@dataclass(frozen=True)
class Delivery:
    """What carrying one match did, or in a preview would do."""

    id: UUID
    names: list[str]
    """As on the phone."""
    started_at: datetime | None
    outcome: Outcome
    problem: Problem | None = None
    record: Record | None = None
    """The match as the club has it afterwards."""
    has_new_lines: bool = False
    voiding: Voiding | None = None
    money: dict[str, int] = field(default_factory=dict)
    """How balances change, by the club's names: in a preview a new player has no lasting id."""


def guess_players(club: Club, parcel: Parcel) -> who_is_who.Guesses:
    """For the names in the matches that are new to the club."""
    ids = [carried["id"] for carried in parcel.matches]
    here = with_players(club.matches.all()).in_bulk(ids)
    seats = [seat for each in parcel.matches if each["id"] not in here for seat in each["seats"]]
    # What this very phone meant by a name is surer than what the last phone did.
    certain: dict[str, UUID] = {}
    for carried in parcel.matches:
        if match := here.get(carried["id"]):
            pairs = zip(carried["seats"], match.seats.all(), strict=False)
            certain |= {theirs["name"]: ours.player_id for theirs, ours in pairs}
    by_id = roster.by_any_id(club, [seat["id"] for seat in seats if "id" in seat])
    certain |= {seat["name"]: by_id[seat["id"]] for seat in seats if seat.get("id") in by_id}
    return who_is_who.guess(club, [seat["name"] for seat in seats], certain)


def deliver(
    access: Access, parcel: Parcel, players: Mapping[str, Guest], *, preview: bool
) -> list[Delivery]:
    """`players` are from `who_is_who.decide`. A preview does it all, and then undoes it."""
    deliveries = []
    for carried in parcel.matches:
        try:
            with locked(access.club) as club:
                delivery = _deliver(replace(access, club=club), carried, players, parcel.packed_at)
                transaction.set_rollback(preview)
        except Problem as problem:
            delivery = _about(carried, "refused", problem=problem)
        deliveries.append(delivery)
    return deliveries


def _about(carried: CarriedMatch, outcome: Outcome, **more: Any) -> Delivery:
    return Delivery(
        id=carried["id"],
        names=[seat["name"] for seat in carried["seats"]],
        started_at=believed(carried.get("started_at")),
        outcome=outcome,
        **more,
    )


def _deliver(
    access: Access, carried: CarriedMatch, players: Mapping[str, Guest], packed_at: datetime | None
) -> Delivery:
    club = access.club
    _require_same_currency(club, carried)
    if known := club.matches.filter(pk=carried["id"]).first():
        before = Record.of(known)
        _require_same_terms(before, carried)
    else:
        before = _start(access, carried, players)
    won_before = won(before)
    pending = _check_entries(access, before, carried, packed_at)
    after = sheets.append(access, before, *pending.added)
    money = won(after)
    money.subtract(won_before)
    outcome: Outcome = "more" if pending.added else "known"
    return _about(
        carried,
        outcome if known else "new",
        record=after,
        has_new_lines=any(entry.number is not None for entry in pending.added),
        voiding=_voiding(before, after, carried),
        money={player.name: money[player.pk] for player in after.players if money[player.pk]},
    )


def won(record: Record) -> Counter[UUID]:
    return Counter() if record.is_void else record.winnings


def _require_same_currency(club: Club, carried: CarriedMatch) -> None:
    if carried["currency"] != club.currency and (carried.get("stake") or {}).get("amount"):
        detail = _("It was played for %(theirs)s, and the club keeps its money in %(ours)s.")
        raise conflict(
            "other_currency", detail % {"theirs": carried["currency"], "ours": club.currency}
        )


def _require_same_terms(record: Record, carried: CarriedMatch) -> None:
    """What was agreed before play never changes, so a match on other terms is another match."""
    match = record.match
    stake = read_stake(carried.get("stake"), match.club)
    if stake != match.stake:
        detail = _(
            "The stake differs. On the phone: %(theirs)s. In the club: %(ours)s. "
            "If the phone is right, void the club's match and enter it again."
        )
        stakes = {
            "theirs": stake_in_words(stake, match.club) or _("no stake"),
            "ours": stake_in_words(match.stake, match.club) or _("no stake"),
        }
        raise conflict("id_reused", detail % stakes)
    rules = stated_rules(carried.get("rules"), HouseRules())
    if rules != match.house_rules or len(carried["seats"]) != len(record.players):
        raise conflict("id_reused", _("The club has this match with other rules or players."))


def _start(access: Access, carried: CarriedMatch, players: Mapping[str, Guest]) -> Record:
    if Match.objects.filter(pk=carried["id"]).exists():
        raise conflict("id_reused", _("This match is already in another club here."))
    names = [seat["name"] for seat in carried["seats"]]
    seats = [
        players[seat["name"]]._replace(colour=seat.get("colour"))._asdict()
        for seat in carried["seats"]
    ]
    match, _is_new = start_as_stated(access, carried | {"seats": seats})
    record = Record.of(match)
    who_is_who.remember(access.club, names, record.players)
    return record


def _check_entries(
    access: Access, record: Record, carried: CarriedMatch, packed_at: datetime | None
) -> PendingSheet:
    pending = PendingSheet(access, record)
    phone_decides = _phone_decides_voiding(record, packed_at)
    for each in carried["entries"]:
        if _is_on_sheet(pending, each):
            continue
        if phone_decides:
            pending.set_void(False, played_at=packed_at)  # it was restored to be played on
        try:
            _check_entry(pending, each)
        except Problem as problem:
            is_paper = each["number"] == PAPER
            line = _("Totals from paper") if is_paper else _("Deal %(number)s") % each
            raise Problem(problem.code, f"{line}: {problem.detail}") from problem
    if phone_decides:
        pending.set_void(carried["void"], played_at=packed_at)
    for entry in pending.added:
        entry.carried = True
    return pending


def _phone_decides_voiding(record: Record, packed_at: datetime | None) -> bool:
    """Not once the club itself has voided or restored it, nor in a link that a newer has passed."""
    voidings = record.voidings
    if not all(entry.carried for entry in voidings):
        return False
    return not (packed_at and voidings and packed_at < voidings[-1].at)


def _is_on_sheet(pending: PendingSheet, each: dict[str, Any]) -> bool:
    if not pending.has_entry(each["entry_id"]):
        return False
    if each["kind"] == "write":
        return True
    line = pending.lines.get(each["number"])
    return line is not None and (line.struck or line.entry_id != each["entry_id"])


def _check_entry(pending: PendingSheet, each: dict[str, Any]) -> None:
    if each["kind"] == "write":
        pending.write(LineInput.as_entry(each["number"], each), revives=True)
    else:
        pending.strike(each["number"], each["entry_id"], played_at=each.get("played_at"))


def _voiding(before: Record, after: Record, carried: CarriedMatch) -> Voiding | None:
    if before.is_void != after.is_void:
        return "voided" if after.is_void else "restored"
    if carried["void"] != after.is_void:
        return "stays_void" if after.is_void else "stays_restored"
    return None
