"""What a finished match does to its players' ratings and tallies.

A tally counts matches `played` and `won`; `deals` that say who took what, with the `konchinkas`
and most `clubs` taken in them; and `ahead:ID` and `behind:ID` for each opponent.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Protocol
from uuid import UUID

from openskill.models import PlackettLuce

from engine.entries import Awards, Claim, Concession, Counts
from scoring.models.record import Record
from tournaments.formats.tables import Result
from tournaments.models import Step

MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float
    sigma: float


class Finish(Protocol):
    """All that a rating needs of one player's match."""

    @property
    def player_id(self) -> UUID: ...

    @property
    def side(self) -> int: ...

    @property
    def rank(self) -> int: ...


def steps_of(record: Record) -> list[Step]:
    """With no skills yet."""
    sheet = record.sheet
    result = Result(sheet.winner or 0, sheet.totals, list(sheet.score.left))
    merits = [result.merit(side) for side in sheet.score.sides]
    ranks = [len([other for other in merits if other > merit]) for merit in merits]
    return [
        Step(
            club_id=record.match.club_id,
            match_id=record.match.pk,
            entry_count=len(record.entries),
            at=record.match.finished_at or record.match.started_at,
            player_id=player.pk,
            side=side,
            rank=ranks[side],
            tally=_tally(record, side, ranks),
        )
        for side, players in enumerate(record.sides)
        for player in players
    ]


def rate(finishes: Sequence[Finish], skills: dict[UUID, Skill]) -> None:
    """Moves the skills of one match's players."""
    ranks = {finish.side: float(finish.rank) for finish in finishes}
    sides = [[each.player_id for each in finishes if each.side == side] for side in sorted(ranks)]
    before = [[MODEL.rating(*skills[player]) for player in side] for side in sides]
    after = MODEL.rate(before, ranks=[ranks[side] for side in sorted(ranks)])
    for players, ratings in zip(sides, after, strict=True):
        for player, rating in zip(players, ratings, strict=True):
            skills[player] = Skill(rating.mu, rating.sigma)


def _tally(record: Record, side: int, ranks: list[int]) -> Counter[str]:
    tally = Counter(played=1)
    if ranks[side] == 0:
        tally["won"] = 1
    for other, opponents in enumerate(record.sides):
        if ranks[other] != ranks[side]:
            outcome = "ahead" if ranks[side] < ranks[other] else "behind"
            tally.update(f"{outcome}:{player.pk}" for player in opponents)
    for line in record.sheet.lines:
        if line.counted and line.entry == Concession(side):
            break  # the others play on without them
        awards = line.entry.awards if isinstance(line.entry, Counts) else line.entry
        if line.counted and isinstance(awards, Awards | Claim):
            tally["deals"] += 1
            tally["konchinkas"] += [awards.ten_of_diamonds, awards.two_of_clubs].count(side)
            clubs = [awards.seven_clubs] if isinstance(awards, Claim) else [*awards.most_clubs]
            if clubs == [side]:
                tally["clubs"] += 1
    return +tally  # without the zeros
