"""What a finished match does to its players' ratings and tallies, and how that is undone.

A tally counts matches `played` and `won`; `deals` that say who took what, with the `konchinkas`
and most `clubs` taken in them; and `ahead:ID` and `behind:ID` for each opponent.
"""

from collections import Counter
from collections.abc import Mapping
from uuid import UUID

from openskill.models import PlackettLuce

from engine.entries import Awards, Claim, Counts
from scoring.models.record import Record
from tournaments.formats.tables import Result
from tournaments.models import Rating, Step

MODEL = PlackettLuce()


def rate(record: Record, ratings: Mapping[UUID, Rating]) -> list[Step]:
    sheet = record.sheet
    result = Result(sheet.winner or 0, sheet.totals, list(sheet.score.left))
    merits = [result.merit(side) for side in sheet.score.sides]
    ranks = [sum(other > merit for other in merits) for merit in merits]
    sides = [[ratings[player.pk] for player in side] for side in record.sides]
    before = [[MODEL.rating(each.mu, each.sigma) for each in side] for side in sides]
    steps = []
    for side, after in enumerate(MODEL.rate(before, ranks=list(map(float, ranks)))):
        tally = _tally(record, side, ranks)
        for rating, skill in zip(sides[side], after, strict=True):
            step = Step(club_id=record.match.club_id, player_id=rating.player_id, tally=tally)
            step.mu_before, step.sigma_before = rating.mu, rating.sigma
            step.mu, step.sigma = rating.mu, rating.sigma = skill.mu, skill.sigma
            step.at = record.match.finished_at or record.match.started_at
            rating.tally = Counter(rating.tally) + tally
            steps.append(step)
    return steps


def undo(step: Step, rating: Rating) -> None:
    rating.mu, rating.sigma = step.mu_before, step.sigma_before
    rating.tally = Counter(rating.tally) - Counter(step.tally)


def _tally(record: Record, side: int, ranks: list[int]) -> Counter[str]:
    tally = Counter(played=1, won=int(not ranks[side]))
    for other, opponents in enumerate(record.sides):
        if ranks[other] != ranks[side]:
            outcome = "ahead" if ranks[side] < ranks[other] else "behind"
            tally.update(f"{outcome}:{player.pk}" for player in opponents)
    for line in record.sheet.lines:
        awards = line.entry.awards if isinstance(line.entry, Counts) else line.entry
        if line.counted and isinstance(awards, Awards | Claim):
            konchinkas = [awards.ten_of_diamonds, awards.two_of_clubs].count(side)
            clubs = [awards.seven_clubs] if isinstance(awards, Claim) else [*awards.most_clubs]
            tally.update(deals=1, konchinkas=konchinkas, clubs=int(clubs == [side]))
    return +tally
