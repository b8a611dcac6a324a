"""Events whose players are named by their seeds: "1" is the best."""

from collections import Counter
from itertools import combinations

from tournaments.formats import desk
from tournaments.formats.event import Event
from tournaments.formats.kinds import KINDS
from tournaments.formats.tables import Entrant, Result, Status


def begin(kind, entrants, seed=0, **options):
    seeded = [Entrant(str(number), number) for number in range(1, entrants + 1)]
    rules = KINDS[kind](**options).for_entrants(entrants)
    return desk.open_round(Event(rules, seeded, seed=seed), 1)


def playing(event):
    return [table for table in event.tables if table.status == Status.PLAYING]


def table_of(event, *players):
    return next(t for t in reversed(event.tables) if t.is_open and set(players) <= set(t.players))


def finish(event, table, totals):
    return desk.score(event, table.slot, True, Result(totals.index(max(totals)), totals))


def beats(event, winner, loser, loser_total=9):
    table = table_of(event, winner, loser)
    return finish(event, table, [15 if each == winner else loser_total for each in table.present])


def by_seed(table):
    order = sorted(table.present, key=int)
    return [15 - 3 * order.index(player) for player in table.present]


def at_random(random):
    def totals(table):
        found = [15, *(random.randrange(15) for _ in table.present[1:])]
        return random.sample(found, len(found))

    return totals


def play_round(event, totals=by_seed):
    for table in playing(event):
        event = finish(event, table, totals(table))
    return event


def play_out(event, totals=by_seed):
    while event.status != "finished":
        due = playing(event)
        event = play_round(event, totals) if due else desk.open_round(event, event.next_round)
    return event


def places(event):
    return {row.player: row.place for row in event.standings()}


def meetings(tables):
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def seatings(event, number=None):
    return [table.seats for table in event.tables if number in {None, table.round}]


def can_be_apart(players, sizes, kept_apart):
    """By trying every draw."""
    if not sizes:
        return True
    return any(
        can_be_apart([each for each in players if each not in table], sizes[1:], kept_apart)
        for table in combinations(players, sizes[0])
        if kept_apart.isdisjoint(map(frozenset, combinations(table, 2)))
    )
