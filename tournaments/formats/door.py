"""Who comes and who leaves. As in `desk`, each gives the event as it then stands."""

from dataclasses import replace
from itertools import takewhile

from engine.errors import Refused
from tournaments.formats.desk import (
    afresh,
    entrant_of,
    open_round,
    renumbered,
    require_going_on,
    take_back,
    unseated,
)
from tournaments.formats.event import Event
from tournaments.formats.numbers import numbered
from tournaments.formats.options import MOST_ENTRANTS
from tournaments.formats.tables import EntrantId, Status


def withdraw(event: Event, player: EntrantId) -> Event:
    """A match of theirs that has deals is left alone: it is conceded, on its own sheet."""
    if entrant_of(event, player).left is not None:
        return event
    require_going_on(event)
    if not event.opened:
        others = renumbered([each for each in event.entrants if each.player != player])
        _check_count(event, len(others))
        return replace(event, entrants=others)
    ahead = [t for t in event.tables if player in t.present and not (t.is_decided or t.begun)]
    if event.status == "finished":
        # Only the second finalist can still leave too, or the last of those who never played.
        ahead = [
            t for t in event.bracket[-2:] if t.winner == player and t.status == Status.WALKOVER
        ]
        ahead = [t for t in ahead if t.round == event.bracket[-1].round]
        if not ahead and event.played:
            raise Refused("tournament_over")
    forfeited = (afresh(table, table.absent | {player}) for table in ahead)
    return _with_entrant(event, player, left=event.opened).with_tables(*forfeited)


def admit(event: Event, player: EntrantId) -> Event:
    """A late arrival, or the return of someone who had left."""
    require_going_on(event)
    if player in event.withdrawn:
        return _readmit(event, player)
    if any(each.player == player for each in event.entrants):
        raise Refused("already_entered")
    count = len(event.entrants) + 1
    if event.format.is_open_ended and event.opened >= event.rounds:
        raise Refused("too_late")
    if not event.opened or event.format.is_open_ended:
        _check_count(event, count)
        return event.joined_by(player, count)
    if event.opened == 1 and not any(table.begun for table in event.tables):
        redrawn = open_round(admit(take_back(event, 1), player), 1)
        return replace(redrawn, tables=list(numbered(redrawn.tables, event.tables, event.series)))
    for seated in event.format.free_seats(event, player):
        if not unseated(event, seated):
            return seated
    raise Refused("too_late")


def _readmit(event: Event, player: EntrantId) -> Event:
    """With no round still to open, they get back the seat that they gave up, or are refused."""
    if event.opened > event.rounds >= (entrant_of(event, player).left or 0):
        raise Refused("too_late")
    is_early = event.opened < event.last_to_open
    own = [table for table in event.tables if player in table.players]
    since = takewhile(lambda t: not t.begun and event.series(t) in {0, event.opened}, own[::-1])
    missed = [t for t in own if t.status == Status.WAITING] if is_early else since
    back = _with_entrant(event, player, left=None).with_tables(
        *(afresh(table, table.absent - {player}) for table in missed if player in table.absent)
    )
    if unseated(event, back):
        raise Refused("too_late")
    if not is_early and not any(player in table.present for table in back.undecided):
        raise Refused("no_seat_left")
    return back


def _with_entrant(event: Event, player: EntrantId, left: int | None) -> Event:
    changed = [replace(e, left=left) if e.player == player else e for e in event.entrants]
    return replace(event, entrants=changed)


def _check_count(event: Event, entrants: int) -> None:
    if event.opened or not event.sign_up or entrants > MOST_ENTRANTS:
        event.format.for_entrants(entrants)
