"""Saying who is here, who is resting and who has gone."""

from collections.abc import Sequence
from uuid import UUID

from django.utils import timezone

from scoring.clubs import log
from scoring.clubs.access import Access
from scoring.common.locks import locked, require_lock
from scoring.common.versions import changed
from scoring.evening.tonight import Tonight
from scoring.models import Attendance, Player
from scoring.players import roster


def set_state(access: Access, ids: Sequence[UUID], state: str) -> None:
    """Saying it twice changes nothing, and costs nobody their turn. Nor does a rest."""
    with locked(access.club) as club:
        evening, now = Tonight(club), timezone.now()
        players = roster.to_seat(club, list(dict.fromkeys(roster.as_merged(ids))), "player")
        moved = [player for player in players if _stated(evening, player) != state]
        rows = []
        for player in moved:
            is_arriving = _stated(evening, player) == Attendance.State.GONE
            row = Attendance(club=club, player=player, evening=evening.day, state=state)
            row.stated_at = now
            row.arrived_at = now if is_arriving else evening.visitors[player.pk].arrived_at
            rows.append(row)
        if not rows:
            return
        club.attendance.filter(evening=evening.day, player__in=moved).delete()
        Attendance.objects.bulk_create(rows)
        changed(club, "evening_version")
        about = [player.pk for player in moved]
        log.record(access, f"evening.{state}", about=about, names=[each.name for each in moved])


def _stated(evening: Tonight, player: Player) -> str:
    """Their state, leaving aside any match that they are in."""
    visitor = evening.visitors.get(player.pk)
    return visitor.stated if visitor else Attendance.State.GONE


def pass_on(double: Player, kept: Player) -> None:
    """After a merge. On an evening when both were ticked, the kept player's state stands."""
    require_lock(kept.club_id)
    double.attendance.exclude(evening__in=kept.attendance.values("evening")).update(player=kept)
