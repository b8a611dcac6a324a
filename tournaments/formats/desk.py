"""All that can happen to an event. Each gives the event as it then stands, or is refused."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from engine.errors import Refused
from tournaments.formats.brackets import Swap
from tournaments.formats.event import Entrant, Event
from tournaments.formats.tables import EntrantId, Result, Slot, Status, Table


def open_round(event: Event, number: int) -> Event:
    if number <= event.opened:
        return event
    if later := [table for table in event.bracket if table.round == number]:
        if all(table.status == Status.WAITING for table in later):
            raise Refused("round_not_finished")
        return event
    if number > event.last_to_open:
        raise Refused("no_such_round", number=number)
    if event.undecided:
        raise Refused("round_not_finished")
    if event.status == "finished":
        raise Refused("tournament_over")
    if number != event.next_round:
        raise Refused("round_out_of_order", expected=event.opened + 1)
    if number == 1:
        event.format.for_entrants(len(event.entrants))
    random = Random(f"{event.seed}/{number}")
    drawn = event.format.draw(event, number, random) if number <= event.rounds else []
    return replace(event, opened=number).with_tables(*drawn)


def take_back(event: Event, number: int) -> Event:
    """Undoes the opening of the latest round, while it has no deal."""
    if not 0 < number <= event.opened:
        return event
    taken = [table for table in event.tables if table.round >= number]
    if number < event.opened or any(table.begun for table in taken):
        raise Refused("round_has_begun")
    kept = [table for table in event.tables if table.round < number]
    if number > 1 and not event.format.is_open_ended:
        kept += [_unopened(table, event) for table in taken if not event.in_bracket(table)]
    entrants = [
        replace(
            each, joined=min(each.joined, number - 1), left=each.left and min(each.left, number - 1)
        )
        for each in event.entrants
    ]
    if number == 1:
        entrants = _renumbered([each for each in entrants if each.left is None])
    return replace(event, opened=number - 1, tables=kept, swaps=(), entrants=entrants)


def set_rounds(event: Event, rounds: int) -> Event:
    """For a Swiss evening that runs out of time, or has some to spare."""
    if not event.format.is_open_ended or event.bracket:
        raise Refused("rounds_are_fixed")
    if rounds < event.opened:
        raise Refused("too_few_rounds", least=event.opened)
    rules = replace(event.format, rounds=rounds).for_entrants(len(event.entrants))
    return replace(event, format=rules)


def score(event: Event, slot: Slot, begun: bool, result: Result | None) -> Event:
    table = event.by_slot[slot]
    if table.result and not result and any(each is table for each in event.built_upon()):
        raise Refused("winner_needed")
    return event.with_tables(replace(table, begun=begun, result=result))


def forfeit(event: Event, slot: Slot, absent: Collection[EntrantId]) -> Event:
    """Says who is absent from a table. Any match there is over, and those present start afresh."""
    table = event.by_slot[slot]
    if table.status == Status.WAITING or len(table.seats) < 2:
        raise Refused("table_not_open")
    if not set(absent) <= set(table.players):
        raise Refused("not_at_table")
    missing = frozenset(absent) | (event.withdrawn & set(table.players))
    return event if missing == table.absent else event.with_tables(_afresh(table, missing))


def replay(event: Event, slot: Slot) -> Event:
    table = event.by_slot[slot]
    if not table.sitting:
        raise Refused("table_not_open")
    missing = table.absent | (event.withdrawn & set(table.players))
    return event.with_tables(_afresh(table, missing))


def withdraw(event: Event, player: EntrantId) -> Event:
    """A match of theirs that has deals is left alone: it is conceded, on its own sheet."""
    if _entrant(event, player).left is not None:
        return event
    if not event.opened:
        others = _renumbered([each for each in event.entrants if each.player != player])
        event.format.for_entrants(len(others))
        return replace(event, entrants=others)
    ahead = [t for t in event.tables if player in t.present and not (t.is_decided or t.begun)]
    if event.status == "finished":
        # Only one thing can still change: the second finalist leaving too.
        ahead = [
            t for t in event.bracket[-2:] if t.winner == player and t.status == Status.WALKOVER
        ]
        if not (ahead := [t for t in ahead if t.round == event.bracket[-1].round]):
            raise Refused("tournament_over")
    forfeited = (_afresh(table, table.absent | {player}) for table in ahead)
    return _with_entrant(event, player, left=event.opened).with_tables(*forfeited)


def admit(event: Event, player: EntrantId) -> Event:
    """A late arrival, or the return of someone who had left."""
    if player in event.withdrawn:
        return _readmit(event, player)
    if any(each.player == player for each in event.entrants):
        raise Refused("already_entered")
    count = len(event.entrants) + 1
    if event.format.is_open_ended and event.opened >= event.rounds:
        raise Refused("too_late")
    if not event.opened or event.format.is_open_ended:
        event.format.for_entrants(count)
        return event.joined_by(player, count)
    if event.opened == 1 and not any(table.begun for table in event.tables):
        return open_round(admit(take_back(event, 1), player), 1)
    for seated in event.format.free_seats(event, player):
        if not unseated(event, seated):
            return seated
    raise Refused("too_late")


def swap(event: Event, one: EntrantId, other: EntrantId) -> Event:
    """Exchanges two players' seats, in the latest round that has them both."""
    if one == other:
        raise Refused("swap_with_self")
    at = [
        {
            table.slot[:2]: table
            for table in event.tables
            if table.is_open and player in table.present
        }
        for player in (one, other)
    ]
    shared = [(table, at[1][stage]) for stage, table in at[0].items() if stage in at[1]]
    if not shared:
        raise Refused("not_in_one_round")
    first, second = shared[-1]
    if first.begun or second.begun or (not event.in_bracket(first) and first.round < event.opened):
        raise Refused("table_has_begun")
    if event.in_bracket(first):
        seats = (first.index, first.seats.index(one)), (second.index, second.seats.index(other))
        swaps = [*event.swaps, Swap(first.stage, first.round, *seats)]
        return replace(event, swaps=swaps).with_tables()
    return event.with_tables(*_exchanged(event, first, second, {one: other, other: one}))


def _exchanged(
    event: Event, first: Table, second: Table, others: dict[EntrantId, EntrantId]
) -> Iterator[Table]:
    tables = [first, second]
    if event.format.all_play_all or first.group != second.group:
        # The two change places in every round, or else some would meet twice and some never.
        tables = [table for table in event.tables if others.keys() & set(table.players)]
        if any(table.begun or table.round < event.opened for table in tables):
            raise Refused("swap_breaks_draw")
    for table in tables:
        seats = tuple(others.get(player, player) for player in table.players)
        yield replace(_afresh(table, table.absent - others.keys()), seats=seats)


def _readmit(event: Event, player: EntrantId) -> Event:
    if event.opened > event.rounds and event.format.playoff:
        raise Refused("too_late")
    waiting = [t for t in event.tables if player in t.absent and t.status == Status.WAITING]
    back = (replace(table, absent=table.absent - {player}) for table in waiting)
    return _with_entrant(event, player, left=None).with_tables(*back)


def unseated(before: Event, after: Event) -> list[Table]:
    """The tables that had begun, and whose matches this change would void."""
    return [
        table
        for table in before.tables
        if table.begun
        and (table.slot not in after.by_slot or after.by_slot[table.slot].sitting != table.sitting)
    ]


def _afresh(table: Table, absent: frozenset[EntrantId]) -> Table:
    return replace(table, absent=absent, attempt=table.attempt + 1, begun=False, result=None)


def _unopened(table: Table, event: Event) -> Table:
    return replace(table, is_open=False, absent=frozenset(event.withdrawn & set(table.players)))


def _entrant(event: Event, player: EntrantId) -> Entrant:
    for each in event.entrants:
        if each.player == player:
            return each
    raise Refused("not_entered")


def _with_entrant(event: Event, player: EntrantId, left: int | None) -> Event:
    changed = [replace(e, left=left) if e.player == player else e for e in event.entrants]
    return replace(event, entrants=changed)


def _renumbered(entrants: list[Entrant]) -> list[Entrant]:
    return [Entrant(each.player, seed) for seed, each in enumerate(entrants, 1)]
