"""Who is in a tournament: signing up, arriving late, leaving, and changing seats."""

from uuid import UUID

from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.problems import Problem
from scoring.models import Player, Role
from scoring.players import roster
from scoring.players.roster import Who
from tournaments.common.stored import Stored
from tournaments.events import results, saving
from tournaments.formats import desk, door
from tournaments.formats.tables import Status
from tournaments.models import EntrantRow, Tournament


def admit(access: Access, tournament: Tournament, *people: Who) -> list[Player]:
    """A player, or a pair."""
    with saving.opened(tournament) as stored:
        _require_allowed(access, stored)
        players = roster.to_seat(access.club, roster.arrived(access.club, people), "player")
        event = stored.event
        saving.save(access, stored, door.admit(event, _entrant(stored, players)))
    return players


def withdraw(access: Access, tournament: Tournament, player_id: UUID) -> None:
    with saving.opened(tournament) as stored:
        _require_allowed(access, stored)
        name = stored.entrant(player_id)
        saving.save(access, stored, event := door.withdraw(stored.event, name))
        for table in event.tables:
            if table.status == Status.PLAYING and name in table.present:
                (match_id,) = stored.matches_of([table])
                results.concede(access, match_id, table.present.index(name))


def swap(access: Access, tournament: Tournament, one: UUID, other: UUID) -> None:
    with saving.opened(tournament) as stored:
        event = desk.swap(stored.event, stored.entrant(one), stored.entrant(other))
        saving.save(access, stored, event)


def _require_allowed(access: Access, stored: Stored) -> None:
    is_signing_up = stored.tournament.sign_up and stored.event.status == "draft"
    if stored.tournament.sign_up and not (is_signing_up or access.is_organiser):
        raise problems.forbidden(_("The sign-up has closed. Ask the organiser."))
    access.require(Role.MEMBER if is_signing_up else Role.ORGANISER)


def _entrant(stored: Stored, players: list[Player]) -> str:
    """What the draws call them. Newcomers get a row, which `saving` stores if they are let in."""
    names = [stored.entrant(player.pk) for player in players]
    if known := next((name for name in names if name in stored.entrants), None):
        if set(names) != {known}:
            detail = _("Already in this tournament: %(name)s.") % {"name": stored.entrants[known]}
            raise Problem("already_entered", detail, 409)
        return known
    if len(players) != 1 + stored.tournament.house_rules.partners:
        detail = _("This tournament is for pairs: name both partners.")
        detail = detail if len(players) == 1 else _("This tournament is not played in pairs.")
        raise Problem("no_partners", detail, field="partner")
    row = EntrantRow(tournament=stored.tournament, player=players[0], partner=[*players, None][1])
    stored.entrants[str(row.pk)] = row
    return str(row.pk)
