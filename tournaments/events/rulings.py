"""What the organiser decides about one table.

`seen` is its `fingerprint` as they saw it, which must still fit.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from engine.errors import Refused
from engine.sheet import Sheet
from scoring.clubs.access import Access
from scoring.common import problems
from scoring.matches import pending, sheets
from scoring.matches.refusals import worded
from scoring.models import PAPER, EntryRow
from scoring.models.record import Record
from tournaments.common import actions
from tournaments.common.stored import Stored, fingerprint, slot_of
from tournaments.events import refusals, results, saving
from tournaments.events.receipts import Repeatable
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
    access: Access, row: TableRow, absent: Collection[UUID], paper: Paper | None, seen: str
) -> None:
    """With `paper`, those present have already played."""
    with saving.locked_tournament(row.tournament) as stored:
        names = [stored.entrant(each) for each in absent]
        now = stored.event.by_slot.get(slot_of(row))
        if now and now.absent and now.absent == set(names) and not paper:  # a repeat
            return
        paper = paper and _asked_if_stopped(access, stored, row, paper)
        _forfeit(access, stored, _table_as_seen(stored, row, seen), names, paper)


def replay(access: Access, row: TableRow, request_id: UUID | None, seen: str) -> None:
    """With no id it might be a repeat, which would void the new match, so deals are asked about."""
    request = Repeatable(request_id, ["replay", row.pk])
    with saving.locked_tournament(row.tournament) as stored:
        if request.is_done():
            return
        table = _table_as_seen(stored, row, seen)
        meant = [table] if request_id or not table.begun else []
        saving.save(access, stored, desk.replay(stored.event, table.slot), meant)
        actions.record(access, row.tournament, "table.replayed", stored.players(table.present))
        request.note_done(stored.tournament)


def enter_result(access: Access, row: TableRow, paper: Paper, seen: str) -> None:
    """In place of whatever the sheet has. A total for every seat says that nobody was absent."""
    with saving.locked_tournament(row.tournament) as stored:
        paper = _asked_if_stopped(access, stored, row, paper)
        if _is_on_the_sheet(access, row, paper):  # a second tap, or two people at once
            return
        table = _table_as_seen(stored, row, seen)
        if table.absent and len(paper.totals) == len(table.seats):
            _forfeit(access, stored, table, [], paper)
        elif row.match_id:
            _write(access, row, paper)
        else:
            raise pending.match_over()


def _asked_if_stopped(access: Access, stored: Stored, row: TableRow, paper: Paper) -> Paper:
    """At a table with a clock, totals that are short of the target usually mean that it ran out."""
    now: Any = stored.rows.get(slot_of(row))
    if not now or not (now.ends_at or stored.tournament.minutes):
        return paper
    rules, result = stored.tournament.house_rules, stored.event.by_slot[slot_of(row)].result
    stays_stopped = paper.stopped is None and result and result.stopped
    if paper.stopped or stays_stopped or len(paper.totals) < 2:
        return paper
    left = paper.left or ()
    if result and paper.left is None:
        left = result.conceded

    def is_possible(stopped: bool) -> bool:
        try:
            Sheet.from_paper(paper.totals, len(paper.totals), rules, stopped=stopped, left=left)
        except Refused:
            return False
        return True

    if is_possible(stopped=False) or not is_possible(stopped=True):
        return paper
    detail = _("Nobody has reached %(target)s. Was it stopped? Then the leader wins.")
    if max(paper.totals) >= rules.target:
        detail = _(
            "Whoever has reached %(target)s is marked as conceding. Was it stopped?"
            " Then the leader among the others wins."
        )
    access.confirmed.require("was_stopped", detail % {"target": rules.target})
    return replace(paper, stopped=True)


def _table_as_seen(stored: Stored, row: TableRow, seen: str) -> Table:
    if not (fresh := stored.rows.get(slot_of(row))):
        raise problems.not_found()
    if seen != fingerprint(fresh):
        raise refusals.changed_meanwhile()
    return stored.event.by_slot[slot_of(row)]


def _forfeit(
    access: Access,
    stored: Stored,
    table: Table,
    absent: list[str],
    paper: Paper | None,
) -> None:
    result = None
    if paper:
        with worded():
            rules = stored.tournament.house_rules
            sides = len(set(table.players) - set(absent))
            rules.sides_for(2 * sides if rules.partners else sides)  # refuses too few
            sheet = Sheet.from_paper(
                paper.totals, sides, rules, bool(paper.stopped), paper.left or ()
            )
        result = results.result_of(sheet)
    event = desk.forfeit(stored.event, table.slot, absent, result)
    if event != stored.event:
        action = "table.forfeited" if absent else "table.restored"
        actions.record(access, stored.tournament, action, stored.players(absent or table.players))
    saving.save(access, stored, event, meant=[table])
    if paper:
        _write(access, stored.rows[table.slot], paper)


def _is_on_the_sheet(access: Access, row: TableRow, paper: Paper) -> bool:
    match = access.club.matches.filter(table=row.pk).first()
    record = Record.of(match) if match else None
    return bool(record and record.paper and record.paper.body == _as_entry_body(record, paper))


def _as_entry_body(record: Record, paper: Paper) -> dict[str, Any]:
    stopped = record.sheet.is_stopped if paper.stopped is None else paper.stopped
    left = record.sheet.score.left if paper.left is None else paper.left
    return sheets.paper(paper.totals, stopped, left)


def _write(access: Access, row: TableRow, paper: Paper) -> None:
    with sheets.locked_sheet(access.club.matches.get(table=row.pk)) as record:
        body = _as_entry_body(record, paper)
        with worded(record.side_names):
            pending.check_paper(record, body)
        old = record.lines.get(PAPER)
        entry = sheets.line(PAPER, body, replaces=old and old.entry_id)
        strikes = [
            EntryRow(action=EntryRow.Action.STRIKE, number=number)
            for number, written in enumerate(record.deals, 1)
            if not written.struck
        ]
        sheets.append(access, record, entry, *strikes)
