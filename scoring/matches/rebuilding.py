"""Derives again what is stored of a club's sheets."""

from dataclasses import replace
from datetime import datetime

from scoring.common.locks import require_lock
from scoring.common.versions import changed
from scoring.ledger import postings
from scoring.matches import dating, sheets
from scoring.models import Club
from scoring.models.record import Record, with_records

BATCH = 500


def rebuild(club: Club) -> None:
    require_lock(club.pk)
    for match in with_records(club.matches.all()).iterator(BATCH):
        (record,) = Record.of_each([match])
        fields = sheets.derived(record) | {"finished_at": match.finished_at or _first_won(record)}
        if any(getattr(match, name) != value for name, value in fields.items()):
            changed(match, **fields)
        postings.post_match(record)


def _first_won(record: Record) -> datetime | None:
    if record.sheet.outcome and not record.is_void:
        for count in range(1, len(record.entries) + 1):
            if (then := replace(record, entries=record.entries[:count])).sheet.outcome:
                return dating.played_until(then)
    return None
