"""How a tournament hears what was written on one of its sheets."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db.models import F

from scoring.access import Access
from scoring.record import Record
from tournaments.formats import desk
from tournaments.formats.tables import Result, Stage
from tournaments.models import Table, Tournament
from tournaments.refusals import worded
from tournaments.services import saving, standings
from tournaments.stored import Stored, fields_of, key_of, table_of


def hear(record: Record, access: Access, void: Collection[UUID], **rest: Any) -> None:
    match = record.match
    if not match.event or not (row := Table.objects.filter(match=match).first()):
        return
    before, state = table_of(row), state_of(record)
    if (before.begun, before.result) == state:  # most deals change only the live score
        _show_score(Tournament(pk=match.event))
        return
    tournament = match.club.tournaments.defer("standings").get(pk=match.event)
    if _moves_nothing_else(tournament, row):
        changed = fields_of(replace(before, begun=state[0], result=state[1]))
        Table.objects.filter(pk=row.pk).update(**changed)
        (_show_score if before.result == state[1] else standings.outdate)(tournament)
        return
    stored = Stored.of(tournament)
    with worded():
        event = desk.score(stored.event, key_of(row), *state)
    saving.save(access, stored, event, void)


def _show_score(tournament: Tournament) -> None:
    Tournament.objects.filter(pk=tournament.pk).update(version=F("version") + 1)


def _moves_nothing_else(tournament: Tournament, row: Table) -> bool:
    """Spares a full hall the reading of every table: this one's round goes on either way."""
    if tournament.format.is_bracket or (row.stage, row.round) != (Stage.MAIN, tournament.opened):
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
    return True, Result(sheet.winner, list(sheet.totals), sorted(sheet.score.left))
