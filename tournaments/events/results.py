"""How a tournament hears what was written on one of its sheets."""

from engine.sheet import Sheet
from scoring.clubs.access import Access
from scoring.common.versions import all_changed
from scoring.models import EntryRow
from scoring.models.record import Record
from tournaments.board import standings
from tournaments.common.stored import Stored, table_of
from tournaments.events import conceding, saving
from tournaments.events.refusals import in_desk_terms
from tournaments.formats import desk
from tournaments.formats.tables import Result, Stage, Table
from tournaments.models import EntrantRow, TableRow, Tournament, columns


def take(access: Access, record: Record) -> Record:
    """Gives the sheet as it then is."""
    match = record.match
    if not match.host or not (row := TableRow.objects.filter(match=match).first()):
        return record
    before = table_of(row)
    leavers = _leavers(before, record)
    for entrant in leavers:
        record = conceding.concede(access, record, before, entrant)
    copy_score(row, record)
    after = table_of(row)
    same = Tournament.objects.defer("standings").filter(pk=row.tournament_id)
    all_changed(match.club_id, same)  # the live score, which is all that most deals change
    if after == before:
        return record
    tournament = same.get()
    tournament.club = match.club
    if leavers or _may_move_others(tournament, before, after):
        stored = Stored.of(tournament)
        with in_desk_terms():
            event = desk.follow_score(stored.event, before)
        saving.save(access, stored, event, meant=[before])
        return Record.of(access.club.matches.get(pk=match.pk))  # it may have been forfeited
    if after.result != before.result:
        standings.outdate(tournament)
    return record


def copy_score(row: TableRow, record: Record) -> None:
    """The one way by which a table's row learns what its sheet comes to."""
    result = columns.of_result(result_of(record.sheet))
    begun = result is not None or record.has_deals
    if (row.begun, row.result) != (begun, result):
        row.begun, row.result = begun, result
        row.save(update_fields=["begun", "result"])


def result_of(sheet: Sheet) -> Result | None:
    if sheet.winner is None:
        return None
    return Result(
        winner=sheet.winner,
        totals=list(sheet.totals),
        conceded=sorted(sheet.score.left),
        stopped=sheet.is_stopped,
    )


def _leavers(table: Table, record: Record) -> list[str]:
    """Whoever has left stays out: a sheet that reopens for them is conceded or forfeited."""
    entry = record.entries[-1]
    is_new_line = entry.action == EntryRow.Action.WRITE and not entry.replaces
    if record.sheet.outcome or is_new_line:
        return []
    gone = EntrantRow.objects.filter(pk__in=table.present).exclude(left=None)
    return [str(each.pk) for each in gone]


def _may_move_others(tournament: Tournament, before: Table, after: Table) -> bool:
    """Reading every table of a full hall is slow, and most tables' news concerns no other."""
    if (after.stage, after.round) != (Stage.MAIN, tournament.opened):
        return True
    if not tournament.format.has_rounds:  # the first round of a bracket, which rests on no other
        return before.result != after.result
    others = tournament.tables.filter(stage=after.stage, round=after.round)
    others = others.exclude(index=after.index)
    is_round_going_on = others.filter(result__isnull=True).exclude(match=None).exists()
    return not (is_round_going_on and others.filter(begun=True).exists())
