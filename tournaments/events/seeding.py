"""Who is the top seed."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from statistics import mean
from typing import Literal

from tournaments.common.stored import Stored
from tournaments.formats import sign_ups
from tournaments.formats.event import Event
from tournaments.ladder import ratings
from tournaments.models import EntrantRow, Tournament
from tournaments.seasons import table

Seeding = Literal["listed", "lot", "rating", "season"]


def in_order(tournament: Tournament, listed: Sequence[EntrantRow]) -> list[EntrantRow]:
    """A pair is as strong as its mean. Those who are level stay as listed."""
    if tournament.seeding == "listed":
        return list(listed)
    if tournament.seeding == "lot":
        return Random(tournament.seed).sample(sorted(listed, key=str), len(listed))
    people = [player.pk for each in listed for player in each.people]
    by_season = tournament.seeding == "season"
    strength = table.points(tournament.season_id) if by_season else ratings.strengths(people)
    return sorted(listed, key=lambda each: -mean(strength.get(p.pk, 0) for p in each.people))


def for_round_one(stored: Stored) -> Event:
    event = sign_ups.for_round_one(stored.event)
    if not event.is_seeded_at_the_start:
        return event
    entrants = {each.player: each for each in event.entrants}
    rows = in_order(stored.tournament, [stored.listed[name] for name in entrants])
    return replace(event, entrants=sign_ups.renumbered(entrants[str(row.pk)] for row in rows))
