"""What the club's log can say of tournaments and seasons: see `scoring.clubs.actions`."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from scoring.clubs import log
from scoring.clubs.access import Access
from scoring.clubs.actions import CORRECTIONS, MONEY, Action
from scoring.models import Player
from tournaments.models import Tournament

ACTIONS = {
    "tournament.created": Action(_("Tournament set up: %(title)s")),
    "tournament.changed": Action(_("%(title)s: players or settings changed")),
    "tournament.deleted": Action(_("Tournament deleted: %(title)s")),
    "tournament.finished": Action(_("%(title)s is over. First place: %(names)s"), [MONEY]),
    "tournament.revised": Action(
        _("%(title)s: places or prizes changed. First place: %(names)s"), [MONEY, CORRECTIONS]
    ),
    "tournament.reopened": Action(
        _("%(title)s is in play again: its places and any prizes are taken back"),
        [MONEY, CORRECTIONS],
    ),
    "tournament.ended": Action(_("%(title)s: ended early, by the standings"), [MONEY]),
    "tournament.cancelled": Action(_("%(title)s: cancelled"), [MONEY, CORRECTIONS]),
    "tournament.resumed": Action(_("%(title)s: resumed"), [MONEY, CORRECTIONS]),
    "tournament.moved": Action(_("%(title)s: now in the season “%(season)s”")),
    "tournament.taken_out": Action(_("%(title)s: taken out of its season")),
    "round.opened": Action(_("%(title)s: round %(number)s seated")),
    "round.taken_back": Action(_("%(title)s: round %(number)s taken back"), [CORRECTIONS]),
    "playoff.opened": Action(_("%(title)s: the playoff seated")),
    "playoff.taken_back": Action(_("%(title)s: the playoff taken back"), [CORRECTIONS]),
    "rounds.changed": Action(_("%(title)s: the number of rounds is now %(number)s")),
    "clock.called": Action(_("%(title)s: time called")),
    "clock.set": Action(_("%(title)s: the clock set to %(minutes)s min")),
    "entrant.admitted": Action(_("%(title)s, entered: %(names)s")),
    "entrant.withdrawn": Action(_("%(title)s, withdrawn: %(names)s")),
    "entrant.returned": Action(_("%(title)s, brought back: %(names)s")),
    "entrant.waits": Action(_("%(title)s, on the waiting list: %(names)s")),
    "entrant.arrived": Action(_("%(title)s, checked in: %(names)s")),
    "entrant.not_arrived": Action(_("%(title)s, check-in taken back: %(names)s")),
    "seats.requested": Action(_("%(title)s, a fixed table or keeping apart changed: %(names)s")),
    "seats.swapped": Action(_("%(title)s, seats swapped: %(names)s")),
    "points.adjusted": Action(_("%(title)s, %(names)s: %(points)s points. %(note)s")),
    "points.restored": Action(
        _("%(title)s, %(names)s: %(points)s points taken back"), [CORRECTIONS]
    ),
    "table.forfeited": Action(_("%(title)s, absent: %(names)s"), [CORRECTIONS]),
    "table.restored": Action(_("%(title)s, all are here after all: %(names)s"), [CORRECTIONS]),
    "table.replayed": Action(_("%(title)s, to be played again: %(names)s"), [CORRECTIONS]),
    "season.started": Action(_("Season started: %(title)s")),
    "season.changed": Action(_("Season changed: %(title)s")),
    "season.deleted": Action(_("Season deleted: %(title)s")),
}


def record(
    access: Access, tournament: Tournament, action: str, people: Sequence[Player] = (), **data: Any
) -> None:
    log.record(
        access,
        action,
        about=[player.pk for player in people],
        tournament=tournament.pk,
        title=tournament.name,
        names=[player.name for player in people],
        **data,
    )
