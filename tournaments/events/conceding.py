"""The line that a withdrawal writes on a sheet, and that a return strikes out."""

from uuid import UUID, uuid5

from scoring.clubs.access import Access
from scoring.matches import sheets
from scoring.models import EntryRow, Match
from scoring.models.record import Record
from tournaments.formats.tables import Table
from tournaments.ladder import ratings


def concede(access: Access, record: Record, table: Table, entrant: str) -> Record:
    """Leaves the caller to save what follows for the tournament."""
    side = table.present.index(entrant)
    is_in_play = record.match.status == Match.Status.PLAYING and record.has_deals
    if not is_in_play or side in record.sheet.score.left:
        return record
    number = len(record.deals) + 1
    line = sheets.line(number, {"concede": side}, _entry_id(record, entrant, number))
    line.points = [0] * len(table.present)
    return _store(access, record, line)


def is_last_line(record: Record, entrant: str) -> bool:
    """Whether their withdrawal's concession is, so that nobody has played on without them."""
    if not record.deals or record.paper or record.deals[-1].struck:
        return False
    return record.deals[-1].entry_id == _entry_id(record, entrant, len(record.deals))


def strike_last_line(access: Access, record: Record) -> Record:
    strike = EntryRow(action=EntryRow.Action.STRIKE, number=len(record.deals))
    return _store(access, record, strike)


def _store(access: Access, record: Record, entry: EntryRow) -> Record:
    record = sheets.store(access, record, entry)
    ratings.outdate(record.match.club, record.match.finished_at)
    return record


def _entry_id(record: Record, entrant: str, number: int) -> UUID:
    """Tells it from a concession that was made at the table."""
    return uuid5(record.match.pk, f"{entrant} withdrew at line {number}")
