"""The reads behind every poll and every deal, as plain SQL.

Building a query through the ORM takes several times as long as running one of these.
"""

from collections.abc import Sequence
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model

from scoring.models import Club, EntryRow, Key, Match, Player

Row = TypeVar("Row", bound=Model)


def club(club_id: UUID) -> Club | None:
    return next(iter(_select(Club, "WHERE id = %s", club_id.hex)), None)


def locked_club(club_id: UUID) -> Club | None:
    """Raising its pulse is what locks the row."""
    raising = "UPDATE scoring_club SET pulse = pulse + 1 WHERE id = %s RETURNING *"
    return next(iter(Club.objects.raw(raising, [club_id.hex])), None)


def match(match_id: UUID) -> Match | None:
    return next(iter(_select(Match, "WHERE id = %s", match_id.hex)), None)


def live_keys(secrets: Sequence[str]) -> list[Key]:
    among = ", ".join(["%s"] * len(secrets))
    return _select(Key, f"WHERE secret IN ({among}) AND revoked_at IS NULL", *secrets)


def players_of(match_id: UUID) -> list[Player]:
    seated = (
        "JOIN scoring_seat ON player_id = scoring_player.id WHERE match_id = %s ORDER BY number"
    )
    return _select(Player, seated, match_id.hex)


def entries_of(match_id: UUID) -> list[EntryRow]:
    return _select(EntryRow, "WHERE match_id = %s ORDER BY position", match_id.hex)


def _select(model: type[Row], rest: str, *values: Any) -> list[Row]:
    table = model._meta.db_table
    return list(model._default_manager.raw(f"SELECT {table}.* FROM {table} {rest}", values))
