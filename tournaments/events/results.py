"""How a tournament hears what was written on one of its sheets."""

from collections.abc import Collection
from uuid import UUID

from scoring.clubs.access import Access
from scoring.common.versions import all_changed, changed
from scoring.models.record import Record
from tournaments.board import standings
from tournaments.common.stored import Stored, slot_of, table_of
from tournaments.events import saving
from tournaments.events.refusals import in_desk_terms
from tournaments.formats import desk
from tournaments.formats.tables import Result, Stage
from tournaments.models import TableRow, Tournament, columns


def take(access: Access, record: Record, void: Collection[UUID]) -> None:
    match = record.match
    if not match.host or not (row := TableRow.objects.filter(match=match).first()):
        return
    before, state = table_of(row), state_of(record)
    if (before.begun, before.result) == state:  # most deals change only the live score
        all_changed(match.club_id, Tournament.objects.filter(pk=match.host))
        return
    tournament = match.club.tournaments.defer("standings").get(pk=match.host)
    if _moves_nothing_else(tournament, row):
        row.begun, row.result = state[0], columns.of_result(state[1])
        row.save(update_fields=["begun", "result"])
        (changed if before.result == state[1] else standings.outdate)(tournament)
        return
    stored = Stored.of(tournament)
    with in_desk_terms():
        event = desk.score(stored.event, slot_of(row), *state)
    saving.save(access, stored, event, void)


def _moves_nothing_else(tournament: Tournament, row: TableRow) -> bool:
    """Spares a full hall the reading of every table: this one's round goes on either way."""
    if not tournament.format.has_rounds or (row.stage, row.round) != (
        Stage.MAIN,
        tournament.opened,
    ):
        return False
    in_play = tournament.tables.filter(
        stage=row.stage, round=row.round, begun=True, result__isnull=True
    )
    return in_play.exclude(pk=row.pk).exists()


def state_of(record: Record) -> tuple[bool, Result | None]:
    """Whether its table has begun, and the result if there is one."""
    sheet = record.sheet
    if sheet.winner is None:
        return record.has_deals, None
    return True, Result(
        sheet.winner, list(sheet.totals), sorted(sheet.score.left), sheet.is_stopped
    )
