"""Who comes and who leaves. As in `desk`, each gives the event as it then is."""

from dataclasses import replace
from itertools import takewhile

from engine.errors import Refused
from tournaments.formats import apart, sign_ups
from tournaments.formats.desk import (
    afresh,
    entrant_of,
    open_round,
    require_going_on,
    score,
    take_back,
    unseated,
)
from tournaments.formats.event import Event
from tournaments.formats.options import MOST_ENTRANTS
from tournaments.formats.tables import EntrantId, Slot, Status, Table


def withdraw(event: Event, player: EntrantId) -> Event:
    """A match of theirs that has deals is left alone: it is conceded, on its own sheet."""
    if any(each.player == player for each in event.reserves):
        require_going_on(event)
        return replace(event, reserves=[each for each in event.reserves if each.player != player])
    if entrant_of(event, player).left is not None:
        return event
    require_going_on(event)
    if not event.opened:
        others = [each for each in event.entrants if each.player != player]
        event = sign_ups.with_seats_filled(replace(event, entrants=others))
        _check_count(event, len(event.entrants))
        return event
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
    """A sign-up, a late arrival, or the return of someone who had left."""
    require_going_on(event)
    if player in event.withdrawn:
        return _readmit(event, player)
    # Once round 1 is seated, a reserve comes in as any late arrival does.
    if any(each.player == player for each in (event.entrants if event.opened else event.in_turn)):
        raise Refused("already_entered")
    count = len(event.entrants) + 1
    if not event.opened:
        event = sign_ups.with_seats_filled(event.joined_by(player, count))
        _check_count(event, len(event.entrants))
        return event
    if event.format.is_open_ended and event.opened >= event.rounds:
        raise Refused("too_late")
    if event.format.is_open_ended:
        _check_count(event, count)
        return event.joined_by(player, count)
    if is_redrawn_for(event, player):
        return _redraw(event, player)
    return _in_a_free_seat(event, player)


def _in_a_free_seat(event: Event, player: EntrantId) -> Event:
    """Opposite someone they are kept apart from only if there is no other."""
    last_resort = None
    for seed, tables in event.format.free_seats(event, player):
        seated = event.joined_by(player, seed).with_tables(*tables)
        if unseated(event, seated):
            continue
        if not any(player in seated.not_apart_at(table) for table in seated.not_apart):
            return seated
        last_resort = last_resort or seated
    if not last_resort:
        raise Refused("too_late")
    return last_resort


def _redraw(event: Event, player: EntrantId) -> Event:
    """A table that the same people are drawn to again keeps its absences."""
    joined = event.joined_by(player, len(event.entrants) + 1)
    # The organiser has let them in, so nobody is moved to or from the waiting list.
    draft = take_back(replace(joined, seats=None, reserves=()), 1)
    redrawn = replace(open_round(draft, 1), seats=joined.seats, reserves=joined.reserves)
    absences = {frozenset(t.seats): t.absent for t in event.tables if t.is_open and t.absent}
    kept = [
        replace(table, absent=absences[frozenset(table.seats)])
        for table in redrawn.tables
        if table.round == 1 and frozenset(table.seats) in absences
    ]
    return redrawn.with_tables(*kept).numbered_after(event)


def has_swaps_by_hand(event: Event) -> bool:
    """A bracket's draw makes some of its own, to keep people apart."""
    drawn = [] if event.rounds else apart.in_a_bracket(event)
    return len(event.swaps) > len(drawn)


def lost_absences(before: Event, after: Event) -> list[Table]:
    """The tables whose absences a new draw has not kept."""
    kept = {(frozenset(table.seats), table.absent) for table in after.tables}
    recorded = (table for table in before.tables if table.is_open and table.absent)
    return [table for table in recorded if (frozenset(table.seats), table.absent) not in kept]


def is_redrawn_for(event: Event, player: EntrantId) -> bool:
    """Whether this arrival means a new draw."""
    is_new = all(each.player != player for each in event.entrants)
    is_unplayed = event.opened == 1 and not event.played
    return is_new and is_unplayed and not event.format.is_open_ended


def last_match(event: Event, player: EntrantId) -> Table | None:
    """The last table that they played at, unless play has moved on from it."""
    own = [table for table in event.tables if table.begun and player in table.present]
    if not own or event.is_past(own[-1]) or own[-1] in event.built_upon():
        return None
    return own[-1]


def return_to_match(event: Event, player: EntrantId, slot: Slot) -> Event:
    """Undoes a withdrawal from a match that has deals. It is in play again."""
    require_going_on(event)
    back = score(_with_entrant(event, player, left=None), slot, begun=True, result=None)
    missed = [t for t in back.round_tables if not t.is_open and player in t.absent]
    return back.with_tables(*(afresh(table, table.absent - {player}) for table in missed))


def _readmit(event: Event, player: EntrantId) -> Event:
    """From the last round on they get back the seat that they gave up: there is no next one."""
    if event.opened > event.rounds >= (entrant_of(event, player).left or 0):
        raise Refused("too_late")
    own = [table for table in event.tables if player in table.players]
    since = takewhile(lambda t: not t.begun and event.series(t) in {0, event.opened}, own[::-1])
    is_early = event.opened < event.rounds
    missed = [t for t in own if t.status == Status.WAITING] if is_early else since
    back = _with_entrant(event, player, left=None).with_tables(
        *(afresh(table, table.absent - {player}) for table in missed if player in table.absent)
    )
    if unseated(event, back):
        raise Refused("too_late")
    is_seated = any(player in table.present for table in back.undecided)
    if event.opened >= event.last_to_open and not is_seated:
        raise Refused("no_seat_left")
    return back


def _with_entrant(event: Event, player: EntrantId, left: int | None) -> Event:
    changed = [replace(e, left=left) if e.player == player else e for e in event.entrants]
    return replace(event, entrants=changed)


def _check_count(event: Event, entrants: int) -> None:
    if max(entrants, len(event.in_turn)) > MOST_ENTRANTS:
        raise Refused("entrant_count", most=MOST_ENTRANTS)
    if event.opened or not event.is_filling:
        event.format.for_entrants(entrants)
