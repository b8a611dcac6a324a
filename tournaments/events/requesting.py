"""Giving someone a fixed table, and keeping people apart. Tables that are in play stay."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common.problems import Problem
from scoring.common.versions import changed
from scoring.players import roster
from tournaments.common import actions
from tournaments.common.seat_requests import SeatRequests
from tournaments.events import saving
from tournaments.formats.options import MOST_ENTRANTS
from tournaments.models import Tournament

HIGHEST_TABLE, MOST_APART = MOST_ENTRANTS // 2, 200


def fix_table(access: Access, tournament: Tournament, player: UUID, table: int | None) -> None:
    with _locked_requests(tournament) as before:
        tables = {each: number for each, number in before.fixed_tables.items() if each != player}
        if table:
            tables[player] = table
        if tables != before.fixed_tables:
            _change(access, tournament, replace(before, fixed_tables=tables), about=[player])


def keep_apart(access: Access, tournament: Tournament, group: Sequence[UUID]) -> None:
    with _locked_requests(tournament) as before:
        if set(group) not in map(set, before.apart):
            _change(access, tournament, replace(before, apart=[*before.apart, group]), about=group)


def let_meet(access: Access, tournament: Tournament, group: Sequence[UUID]) -> None:
    with _locked_requests(tournament) as before:
        others = [each for each in before.apart if set(each) != set(group)]
        if others != before.apart:
            _change(access, tournament, replace(before, apart=others), about=group)


def set_apart(access: Access, tournament: Tournament, groups: Sequence[Sequence[UUID]]) -> None:
    """In place of all the groups that it had."""
    with _locked_requests(tournament) as before:
        differing = set(map(frozenset, groups)) ^ set(map(frozenset, before.apart))
        if differing:
            about = {player for group in differing for player in group}
            _change(access, tournament, replace(before, apart=groups), about=about)


def store(tournament: Tournament, asked: SeatRequests) -> None:
    """In place of all that it had."""
    for table, owners in Counter(asked.fixed_tables.values()).items():
        if owners > 1:
            detail = _("Table %(number)s can be fixed for one player only. Choose another.")
            raise Problem("table_taken", detail % {"number": table}, field="fixed_tables")
    if any(len(set(group)) < 2 for group in asked.apart):
        raise Problem("too_few_apart", _("Choose two or more to keep apart."), field="apart")
    if sum(map(len, asked.apart)) > MOST_APART:
        detail = _("The groups to keep apart can have %(most)s names in all.")
        raise Problem("too_many_apart", detail % {"most": MOST_APART}, field="apart")
    roster.fetch(tournament.club, list(asked.fixed_tables), "fixed_tables")
    roster.fetch(tournament.club, asked.people, "apart")
    asked.store(tournament)


@contextmanager
def _locked_requests(tournament: Tournament) -> Iterator[SeatRequests]:
    with saving.locked_tournament(tournament) as stored:
        if stored.tournament.is_over:
            raise Problem("tournament_over", _("The tournament is over."), 409)
        yield stored.seat_requests


def _change(
    access: Access, tournament: Tournament, asked: SeatRequests, about: Collection[UUID]
) -> None:
    store(tournament, asked)
    changed(tournament, "version")
    people = roster.fetch(access.club, list(about), "player")
    actions.record(access, tournament, "seats.requested", people)
