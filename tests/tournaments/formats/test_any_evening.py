"""Every format, under random results and everything that an organiser can do to it."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from engine.errors import Refused
from tests.tournaments.formats.playing import at_random, begin, can_be_apart, finish, playing
from tournaments.formats import desk, door, sign_ups
from tournaments.formats.event import Event
from tournaments.formats.kinds import KINDS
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


def play_an_evening(event, random):
    mishaps = 12
    for _ in range(1500):
        told = numbers_told(event)
        if mishaps and random.random() < 0.2:
            mishaps -= 1
            with suppress(Refused):
                event = mishap(event, random)
        elif event.is_over:
            break
        else:
            before, event = event, step(event, random)
            check_fixed_tables(event, [t for t in playing(event) if is_newly_drawn(t, before)])
        seated = [player for table in playing(event) for player in table.present]
        assert len(seated) == len(set(seated))
        assert all(told.get(at, each) == each for at, each in numbers_told(event).items())
        numbers = [table.number for table in playing(event)]
        assert len(numbers) == len(set(numbers) - {None})
    assert event.is_over
    assert not [t for t in event.tables if t.is_open and t.status == Status.WAITING]
    rows = event.standings()
    assert sorted(row.player for row in rows) == sorted(e.player for e in event.entrants)
    assert all(row.place == 1 + sum(r.place < row.place for r in rows) for row in rows)
    no_shows = event.withdrawn - event.played
    assert {row.player for row in rows[len(rows) - len(no_shows) :]} == no_shows
    assert not {each.player for each in event.reserves} & {row.player for row in rows}


def is_newly_drawn(table, before):
    old = before.by_slot.get(table.slot)
    return not old or old.status == Status.WAITING


def check_fixed_tables(event, tables):
    for table in tables:
        fixed = [event.fixed_tables[each] for each in table.present if each in event.fixed_tables]
        assert table.number == min(fixed, default=table.number)


def filled_at_random(options, random):
    """People come, go and check in, beside a plain list of who should be on it."""
    rules = KINDS[options["kind"]].of(options)
    seats, names = random.randrange(6, 14), [str(number) for number in range(1, 21)]
    event = Event(
        rules,
        entrants=[],
        seed=random.randrange(1000),
        is_filling=True,
        seats=seats,
        fixed_tables=dict(zip(random.sample(names, 3), random.sample(range(1, 6), 3), strict=True)),
        apart=[frozenset(random.sample(names, random.randrange(2, 5))) for _ in range(3)],
    )
    listed, arrived = [], set()
    for name in random.choices(names, k=25) + names:
        if name not in listed:
            event, listed = door.admit(event, name), [*listed, name]
        elif random.random() < 0.3:
            event = door.withdraw(event, name)
            listed.remove(name)
        assert {each.player for each in event.entrants} == set(listed[:seats])
        assert [each.player for each in event.waiting] == listed[seats:]
    if random.random() < 0.7:
        arrived = set(random.sample(listed, len(listed) - 3))
    for name in sorted(arrived):
        event = sign_ups.checked_in(event, name, arrived=True)
    return event, [name for name in listed if name in arrived or not arrived][:seats]


def label(options):
    return "-".join(map(str, options.values()))


@pytest.mark.parametrize("options", FORMATS, ids=label)
def test_it_always_ends_with_nobody_at_two_tables(options):
    for entrants in [*range(options.get("playoff", 2), 19), 23, 32, 33]:
        play_an_evening(begin(entrants=entrants, seed=entrants, **options), Random(entrants))


@pytest.mark.parametrize("options", FORMATS, ids=label)
def test_the_right_people_play_at_their_fixed_tables_and_apart(options):
    for seed in range(10):
        random = Random(seed)
        draft, expected = filled_at_random(options, random)
        event = desk.open_round(draft, 1)
        assert {each.player for each in event.entrants} == set(expected)
        check_fixed_tables(event, playing(event))
        unfixed = desk.open_round(replace(draft, fixed_tables={}), 1)
        assert [t.seats for t in event.tables] == [t.seats for t in unfixed.tables]
        first = [table for table in event.tables if (table.stage, table.round) == ("main", 1)]
        pairs = {frozenset(pair) for table in first for pair in combinations(table.players, 2)}
        if pairs & event.kept_apart:
            assert event.not_apart
            assert not can_be_apart(expected, [len(t.seats) for t in first], event.kept_apart)
        taken_back = desk.take_back(event, 1)
        assert taken_back.waiting == draft.waiting
        assert {e.player for e in taken_back.entrants} == {e.player for e in draft.entrants}
        play_an_evening(event, random)
