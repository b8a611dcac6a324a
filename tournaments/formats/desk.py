"""What happens to rounds and tables. Each gives the event as it then is, or is refused."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from engine.errors import Refused
from tournaments.formats import apart, sign_ups
from tournaments.formats.brackets import Swap
from tournaments.formats.event import Ending, Event
from tournaments.formats.tables import Entrant, EntrantId, Result, Slot, Status, Table


def open_round(event: Event, number: int) -> Event:
    if number <= event.opened:
        return event
    require_going_on(event)
    if later := [table for table in event.bracket if table.round == number]:
        if all(table.status == Status.WAITING for table in later):
            raise Refused("round_not_finished")
        return event
    if number > event.last_to_open:
        raise Refused("no_such_round", number=number)
    if event.undecided:
        raise Refused("round_not_finished")
    if event.is_over:
        raise Refused("tournament_over")
    if number == 1:
        event = sign_ups.for_round_one(event)
        event = replace(event, format=event.format.for_entrants(len(event.entrants)))
    if number != event.next_round:
        raise Refused("round_out_of_order", expected=event.opened + 1)
    return _with_draw(event, number)


def _with_draw(event: Event, number: int) -> Event:
    random = Random(f"{event.seed}/{number}")
    drawn = event.format.draw(event, number, random) if number <= event.rounds else []
    event = replace(event, opened=number)
    if number == 1 and drawn:
        drawn = apart.in_rounds(event, drawn)
    elif number == 1:
        event = replace(event, swaps=apart.in_a_bracket(event))
    return event.with_tables(*drawn)


def take_back(event: Event, number: int) -> Event:
    """Undoes the opening of the latest round, while it has no deal."""
    if not 0 < number <= event.opened:
        return event
    require_going_on(event)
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
    event = replace(event, opened=number - 1, tables=kept, swaps=(), entrants=entrants)
    if number > 1:
        return event
    still_in = [each for each in entrants if each.left is None]
    return sign_ups.with_seats_filled(replace(event, entrants=still_in))


def set_rounds(event: Event, rounds: int) -> Event:
    """For a Swiss evening that runs out of time, or has some to spare."""
    require_going_on(event)
    if not event.format.is_open_ended or event.bracket:
        raise Refused("rounds_are_fixed")
    if rounds < event.opened:
        raise Refused("too_few_rounds", least=event.opened)
    rules = replace(event.format, rounds=rounds).for_entrants(len(event.entrants))
    return replace(event, format=rules)


def score(event: Event, slot: Slot, begun: bool, result: Result | None) -> Event:
    before = event.by_slot[slot]
    tables = event.by_slot | {slot: replace(before, begun=begun, result=result)}
    return follow_score(replace(event, tables=list(tables.values())), before)


def follow_score(event: Event, before: Table) -> Event:
    """Seats whatever depends on a table whose new score the event already has."""
    table = event.by_slot[before.slot]
    if before.result and not table.result:
        require_going_on(event)
        if table in event.built_upon():
            raise Refused("winner_needed")
    gone = event.withdrawn & set(table.present)
    if gone and not table.begun:
        return event.with_tables(afresh(table, table.absent | gone))
    return event.with_tables()


def forfeit(
    event: Event, slot: Slot, absent: Collection[EntrantId], result: Result | None = None
) -> Event:
    """Says who is absent from a table. Any match there is over, and those present start afresh.

    With a `result` they have played already, which puts right a table whose round has gone by.
    """
    table = event.by_slot[slot]
    if table.status == Status.WAITING or len(table.seats) < 2:
        raise Refused("table_not_open")
    if not set(absent) <= set(table.players):
        raise Refused("not_at_table")
    missing = frozenset(absent) | (set() if result else event.withdrawn & set(table.players))
    if missing == table.absent:
        return event
    fresh = replace(afresh(table, missing), begun=bool(result), result=result)
    if not fresh.is_decided:
        require_going_on(event)
    return event.with_tables(fresh)


def replay(event: Event, slot: Slot) -> Event:
    require_going_on(event)
    table = event.by_slot[slot]
    if not table.sitting:
        raise Refused("table_not_open")
    missing = table.absent | (event.withdrawn & set(table.players))
    return event.with_tables(afresh(table, missing))


def adjust(event: Event, player: EntrantId, points: int) -> Event:
    if not event.rounds:
        raise Refused("no_place_points")
    total = event.adjustments.get(entrant_of(event, player).player, 0) + points
    return replace(event, adjustments={**event.adjustments, player: total}).with_tables()


def end(event: Event, how: Ending) -> Event:
    """Cuts it short. Tables that have no result lose their matches."""
    if event.status == "cancelled" and how == "standings":
        raise Refused("tournament_over")
    if event.status == ("finished" if how == "standings" else "cancelled"):
        return event
    ended = replace(event, ended=how).with_tables()
    if how == "standings" and not ended.played:
        raise Refused("nothing_played")
    return ended


def resume(event: Event) -> Event:
    """Undoes `end`. The tables that it closed start afresh."""
    closed = [t for t in event.tables if not t.is_open and event.series(t) <= event.opened]
    return replace(event, ended=None).with_tables(*(replace(t, is_open=True) for t in closed))


def swap(event: Event, one: EntrantId, other: EntrantId) -> Event:
    """Exchanges two players' seats, in the latest round that has them both."""
    require_going_on(event)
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
    if first.begun or second.begun or event.is_past(first):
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
        yield replace(afresh(table, table.absent.difference(others)), seats=seats)


def reseated(before: Event, after: Event) -> list[Table]:
    """The tables whose matches this change would void."""
    return [
        table
        for table in before.tables
        if table.sitting
        and (table.slot not in after.by_slot or after.by_slot[table.slot].sitting != table.sitting)
    ]


def unseated(before: Event, after: Event) -> list[Table]:
    """Those of them that had begun."""
    return [table for table in reseated(before, after) if table.begun]


def require_going_on(event: Event) -> None:
    if event.ended:
        raise Refused("tournament_over")


def afresh(table: Table, absent: frozenset[EntrantId]) -> Table:
    return replace(table, absent=absent, attempt=table.attempt + 1, begun=False, result=None)


def _unopened(table: Table, event: Event) -> Table:
    return replace(table, is_open=False, absent=frozenset(event.withdrawn & set(table.players)))


def entrant_of(event: Event, player: EntrantId) -> Entrant:
    for each in event.entrants:
        if each.player == player:
            return each
    raise Refused("not_entered")
