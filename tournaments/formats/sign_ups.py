"""Before round 1: who has a seat, who waits for one, and who has arrived."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.errors import Refused
from tournaments.formats.event import Event
from tournaments.formats.tables import Entrant, EntrantId


def with_seats_filled(event: Event) -> Event:
    """The first to sign up have the seats, so a seat that comes free goes to the next in turn."""
    return _seating(event, event.in_turn[: event.seats])


def checked_in(event: Event, player: EntrantId, arrived: bool) -> Event:
    own = next((each for each in event.in_turn if each.player == player), None)
    if not own:
        raise Refused("not_entered")
    if own.arrived == arrived:
        return event
    if event.status != "draft":
        raise Refused("check_in_closed")

    def ticked(listed: Sequence[Entrant]) -> list[Entrant]:
        return [replace(each, arrived=arrived) if each == own else each for each in listed]

    return replace(event, entrants=ticked(event.entrants), reserves=ticked(event.reserves))


def for_round_one(event: Event) -> Event:
    """Once anyone has checked in, the seats go in turn to those who have."""
    arrived = [each for each in event.in_turn if each.arrived]
    return _seating(event, arrived[: event.seats]) if arrived else event


def renumbered(entrants: Iterable[Entrant]) -> list[Entrant]:
    """As they stand before round 1, seeded in this order."""
    return [replace(each, seed=seed, joined=0, left=None) for seed, each in enumerate(entrants, 1)]


def _seating(event: Event, chosen: Sequence[Entrant]) -> Event:
    """Those who had a seat keep their order of seeds, and whoever moves up comes after them."""
    seated = {each.player for each in chosen}
    entrants = [each for each in (*event.entrants, *event.reserves) if each.player in seated]
    reserves = [replace(each, seed=0) for each in event.in_turn if each.player not in seated]
    return replace(event, entrants=renumbered(entrants), reserves=reserves)
