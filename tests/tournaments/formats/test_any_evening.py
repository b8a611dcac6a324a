"""Every format, under random results and everything that an organiser can do to it."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from engine.errors import Refused
from tests.tournaments.formats.playing import at_random, begin, finish, playing
from tournaments.formats import desk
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
    match random.randrange(8):
        case 0:
            return desk.withdraw(event, one)
        case 1:
            return desk.admit(event, random.choice([one, str(len(event.entrants) + 100)]))
        case 2:
            return desk.forfeit(
                event, table.slot, random.sample(table.players, len(table.players))[:2]
            )
        case 3:
            return desk.swap(event, one, other)
        case 4:
            return desk.replay(event, table.slot)
        case 5 if event.opened > 1:
            return desk.take_back(event, event.opened)
        case 6 if table.result:
            return desk.score(event, table.slot, True, None)
    return finish(event, table, at_random(random)(table)) if table.result else event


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
    for entrants in range(options.get("playoff", 2), 41):
        random = Random(entrants)
        event, mishaps = begin(entrants=entrants, seed=entrants, **options), 12
        for _ in range(1500):
            if mishaps and random.random() < 0.2:
                mishaps -= 1
                with suppress(Refused):
                    event = mishap(event, random)
            elif event.status == "finished":
                break
            else:
                event = step(event, random)
            seated = [player for table in playing(event) for player in table.present]
            assert len(seated) == len(set(seated)), entrants
        assert event.status == "finished", entrants
        assert not [t for t in event.tables if t.is_open and t.status == Status.WAITING]
        rows = event.standings()
        assert sorted(row.player for row in rows) == sorted(e.player for e in event.entrants)
        assert all(row.place == 1 + sum(r.place < row.place for r in rows) for row in rows)
