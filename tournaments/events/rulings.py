"""What the organiser decides about one table.

`seen` is its `mark` on the page that asked, which must still fit.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

from engine.sheet import Sheet
from scoring.clubs.access import Access
from scoring.common import problems
from scoring.matches import sheets
from scoring.matches.hosts import UNASKED, Consent
from scoring.matches.refusals import worded
from scoring.models import PAPER, EntryRow
from tournaments.common.stored import Stored, mark, slot_of
from tournaments.events import refusals, results, saving
from tournaments.formats import desk
from tournaments.formats.tables import Table
from tournaments.models import TableRow


@dataclass(frozen=True)
class Paper:
    """Final totals. A stop or a concession on the sheet stays, unless these say otherwise."""

    totals: Sequence[int]
    stopped: bool | None = None
    left: Collection[int] | None = None


def forfeit(
    access: Access,
    row: TableRow,
    absent: Collection[UUID],
    consent: Consent = UNASKED,
    seen: str | None = None,
    paper: Paper | None = None,
) -> None:
    """With `paper`, those present have already played."""
    with _opened(row, seen) as (stored, table):
        _forfeit(access, stored, table, [stored.entrant(each) for each in absent], consent, paper)


def replay(
    access: Access, row: TableRow, consent: Consent = UNASKED, seen: str | None = None
) -> None:
    with _opened(row, seen) as (stored, table):
        saving.save(access, stored, desk.replay(stored.event, table.slot), consent, table.slot)


def enter_result(
    access: Access,
    row: TableRow,
    paper: Paper,
    consent: Consent = UNASKED,
    seen: str | None = None,
) -> None:
    """In place of whatever the sheet has. A total for every seat says that nobody was absent."""
    with _opened(row, seen) as (stored, table):
        if table.absent and len(paper.totals) == len(table.seats):
            return _forfeit(access, stored, table, [], consent, paper)
        if not row.match_id or stored.matches_of([table]) != [row.match_id]:
            raise sheets.match_over(is_void=bool(row.match_id))
        return _write(access, row, paper, consent)


@contextmanager
def _opened(row: TableRow, seen: str | None) -> Iterator[tuple[Stored, Table]]:
    with saving.opened(row.tournament) as stored:
        if not (fresh := stored.rows.get(slot_of(row))):
            raise problems.not_found()
        if seen not in {None, mark(fresh)}:
            raise refusals.changed_meanwhile()
        yield stored, stored.event.by_slot[slot_of(row)]


def _forfeit(
    access: Access,
    stored: Stored,
    table: Table,
    absent: list[str],
    consent: Consent,
    paper: Paper | None,
) -> None:
    result = None
    if paper:
        with worded():
            sides, rules = len(set(table.players) - set(absent)), stored.tournament.house_rules
            rules.sides_for(sides * (1 + rules.partners))
            sheet = Sheet.from_paper(
                paper.totals, sides, rules, bool(paper.stopped), paper.left or ()
            )
        result = results.result_of(sheet)
    event = desk.forfeit(stored.event, table.slot, absent, result)
    saving.save(access, stored, event, consent, table.slot)
    if paper:
        _write(access, stored.rows[table.slot], paper, consent)


def _write(access: Access, row: TableRow, paper: Paper, consent: Consent) -> None:
    with sheets.opened(access.club.matches.get(table=row.pk)) as record:
        stopped = record.sheet.is_stopped if paper.stopped is None else paper.stopped
        left = record.sheet.score.left if paper.left is None else paper.left
        body = sheets.paper(paper.totals, stopped, left)
        with worded(record.side_names):
            sheets.check_paper(record, body)
        old = record.lines.get(PAPER)
        entry = sheets.line(PAPER, body, replaces=old and old.entry_id)
        # Paper goes first and outranks the deals, so that the match is never without a winner.
        record = sheets.append(access, record, entry, consent)
        for number, written in enumerate(record.deals, 1):
            if not written.struck:
                strike = EntryRow(action=EntryRow.Action.STRIKE, number=number)
                record = sheets.append(access, record, strike)
