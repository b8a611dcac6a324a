from uuid import UUID

from scoring.ledger import postings
from scoring.models import Posting
from tournaments.common.stored import Stored
from tournaments.formats.event import Event
from tournaments.formats.prizes import share


def post(stored: Stored, event: Event) -> None:
    """Buy-ins and prizes are in the ledger for exactly as long as the event stands finished."""
    tournament = stored.tournament
    if not tournament.buy_in:
        return
    rows = event.standings() if event.status == "finished" else []
    players: list[UUID] = [stored.player(row.player).pk for row in rows]
    won = share(tournament.buy_in * len(rows), tournament.prizes, [row.place for row in rows])
    at = tournament.finished_at or tournament.created_at
    for kind, amounts in (
        (Posting.Kind.BUY_IN, dict.fromkeys(players, -tournament.buy_in)),
        (Posting.Kind.PRIZE, dict(zip(players, won, strict=True))),
    ):
        postings.post_result(tournament.club, kind, tournament.pk, amounts, at, tournament.name)
