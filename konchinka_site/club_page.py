"""A club's home, which shows something of both apps."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from konchinka_site.laptop import reminder
from scoring.clubs.access import Access, Keyring
from scoring.common.pages import show
from scoring.ledger import plan
from scoring.matches.evening import Evening
from scoring.matches.home import own_club_json
from scoring.models import Match, Player
from scoring.models.record import with_players
from scoring.players import me
from tournaments.ladder import ladder

ON_SHOW, MATCHES_ON_SHOW = 5, 12


@require_safe
def club_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    ring = Keyring(request)
    access = ring.club(club_id)
    if access.key and ring.bearer is None:
        ring.hold(access.key.secret)  # home starts its matches in the club last visited
    playing = access.club.matches.filter(status=Match.Status.PLAYING, host=None)
    latest = access.club.tournaments.defer("standings")[: 2 * ON_SHOW]
    context = {
        "own": own_club_json(access) if access.is_member else None,
        "matches": with_players(playing.order_by("-started_at"))[:MATCHES_ON_SHOW],
        "has_debts": access.is_member and access.club.players.exclude(balance=0).exists(),
        "debts": _debts(access, me.recall(request, access.club)),
        "running": [each for each in latest if each.status != "finished"],
        "past": [each for each in latest if each.status == "finished"][:3],
        "remind": access.is_organiser and access.club.name and reminder.is_due(),
        "evening": Evening.latest(access),
        "ratings": ladder.Rungs.of(access.club).regulars[:ON_SHOW],
    }
    return show(request, access, "site/club.html", **context)


def _debts(access: Access, own: Player | None) -> list[tuple[bool, int, list[Player]]]:
    """What I pay and what I get: which of the two, how much, and the people."""
    if not (own and access.is_member):
        return []
    now = plan.standing(access.club)
    sides = [(mine, [line for line in now.unpaid if line.pair[mine] == own.pk]) for mine in (0, 1)]
    return [
        (
            not mine,
            sum(line.left for line in lines),
            list(dict.fromkeys(now.players[line.pair[1 - mine]] for line in lines)),
        )
        for mine, lines in sides
        if lines
    ]
