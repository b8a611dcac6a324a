from dataclasses import replace
from functools import partial
from random import Random

import networkx
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.clubs.access import Access
from tests.benchmarks.timing import medians, report
from tests.factories import ClubFactory, PlayerFactory
from tournaments.board import standings
from tournaments.common.stored import Stored
from tournaments.events import drafts, saving
from tournaments.formats import desk, pairing
from tournaments.formats.kinds import KINDS
from tournaments.formats.kinds.swiss import field_of
from tournaments.formats.tables import Result


def after_four_rounds(players):
    club, random = ClubFactory(), Random(players)
    ids = [player.pk for player in PlayerFactory.create_batch(players, club=club)]
    tournament = drafts.create(
        Access(club, "organiser"), drafts.Draft("Swiss", KINDS["swiss"](rounds=5), ids)
    )
    with saving.locked_tournament(tournament) as stored:
        event = replace(stored.event, seed=0)
        for number in range(1, 5):
            event = desk.open_round(event, number)
            event = event.with_tables(*(finished(table, random) for table in event.undecided))
        saving.save(Access(club, "organiser"), stored, event)
    tournament.refresh_from_db()
    return tournament


def finished(table, random):
    totals = random.sample([15, random.randrange(15)], 2)
    return replace(table, begun=True, result=Result(totals.index(15), totals))


def pair_up(tournament):
    _, field = field_of(Stored.read(tournament).event)
    costs = {(one, other): cost for one, other, cost in pairing.pairing_graph(field)}
    graph, found = networkx.Graph(), {}
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())

    def ours():
        found["ours"] = pairing.next_round(field, 2, Random(0))

    def theirs():
        found["theirs"] = networkx.min_weight_matching(graph)

    times = medians(theirs, ours, rounds=3)
    totals = {sum(costs[min(pair), max(pair)] for pair in pairs) for pairs in found.values()}
    assert len(totals) == 1, "the two draws differ in cost"
    report("round 5 of 1,000: networkx beside ours, at the same cost", *times, "ms", at_least=50)


def recompute(tournament):
    type(tournament).objects.filter(pk=tournament.pk).update(
        computed_version=0, stale_since=tournament.created_at
    )
    standings.compute(tournament.pk)


def run():
    events = after_four_rounds(1000), after_four_rounds(100)
    pair_up(events[0])
    times = medians(*(partial(recompute, each) for each in events), rounds=15)
    report("standings for 1,000 beside 100", *times, "ms", at_most=15)
    for each in events:
        with CaptureQueriesContext(connection) as queries:
            recompute(each)
        print(f"    queries for {each.entrants.count()}: {len(queries) - 1}")
