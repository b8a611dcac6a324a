"""Each match is written as its phone would have sent it, whole or not at all, and never twice."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any, Literal
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common.evenings import believed
from scoring.common.locks import locked
from scoring.common.names import name_key
from scoring.common.problems import Problem, conflict
from scoring.matches import sheets
from scoring.matches.api.entries import LineInput
from scoring.matches.api.matches import start_as_stated
from scoring.models import Club, Match
from scoring.models.record import Record
from scoring.players import roster


@dataclass(frozen=True)
class Delivery:
    id: UUID
    names: list[str]
    started_at: datetime | None
    outcome: Literal["new", "more", "known", "refused"]
    scores: Sequence[tuple[str, int]] = ()
    problem: Problem | None = None


def deliver(
    access: Access, carried: Iterable[dict[str, Any]], who: Mapping[str, UUID | None], preview: bool
) -> list[Delivery]:
    """`who` says which player a name is. With None, or no answer, it is the one of that name."""
    return [_deliver(access, match, who, preview) for match in carried]


def _deliver(
    access: Access, carried: dict[str, Any], who: Mapping[str, UUID | None], preview: bool
) -> Delivery:
    names = [seat["name"] for seat in carried["seats"]]
    delivery = partial(Delivery, carried["id"], names, believed(carried.get("started_at")))
    try:
        with locked(access.club) as club:
            match = club.matches.filter(pk=carried["id"]).first()
            had = match.entries.count() if match else None
            record = _write(access, match or _start(club, carried, who), carried)
            transaction.set_rollback(preview)
    except Problem as problem:
        return delivery("refused", problem=problem)
    scores = list(zip(record.side_names, record.sheet.totals, strict=True))
    return delivery(
        "new" if had is None else "more" if len(record.entries) > had else "known", scores
    )


def _start(club: Club, carried: dict[str, Any], who: Mapping[str, UUID | None]) -> Match:
    if Match.objects.filter(pk=carried["id"]).exists():
        raise conflict("id_reused", _("This match is already in another club here."))
    if carried["currency"] != club.currency and (carried.get("stake") or {}).get("amount"):
        detail = _("It was played for %(theirs)s, and the club keeps its money in %(ours)s.")
        raise conflict(
            "other_currency", detail % {"theirs": carried["currency"], "ours": club.currency}
        )
    seats = [seat | {"id": who.get(seat["name"], seat.get("id"))} for seat in carried["seats"]]
    return start_as_stated(club, carried | {"seats": seats})[0]


def _write(access: Access, match: Match, carried: dict[str, Any]) -> Record:
    record = Record.of(match)
    for each in carried["entries"]:
        try:
            record = _apply(access, record, each)
        except Problem as problem:
            line = _("Deal %(number)s") % each if each["number"] else _("Totals from paper")
            raise Problem(problem.code, f"{line}: {problem.detail}") from problem
    # Once the club has voided or restored a match, its word stands.
    if carried["void"] and all(entry.number is not None for entry in record.entries):
        record = sheets.set_void(access, match, True)
    return record


def _apply(access: Access, record: Record, each: dict[str, Any]) -> Record:
    number, entry_id = each["number"], each["entry_id"]
    is_known = any(entry.entry_id == entry_id for entry in record.entries)
    if each["kind"] == "write":
        return (
            record
            if is_known
            else sheets.write(access, record.match, LineInput.as_entry(number, each))[0]
        )
    if is_known and not any(line.entry_id == entry_id for line in record.lines.values()):
        return record  # it has been written over since
    return sheets.strike(access, record.match, number, entry_id, played_at=each.get("played_at"))


def names_in(club: Club, carried: Sequence[dict[str, Any]]) -> dict[str, UUID | None]:
    """The names in the matches that are new to the club, each with the player it seems to be."""
    here = set(
        club.matches.filter(pk__in=[each["id"] for each in carried]).values_list("pk", flat=True)
    )
    seats = [seat for each in carried if each["id"] not in here for seat in each["seats"]]
    by_id = roster.by_any_id(club, [seat["id"] for seat in seats if "id" in seat])
    by_name = dict(club.players.values_list("name_key", "pk"))
    return {s["name"]: by_id.get(s.get("id")) or by_name.get(name_key(s["name"])) for s in seats}
