"""What the club's log says of a sheet."""

from collections.abc import Sequence

from scoring.clubs import log
from scoring.clubs.access import Access
from scoring.clubs.actions import ROUTINE
from scoring.common.evenings import evening_of, tonight
from scoring.models import PAPER, EntryRow, Match
from scoring.models.record import Record


def record_start(access: Access, match: Match) -> None:
    """One that was carried from a phone, or waited on it, may be of an earlier evening."""
    seated = [seat.player for seat in match.seats.select_related("player")]
    about, names = [player.pk for player in seated], [player.name for player in seated]
    played_on = evening_of(access.club, match.started_at)
    if played_on < tonight(access.club):
        day = f"{played_on:%d.%m.%Y}"
        log.record(access, "match.added_late", about=about, match=match.pk, names=names, day=day)
    else:
        log.record(access, "match.started", about=about, match=match.pk, names=names)


def record_change(access: Access, before: Record, after: Record) -> None:
    """One entry, however many lines were written at once, after one for any concession."""
    _record_concessions(access, before, after)
    added = after.entries[len(before.entries) :]
    changes = [each for each in added if each.replaces or each.action == EntryRow.Action.STRIKE]
    number = added[-1].number
    if added[0].number == PAPER:  # it strikes out what deals the sheet has
        number, changes = PAPER, [] if _plays_it_out(before, after) else added
    scores = _scores(after.side_names, after.sheet.totals)
    played_on = evening_of(access.club, after.match.dated_at)
    more: dict[str, str] = {}
    if after.is_void != before.is_void:
        action = "match.voided" if after.is_void else "match.restored"
    elif changes and before.entries:
        action, number = _correction(changes[0]), changes[0].number
        moves = map(_move, before.sheet.totals, after.sheet.totals)
        scores = _scores(after.side_names, list(moves))
    elif number == PAPER and after.match.finished_at:
        action = "totals.recorded"
        more["day"] = f"{played_on:%d.%m.%Y}"
    elif after.sheet.outcome and played_on < tonight(access.club):
        action = "match.finished_late"
        more["day"] = f"{played_on:%d.%m.%Y}"
    elif after.sheet.outcome:
        action = "match.finished"
    else:
        action, number = ROUTINE, len(after.deals)
    about = [] if action == ROUTINE else [player.pk for player in after.players]
    log.record(
        access, action, about=about, match=after.match.pk, number=number, scores=scores, **more
    )


def _plays_it_out(before: Record, after: Record) -> bool:
    """The match ends, and nobody has less than they had."""
    totals = zip(before.sheet.totals, after.sheet.totals, strict=True)
    is_ended = after.sheet.outcome and not before.sheet.outcome
    return bool(is_ended) and all(old <= new for old, new in totals)


def _record_concessions(access: Access, before: Record, after: Record) -> None:
    """Totals alone would not say why the highest did not win."""
    for side in sorted(after.sheet.score.left - before.sheet.score.left):
        people = after.sides[side]
        about, names = [player.pk for player in people], [player.name for player in people]
        log.record(access, "side.conceded", about=about, match=after.match.pk, names=names)


def _correction(entry: EntryRow) -> str:
    what = "totals" if entry.number == PAPER else "deal"
    return f"{what}.struck" if entry.action == EntryRow.Action.STRIKE else f"{what}.corrected"


def _move(old: int, new: int) -> str:
    return str(new) if old == new else f"{old}\xa0→\xa0{new}"


def _scores(names: Sequence[str], figures: Sequence[object]) -> list[list[str]]:
    return [[name, str(figure)] for name, figure in zip(names, figures, strict=True)]
