from scoring.ledger import postings
from scoring.models import Posting
from tournaments.common.prizes import won
from tournaments.common.stored import Stored
from tournaments.formats.event import Event
from tournaments.models import EntrantRow


def post(stored: Stored, event: Event) -> None:
    """Buy-ins and prizes are in the ledger for exactly as long as the event stands finished."""
    tournament = stored.tournament
    if not tournament.buy_in or tournament.buy_in_cash:
        return
    prizes = {
        player.pk: part
        for entrant, prize in won(stored, event).items()
        for player, part in zip(entrant.people, _halved(prize, entrant), strict=True)
    }
    at = tournament.finished_at or tournament.created_at
    for kind, amounts in (
        (Posting.Kind.BUY_IN, dict.fromkeys(prizes, -tournament.buy_in)),
        (Posting.Kind.PRIZE, prizes),
    ):
        postings.post_result(tournament.club, kind, tournament.pk, amounts, at, tournament.name)


def _halved(prize: int, entrant: EntrantRow) -> list[int]:
    return [prize - prize // 2, prize // 2] if entrant.partner else [prize]
