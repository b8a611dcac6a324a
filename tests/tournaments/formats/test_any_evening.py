"""Every format, under random results and everything that an organiser can do to it."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from engine.errors import Refused
from tests.tournaments.formats.playing import at_random, begin, finish, playing
from tournaments.formats import desk, door
from tournaments.formats.tables import Result, Status

FORMATS = [
    {"kind": "knockout", "third_place": True},
    {"kind": "knockout", "table_size": 3},
    {"kind": "knockout", "table_size": 4},
    {"kind": "double_knockout"},
    {"kind": "round_robin"},
    {"kind": "round_robin", "table_size": 3, "rounds": 2},
    {"kind": "round_robin", "groups": 2, "playoff": 4},
    {"kind": "swiss"},
    {"kind": "swiss", "playoff": 4, "third_place": True},
    {"kind": "swiss", "table_size": 4, "rounds": 2, "playoff": 4},
]


def mishap(event, random):
    table = random.choice(event.tables)
    one, other = (random.choice(event.entrants).player for _ in range(2))
    absent = random.sample(table.players, len(table.players))[:2]
    all_played = Result(0, [15, *range(len(table.seats) - 1)])
    mishaps = [
        lambda: door.withdraw(event, one),
        lambda: door.admit(event, random.choice([one, str(len(event.entrants) + 100)])),
        lambda: desk.forfeit(event, table.slot, absent),
        lambda: desk.forfeit(event, table.slot, [], all_played),
        lambda: desk.swap(event, one, other),
        lambda: desk.replay(event, table.slot),
        lambda: desk.adjust(event, one, random.randrange(-12, 13)),
        lambda: ended(event, random),
    ]
    if event.opened > 1:
        mishaps.append(lambda: desk.take_back(event, event.opened))
    if table.result:
        mishaps.append(lambda: desk.score(event, table.slot, True, None))
        mishaps.append(lambda: finish(event, table, at_random(random)(table)))
    return random.choice(mishaps)()


def ended(event, random):
    """Mostly the organiser thinks better of it."""
    over = desk.end(event, random.choice(["standings", "refund"]))
    assert over.is_over
    assert not playing(over)
    assert [t for t in over.tables if t.result] == [t for t in event.tables if t.result]
    return over if random.random() < 0.2 else desk.resume(over)


def numbers_told(event):
    return {(t.round, t.stage, *t.present): t.number for t in playing(event)}


def step(event, random):
    if not (tables := playing(event)):
        return desk.open_round(event, event.next_round)
    if len(tables) > 10 and random.random() < 0.5:  # one at a time would only be slower
        won = (replace(table, begun=True, result=Result(1, [9, 15])) for table in tables)
        if all(len(table.present) == 2 for table in tables):
            return event.with_tables(*won)
    table = random.choice(tables)
    return finish(event, table, at_random(random)(table))


@pytest.mark.parametrize("options", FORMATS, ids=lambda each: "-".join(map(str, each.values())))
def test_it_always_ends_with_nobody_at_two_tables(options):
    for entrants in [*range(options.get("playoff", 2), 19), 23, 32, 33]:
        random = Random(entrants)
        event, mishaps = begin(entrants=entrants, seed=entrants, **options), 12
        for _ in range(1500):
            told = numbers_told(event)
            if mishaps and random.random() < 0.2:
                mishaps -= 1
                with suppress(Refused):
                    event = mishap(event, random)
            elif event.is_over:
                break
            else:
                event = step(event, random)
            seated = [player for table in playing(event) for player in table.present]
            assert len(seated) == len(set(seated)), entrants
            assert all(told.get(at, each) == each for at, each in numbers_told(event).items())
            numbers = [table.number for table in playing(event)]
            assert len(numbers) == len(set(numbers) - {None}), entrants
        assert event.is_over, entrants
        assert not [t for t in event.tables if t.is_open and t.status == Status.WAITING]
        rows = event.standings()
        assert sorted(row.player for row in rows) == sorted(e.player for e in event.entrants)
        assert all(row.place == 1 + sum(r.place < row.place for r in rows) for row in rows)
        no_shows = event.withdrawn - event.played
        assert {row.player for row in rows[len(rows) - len(no_shows) :]} == no_shows
