"""Checks what is written on a sheet. `sheets.append` then saves it."""

from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from engine.entries import read_entry
from engine.sheet import Sheet
from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.problems import Problem, conflict
from scoring.matches.refusals import worded
from scoring.models import PAPER, EntryRow
from scoring.models.record import Record, Written, as_accepted

MOST_STEPS = 10_000
"""Lines replayed for one request. Each correction has those below it replayed, under the lock."""


class Replayed(NamedTuple):
    """A replay that has got as far as some line."""

    sheet: Sheet
    last_change: int
    """The position of the latest entry on that line or above it."""


class PendingSheet:
    """A sheet, read under the club's lock, with the entries `added` to it in memory.

    Each entry is checked against those before it. Nothing is read twice, and only the lines below
    a change are replayed, so a phone's whole match costs no more for each entry than one deal.
    """

    def __init__(self, access: Access, record: Record) -> None:
        self.access, self.record, self.match = access, record, record.match
        self.added: list[EntryRow] = []
        self.lines = dict(record.lines)
        self.is_void = record.is_void
        self._by_id = {entry.entry_id: entry for entry in record.entries}
        self._live = {number for number, line in self.lines.items() if not line.struck}
        self._deal_count = len(record.deals)
        self._played_on = record.played_on
        self._replayed = [Replayed(record.sheet_of([]), last_change=0)]
        self._steps = 0

    def has_entry(self, entry_id: UUID) -> bool:
        return entry_id in self._by_id

    def write(self, entry: EntryRow, *, revives: bool) -> None:
        """Fills or corrects a line."""
        if self._is_retry(entry):
            return
        number = entry.number or PAPER
        # A new line on a match that is over is best told just that.
        if entry.replaces or not (self.access.is_member or self.is_void):
            self._require_scorer()
        if entry.replaces:
            self._require_holds(number, entry.replaces, even_struck=revives)
        else:
            self._require_open(number)
        if entry.body.get("stop") or entry.body.get("stopped"):
            self._require_time_up()
        with worded(self.record.side_names):
            entry.points = self._judge(number, entry.body)
        self._add(entry)
        self._by_id[entry.entry_id] = entry
        self._put(number, Written(entry, struck=False, last=entry))

    def strike(self, number: int, entry_id: UUID, *, played_at: datetime | None) -> None:
        if number not in self.lines:
            raise problems.not_found()
        self._require_holds(number, entry_id, even_struck=True)
        line = self.lines[number]
        if line.struck:
            return
        self._require_scorer()
        entry = EntryRow(action=EntryRow.Action.STRIKE, number=number, played_at=played_at)
        self._add(entry)
        self._put(number, Written(line.entry, struck=True, last=entry))

    def set_void(self, void: bool, *, played_at: datetime | None = None) -> None:
        if self.is_void == void:
            return
        if self.match.host:
            detail = _("A tournament match is voided only by a replay or a forfeit, and for good.")
            raise conflict("tournament_match", detail)
        if len(set(self.record.players)) < len(self.record.players):
            detail = _("Two of its players have since been merged, so it cannot be restored.")
            raise conflict("players_merged", detail)
        action = EntryRow.Action.VOID if void else EntryRow.Action.RESTORE
        self._add(EntryRow(action=action, played_at=played_at))
        self.is_void = void

    def _add(self, entry: EntryRow) -> None:
        entry.position = len(self.record.entries) + len(self.added) + 1
        self.added.append(entry)
        if entry.plays_on:
            self._played_on = entry.position

    def _put(self, number: int, line: Written) -> None:
        self.lines[number] = line
        if line.struck:
            self._live.discard(number)
        else:
            self._live.add(number)
        if number != PAPER:
            self._deal_count = max(self._deal_count, number)
            del self._replayed[number:]

    def after(self, number: int) -> Sheet:
        """The sheet as it is after that many deals."""
        while len(self._replayed) <= number:
            self._count_step()
            sheet, last_change = self._replayed[-1]
            line = self.lines[len(self._replayed)]
            accepted = as_accepted(line, changed_above=last_change, played_on=self._played_on)
            # Without its lines, which would be copied at every step.
            sheet = replace(sheet.then(accepted), lines=())
            self._replayed.append(Replayed(sheet, max(last_change, line.last.position)))
        return self._replayed[number].sheet

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps > MOST_STEPS:
            detail = _("This match has too many corrections. Enter its totals from paper instead.")
            raise conflict("too_many_corrections", detail)

    def _judge(self, number: int, body: dict[str, Any]) -> list[int] | None:
        """A deal's points, which it then keeps for good."""
        if number == PAPER:
            if self._live - {PAPER}:
                detail = _("Totals from paper go only on a sheet that has no deals.")
                raise conflict("match_has_deals", detail)
            check_paper(self.record, body)
            return None
        if PAPER in self._live:
            raise match_over()
        entry = read_entry(body)
        score = self.after(number - 1).score
        entry.check(score)
        return list(entry.points(score))

    def _is_retry(self, new: EntryRow) -> bool:
        seen = self._by_id.get(new.entry_id)
        if seen and (seen.number, seen.body, seen.replaces) != (new.number, new.body, new.replaces):
            detail = _("This entry was already sent, and said something else.")
            raise conflict("entry_id_reused", detail)
        return seen is not None

    def _require_scorer(self) -> None:
        if not self.access.may_score(self.match):
            detail = _("This link can no longer change the match. Ask the organiser.")
            raise problems.forbidden(detail)

    def _require_time_up(self) -> None:
        is_time = self.match.ends_at and self.match.ends_at <= timezone.now()
        if self.match.host and not (is_time or self.access.runs_the_evening):
            detail = _("Until its time is up, only the organiser can stop a tournament's table.")
            raise conflict("stop_not_allowed", detail)

    def _require_holds(self, number: int, entry_id: UUID, *, even_struck: bool) -> None:
        line = self.lines.get(number)
        if not line or line.entry_id != entry_id or (line.struck and not even_struck):
            raise conflict("deal_conflict", _("Someone has changed this line in the meantime."))

    def _require_open(self, number: int) -> None:
        if number in self.lines:
            raise conflict("deal_conflict", _("Someone has already filled this line."))
        if self.is_void or PAPER in self._live or self.after(self._deal_count).outcome:
            raise match_over(self.is_void)
        if number > (expected := self._deal_count + 1):
            detail = _("The next line on the sheet is %(expected)s, not %(number)s.")
            raise conflict("deal_out_of_order", detail % {"expected": expected, "number": number})


def check_paper(record: Record, body: dict[str, Any]) -> None:
    Sheet.from_paper(
        body["totals"],
        sides=len(record.sides),
        rules=record.match.house_rules,
        stopped="stopped" in body,
        left=body.get("left", ()),
    )


def match_over(is_void: bool = False) -> Problem:
    if is_void:
        detail = _("This match has been voided, so nothing more counts in it.")
        return conflict("match_over", detail)
    return conflict("match_over", _("This match is already over."))
