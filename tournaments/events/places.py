"""A finished tournament's places and prizes: working them out, storing them and posting them."""

from collections import Counter
from datetime import datetime
from typing import Any
from uuid import UUID

from scoring.common.versions import changed
from scoring.ledger import postings
from scoring.models import Posting
from tournaments.common.stored import Stored
from tournaments.formats import prizes
from tournaments.formats.event import Event
from tournaments.models import EntrantRow, columns

Places = list[dict[str, Any]]
"""Rows of `columns.of_final_standing`, best first. There are none unless it has finished."""
Change = tuple[str, dict[str, Any], dict[str, Any]]
"""An entrant, with their row as it was given and as it would be."""
NO_PLACE = {"place": None, "prize": 0}


def given(stored: Stored) -> Places:
    tournament = stored.tournament
    return tournament.standings if tournament.status == "finished" else []


def changes(old_places: Places, new_places: Places) -> list[Change]:
    """Those whose prize changes come first."""
    before = {row["player"]: row for row in old_places}
    after = {row["player"]: row for row in new_places}
    prizes_moved, places_moved = [], []
    for entrant in after | before:
        old, new = before.get(entrant, NO_PLACE), after.get(entrant, NO_PLACE)
        if old["prize"] != new["prize"]:
            prizes_moved.append((entrant, old, new))
        elif old["place"] != new["place"]:
            places_moved.append((entrant, old, new))
    return prizes_moved + places_moved


def work_out(stored: Stored, event: Event) -> Places:
    if event.status != "finished":
        return []
    tournament = stored.tournament
    people = sum(len(stored.listed[each.player].people) for each in event.entrants)
    won = prizes.award(event, tournament.buy_in * people, tournament.prizes or [100])
    return [
        columns.of_final_standing(
            row, prize=won.get(row.player, 0), has_played=row.player in event.played
        )
        for row in event.standings()
    ]


def store(stored: Stored, places: Places) -> None:
    """As the current standings, so that Celery has nothing to work out."""
    tournament = stored.tournament
    version = tournament.results_version
    changed(tournament, standings=places, computed_version=version, stale_since=None)


def post(stored: Stored, places: Places, earlier_finish: datetime | None) -> None:
    """Buy-ins and prizes are in the ledger for exactly as long as there are places.

    `earlier_finish` is the time of the finish, if any, whose prizes these replace.
    """
    tournament = stored.tournament
    if not tournament.buy_in or tournament.buy_in_cash:
        return
    won, paid = Counter[UUID](), Counter[UUID]()  # after a merge, one may have two entries
    for row in places:
        entrant = stored.listed[row["player"]]
        for player, part in zip(entrant.people, _halved(row["prize"], entrant), strict=True):
            won[player.pk] += part
            paid[player.pk] -= tournament.buy_in
    postings.post(
        tournament.club,
        source=tournament.pk,
        amounts={Posting.Kind.BUY_IN: paid, Posting.Kind.PRIZE: won},
        at=tournament.finished_at or tournament.created_at,
        title=tournament.name,
        was_counted=lambda announced_at: bool(earlier_finish and earlier_finish <= announced_at),
    )


def _halved(prize: int, entrant: EntrantRow) -> list[int]:
    return [prize - prize // 2, prize // 2] if entrant.partner else [prize]
