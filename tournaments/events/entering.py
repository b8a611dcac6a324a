"""Who is in a tournament: signing up, arriving late, leaving, and changing seats."""

from uuid import UUID

from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.locks import locked
from scoring.common.names import isolated
from scoring.common.problems import Problem
from scoring.models import Player, Role
from scoring.models.record import Record
from scoring.players import roster
from scoring.players.roster import Who
from tournaments.common import actions
from tournaments.common.stored import Stored
from tournaments.events import conceding, results, saving
from tournaments.events.receipts import Repeatable
from tournaments.formats import desk, door, sign_ups
from tournaments.formats.event import Event
from tournaments.formats.tables import Table
from tournaments.models import EntrantRow, Tournament


def admit(access: Access, tournament: Tournament, *people: Who) -> list[Player]:
    """A player, or a pair. One who was withdrawn in mid-match has it back, with its deals."""
    with saving.locked_tournament(tournament) as stored:
        _require_allowed(access, stored)
        players = roster.to_seat(access.club, roster.arrived(access.club, people), "player")
        before = stored.event
        name = _entrant(stored, players)
        before = stored.with_seat_requests(before)  # now with the newcomer's
        actions.record(access, tournament, _kind_of_arrival(before, name), players)
        table = door.last_match(before, name) if name in before.withdrawn else None
        record = _record_of(stored, table) if table else None
        if table and record and conceding.is_last_line(record, name):
            event = door.return_to_match(before, name, table.slot)
            conceding.strike_last_line(access, record)
            saving.save(access, stored, event, meant=before.not_begun(name))
        elif door.is_redrawn_for(before, name):
            event = door.admit(before, name)
            _ask_before_redrawing(access, stored, event)
            saving.save(access, stored, event, meant=before.tables)
        else:
            saving.save(access, stored, door.admit(before, name), meant=before.not_begun(name))
    return players


def withdraw(access: Access, tournament: Tournament, player_id: UUID) -> None:
    with saving.locked_tournament(tournament) as stored:
        _require_allowed(access, stored)
        name = stored.entrant(player_id)
        event = door.withdraw(stored.event, name)
        if event != stored.event:
            actions.record(access, tournament, "entrant.withdrawn", stored.players([name]))
        in_play = [each for each in event.undecided if each.begun and name in each.present]
        if in_play and name not in stored.event.withdrawn:
            (table,) = in_play
            detail = _(
                "A match is in play: %(table)s. Withdrawing concedes it, and any stake is owed."
            )
            access.confirmed.require("concedes_match", detail % {"table": stored.in_words([table])})
            record = conceding.concede(access, _record_of(stored, table), table, name)
            event = desk.score(event, table.slot, True, results.result_of(record.sheet))
        elif event != stored.event:
            detail = _("Their match is no longer in play, so withdrawing does not concede it.")
            access.confirmed.require_again("concedes_match", detail)
        saving.save(access, stored, event, meant=stored.event.not_begun(name))


def check_in(access: Access, tournament: Tournament, player_id: UUID, arrived: bool) -> None:
    """A pair is checked in as one."""
    with saving.locked_tournament(tournament) as stored:
        name = stored.entrant(player_id)
        event = sign_ups.checked_in(stored.event, name, arrived)
        if event != stored.event:
            action = "entrant.arrived" if arrived else "entrant.not_arrived"
            actions.record(access, tournament, action, stored.players([name]))
        saving.save(access, stored, event)


def walk_in(access: Access, tournament: Tournament, *people: Who) -> None:
    """Adding a name at the door must not begin a check-in, which would leave everyone else out."""
    with locked(access.club):
        player, *_partner = admit(access, tournament, *people)
        if tournament.listed.filter(arrived=True).exists():
            check_in(access, tournament, player.pk, arrived=True)


def swap(
    access: Access, tournament: Tournament, one: UUID, other: UUID, request_id: UUID | None
) -> None:
    """With no id, the same request a second time swaps them back."""
    request = Repeatable(request_id, ["swap", tournament.pk, sorted([one, other])])
    with saving.locked_tournament(tournament) as stored:
        if request.is_done():
            return
        names = stored.entrant(one), stored.entrant(other)
        event = desk.swap(stored.event, *names)
        saving.save(access, stored, event, meant=stored.event.not_begun(*names))
        actions.record(access, tournament, "seats.swapped", stored.players(names))
        request.note_done(tournament)


def _kind_of_arrival(event: Event, name: str) -> str:
    if name in event.withdrawn:
        return "entrant.returned"
    is_full = not event.opened and len(event.entrants) == event.seats
    return "entrant.waits" if is_full else "entrant.admitted"


def _record_of(stored: Stored, table: Table) -> Record:
    (match_id,) = stored.matches_of([table])
    return Record.of(stored.tournament.club.matches.get(pk=match_id))


def _ask_before_redrawing(access: Access, stored: Stored, event: Event) -> None:
    sentences = []
    if lost := door.lost_absences(stored.event, event):
        absent = sorted({isolated(stored.entrants[each]) for t in lost for each in t.absent})
        sentence = _("The draw is made again, and the tables forfeited by these go: %(names)s.")
        sentences.append(sentence % {"names": ", ".join(absent)})
        sentences.append(_("Anyone who has still not come must be marked absent again."))
    if door.has_swaps_by_hand(stored.event):
        sentences.append(_("The new draw undoes the swaps of seats."))
    if sentences:
        access.confirmed.require("undoes_rulings", " ".join(sentences))


def _require_allowed(access: Access, stored: Stored) -> None:
    is_signing_up = stored.tournament.sign_up and stored.event.status == "draft"
    if stored.tournament.sign_up and not (is_signing_up or access.runs_the_evening):
        raise problems.forbidden(_("The sign-up has closed. Ask the organiser."))
    access.require(Role.GUEST if is_signing_up else Role.HELPER)


def _entrant(stored: Stored, players: list[Player]) -> str:
    """What the draws call them. Newcomers get a row, which `saving` stores if they are let in."""
    names = [stored.entrant(player.pk) for player in players]
    if known := next((name for name in names if name in stored.listed), None):
        if set(names) != {known}:
            detail = _("Already in this tournament: %(name)s.") % {"name": stored.listed[known]}
            raise Problem("already_entered", detail, 409)
        return known
    partner = players[1] if len(players) > 1 else None
    in_pairs = stored.tournament.house_rules.partners
    if in_pairs and not partner:
        detail = _("This tournament is for pairs: name both partners.")
        raise Problem("no_partners", detail, field="partner")
    if partner and not in_pairs:
        raise Problem("no_partners", _("This tournament is not played in pairs."), field="partner")
    row = EntrantRow(tournament=stored.tournament, player=players[0], partner=partner)
    stored.listed[str(row.pk)] = row
    return str(row.pk)
