"""Starting the table that was suggested, on a page that may be out of date by now."""

from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common.locks import locked
from scoring.common.names import listed
from scoring.evening.tonight import Terms, Tonight
from scoring.matches import starting
from scoring.models import Match
from scoring.players import roster


def start(
    access: Access, *, match_id: UUID, players: Sequence[UUID], first_dealer: int, like: UUID | None
) -> Match:
    """On the terms of the match that it is `like`, which are the ones that the page showed."""
    with locked(access.club) as club:
        if begun := club.matches.filter(pk=match_id).first():
            return begun  # another phone has accepted the same suggestion
        visitors = Tonight(club).visitors
        known = [visitors[each] for each in roster.as_merged(players) if each in visitors]
        if busy := [each.player.name for each in known if each.state != "free"]:
            detail = _("Playing, resting or gone by now: %(names)s. Start this table anyway?")
            access.confirmed.require("not_free", detail % {"names": listed(busy)})
        model = club.matches.filter(pk=like).first() if like else None
        terms = Terms.like(model, players=len(players))
        match, _is_new = starting.start(
            access,
            players,
            rules=terms.rules,
            stake=terms.stake,
            match_id=match_id,
            first_dealer=first_dealer,
        )
        return match
