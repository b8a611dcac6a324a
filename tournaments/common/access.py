"""Fetches a tournament, or one of its tables, for the keys that may open it."""

from uuid import UUID

from scoring.clubs.access import Access, Keyring
from scoring.models import Role
from tournaments.models import Adjustment, TableRow, Tournament, reads


def tournament_for(
    ring: Keyring, tournament_id: UUID, at_least: Role = Role.VIEWER
) -> tuple[Access, Tournament]:
    if not (tournament := reads.tournament(tournament_id)):
        raise ring.turned_away()
    access = ring.club(tournament.club_id, at_least)
    tournament.club = access.club
    return access, tournament


def at_the_door(ring: Keyring, tournament_id: UUID) -> tuple[Access, Tournament]:
    """For coming and going, which a sign-up opens to members."""
    access, tournament = tournament_for(ring, tournament_id, Role.MEMBER)
    return access.require(Role.MEMBER if tournament.sign_up else Role.ORGANISER), tournament


def table_for(ring: Keyring, table_id: UUID) -> tuple[Access, TableRow]:
    table = TableRow.objects.filter(pk=table_id).first()
    if not table:
        raise ring.turned_away()
    access, table.tournament = tournament_for(ring, table.tournament_id, Role.ORGANISER)
    return access, table


def adjustment_for(ring: Keyring, adjustment_id: UUID) -> tuple[Access, Adjustment]:
    if not (found := Adjustment.objects.filter(pk=adjustment_id).first()):
        raise ring.turned_away()
    access, found.tournament = tournament_for(ring, found.tournament_id, Role.ORGANISER)
    return access, found
