"""An evening's matches, typed in together. Each is an ordinary match, with its stake."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple
from uuid import UUID, uuid5

from django.utils.translation import gettext as _

from engine.payout import Stake
from engine.rules import HouseRules
from scoring.clubs.access import Access
from scoring.common.evenings import Period, require_past
from scoring.common.locks import locked
from scoring.common.names import listed, name_key
from scoring.common.problems import Problem
from scoring.common.versions import changed
from scoring.matches import sheets, starting
from scoring.models import PAPER, Club, Match, Role
from scoring.models.record import with_players
from scoring.players.namesakes import may_be_one

MOST_MATCHES = 20
"""All are written in one transaction, which must stay short."""


class Typed(NamedTuple):
    number: int
    """Its place on the screen. A `Problem` about it has this as its `match`."""
    names: list[str]
    totals: list[int]
    stopped: bool


def record(
    access: Access,
    typed: Sequence[Typed],
    *,
    evening: date,
    rules: HouseRules,
    stake: Stake,
    request_id: UUID,
) -> None:
    """All or none. The same `request_id` may be sent again."""
    with locked(access.require(Role.MEMBER).club) as club:
        require_past(club, evening)
        known = dict(club.players.order_by("name_key").values_list("name_key", "name"))
        ids = [uuid5(request_id, str(each.number)) for each in typed]
        for each, match_id in zip(typed, ids, strict=True):
            body = sheets.paper(each.totals, stopped=each.stopped, day=evening)
            try:
                match, is_new = starting.open_sheet(
                    access, each.names, rules=rules, stake=stake, match_id=match_id
                )
                entry = sheets.line(PAPER, body, entry_id=match_id)
                match = sheets.write(access, match, entry)[0].match
            except Problem as problem:
                problem.extra["match"] = each.number
                raise
            if is_new and match.has_time:  # tonight's, which did not begin when it was typed
                changed(match, started_at=match.finished_at)
        # Asked last, so that nobody says yes to what is then refused. A question undoes it all.
        _ask_if_twice(access, typed, _others(club, evening, but=ids))
        names = {name_key(name): name for each in typed for name in each.names}
        if new := [name for key, name in names.items() if key not in known]:
            _ask_if_new(access, new, list(known.values()))


def _ask_if_new(access: Access, new: list[str], known: list[str]) -> None:
    detail = _("These are new to the club: %(names)s. Add them?") % {"names": listed(new)}
    if alike := [each for each in known if any(may_be_one(name, each) for name in new)]:
        hint = _(
            "The club already has: %(names)s. If one of them is meant, correct the name below."
        )
        detail = f"{hint % {'names': listed(alike)}} {detail}"
    access.confirmed.require("new_players", detail)


Result = frozenset[tuple[str, int]]


def _result(names: Sequence[str], totals: Sequence[int]) -> Result:
    return frozenset((name_key(name), totals[at % len(totals)]) for at, name in enumerate(names))


def _others(club: Club, evening: date, *, but: list[UUID]) -> set[Result]:
    that_evening = Period(club, evening, evening).holds("finished_at")
    matches = club.matches.filter(that_evening, status=Match.Status.FINISHED).exclude(pk__in=but)
    return {
        _result([seat.player.name for seat in match.seats.all()], match.totals)
        for match in with_players(matches)
    }


def _ask_if_twice(access: Access, typed: Sequence[Typed], others: set[Result]) -> None:
    """One question for all of them, since a yes covers only the words that it answers."""
    twins = [each for each in typed if _result(each.names, each.totals) in others]
    if twins:
        detail = _("That evening already has this result: %(scores)s. Record another?")
        scores = "; ".join(map(_scores, twins))
        access.confirmed.require("maybe_twice", detail % {"scores": scores})


def _scores(match: Typed) -> str:
    seats = zip(match.names, match.totals, strict=False)
    return listed([[name, str(total)] for name, total in seats])
