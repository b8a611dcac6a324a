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
from scoring.models import PAPER, EntryRow, Match, Player, Seat, reads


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


@dataclass(frozen=True)
class Record:
    match: Match
    players: list[Player]
    entries: list[EntryRow]

    @classmethod
    def of(cls, match: Match) -> "Record":
        return cls(match, reads.players_of(match.pk), reads.entries_of(match.pk))

    @classmethod
    def of_each(cls, matches: Iterable[Match]) -> list["Record"]:
        """For matches that were fetched through `with_records`."""
        return [
            cls(match, [seat.player for seat in match.seats.all()], list(match.entries.all()))
            for match in matches
        ]

    def plus(self, entry: EntryRow) -> "Record":
        return replace(self, entries=[*self.entries, entry])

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
    def is_void(self) -> bool:
        actions = [entry.action for entry in self.entries if entry.number is None]
        return actions[-1:] == [EntryRow.Action.VOID]

    @cached_property
    def sheet(self) -> Sheet:
        sheet = self.sheet_of(self.deals)
        if not self.paper:
            return sheet
        body = self.paper.body
        score = Score(sheet.score.rules, tuple(body["totals"]), frozenset(body.get("left", ())))
        return replace(Sheet.ended_at(score, "stopped" in body), lines=sheet.lines)

    @property
    def played_until(self) -> datetime:
        """When the line that ends a finished sheet was first filled."""
        counted = [number for number, line in enumerate(self.sheet.lines, 1) if line.counted]
        last = PAPER if self.paper else counted[-1]
        return next(entry.at for entry in self.entries if entry.number == last)

    def sheet_of(self, deals: Iterable[Written]) -> Sheet:
        rules, first_dealer = self.match.house_rules, self.match.first_dealer
        return Sheet.replay(_accepted(deals), len(self.sides), rules, first_dealer)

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


def _accepted(deals: Iterable[Written]) -> Iterator[Accepted | Struck]:
    changed_above = 0
    for written in deals:
        row = written.entry
        accepted = Accepted(read_entry(row.body), row.points or (), row.position < changed_above)
        yield Struck(accepted) if written.struck else accepted
        changed_above = max(changed_above, written.last.position)


def with_players(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.prefetch_related(Prefetch("seats", Seat.objects.select_related("player")))


def with_records(matches: QuerySet[Match]) -> QuerySet[Match]:
    return with_players(matches).prefetch_related("entries")
