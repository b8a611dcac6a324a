"""Evenings of 14 to 18 people who drift in and out of three tables, seated in three ways."""

from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean

from engine.rotation import Played, Rotation
from tests.benchmarks.timing import report

EVENINGS, TABLES, SIZE, MINUTES = 300, 3, 4, 300
MATCH_MINUTES = 20, 50


def suggested(rotation, last_table, random):
    return rotation.next_table(SIZE).players


def played_again(rotation, last_table, random):
    if not last_table:
        return suggested(rotation, last_table, random)
    return rotation.play_again(last_table, random.sample(range(SIZE), SIZE))


def at_random(rotation, last_table, random):
    return random.sample(sorted(rotation.turns), SIZE)


def evening(seed, choose):
    """The longest that anyone waited, the pairs who sat together again, and all pairs."""
    people, luck, lengths = Random(seed), Random(-seed), Random(seed + EVENINGS)
    stays = {
        person: (people.randint(0, 60), MINUTES - people.randint(0, 90))
        for person in range(people.randint(14, 18))
    }
    idle_since = {person: arrives for person, (arrives, _leaves) in stays.items()}
    matches, tables, waits = [], TABLES * [None], []
    for now in range(MINUTES):
        for number, last in enumerate(tables):
            free = {
                person: arrives
                for person, (arrives, leaves) in stays.items()
                if idle_since[person] <= now < leaves
            }
            if (last and last.ended > now) or len(free) < SIZE:
                continue
            so_far = [match if match.ended <= now else _in_play(match) for match in matches]
            seated = choose(Rotation(so_far, free), last and last.players, luck)
            match = Played(seated, 0, started=now, ended=now + lengths.randint(*MATCH_MINUTES))
            waits += [now - idle_since[person] for person in seated]
            idle_since |= dict.fromkeys(seated, match.ended)
            matches.append(match)
            tables[number] = match
    waits += [leaves - idle_since[person] for person, (_arrives, leaves) in stays.items()]
    pairs = Counter(pair for match in matches for pair in combinations(sorted(match.players), 2))
    return max(waits), pairs.total() - len(pairs), pairs.total()


def _in_play(match):
    return Played(match.players, match.first_dealer, match.started)


def figures(choose):
    waits, repeats, pairs = zip(*(evening(seed, choose) for seed in range(EVENINGS)), strict=True)
    return mean(waits), max(waits), 100 * sum(repeats) / sum(pairs)


def run():
    usual, worst, repeated = figures(at_random)
    for name, choose in {"the next table": suggested, "Play again": played_again}.items():
        own_usual, own_worst, own_repeated = figures(choose)
        print(f" {name}, beside seating the free at random")
        report("an evening's longest wait", own_usual, usual, "min", at_most=1)
        report("the longest wait of all", own_worst, worst, "min", at_most=1)
        print(f"  pairs that had met already: {own_repeated:.1f} beside {repeated:.1f} %")
