"""How a tournament hears what was written on one of its sheets."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models import F

from scoring.access import Access
from scoring.record import Record
from tournaments.formats import desk
from tournaments.formats.tables import Result
from tournaments.models import Table, Tournament
from tournaments.refusals import worded
from tournaments.services import saving
from tournaments.stored import Stored, key_of, table_of


def hear(record: Record, access: Access, void: Collection[UUID], **rest: Any) -> None:
    match = record.match
    if not match.event or not (row := Table.objects.filter(match=match).first()):
        return
    before, state = table_of(row), state_of(record)
    if (before.begun, before.result) == state:  # most deals change only the live score
        Tournament.objects.filter(pk=match.event).update(version=F("version") + 1)
        return
    stored = Stored.of(match.club.tournaments.defer("standings").get(pk=match.event))
    with worded():
        event = desk.score(stored.event, key_of(row), *state)
    saving.save(access, stored, event, void)


def state_of(record: Record) -> tuple[bool, Result | None]:
    """Whether its table has begun, and the result if there is one."""
    sheet = record.sheet
    if sheet.winner is None:
        return record.has_deals, None
    return True, Result(sheet.winner, list(sheet.totals), sorted(sheet.score.left))
