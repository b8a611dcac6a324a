"""How a tournament hears what was written on one of its sheets."""

from typing import cast
from uuid import UUID

from engine.sheet import Sheet
from scoring.clubs.access import Access
from scoring.common.versions import all_changed, changed
from scoring.matches import sheets
from scoring.matches.hosts import Consent
from scoring.models import EntryRow, Match
from scoring.models.record import Record
from tournaments.board import standings
from tournaments.common.stored import Stored, table_of
from tournaments.events import saving
from tournaments.events.refusals import in_desk_terms
from tournaments.formats import desk
from tournaments.formats.tables import Result, Stage
from tournaments.models import EntrantRow, TableRow, Tournament, columns, reads

TABLES_RANKED_AT_ONCE = 16
"""Results from the rest of a large hall are left to the sweep, which ranks many in one go."""


def take(access: Access, record: Record, consent: Consent) -> Record:
    """Whoever has left stays out: a sheet that reopens for them is conceded or forfeited."""
    match = record.match
    if not match.host or not (row := reads.table_of_match(match.pk)):
        return record
    leavers = _leavers(row, record)
    _report(access, row, record, consent, bool(leavers))
    for side in leavers:
        concede(access, match.pk, side)
    return _sheet(access, match.pk) if leavers else record


def concede(access: Access, match_id: UUID, side: int) -> None:
    record = _sheet(access, match_id)
    if record.match.status == Match.Status.PLAYING and side not in record.sheet.score.left:
        sheets.write(access, record.match, sheets.line(len(record.deals) + 1, {"concede": side}))


def _sheet(access: Access, match_id: UUID) -> Record:
    return Record.of(access.club.matches.get(pk=match_id))


def _leavers(row: TableRow, record: Record) -> list[int]:
    entry = record.entries[-1]
    if record.sheet.outcome or (entry.action == EntryRow.Action.WRITE and not entry.replaces):
        return []
    present = table_of(row).present
    gone = EntrantRow.objects.filter(pk__in=present).exclude(left=None)
    return [present.index(str(each.pk)) for each in gone]


def _report(
    access: Access, row: TableRow, record: Record, consent: Consent, has_leavers: bool
) -> None:
    club, before, state = record.match.club, table_of(row), state_of(record)
    if (before.begun, before.result) == state:  # most deals change only the live score
        all_changed(club.pk, Tournament.objects.filter(pk=row.tournament_id))
        return
    tournament = cast(Tournament, reads.tournament(row.tournament_id))
    tournament.club = club
    if not has_leavers and _moves_nothing_else(tournament, row):
        _save_alone(tournament, row, state)
        return
    stored = Stored.of(tournament)
    with in_desk_terms():
        event = desk.score(stored.event, before.slot, *state)
    saving.save(access, stored, event, consent, meant=before.slot)


def _moves_nothing_else(tournament: Tournament, row: TableRow) -> bool:
    """Spares a full hall the reading of every table: the round has begun and goes on either way."""
    is_on_hand = (row.stage, row.round) == (Stage.MAIN, tournament.opened)
    if not (tournament.format.has_rounds and is_on_hand):
        return False
    others = tournament.tables.filter(stage=row.stage, round=row.round).exclude(pk=row.pk)
    in_play = others.filter(result__isnull=True).exclude(match=None)
    return in_play.exists() and others.filter(begun=True).exists()


def _save_alone(tournament: Tournament, row: TableRow, state: tuple[bool, Result | None]) -> None:
    before = table_of(row)
    row.begun, row.result = state[0], columns.of_result(state[1])
    row.save(update_fields=["begun", "result"])
    is_new_result = before.result != state[1]
    if is_new_result or row.reseated:
        all_changed(tournament.club_id, tournament.entrants.filter(pk__in=before.players))
    if is_new_result:
        standings.outdate(tournament, can_wait=row.index >= TABLES_RANKED_AT_ONCE)
    else:
        changed(tournament)


def state_of(record: Record) -> tuple[bool, Result | None]:
    """Whether its table has begun, and the result if there is one."""
    result = result_of(record.sheet)
    return bool(result) or record.has_deals, result


def result_of(sheet: Sheet) -> Result | None:
    if sheet.winner is None:
        return None
    return Result(sheet.winner, list(sheet.totals), sorted(sheet.score.left), sheet.is_stopped)
