"""Tonight as it stands, read from the matches and from what was said of who is here."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property
from typing import Literal, NamedTuple, cast
from uuid import UUID, uuid5

from engine.payout import Stake
from engine.rotation import MOST, Played, Rotation, Seating
from engine.rules import HouseRules
from scoring.common.evenings import Period, tonight
from scoring.evening import tables, usual
from scoring.models import Attendance, Club, Match, Player
from scoring.models.record import with_players

Stated = Literal["free", "resting", "gone"]
State = Literal["free", "resting", "gone", "playing"]
TWO_TABLES = 2 * MOST


@dataclass
class Visitor:
    """Someone who is here tonight, or has been."""

    player: Player
    arrived_at: datetime
    stated: Stated
    """What was last said of them. Sitting down to a match says "free"."""
    stated_at: datetime
    is_in_a_match: bool = False
    matches: int = 0
    """Finished ones."""

    @property
    def state(self) -> State:
        return "playing" if self.is_in_a_match and self.stated != "gone" else self.stated


class NextTable(NamedTuple):
    id: UUID
    players: list[Player]
    first_dealer: int


class Placing(NamedTuple):
    """How someone came out of a match. The smaller one did better."""

    points_behind: int = 0
    seat: int = 0


class Terms(NamedTuple):
    rules: HouseRules
    stake: Stake

    @classmethod
    def like(cls, match: Match | None, players: int) -> "Terms":
        if not match:
            return cls(HouseRules(), Stake())
        rules = match.house_rules
        return cls(replace(rules, partners=rules.partners and players == MOST), match.stake)


def seated(match: Match) -> list[Player]:
    return [seat.player for seat in match.seats.all()]


@dataclass(frozen=True)
class Tonight:
    club: Club

    @cached_property
    def day(self) -> date:
        return tonight(self.club)

    @property
    def period(self) -> Period:
        return Period(self.club, self.day, self.day)

    @cached_property
    def tables(self) -> dict[int, Match]:
        return tables.numbered(self.club)

    @cached_property
    def started(self) -> list[Match]:
        """All that anyone sat down to, the void and the abandoned too. The earliest is first."""
        begun = self.club.matches.filter(self.period.holds("started_at"), imported=None)
        sat_down_to = [match for match in with_players(begun) if not _was_only_drawn(match)]
        return sorted(sat_down_to, key=lambda match: (match.started_at, match.pk))

    @cached_property
    def played(self) -> list[Match]:
        """Those that are finished or in play."""
        return [match for match in self.started if self._counts(match)]

    @cached_property
    def finished(self) -> int:
        """As the results count them, so with any that were begun on an earlier evening."""
        tonights = self.period.holds("finished_at")
        return self.club.matches.filter(tonights, winner__isnull=False).count()

    def _counts(self, match: Match) -> bool:
        if match.status == Match.Status.PLAYING and not match.host:
            return match in self.tables.values()
        return match.status != Match.Status.VOID

    @cached_property
    def _attendance(self) -> list[Attendance]:
        return list(self.club.attendance.filter(evening=self.day).select_related("player"))

    @cached_property
    def visitors(self) -> dict[UUID, Visitor]:
        """In the order of their names."""
        found = {
            row.player_id: Visitor(
                row.player,
                arrived_at=row.arrived_at,
                stated=cast(Stated, row.state),
                stated_at=row.stated_at,
            )
            for row in self._attendance
        }
        for match in self.started:
            at = match.started_at
            for player in seated(match):
                newcomer = Visitor(player, arrived_at=at, stated="free", stated_at=at)
                visitor = found.setdefault(player.pk, newcomer)
                if visitor.stated_at < at:
                    visitor.stated, visitor.stated_at = "free", at
        for match in self.played:
            for player in seated(match):
                visitor = found[player.pk]
                if match.status == Match.Status.FINISHED:
                    visitor.matches += 1
                else:
                    visitor.is_in_a_match = True
        by_name = sorted(found.values(), key=lambda visitor: visitor.player.name_key)
        return {each.player.pk: each for each in by_name if not each.player.archived}

    @cached_property
    def here(self) -> list[Visitor]:
        return [visitor for visitor in self.visitors.values() if visitor.state != "gone"]

    @property
    def people(self) -> list[Player]:
        return [visitor.player for visitor in self.visitors.values()]

    @cached_property
    def takes_turns(self) -> bool:
        """Whether pages speak of who is here and who is next. A family at one table is spared."""
        if not self.club.name:
            # Play again ticks whoever waits, so a few ticks do not mean that they asked for this.
            ticked = [row for row in self._attendance if row.state != Attendance.State.GONE]
            return len(ticked) > MOST
        if self._attendance or len(self.here) > MOST:
            return True
        return self.club.players.filter(archived=False).count() >= TWO_TABLES

    @cached_property
    def rotation(self) -> Rotation[UUID]:
        """Where nothing else decides, the last placed waits, as after Play again."""
        placings: dict[UUID, Placing] = {}
        for match in self.played:
            placings |= _placings(match)
        free = [visitor for visitor in self.here if visitor.state == "free"]
        free.sort(key=lambda visitor: placings.get(visitor.player.pk, Placing()))
        arrivals = {visitor.player.pk: visitor.arrived_at.timestamp() for visitor in free}
        return Rotation(list(map(_as_played, self.played)), arrivals)

    @property
    def queue(self) -> list[Player]:
        """The free players, from whoever should play first."""
        return [self.visitors[each].player for each in self.rotation.queue]

    def next_table(self, size: int) -> NextTable | None:
        seating = self.rotation.next_table(size)
        if not seating:
            return None
        return self._named(seating, [self.visitors[each].player for each in seating.players])

    def table_of(self, players: Sequence[Player]) -> NextTable:
        return self._named(self.rotation.seating([each.pk for each in players]), players)

    def _named(self, seating: Seating[UUID], players: Sequence[Player]) -> NextTable:
        """Its id changes only once one of these players has sat down."""
        ids = set(seating.players)
        theirs = [
            match.pk
            for match in self.started
            if any(seat.player_id in ids for seat in match.seats.all())
        ]
        state = json.dumps([self.day, seating.players, seating.first_dealer, theirs], default=str)
        return NextTable(uuid5(self.club.pk, state), list(players), seating.first_dealer)

    def number_of_table(self, player: Player) -> int | None:
        """Of the friendly match that they sat down to last."""
        theirs = [number for number, match in self.tables.items() if player in seated(match)]
        return max(theirs, key=lambda number: self.tables[number].started_at, default=None)

    @cached_property
    def _friendlies(self) -> list[Match]:
        return [match for match in self.played if not match.host]

    @cached_property
    def usual_match(self) -> Match | None:
        """One on the terms that the next table is offered."""
        before = usual.before(self.period)
        return usual.after(before, self._friendlies, people=len(self.visitors))

    @property
    def match_for_forms(self) -> Match | None:
        """One on the terms that a form opens with.

        At a family's one table the last terms are everyone's. In a club they may be a side bet.
        """
        if self.takes_turns and self.usual_match:
            return self.usual_match
        return self.club.matches.filter(host=None, imported=None).order_by("-started_at").first()

    @property
    def usual_size(self) -> int:
        """Tonight's largest table: one of two is mostly what was left over."""
        ordinary = [
            match for match in self._friendlies if not usual.is_side_bet(match, self.usual_match)
        ]
        return max((len(seated(match)) for match in ordinary), default=MOST)


def _was_only_drawn(match: Match) -> bool:
    """A tournament seats people unasked, and voids the table of one who does not come."""
    return bool(match.host) and match.status == Match.Status.VOID and not any(match.totals)


def _placings(match: Match) -> dict[UUID, Placing]:
    totals = match.totals
    return {
        seat.player_id: Placing(max(totals) - totals[seat.number % len(totals)], seat.number)
        for seat in match.seats.all()
    }


def _as_played(match: Match) -> Played[UUID]:
    started, ended = match.started_at.timestamp(), None
    if match.status == Match.Status.FINISHED and match.finished_at:
        # A phone whose clock is slow may have dated the end before the start.
        ended = max(match.finished_at.timestamp(), started + 0.001)
    return Played(
        players=[seat.player_id for seat in match.seats.all()],
        first_dealer=match.first_dealer,
        started=started,
        ended=ended,
    )
