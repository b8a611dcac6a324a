"""A claim or stop that has lapsed, and after which play went on, stays lapsed."""

import importlib
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from scoring.common.locks import locked
from scoring.matches.rebuilding import rebuild
from scoring.models import EntryRow
from tests.clients import Api, ok, totals
from tests.factories import NAMES, start_match

STOP, CLAIM = {"stop": True}, {"claim": {"side": 0, "seven_of_clubs": 0}}


def lapsed(api, club, ending):
    """Anna leads and ends the match. A correction then leaves her level."""
    match = start_match(club, NAMES[:3])
    api.play(match, [3, 1, 1])
    ok(api.deal(match, 2, **ending), 201)
    assert ok(api.correct(match, 1, points=[2, 2, 1]))["status"] == "playing"
    return match


def upgrade():
    migration = importlib.import_module("scoring.migrations.0011_lapsed_for_good")
    EntryRow.objects.update(keeps_lapsed=True)
    migration.keep_results(apps, SimpleNamespace(connection=connection))


@pytest.mark.parametrize("ending", [STOP, CLAIM])
def test_once_play_has_gone_on_no_correction_brings_it_back(club, ending):
    api = Api(club)
    match = lapsed(api, club, ending)
    api.play(match, [0, 5, 0])
    shown = ok(api.correct(match, 1, points=[3, 1, 1]))
    assert (shown["status"], totals(shown)) == ("playing", [3, 6, 1])
    assert [deal["lapsed"] for deal in shown["deals"]] == [False, True, False]
    assert not shown["deals"][1]["struck"]
    assert ok(api.strike(match, 3))["status"] == "playing"


@pytest.mark.parametrize("ending", [STOP, CLAIM])
def test_until_then_putting_the_correction_right_brings_it_back(club, ending):
    api = Api(club)
    match = lapsed(api, club, ending)
    assert ok(api.correct(match, 1, points=[3, 1, 1]))["winner"] == 0


def test_it_can_be_entered_again_on_its_line(club):
    api = Api(club)
    match = lapsed(api, club, STOP)
    api.play(match, [0, 5, 0])
    ok(api.correct(match, 1, points=[3, 1, 1]))
    assert ok(api.correct(match, 2, **STOP))["winner"] == 0


@pytest.mark.parametrize("ending", [STOP, CLAIM])
def test_a_match_that_it_decided_before_the_upgrade_keeps_its_result(club, ending):
    api = Api(club)
    match = lapsed(api, club, ending)
    api.play(match, [0, 5, 0])
    EntryRow.objects.update(keeps_lapsed=False)
    then = ok(api.correct(match, 1, points=[3, 1, 1]))
    assert (then["winner"], totals(then)) == (0, [3, 1, 1])
    upgrade()
    with locked(club) as club:
        rebuild(club)
    assert api.match(match) == then


def test_one_that_was_lapsed_at_the_upgrade_stays_so(club):
    api = Api(club)
    match = lapsed(api, club, STOP)
    api.play(match, *3 * [[0, 5, 0]])
    upgrade()
    assert ok(api.correct(match, 1, points=[3, 1, 1]))["winner"] == 1
