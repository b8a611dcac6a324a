"""Brings the rows, the matches and the ledger in step with an event that has changed."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.locks import locked
from scoring.common.versions import all_changed, changed
from scoring.models import Match
from tournaments.common import actions, staleness
from tournaments.common.stored import Stored
from tournaments.events import places, questions, seating
from tournaments.events.refusals import in_desk_terms
from tournaments.formats.event import Event
from tournaments.formats.tables import Table
from tournaments.models import EntrantRow, Tournament, columns
from tournaments.seasons import table as season_table


@contextmanager
def locked_tournament(tournament: Tournament) -> Iterator[Stored]:
    with locked(tournament.club) as club, in_desk_terms():
        fresh = club.tournaments.defer("standings").filter(pk=tournament.pk).first()
        if not fresh:
            raise problems.not_found()
        yield Stored.of(fresh)


@contextmanager
def locked_with_draw(
    tournament: Tournament, draw: Callable[[Stored], Event]
) -> Iterator[tuple[Stored, Event]]:
    """As `locked_tournament`, with what a slow `draw` makes of it before the lock is taken."""
    earlier = Stored.read(tournament)
    with in_desk_terms():
        event = draw(earlier)
    with locked_tournament(tournament) as stored:
        yield stored, event if stored.event == earlier.event else draw(stored)


def save(access: Access, stored: Stored, event: Event, meant: Collection[Table] = ()) -> None:
    """`meant` has the tables that the request itself is about, as they were before it.

    Their matches are voided with no question.
    """
    are_as_before = all(event.by_slot.get(table.slot) == table for table in meant)
    if event == stored.event and are_as_before:
        return
    _require_no_spare_in_play(stored, event)
    tournament = stored.tournament
    earlier_finish = tournament.decided_at if tournament.status == "finished" else None
    old_places, new_places = places.given(stored), places.work_out(stored, event)
    questions.ask(access, stored, event, meant, new_places)
    if "finished" in {tournament.status, event.status}:
        season_table.outdate(tournament.season_id)
    if _moves_seats(stored, event, meant):
        changed(tournament, "seating_version")
    _save_entrants(stored, event)
    seating.save(access, stored, event)
    seal(tournament, event)
    staleness.outdate(
        tournament,
        "version",
        options=columns.of_format(event.format),
        opened=event.opened,
        swaps=list(map(columns.of_swap, event.swaps)),
        qualified=list(event.qualified),
        ended=event.ended or "",
        status=event.status,
        **times_of_finish(tournament, event),
    )
    if new_places:
        places.store(stored, new_places)
    places.post(stored, new_places, earlier_finish)
    winners = stored.players([row["player"] for row in new_places if row["place"] == 1])
    if new_places and not earlier_finish and not event.ended:
        actions.record(access, tournament, "tournament.finished", winners)
    elif old_places and new_places and places.changes(old_places, new_places):
        actions.record(access, tournament, "tournament.revised", winners)
    elif old_places and not event.is_over and not stored.event.ended:
        actions.record(access, tournament, "tournament.reopened")


def times_of_finish(tournament: Tournament, event: Event) -> dict[str, datetime | None]:
    """It belongs to the evening of its last match, though the desk may end it a week later."""
    if not event.is_over:
        return {"finished_at": None, "decided_at": None}
    now = timezone.now()
    last_match = tournament.tables.aggregate(at=Max("match__finished_at"))["at"]
    return {
        "finished_at": tournament.finished_at or last_match or now,
        "decided_at": tournament.decided_at or now,
    }


def seal(tournament: Tournament, event: Event) -> None:
    """A table's key stops changing a result once others have begun to play on it."""
    built_upon = {table.slot for table in event.built_upon()}
    rows = tournament.tables.exclude(match=None)
    to_seal, to_unseal = [], []
    for *slot, match, is_sealed in rows.values_list(
        "stage", "round", "index", "match", "match__sealed"
    ):
        if tuple(slot) in built_upon and not is_sealed:
            to_seal.append(match)
        elif tuple(slot) not in built_upon and is_sealed:
            to_unseal.append(match)
    all_changed(tournament.club_id, Match.objects.filter(pk__in=to_seal), sealed=True)
    all_changed(tournament.club_id, Match.objects.filter(pk__in=to_unseal), sealed=False)


def _require_no_spare_in_play(stored: Stored, event: Event) -> None:
    """Or one person could be seated at two tables, or against themselves."""
    for name, row in stored.entrants.items():
        if row.is_spare and not event.is_over and name not in event.withdrawn:
            detail = _("Two of its players have since been merged, so it cannot be restored.")
            raise problems.conflict("players_merged", detail)


def _save_entrants(stored: Stored, event: Event) -> None:
    before, reserves = set(stored.event.in_turn), set(event.reserves)
    for entrant in event.in_turn:
        if entrant not in before:  # a reserve has no seed, so gaining or losing a seat is a change
            row = stored.listed[entrant.player]
            row.seed, row.joined, row.left = entrant.seed, entrant.joined, entrant.left
            row.turn, row.arrived = entrant.turn, entrant.arrived
            row.has_seat = entrant not in reserves
            row.save()
    gone = stored.listed.keys() - {entrant.player for entrant in event.in_turn}
    EntrantRow.objects.filter(pk__in=gone).delete()


def _moves_seats(stored: Stored, event: Event, meant: Collection[Table]) -> bool:
    """Every phone in the hall fetches the seating again after this, so most scores are not it."""

    def seats(tables: Iterable[Table]) -> list[Table]:
        return [
            replace(table, begun=False, result=table.result if event.in_bracket(table) else None)
            for table in tables
        ]

    before = stored.event
    old_tables = before.by_slot | {table.slot: table for table in meant}
    return (
        event.status != stored.tournament.status
        or (event.opened, event.rounds) != (before.opened, before.rounds)
        or event.in_turn != before.in_turn
        or seats(event.tables) != seats(old_tables.values())
    )
