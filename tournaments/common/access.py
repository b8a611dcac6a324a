"""Fetches a tournament, or one of its tables, for the keys that may open it."""

from uuid import UUID

from scoring.clubs.access import Access, Keyring
from scoring.models import Role
from tournaments.common.stored import with_scores
from tournaments.models import Adjustment, TableRow, Tournament


def tournament_for(
    ring: Keyring, tournament_id: UUID, at_least: Role = Role.VIEWER
) -> tuple[Access, Tournament]:
    # Most requests need only the versions, and a large hall's standings are long.
    tournament = Tournament.objects.defer("standings").filter(pk=tournament_id).first()
    if not tournament:
        raise ring.turned_away()
    access = ring.hosted(tournament.club_id, tournament.pk, at_least)
    tournament.club = access.club
    return access, tournament


def at_the_door(ring: Keyring, tournament_id: UUID) -> tuple[Access, Tournament]:
    """For coming and going, which a sign-up opens to members and guests."""
    access, tournament = tournament_for(ring, tournament_id, Role.GUEST)
    return access.require(Role.GUEST if tournament.sign_up else Role.HELPER), tournament


def table_for(ring: Keyring, table_id: UUID) -> tuple[Access, TableRow]:
    table = with_scores(TableRow.objects.filter(pk=table_id)).first()
    if not table:
        raise ring.turned_away()
    access, table.tournament = tournament_for(ring, table.tournament_id, Role.HELPER)
    return access, table


def adjustment_for(ring: Keyring, adjustment_id: UUID) -> tuple[Access, Adjustment]:
    if not (found := Adjustment.objects.filter(pk=adjustment_id).first()):
        raise ring.turned_away()
    access, found.tournament = tournament_for(ring, found.tournament_id, Role.HELPER)
    return access, found
