"""A match's stored entries, read into the engine's sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import cast
from uuid import UUID

from django.db.models import Prefetch, QuerySet

from engine.entries import read_entry
from engine.payout import Payout, payouts
from engine.score import Score
from engine.sheet import Accepted, Sheet, Struck
from scoring.models import PAPER, EntryRow, Match, Player, Seat


@dataclass(frozen=True)
class Written:
    """What a line holds now."""

    entry: EntryRow
    struck: bool
    last: EntryRow
    """The entry itself, or whatever struck it out."""

    @property
    def entry_id(self) -> UUID:
        return cast(UUID, self.entry.entry_id)  # only a strike or a void has none

    @property
    def corrected(self) -> bool:
        return self.entry.replaces is not None

    def has_lapsed(self, played_on: int) -> bool:
        """Whether it is a claim or a stop after which play went on."""
        return self.entry.is_ending and self.entry.position < played_on


@dataclass(frozen=True)
class Record:
    match: Match
    players: list[Player]
    entries: list[EntryRow]

    @classmethod
    def of(cls, match: Match) -> "Record":
        players = Player.objects.filter(seats__match=match).order_by("seats__number")
        return cls(match, list(players), list(EntryRow.objects.filter(match=match)))

    @classmethod
    def of_each(cls, matches: Iterable[Match]) -> list["Record"]:
        """For matches that were fetched through `with_records`."""
        return [
            cls(match, [seat.player for seat in match.seats.all()], list(match.entries.all()))
            for match in matches
        ]

    def plus(self, *entries: EntryRow) -> "Record":
        return replace(self, entries=[*self.entries, *entries])

    def as_of(self, moment: datetime) -> "Record":
        """As the server had it then."""
        known = [entry for entry in self.entries if entry.made_at <= moment]
        return self if len(known) == len(self.entries) else replace(self, entries=known)

    @cached_property
    def lines(self) -> dict[int, Written]:
        lines: dict[int, Written] = {}
        for entry in self.entries:
            if entry.number is not None:
                struck = entry.action == EntryRow.Action.STRIKE
                lines[entry.number] = Written(
                    lines[entry.number].entry if struck else entry, struck, entry
                )
        return lines

    @cached_property
    def played_on(self) -> int:
        """The position of the entry that filled the last new line."""
        return max((entry.position for entry in self.entries if entry.plays_on), default=0)

    @property
    def deals(self) -> list[Written]:
        return [written for number, written in self.lines.items() if number != PAPER]

    @property
    def paper(self) -> EntryRow | None:
        written = self.lines.get(PAPER)
        return written.entry if written and not written.struck else None

    @property
    def has_deals(self) -> bool:
        return any(not written.struck for written in self.deals)

    @property
    def voidings(self) -> list[EntryRow]:
        """Each time that it was voided or restored."""
        return [entry for entry in self.entries if entry.number is None]

    @property
    def is_void(self) -> bool:
        actions = [entry.action for entry in self.voidings]
        return actions[-1:] == [EntryRow.Action.VOID]

    @cached_property
    def sheet(self) -> Sheet:
        sheet = self.sheet_of(self.deals)
        if not self.paper:
            return sheet
        body = self.paper.body
        score = Score(sheet.score.rules, tuple(body["totals"]), frozenset(body.get("left", ())))
        return replace(Sheet.ended_at(score, "stopped" in body), lines=sheet.lines)

    def sheet_of(self, deals: Iterable[Written]) -> Sheet:
        rules, first_dealer = self.match.house_rules, self.match.first_dealer
        accepted = _accepted(deals, self.played_on)
        return Sheet.replay(accepted, len(self.sides), rules, first_dealer)

    @property
    def sides(self) -> list[list[Player]]:
        count = 2 if self.match.house_rules.partners else len(self.players)
        return [self.players[side::count] for side in range(count)]

    @property
    def side_names(self) -> list[str]:
        return [" + ".join(player.name for player in side) for side in self.sides]

    @property
    def payouts(self) -> list[Payout]:
        return [] if self.is_void else payouts(self.sheet, self.match.stake)

    @property
    def winnings(self) -> Counter[UUID]:
        """By player, were it not void. A loss is negative."""
        won: Counter[UUID] = Counter()
        for payout in payouts(self.sheet, self.match.stake):
            won[self.players[payout.payee].pk] += payout.amount or 0
            won[self.players[payout.payer].pk] -= payout.amount or 0
        return won

    @property
    def was_corrected(self) -> bool:
        return any(line.corrected or line.struck for line in self.lines.values())


def _accepted(deals: Iterable[Written], played_on: int) -> Iterator[Accepted | Struck]:
    changed_above = 0
    for written in deals:
        yield as_accepted(written, changed_above=changed_above, played_on=played_on)
        changed_above = max(changed_above, written.last.position)


def as_accepted(written: Written, *, changed_above: int, played_on: int) -> Accepted | Struck:
    """`changed_above` is the position of the latest entry on any line above this one."""
    row = written.entry
    accepted = Accepted(
        read_entry(row.body),
        points=row.points or (),
        overtaken=row.position < changed_above,
        lapsed=written.has_lapsed(played_on),
    )
    return Struck(accepted) if written.struck else accepted


def with_players(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.prefetch_related(Prefetch("seats", Seat.objects.select_related("player")))


def with_records(matches: QuerySet[Match]) -> QuerySet[Match]:
    return with_players(matches).prefetch_related("entries")
